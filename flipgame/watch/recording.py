"""One run of a solver, as it was seen. What it means is for labels, memos and verdicts to say."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from dis import opname
from inspect import CO_VARARGS
from types import CodeType, FrameType, FunctionType
from typing import Any, Literal

from flipgame.game import Position
from flipgame.watch.guard import MAX_SECONDS, OnReturn, Stop, watch
from flipgame.watch.recursion import Recursion, spied_on, steps_for
from flipgame.watch.scopes import Scope, arguments, frozen, is_hashable, is_solvers, shared
from flipgame.watch.subject import Subject
from flipgame.watch.tables import CacheTable, Table, is_table

MAX_OUTER_TABLES = 20
MAX_NESTED = 4
SECONDS_PER_CALL = 0.001
KEY = (str, int, tuple, frozenset, bytes)

Step = tuple[Literal["call", "return"], int]


@dataclass
class Seen:
    """One call. Its `arguments` and `shared` state are copies, made as it began."""

    name: str
    parent: int | None
    depth: int
    began: int
    arguments: Scope
    shared: Scope
    mutable: dict[str, int]  # the id of each argument that is a container
    children: list[int] = field(default_factory=list)
    ended: int | None = None
    raised: bool = False
    value: Any = None
    cached: bool = False  # a functools cache answered it
    variables: Scope = field(default_factory=dict)  # those that could be keys, as last seen
    # The way that it took: the functions it called, the names it set, and where it returned.
    route: set[object] = field(default_factory=set)

    @property
    def returned(self) -> bool:
        return self.ended is not None and not self.raised


class Run:
    """The first `limit` calls of the recorded functions, and the tables that they could see."""

    def __init__(self, subject: Subject, position: Position, recursion: Recursion, limit: int):
        self.position, self.limit, self.recursion = position, limit, recursion
        self.calls: list[Seen] = []
        self.steps: list[Step] = []
        self.tables: dict[int, Table] = {}
        self.cut = False
        self._recorded = set(map(id, recursion.recorded))
        self._open: list[tuple[int, FrameType | None]] = []
        outer = {name: box for _, name, box in subject.bindings if isinstance(box, dict | set)}
        outer.pop("cell_contents", None)  # the frames that use it know its name
        self._outer = dict([*outer.items()][:MAX_OUTER_TABLES])
        with spied_on(subject, position, _hit, _miss):
            budget, seconds = steps_for(2 * limit), MAX_SECONDS + limit * SECONDS_PER_CALL
            self.outcome = watch(lambda: subject(position), budget, self._on_call, seconds)
            self._last_look()  # before the memos are put back as they were found
        while self.outcome.problem and self.steps and self.calls[self.steps[-1][1]].raised:
            call = self.calls[self.steps.pop()[1]]  # the error that ended the run passed through
            call.ended, call.raised = None, False

    @property
    def tops(self) -> list[Seen]:
        return [call for call in self.calls if call.parent is None]

    def _on_call(self, frame: FrameType) -> OnReturn | None:
        code = frame.f_code
        if id(code) in self._recorded:
            self._begin(code, frame.f_locals, frame)
            return self._on_return
        if code is _hit.__code__ or code is _miss.__code__:
            self._on_cached(frame, **frame.f_locals)
        elif self._open:
            self.calls[self._open[-1][0]].route.add(code)
        return None

    def _begin(
        self, code: CodeType, scope: Mapping[str, Any], frame: FrameType, own: bool = True
    ) -> Seen:
        if len(self.calls) >= self.limit:
            self.cut = True
            raise Stop
        index, step = len(self.calls), len(self.steps)
        parent, parents_frame = self._open[-1] if self._open else (None, None)
        given, around = arguments(code, scope), shared(frame) if own else {}
        call = Seen(
            self._name(code, scope),
            parent,
            len(self._open),
            step,
            {name: frozen(value) for name, value in given.items()},
            {name: frozen(value) for name, value in around.items() if _may_be_position(value)},
            {name: id(value) for name, value in given.items() if not is_hashable(value)},
        )
        self.calls.append(call)
        self.steps.append(("call", index))
        if parent is not None and parents_frame:
            self.calls[parent].children.append(index)
            self.calls[parent].variables = _keys_in(parents_frame)
        for caller in _callers(frame, parents_frame):
            self._look({**caller.f_locals, **shared(caller)}, index if parent is None else parent)
        self._look({**scope, **around, **self._outer}, index)
        self._open.append((index, frame))
        return call

    def _on_return(self, frame: FrameType, value: object) -> None:
        index = self._open[-1][0]
        call = self._end(value)
        call.raised = not opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN")
        call.variables = _keys_in(frame)
        call.route |= {frame.f_lasti, *frame.f_locals}
        self._look({**frame.f_locals, **shared(frame), **self._outer}, index)

    def _last_look(self) -> None:
        """Forget any table that has changed unseen, and let go of the frames."""
        likely = self._likely_keys()
        for table in self.tables.values():
            if table.changes or table.born == 0:
                table.look(len(self.steps), likely)
        self.tables = {key: table for key, table in self.tables.items() if table.kept_up()}
        self._open.clear()

    def _end(self, value: object) -> Seen:
        index, _ = self._open.pop()
        call = self.calls[index]
        call.ended, call.value = len(self.steps), value
        self.steps.append(("return", index))
        return call

    def _on_cached(
        self, frame: FrameType, cache: Any, args: tuple[Any, ...], named: Scope, value: object
    ) -> None:
        code = cache.__wrapped__.__code__
        if frame.f_code is _hit.__code__ and id(code) in self._recorded:
            scope = dict(zip(code.co_varnames[: code.co_argcount], args, strict=False)) | named
            if code.co_flags & CO_VARARGS:
                rest = code.co_varnames[code.co_argcount + code.co_kwonlyargcount]
                scope[rest] = args[code.co_argcount :]
            self._begin(code, scope, frame, own=False).cached = True
            self._end(value)
        if code in self.recursion.cycle and self.steps:
            if id(cache) not in self.tables:
                self.tables[id(cache)] = CacheTable(f"the cache of {code.co_name}", cache, 0)
            table, key = self.tables[id(cache)], (*args, *named.values())
            assert isinstance(table, CacheTable)
            table.users.add(self.steps[-1][1])
            table.use(len(self.steps) - 1, key[0] if len(key) == 1 else key, value)

    def _look(self, scope: Scope, user: int) -> None:
        step, likely = len(self.steps) - 1, None
        for name, box in _containers(scope):
            if id(box) not in self.tables:
                self.tables[id(box)] = Table(name, box, step)
            table = self.tables[id(box)]
            table.users.add(user)
            table.look(step, likely := likely or self._likely_keys())

    def _likely_keys(self) -> list[Any]:
        """What the latest calls might be filed under."""
        keys: list[Any] = []
        for _, index in self.steps[-2:]:
            call = self.calls[index]
            given = [v for name, v in call.arguments.items() if name not in call.mutable]
            keys += [*given, tuple(given), *call.variables.values()]
        return [key for key in keys if not isinstance(key, bool)]  # True would pass for 1

    def _name(self, code: CodeType, scope: Mapping[str, Any]) -> str:
        """The function's name. A decorator's wrapper goes by that of the function it wraps."""
        relays = self.recursion.cycle - self.recursion.recorded
        for name in code.co_freevars:
            inner = scope.get(name)
            if (
                isinstance(inner, FunctionType)
                and inner.__name__ != name
                and inner.__code__ in relays
            ):
                return inner.__name__
        return code.co_name


# A cache's spy calls these. The guard reports the call, and so the recording is not itself watched.
def _hit(cache: Any, args: tuple[Any, ...], named: Scope, value: object) -> None:
    pass


def _miss(cache: Any, args: tuple[Any, ...], named: Scope, value: object) -> None:
    pass


def _callers(frame: FrameType, last: FrameType | None) -> Iterator[FrameType]:
    """The solver's frames above this one, up to `last` or else to the watcher."""
    while frame is not last and frame.f_back and frame.f_code is not Subject.__call__.__code__:
        frame = frame.f_back
        if frame is last or (not frame.f_code.co_name.endswith("expr>") and is_solvers(frame)):
            yield frame


def _containers(scope: Scope) -> Iterator[tuple[str, Any]]:
    for name, box in scope.items():
        if is_table(box):
            yield name, box
        if isinstance(box, dict | list | tuple) and len(box) <= MAX_NESTED:  # a memo per player
            for key, inner in dict.items(box) if isinstance(box, dict) else enumerate(box):
                if isinstance(inner, dict) and isinstance(key, int | str):
                    yield f"{name}[{key!r}]", inner


def _keys_in(frame: FrameType) -> Scope:
    return {n: v for n, v in frame.f_locals.items() if isinstance(v, KEY) and is_hashable(v)}


def _may_be_position(value: object) -> bool:
    return isinstance(value, str | int | list | tuple | bytearray)
