"""Record the calls that a recursive solver makes.

A first, short run finds out which functions recurse. A second run records only those.
"""

import functools
import inspect
import reprlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, Literal

from flipgame.arguments import whole_number
from flipgame.boards import checked
from flipgame.boards.parsing import BoardLike, parse_board
from flipgame.english import brief
from flipgame.errors import TooBigError
from flipgame.rules import Board
from flipgame.watch.guard import OnReturn, Outcome, Stop, is_readers, quiet, watch
from flipgame.watch.subject import CACHE, Subject, bind, is_answer, verdict

MAX_CALLS = 2_000_000
MAX_TRACED = 100_000
SCOUTED_CALLS = 1000
LONGEST_SAMPLE = 30
STEPS_PER_CALL = 200
SPARE_STEPS = 2_000_000

Scope = dict[str, Any]


@dataclass
class Call:
    """One call. `hit`: a memo answered it. `stored`: its answer went into a memo."""

    parent: int | None
    board: Board | None
    label: str
    result: bool | None = None
    hit: bool = False
    stored: bool = False


@dataclass
class Trace:
    """The calls in order, the root first, and each moment when one began or ended."""

    board: Board
    name: str
    calls: list[Call] = field(default_factory=list, repr=False)
    steps: list[tuple[Literal["call", "return"], int]] = field(default_factory=list, repr=False)
    complete: bool = True
    problem: str | None = None


def trace(solver: object, board: BoardLike, limit: int = 2000) -> Trace:
    """The first `limit` calls of the solver's recursive function.

    >>> from flipgame import SOLVERS
    >>> [(call.board, call.result) for call in trace(SOLVERS["backtracking"], "++++").calls]
    [('++++', True), ('--++', True), ('----', False), ('+--+', False)]
    """
    board, limit = parse_board(board), max(1, whole_number(limit, "A limit"))
    if limit > MAX_TRACED:
        raise TooBigError(f"A trace holds at most {MAX_TRACED:,} calls. Use count_calls.")
    subject = Subject(solver)
    recursive = _recursive_codes(subject, board)
    record = Trace(board, subject.name)
    calls, steps = record.calls, record.steps
    open_calls: list[int] = []

    def begin(code: CodeType, scope: Scope) -> int:
        if len(calls) >= limit:
            record.complete = False
            raise Stop
        steps.append(("call", len(calls)))
        calls.append(Call(open_calls[-1] if open_calls else None, *_position(code, scope)))
        open_calls.append(len(calls) - 1)
        return len(calls) - 1

    def end(value: Any) -> Call:
        steps.append(("return", open_calls[-1]))
        call = calls[open_calls.pop()]
        call.result = bool(value > 0) if is_answer(value) else None  # negamax loses with -1
        return call

    def on_call(frame: FrameType) -> OnReturn | None:
        if frame.f_code not in recursive:
            return None
        index = begin(frame.f_code, frame.f_locals)
        keys = _keys(frame, calls[index].board)
        before = {id(memo): (len(memo), _holds(memo, keys)) for memo in _memos(frame)}

        def on_return(frame: FrameType, value: object) -> None:
            call = end(value)
            call.stored = frame.f_code in cached
            # A key that the call works out, such as sorted runs, shows only now.
            late = [v for v in frame.f_locals.values() if isinstance(v, str | tuple | frozenset)]
            for memo in _memos(frame):
                size, held = before.get(id(memo), (0, False))
                if len(memo) > size:
                    call.stored |= not held and (_holds(memo, keys) or next(reversed(memo)) in late)
                elif index == len(calls) - 1:
                    call.hit |= _holds(memo, keys + late, value)

        return on_return

    def on_hit(code: CodeType, scope: Scope, value: object) -> None:
        if code in recursive:
            begin(code, scope)
            end(value).hit = True

    cached: set[CodeType] = set()
    outcome = _observe(subject, board, limit, on_call, on_hit, cached)
    answer, problem = verdict(outcome)
    if outcome.problem:  # calls that an exception passed through never returned
        while steps and steps[-1][0] == "return" and calls[steps[-1][1]].result is None:
            calls[steps.pop()[1]].stored = False
    if record.complete:
        record.complete, record.problem = not outcome.problem, problem
    else:
        record.problem = f"The record stops at {limit:,} calls. Try a shorter board."
    if sum(call.parent is None for call in calls) != 1:
        _add_root(record, answer)
    return record


