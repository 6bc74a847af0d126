"""A button for each move, a page at a time."""

from collections.abc import Callable

import ipywidgets as w

from flipgame.widgets.shell import ButtonRow, Message, button, mark, result, snug

PAGE = 64


class MoveButtons(w.VBox):
    """`on_pick` is given the index of a label. Past one page, a box finds moves by their text."""

    def __init__(self, on_pick: Callable[[int], object]) -> None:
        self.row = ButtonRow(lambda i: on_pick(self._found[self._first + i]))
        self.find = w.Text(description="Find a move", **snug("240px"))
        self.find.observe(lambda _: self._search(), "value")
        self.earlier = button("Earlier moves", lambda: self._turn_to(self._first - PAGE))
        self.later = button("Later moves", lambda: self._turn_to(self._first + PAGE))
        self.count = Message("count")
        self.pager = w.HBox([self.find, self.earlier, self.later, self.count])
        super().__init__([self.row.add_class("flipgame-moves"), self.pager])
        result(self).show([])

    def show(self, labels: list[str], marked: int | None = None) -> None:
        self._labels, self._marked = labels, marked
        self.pager.layout.display = "" if len(labels) > PAGE else "none"
        self.find.value = ""
        self._search((marked or 0) // PAGE * PAGE)

    def _search(self, first: int = 0) -> None:
        sought = self.find.value.replace(" ", "")
        self._found = [i for i, text in enumerate(self._labels) if sought in text.replace(" ", "")]
        if sought:  # or 5 would be lost among 15, 25, 50...
            self._found.sort(key=lambda i: len(self._labels[i]))
        self._turn_to(first)

    def _turn_to(self, first: int) -> None:
        if first and first not in range(len(self._found)):  # a click that came late
            return
        self._first, page = first, self._found[first : first + PAGE]
        for made, i in zip(self.row.resized(len(page)), page, strict=True):
            with made.hold_sync():
                made.description = self._labels[i]
                mark(made, marked=i == self._marked)
        last = first + len(page)
        self.earlier.disabled, self.later.disabled = not first, last == len(self._found)
        self.count.say(
            f"{first + 1:,} to {last:,} of {len(self._found):,}" if page else "None found"
        )
