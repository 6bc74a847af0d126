"""The calls that a recursive solver makes, and what its memos hold along the way.

A first, short run finds out which functions recurse (recursion.py). A second records their calls
(recording.py). Only then is the record read: its labels, its memos and its verdicts.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from types import FrameType
from typing import Any

from flipgame.arguments import whole_number
from flipgame.errors import TooBigError
from flipgame.game import Game, Position, label
from flipgame.watch import memos, verdicts
from flipgame.watch.guard import Stop, run_guarded
from flipgame.watch.labels import Question, Reader, text_of
from flipgame.watch.positions import is_board, read_position
from flipgame.watch.recording import Run, Step
from flipgame.watch.recursion import Recursion, find_recursion, observe
from flipgame.watch.scopes import UNKNOWN, as_board, frozen
from flipgame.watch.subject import Subject, verdict
from flipgame.watch.tables import GONE

MAX_CALLS = 2_000_000
MAX_TRACED = 100_000
LONGEST_SAMPLE = 30
# A short board may not show how a solver works, so this one is run too. It is lost, so every
# first move is tried, and lopsided, so a bitmask shows which end is which.
KNOWN_BOARD = "-+++++++++--"
KNOWN_CALLS = 150
STEPS_PER_LABEL = 20_000


@dataclass
class Call:
    """One call of `function`, which gave `value`.

    `result` is that value as a verdict for the player to move, and None unless it is known to be
    one. `hit`: a memo answered it. `stored`: its answer went into a memo.
    """

    parent: int | None
    board: Position
    label: str
    result: bool | None = None
    hit: bool = False
    stored: bool = False
    value: Any = None
    function: str = ""
    raised: bool = False
    shown_value: str = field(default="", repr=False)


@dataclass(frozen=True)
class Entry:
    """What a memo held under a key, from a step on. `call` is the one whose answer it is."""

    step: int
    key: Any
    value: Any
    board: Position
    label: str
    shown_value: str
    call: int | None


@dataclass
class Memo:
    """A table of answers that exists from step `born`, and that the `users` could see."""

    name: str
    born: int
    users: set[int] = field(repr=False)
    history: list[Entry] = field(repr=False)

    def entries(self, steps: int | None = None) -> list[Entry]:
        """What it held after so many steps, or at the end, the oldest entry first."""
        held: dict[Any, Entry] = {}
        for entry in self.history:
            if steps is not None and entry.step >= steps:
                break
            held[entry.key] = entry
            if entry.value is GONE:
                del held[entry.key]
        return list(held.values())


@dataclass
class Trace:
    """The calls in order, the root first, and each moment when one began or ended."""

    board: Position
    name: str
    calls: list[Call] = field(default_factory=list, repr=False)
    steps: list[Step] = field(default_factory=list, repr=False)
    complete: bool = True
    problem: str | None = None
    note: str | None = None
    memos: list[Memo] = field(default_factory=list, repr=False)
    game: Game | None = field(default=None, repr=False)


def trace(solver: object, board: Position, limit: int = 2000, *, game: Game | None = None) -> Trace:
    """The first `limit` calls of the solver's recursive function, on a board or another position.

    >>> from flipgame import SOLVERS
    >>> [(call.board, call.result) for call in trace(SOLVERS["backtracking"], "++++").calls]
    [('++++', True), ('--++', True), ('----', False), ('+--+', False)]
    """
    board, limit = read_position(board, game), max(1, whole_number(limit, "A limit"))
    if limit > MAX_TRACED:
        raise TooBigError(f"A trace holds at most {MAX_TRACED:,} calls. Use count_calls.")
    subject, boards = Subject(solver), is_board(board, game)
    recursion = find_recursion(subject, _samples(board, game))
    runs = [run := Run(subject, board, recursion, limit)]
    if boards:
        runs.append(Run(subject, KNOWN_BOARD, recursion, KNOWN_CALLS * bool(run.calls) or 1))
    reader = Reader(runs, boards)
    asked = [[reader.question(call, each.position) for call in each.calls] for each in runs]
    found = list(memos.filings(run, asked[0]))
    hits = memos.hits(run, asked[0], found)
    stored = {index for filing in found for index in filing.stored}
    results = verdicts.results(subject, runs, asked)
    all_verdicts = all(r is not None for r, c in zip(results, run.calls, strict=True) if c.returned)

    record = Trace(board, subject.name, steps=run.steps, game=game)
    name = partial(_named, boards, game)
    for i, (seen, question) in enumerate(zip(run.calls, asked[0], strict=True)):
        call = Call(seen.parent, question.position, _label(question, name, all_verdicts))
        call.function = seen.name if seen.name.isidentifier() else subject.name
        call.result, call.hit, call.stored = results[i], i in hits, i in stored
        call.value, call.raised = seen.value, seen.raised
        call.shown_value = _text(seen.value) if seen.returned else ""
        record.calls.append(call)
    record.memos = [_memo(filing, partial(reader.read, start=board), name) for filing in found]
    answer, record.problem = verdict(run.outcome)
    record.complete = not run.outcome.problem
    if run.cut:
        smaller = "shorter board" if boards else "smaller position"
        record.problem = f"The record stops at {limit:,} calls. Try a {smaller}."
    if len(run.tops) != 1:
        value = run.outcome.value
        root = Call(None, board, name(board), answer, value=value, function=subject.name)
        root.shown_value = _text(value) if record.complete else ""
        _add_root(record, root)
    record.note = _note(record, recursion)
    return record


def count_calls(solver: object, board: Position, *, game: Game | None = None) -> int:
    """How often the recursive function is called, memo hits included, up to 2,000,000.

    >>> from flipgame import SOLVERS
    >>> count_calls(SOLVERS["backtracking"], "++++")
    4
    """
    board, subject = read_position(board, game), Subject(solver)
    recursion = find_recursion(subject, _samples(board, game))
    recorded = set(map(id, recursion.recorded))  # ids hash faster
    count = 0

    def on_call(frame: FrameType) -> None:
        nonlocal count
        if id(frame.f_code) in recorded:
            count += 1
            if count > MAX_CALLS:
                raise Stop

    def on_hit(cache: Any, *details: object) -> None:
        nonlocal count
        count += id(cache.__wrapped__.__code__) in recorded
        if count > MAX_CALLS:
            raise Stop

    outcome = observe(subject, board, on_call, on_hit, calls=MAX_CALLS, seconds=60)
    if outcome.gave_up or outcome.error is RecursionError:
        why = f"It passed the limit of {MAX_CALLS:,}." if count > MAX_CALLS else outcome.problem
        smaller = "shorter board" if is_board(board, game) else "smaller position"
        raise TooBigError(f"Too many calls of {subject.name} to count: try a {smaller}. {why}")
    if outcome.problem:
        raise ValueError(f"The calls of {subject.name} cannot be counted. {outcome.problem}")
    return max(count, 1)


def _samples(position: Position, game: Game | None) -> Iterator[Position]:
    """Where to look for the recursion, the quickest first."""
    if is_board(position, game):
        yield from (position[:LONGEST_SAMPLE], KNOWN_BOARD)
    if not is_board(position, game) or len(position) > LONGEST_SAMPLE:
        yield position


def _text(value: Any) -> str:
    """A label for any value. The reader's own `__repr__` runs under guard."""
    if isinstance(value, int | str | None):
        return text_of(value)
    return run_guarded(text_of, value, budget=STEPS_PER_LABEL).value or type(value).__name__