def count_calls(solver: object, board: BoardLike) -> int:
    """How often the recursive function is called, memo hits included, up to 2,000,000.

    >>> from flipgame import SOLVERS
    >>> count_calls(SOLVERS["backtracking"], "++++")
    4
    """
    board, subject = parse_board(board), Subject(solver)
    recursive = {id(code) for code in _recursive_codes(subject, board)}  # ids hash faster
    count = 0

    def on_call(frame: FrameType) -> None:
        if id(frame.f_code) in recursive:
            on_hit(frame.f_code)

    def on_hit(code: CodeType, *details: object) -> None:
        nonlocal count
        count += id(code) in recursive
        if count > MAX_CALLS:
            raise Stop

    outcome = _observe(subject, board, MAX_CALLS, on_call, on_hit, set())
    if outcome.gave_up or outcome.error is RecursionError:
        why = f"It passed the limit of {MAX_CALLS:,}." if count > MAX_CALLS else outcome.problem
        raise TooBigError(f"Too many calls of {subject.name} to count: try a shorter board. {why}")
    if outcome.problem:
        raise ValueError(f"The calls of {subject.name} cannot be counted. {outcome.problem}")
    return max(count, 1)


def _observe(
    subject: Subject,
    board: Board,
    calls: int,
    on_call: Callable[[FrameType], OnReturn | None],
    on_hit: Callable[[CodeType, Scope, object], None],
    cached: set[CodeType],
) -> Outcome:
    """Run the solver from cold. A functools cache hides its hits, so each gets a spy."""

    def spy_on(cache: Any) -> Any:
        code = getattr(cache.__wrapped__, "__code__", None)
        if code is None:
            return cache
        cached.add(code)

        @functools.wraps(cache, assigned=("__name__", "cache_info", "cache_clear"))
        def spy(*args: Any, **named: Any) -> Any:
            misses = cache.cache_info().misses
            value = cache(*args, **named)
            if cache.cache_info().misses == misses:
                on_hit(code, dict(zip(code.co_varnames, args, strict=False)) | named, value)
            return value

        return spy

    def new_cache(function: Any, *settings: Any) -> Any:
        return spy_on(functools.update_wrapper(CACHE(function, *settings), function))

    with subject.cold(), quiet(), ExitStack() as stack:
        for owner, name, value in subject.bindings:
            if isinstance(value, CACHE):
                bind(owner, name, spy_on(value))
            elif isinstance(value, staticmethod) and isinstance(value.__func__, CACHE):
                bind(owner, name, staticmethod(spy_on(value.__func__)))
        # Caches that the solver makes as it runs, on inner functions, are built by this name.
        stack.callback(bind, functools, "_lru_cache_wrapper", CACHE)
        bind(functools, "_lru_cache_wrapper", new_cache)
        budget = SPARE_STEPS + STEPS_PER_CALL * calls
        seconds = 60 if calls == MAX_CALLS else 10
        return watch(lambda: subject(board), budget, on_call, seconds, trusted=vars(checked))


