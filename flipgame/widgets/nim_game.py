"""Play Nim."""

import re
from collections.abc import Iterable
from functools import partial
from string import ascii_uppercase

import ipywidgets as w

from flipgame.arguments import list_of
from flipgame.draw import tables
from flipgame.draw.sheet import Sheet
from flipgame.errors import BoardError
from flipgame.widgets.match import Match
from flipgame.widgets.rulebooks import Heaps, NimRules, Take
from flipgame.widgets.shell import ButtonRow, Entry, Picture, mark, result, snug, watched

MAX_HEAPS, MAX_STONES = 5, 15


def nim(heaps: Iterable[int] | str = (3, 4, 5), *, binary: bool = True) -> w.Widget:
    """Play Nim against a perfect computer, with the heaps in binary or not."""
    if binary not in (True, False):
        raise BoardError(f"binary must be True or False, not {binary!r:.40}.")
    if isinstance(heaps, str):
        return Nim(_typed_heaps(heaps), bool(binary))
    return Nim(_heaps(list(map(str, list_of(heaps, "The heaps", MAX_HEAPS)))), bool(binary))


def _typed_heaps(text: str) -> Heaps:
    return _heaps(re.findall(r"[^\s,;，()\[\]]+", text))


def _heaps(words: list[str]) -> Heaps:
    if not 1 <= len(words) <= MAX_HEAPS:
        raise BoardError(f"Give 1 to {MAX_HEAPS} heap sizes, such as 3 4 5.")
    for word in words:
        # By its length, the 000 of 1,000 is no heap.
        if not (word.isdecimal() and len(word) <= 2 and int(word) <= MAX_STONES):
            raise BoardError(f"Found {word!r:.20}: a heap is a number from 0 to {MAX_STONES}.")
    return tuple(map(int, words))


class Nim(Match):
    prompt = "Click a stone to take it and all to its right."

    def __init__(self, heaps: Heaps, binary: bool) -> None:
        self.input = Entry("Heaps", heaps, NimRules().named(heaps), _typed_heaps, self.restart)
        self.binary = watched(w.Checkbox(binary, description="Show binary", **snug()), self._draw)
        self.input.children = [w.HBox([self.input.text, self.binary]), self.input.problem]
        self.stones = [ButtonRow(partial(self._take, heap)) for heap in range(MAX_HEAPS)]
        self.counts = [w.Label() for _ in self.stones]
        self.rows = [
            w.HBox([count, stones.add_class("flipgame-stones")]).add_class("flipgame-heap")
            for count, stones in zip(self.counts, self.stones, strict=True)
        ]
        self.picture = Picture()
        above = [self.input, result(w.VBox(self.rows))]
        super().__init__("nim", NimRules(), self._sheet, above, [self.picture])

    def paint(self, hinted: list[Take]) -> None:
        """The stones that the last move took stay in sight, hollow."""
        heaps = self.positions[-1] if self.positions else ()
        before = self.positions[-2] if self.played else heaps
        for heap, row in enumerate(self.rows):
            row.layout.display = "" if heap < len(heaps) else "none"
            if heap >= len(heaps):
                self.stones[heap].resized(0)
                continue
            name, size = ascii_uppercase[heap], heaps[heap]
            self.counts[heap].value = f"Heap {name}: {size}"
            for i, stone in enumerate(self.stones[heap].resized(before[heap])):
                with stone.hold_sync():
                    stone.disabled = taken = i >= size
                    stone.description = "○" if taken else "●"
                    stone.tooltip = "just taken" if taken else f"heap {name}: leave {i}"
                    mark(stone, marked=any(heap == h and leave <= i < size for h, leave in hinted))
        self._draw()

    def _take(self, heap: int, leave: int) -> None:
        if leave < self.positions[-1][heap]:
            self.play((heap, leave))

    def _sheet(self) -> Sheet:
        return tables.heaps([self.input.value, *self.positions][-1], binary=self.binary.value)

    def _draw(self) -> None:
        if self.binary.value:
            self.picture.show(self._sheet)
        else:
            self.picture.value = ""
