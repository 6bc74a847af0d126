"""Follow the real contents of a dict, set, list or functools cache from step to step."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from flipgame.watch.scopes import UNKNOWN, frozen, same

MAX_REREAD = 200
MAX_COMPARED = 2_000  # two dicts are quick to compare
GONE: Any = object()


class Change(NamedTuple):
    """An entry as first seen at a step. A set's members have the value None."""

    step: int
    key: Any
    value: Any


class Table:
    """A container that may turn out to be a memo. `users` are the calls that could see it."""

    def __init__(self, name: str, box: Any, step: int) -> None:
        self.name, self.box, self.born = name, box, step
        self.users: set[int] = set()
        self.changes: list[Change] = []
        self.entries: dict[Any, Any] = {}
        self.looked, self.skimmed = -1, False
        self.size = 0
        self.blank = GONE  # what a list's unused cells hold
        if isinstance(box, list | bytearray) and box:
            row = box[-1] if isinstance(box[-1], list) and box[-1] else box
            filled = len(row) > 2 and same(row[-1], row[-2])
            self.blank = row[-1] if filled or row[-1] is None or same(row[-1], -1) else GONE

    def look(self, step: int, likely: Iterable[Any] = ()) -> None:
        """Note what has changed. In a big table, look first or only at the `likely` keys."""
        if step == self.looked:
            return
        self.looked = step
        is_dict = isinstance(self.box, dict)
        if self.size > MAX_REREAD:
            if is_dict:
                newest = islice(reversed(self.box), max(0, len(self.box) - len(self.entries)))
                likely = [*reversed([*newest]), *likely]
            for key in likely:
                self.put(step, key, self._get(key))
            if not is_dict or len(self.box) > MAX_COMPARED:
                self.skimmed = True
                return
        if not same(now := self._read(), self.entries):
            for key in self.entries | now:
                self.put(step, key, now.get(key, GONE))

    def put(self, step: int, key: Any, value: Any) -> None:
        if not same(self.entries.get(key, GONE), value):
            copy = frozen(value) if isinstance(value, set | bytearray) else UNKNOWN
            self.changes.append(Change(step, key, value if copy is UNKNOWN else copy))
            if value is GONE:
                del self.entries[key]
            else:
                self.entries[key] = value

    def kept_up(self) -> bool:
        """Did skimming miss nothing?"""
        return not self.skimmed or same(self._read(), self.entries)

    def _read(self) -> dict[Any, Any]:
        box = self.box
        self.size = len(box)
        if isinstance(box, dict | set):
            return {**box} if isinstance(box, dict) else dict.fromkeys(box)
        cells: dict[Any, Any] = dict(enumerate(box))
        if box and all(type(row) is list for row in box):
            cells = {(i, j): cell for i, row in enumerate(box) for j, cell in enumerate(row)}
            self.size = len(cells)
        return {key: cell for key, cell in cells.items() if not same(cell, self.blank)}

    def _get(self, key: Any) -> Any:
        found = self.box
        if isinstance(found, dict):
            return dict.get(found, key, GONE)
        if isinstance(found, set):
            return None if key in found else GONE
        for index in key if isinstance(key, tuple) and len(key) == 2 else [key]:
            is_row = isinstance(found, list | bytearray)
            if not (is_row and type(index) is int and 0 <= index < len(found)):
                return GONE
            found = found[index]
        return GONE if isinstance(found, list) or same(found, self.blank) else found


class CacheTable(Table):
    """A functools cache cannot be read, so this copy drops the least recently used entry too."""

    def look(self, step: int, likely: Iterable[Any] = ()) -> None:
        pass

    def use(self, step: int, key: Any, value: Any) -> None:
        self.put(step, key, value)
        self.entries[key] = self.entries.pop(key)
        while len(self.entries) > self.box.cache_info().currsize:
            self.put(step, next(iter(self.entries)), GONE)


def is_table(value: object) -> bool:
    """Could this hold answers? A list of cells or of boards could not."""
    if isinstance(value, list):
        return not (value and isinstance(value[0], str))
    return isinstance(value, dict | set | bytearray)
