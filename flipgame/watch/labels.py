"""Say which position each call was about, and label it.

A variable holds the position if, in the first call, it spelled the position that the solver was
given. The spelling that fitted there, such as a bitmask, then reads every other call.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from flipgame.english import brief
from flipgame.game import Position
from flipgame.rules import Board
from flipgame.watch.recording import Run, Seen
from flipgame.watch.scopes import UNKNOWN, Scope, as_board, frozen
from flipgame.watch.subject import shown

LONGEST_LABEL = 60
ALL_ARGUMENTS = "*"

# Reads a value as a position, given the one that the run began with. None if it is not one.
Spelling = Callable[[Any, Position], Position]


@dataclass(frozen=True)
class Question:
    """What a call was asked. `about` is the value that stands for its position, as it came."""

    position: Position
    about: Any
    others: Scope  # the other arguments that differ from call to call

    def label(self, name: Callable[[Position], str], all_verdicts: bool) -> str:
        """The position, and the other arguments where the meaning of a value may hang on them."""
        if self.position is None:
            first = "…" if self.about is UNKNOWN else text_of(self.about)
        elif all_verdicts:
            return name(self.position)
        else:
            first = name(self.position)
        rest = [f"{n}=" * n.isidentifier() + text_of(value) for n, value in self.others.items()]
        return ", ".join([first, *rest])


class Reader:
    """Learns from the runs where each recorded function keeps its position."""

    def __init__(self, runs: Sequence[Run], boards: bool) -> None:
        self.boards = boards
        self.varying: dict[str, dict[str, None]] = defaultdict(dict)
        self.place = ""  # the name of the variable that holds the position
        self.containers = {name for run in runs for call in run.calls for name in call.mutable}
        firsts: list[tuple[Run, Seen]] = []
        for run in runs:
            first: dict[str, Scope] = {}
            for call in run.calls:
                values = _values(call)
                earlier = first.setdefault(call.name, values)
                changed = [name for name, v in values.items() if earlier.get(name, v) != v]
                self.varying[call.name] |= dict.fromkeys(changed)
            firsts += [(run, run.calls[0])] if run.calls else []
        self.spelling = self._learn(firsts)

    def question(self, call: Seen, start: Position) -> Question:
        values, varying = _values(call), self.varying[call.name]
        given = [n for n, v in call.arguments.items() if v is not UNKNOWN and n in varying]
        given = given or [n for n, v in call.arguments.items() if v is not UNKNOWN][:1]
        found = (pair for pair in self._positions(call, start) if pair[1] is not None)
        name, position = next(found, (None, None))
        if name is None and (not given or self._is_unread(call)):
            # An iterator cannot be read, so use what the call first made of it.
            made = [v for v in call.variables.values() if not isinstance(v, int)]
            return Question(None, made[0] if made and call.arguments else UNKNOWN, {})
        name = name or given[0]
        others = [n for n in given if n != name and n in varying and n not in self.containers]
        others = [] if name == ALL_ARGUMENTS else others
        return Question(position, values[name], {n: values[n] for n in others})

    def read_key(self, start: Position, key: Any) -> tuple[Position, list[Any]]:
        """The position that a memo's key spells, or None, and what else the key holds."""
        if type(key) is tuple and self._read(key, start) is None:
            # A cache's key may start with `self`, and a decorator's is a tuple of the arguments.
            parts = [part for part in key if frozen(part) is not UNKNOWN]
            if len(parts) == 1:
                return self._read(parts[0], start), []
            boards = [part for part in parts if self.boards and as_board(part)]
            if len(boards) == 1:  # and whose turn it is, say
                return as_board(boards[0]), [part for part in parts if part is not boards[0]]
        return self._read(key, start), []

    def _read(self, value: Any, start: Position) -> Position:
        board = as_board(value) if self.boards else None
        return self.spelling(value, start) if board is None and self.spelling else board

    def _is_unread(self, call: Seen) -> bool:
        given = [v for name, v in call.arguments.items() if name not in ("self", "cls")]
        return bool(given) and given[0] is UNKNOWN

    def _positions(self, call: Seen, start: Position) -> Iterator[tuple[str, Position]]:
        """Another function may use the same name for the position, or take a plain board."""
        values, varying = _values(call), self.varying[call.name]
        if self.place in values:
            yield self.place, self._read(values[self.place], start)
        for name, value in call.arguments.items():
            if self.boards and (name in varying or not varying):
                yield name, as_board(value)

    def _learn(self, firsts: list[tuple[Run, Seen]]) -> Spelling | None:
        if not firsts:
            return None
        run, call = firsts[-1]
        values, varying = _values(call), self.varying[call.name]
        for name in [n for n in values if n in varying or not varying]:
            for spelling in self._spellings(values[name], run.position):
                if all(spelling(_values(c).get(name), r.position) == r.position for r, c in firsts):
                    self.place = name
                    return spelling
        return None

    def _spellings(self, sample: Any, start: Position) -> Iterator[Spelling]:
        if not self.boards:
            yield from (_itself, _joined)
            return
        yield _spelled
        for cells in ("-+", "+-"):
            yield from (partial(_bits, cells, order) for order in (1, -1))
            yield partial(_indexes, cells)
        if isinstance(sample, str | bytes | tuple) and len(sample) == len(start):
            yield partial(_symbols, dict(zip(sample, start, strict=True)))


def text_of(value: Any) -> str:
    """A short label for a value. The guard is slow, so it is kept for what needs it."""
    parts = value if type(value) is tuple and len(value) < LONGEST_LABEL else [value]
    if all(type(part) in (bool, str) or (type(part) is int and abs(part) < 1e99) for part in parts):
        return brief(repr(value), LONGEST_LABEL)
    return shown(value, LONGEST_LABEL)


def _values(call: Seen) -> Scope:
    given = tuple(
        v for n, v in call.arguments.items() if v is not UNKNOWN and n not in call.mutable
    )
    return call.arguments | {ALL_ARGUMENTS: given} | call.shared


def _itself(value: Any, start: Position) -> Position:
    return value if value is not UNKNOWN and type(value) is type(start) else None


def _joined(value: Any, start: Position) -> Position:
    is_text = isinstance(value, tuple) and all(isinstance(cell, str) for cell in value)
    return "".join(value) if is_text else None


def _spelled(value: Any, start: Board) -> Board | None:
    return "" if value == () == tuple(start) else as_board(value)


def _bits(cells: str, order: int, mask: Any, start: Board) -> Board | None:
    if type(mask) is not int or not 0 <= mask < 1 << len(start):
        return None
    return "".join(cells[mask >> i & 1] for i in range(len(start)))[::order]


def _indexes(cells: str, members: Any, start: Board) -> Board | None:
    if not isinstance(members, frozenset | tuple) or not set(members) <= set(range(len(start))):
        return None
    return "".join(cells[i in members] for i in range(len(start)))


def _symbols(cells: dict[Any, str], row: Any, start: Board) -> Board | None:
    if not isinstance(row, str | bytes | tuple) or not set(row) <= cells.keys():
        return None
    return "".join(cells[symbol] for symbol in row)