def _named(boards: bool, game: Game | None, position: Position) -> str:
    if game is None:
        return str(position) if boards else _text(position)
    outcome = run_guarded(label, game, position, budget=STEPS_PER_LABEL)
    return _text(position) if outcome.problem else str(outcome.value)


def _label(question: Question, name: Callable[[Position], str], all_verdicts: bool) -> str:
    """The position, and the other arguments where the meaning of the value may hang on them."""
    known = question.position is not None
    first = "…" if question.about is UNKNOWN else _text(question.about)
    others = {} if known and all_verdicts else question.others
    rest = [f"{n}={_text(v)}" if n.isidentifier() else _text(v) for n, v in others.items()]
    return ", ".join([name(question.position) if known else first, *rest])


def _memo(
    filing: memos.Filing, read: Callable[[Any], Position], name: Callable[[Position], str]
) -> Memo:
    table, history = filing.table, []
    for number, (step, key, value) in enumerate(table.changes):
        # A cache's key starts with `self`, and a decorator's is a tuple of the arguments.
        parts = [p for p in key if frozen(p) is not UNKNOWN] if type(key) is tuple else [key]
        inner = read(key) is None and len(parts) == 1 and as_board(parts[0]) is not None
        board = read(parts[0] if inner else key)
        words = _text(key) if board is None else name(board)
        shown = "" if value is GONE or isinstance(table.box, set) else _text(value)
        owner = filing.owners.get(number)
        is_answer = owner is not None and filing.stored.get(owner) is table.changes[number]
        history.append(Entry(step, key, value, board, words, shown, owner if is_answer else None))
    return Memo(table.name, table.born, table.users, history)


def _add_root(record: Trace, root: Call) -> None:
    """Stand the solver's own call above no recursive calls, or above one search per run."""
    for call in record.calls:
        call.parent = 0 if call.parent is None else call.parent + 1
    record.calls.insert(0, root)
    record.steps = [("call", 0), *((kind, i + 1) for kind, i in record.steps)]
    if record.complete:
        record.steps.append(("return", 0))
    for memo in record.memos:
        memo.born, memo.users = memo.born + 1, {user + 1 for user in memo.users}
        memo.history = [
            replace(e, step=e.step + 1, call=None if e.call is None else e.call + 1)
            for e in memo.history
        ]


def _note(record: Trace, recursion: Recursion) -> str | None:
    if recursion.cycle and not recursion.recorded:
        return f"{record.name} recurses through a generator, whose calls are not recorded."
    if not recursion.cycle and record.complete:
        where = "" if is_board(record.board, record.game) else " on this position"
        return f"{record.name} does not recurse{where}, so there is just one call to show."
    return None