def _recursive_codes(subject: Subject, board: Board) -> set[CodeType]:
    """The functions to record: those on a cycle of calls, less the ones that only relay."""
    stack: list[tuple[CodeType, Board | None, str]] = []
    cycles: dict[CodeType, None] = {}  # in the order of first entry
    relays: set[tuple[CodeType, CodeType]] = set()
    entered: list[CodeType] = []

    def on_call(frame: FrameType) -> OnReturn | None:
        code, module = frame.f_code, str(frame.f_globals.get("__name__"))
        ours = module.startswith("flipgame.") and not module.startswith("flipgame.watch")
        if code.co_flags & inspect.CO_GENERATOR or code.co_name.endswith("comp>"):
            return None
        if not (ours or is_readers(frame.f_globals)):
            return None
        shown, label = _position(code, frame.f_locals)
        on_hit(code)
        # A relay passes its board on unchanged, or is handed a move and no board.
        if stack and (stack[-1][2] == label or (stack[-1][1] is None) != (shown is None)):
            relays.update([(stack[-1][0], code), (code, stack[-1][0])])
        stack.append((code, shown, label))
        return on_return

    def on_return(frame: FrameType, value: object) -> None:
        stack.pop()

    def on_hit(code: CodeType, *details: object) -> None:
        entered.append(code)
        if len(entered) > SCOUTED_CALLS and cycles:
            raise Stop
        codes = [caller for caller, *_ in stack]
        if code in codes:
            cycles.update(dict.fromkeys(codes[codes.index(code) :]))

    # On a board with few moves the recursion may not show, so a known board follows.
    for sample in (board[:LONGEST_SAMPLE], "+" * 9):
        stack.clear()
        _observe(subject, sample, 0, on_call, on_hit, set())
        if cycles:
            break
    kept: set[CodeType] = set()
    for code in cycles:
        if not any((code, other) in relays for other in kept):
            kept.add(code)
    return kept


def _add_root(record: Trace, answer: bool | None) -> None:
    """Stand the solver's own call above no recursive calls, or above one search per run."""
    for call in record.calls:
        call.parent = 0 if call.parent is None else call.parent + 1
    record.calls.insert(0, Call(None, record.board, record.board, answer))
    record.steps = [("call", 0), *((kind, i + 1) for kind, i in record.steps)]
    if record.complete:
        record.steps.append(("return", 0))


def _arguments(code: CodeType, scope: Scope) -> list[Any]:
    """The arguments that can describe a position: not self, and not a memo."""
    names = code.co_varnames[: code.co_argcount]
    values = [scope[name] for name in names if name in scope and name not in ("self", "cls")]
    if code.co_flags & inspect.CO_VARARGS:
        values += scope.get(code.co_varnames[code.co_argcount + code.co_kwonlyargcount], ())
    return [v for v in values if not (v is None or isinstance(v, dict) or hasattr(v, "__dict__"))]


def _position(code: CodeType, scope: Scope) -> tuple[Board | None, str]:
    """The board that a call is about, if one can be found, and a label."""
    arguments = _arguments(code, scope)
    shared = [scope.get(name) for name in code.co_freevars] + _attributes(scope.get("self"))
    for value in arguments + [value for value in shared if isinstance(value, list) and value]:
        if isinstance(value, list | tuple) and value and all(isinstance(c, str) for c in value):
            value = "".join(value) if all(len(cell) == 1 for cell in value) else None
        if isinstance(value, str) and not value.strip("+-"):
            return value, value
    return None, brief(reprlib.repr(arguments[0]), 30) if arguments else code.co_name


def _keys(frame: FrameType, board: Board | None) -> list[Any]:
    """What a memo might file this call under."""
    arguments = _arguments(frame.f_code, frame.f_locals)
    arguments = [tuple(value) if isinstance(value, list) else value for value in arguments]
    return [*arguments[:1], tuple(arguments), *([] if board is None else [board, tuple(board)])]


def _memos(frame: FrameType) -> list[dict[Any, Any]]:
    """The dicts that a call can see."""
    values = [*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)]
    values += [attribute for value in values for attribute in _attributes(value)]
    return [value for value in values if isinstance(value, dict)]


def _attributes(thing: object) -> list[Any]:
    if inspect.ismodule(thing) or not hasattr(thing, "__dict__"):
        return []
    return [v for name, v in {**vars(type(thing)), **vars(thing)}.items() if name[:2] != "__"]


def _holds(memo: dict[Any, Any], keys: list[Any], *value: object) -> bool:
    """Does the memo have one of these keys (with this value, if one is given)?"""
    for key in keys:
        with suppress(TypeError):  # unhashable
            if key in memo and (not value or memo[key] == value[0]):
                return True
    return False
