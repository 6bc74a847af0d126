"""What a running call can see, read without running any of the solver's code."""

import inspect
from collections import deque
from collections.abc import Mapping
from numbers import Number
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, cast

from flipgame.rules import Board
from flipgame.watch.guard import is_readers

MAX_COPIED = 300
UNKNOWN: Any = object()  # stands for what cannot be copied, such as a map

Scope = dict[str, Any]


def is_solvers(frame: FrameType) -> bool:
    """Is this the reader's code or the course's, and not a library or the watcher itself?"""
    module = str(frame.f_globals.get("__name__"))
    if module.startswith("flipgame."):
        return not module.startswith("flipgame.watch")
    return is_readers(frame.f_globals)


def arguments(code: CodeType, scope: Mapping[str, Any]) -> Scope:
    """A call's arguments by name, with `*args` spread out as args[0], args[1] and so on."""
    count = code.co_argcount + code.co_kwonlyargcount
    given = {name: scope[name] for name in code.co_varnames[:count] if name in scope}
    if code.co_flags & inspect.CO_VARARGS:
        rest = code.co_varnames[count]
        given |= {f"{rest}[{i}]": value for i, value in enumerate(scope.get(rest, ()))}
    return given


def shared(frame: FrameType) -> Scope:
    """The closure's variables, the globals that the function names, and objects' attributes."""
    code, own, module = frame.f_code, frame.f_locals, frame.f_globals
    found = {name: module[name] for name in code.co_names if name in module}
    found |= {name: own[name] for name in code.co_freevars if name in own}
    owners = {**found, **own}
    for _ in range(2):  # self.memo, and self.memo.entries
        owners = {
            f"{name}.{attribute}": value
            for name, owner in owners.items()
            if hasattr(owner, "__dict__")
            for attribute, value in _attributes(owner).items()
        }
        found |= owners
    return found


def frozen(value: Any, depth: int = 4) -> Any:
    """A hashable copy that later moves cannot change, or UNKNOWN."""
    if value is None or isinstance(value, str | int | bytes | Number):
        return value
    if type(value).__module__ == "numpy" and getattr(value, "size", 0) <= MAX_COPIED:
        return frozen(value.tolist(), depth) if hasattr(value, "tolist") else UNKNOWN
    if not isinstance(value, tuple | list | deque | set | frozenset | bytearray | dict):
        by_value = cast(object, type(value).__hash__) is not object.__hash__
        return value if by_value and not callable(value) and is_hashable(value) else UNKNOWN
    if isinstance(value, tuple | frozenset) and is_hashable(value):
        return value
    if len(value) > MAX_COPIED or not depth:
        return UNKNOWN
    if isinstance(value, bytearray):
        return bytes(value)
    items = value.items() if isinstance(value, dict) else value
    copies = [item if type(item) is str else frozen(item, depth - 1) for item in items]
    if any(copy is UNKNOWN for copy in copies):
        return UNKNOWN
    return frozenset(copies) if isinstance(value, set) else tuple(copies)


def as_board(value: object) -> Board | None:
    """The board that this text, or this list of cells, spells."""
    if isinstance(value, list | tuple) and value:
        value = all(type(cell) is str and len(cell) == 1 for cell in value) and "".join(value)
    return value if isinstance(value, str) and not value.strip("+-") else None


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except Exception:
        return False
    return True


def same(one: object, other: object) -> bool:
    """Equal, and of one type: a count of 1 is not True."""
    try:
        return one is other or (type(one) is type(other) and bool(one == other))
    except Exception:  # arrays
        return False


def _attributes(thing: object) -> Scope:
    if isinstance(thing, ModuleType):
        return {}
    inherited = {} if isinstance(thing, FunctionType | type) else vars(type(thing))
    return {name: v for name, v in {**inherited, **vars(thing)}.items() if name[:2] != "__"}
