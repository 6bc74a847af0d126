"""A list of positions, one to a row, each indented under its parent and followed by its answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from flipgame.draw import marks, palette
from flipgame.draw.fonts import MONO, SANS, text_width
from flipgame.draw.layout import LINE_HEIGHT, label_lines
from flipgame.draw.marks import BADGE
from flipgame.draw.sheet import NORMAL, SMALL, Sheet, shortened
from flipgame.rules import Board, runs

TOP, GAP, MAX_INDENT, MAX_CELL, MIN_CELL = 25, 6, 22, 16, 4


@dataclass(frozen=True)
class Row:
    """`label` starts with `board`, if there is one. `parent` is the number of another row."""

    label: str
    board: Board | None
    parent: int | None = None
    function: str = ""
    letter: str = ""
    value: str = ""
    tag: str = ""
    halo: str = ""

    @property
    def lines(self) -> list[str]:
        return [""] if self.board else label_lines(self.label.strip("\n") or "''")

    @property
    def height(self) -> float:
        return len(self.lines) * LINE_HEIGHT + 9

    @property
    def details(self) -> str:
        return self.label.removeprefix(self.board).lstrip(", ") if self.board else ""

    def in_words(self) -> str:
        label = " / ".join(self.label.strip().splitlines()) or "''"
        facts = ", ".join(filter(None, [self.letter.replace("?", "waiting"), self.value, self.tag]))
        return " ".join(filter(None, [self.function, label, facts and f"({facts})"]))


class Outline:
    """Takes its measures from all the rows, so that nothing moves as more of them are shown."""

    def __init__(self, rows: Sequence[Row], width: float) -> None:
        self.width = width
        self.depths: list[int] = []
        for row in rows:
            self.depths.append(0 if row.parent is None else self.depths[row.parent] + 1)
        deepest = max(self.depths, default=0)
        self.indent = min(MAX_INDENT, width / 5 / (deepest or 1))
        self.lead = min(width / 5, max((_width(row.function) for row in rows), default=0))
        tails = {(row.details, row.value, row.tag, bool(row.letter)) for row in rows}
        tail = max((sum(map(_width, t[:3])) + t[3] * (BADGE + GAP) for t in tails), default=0)
        tail = min(max(tail, BADGE + GAP), width / 2)
        self.room = width - self.indent * deepest - self.lead - tail - GAP
        longest = max((len(row.board or "") for row in rows), default=0)
        self.cell = min(MAX_CELL, self.room // (longest or 1))
        self.family = MONO if any("\n" in row.label.strip() for row in rows) else SANS

    def paint(
        self, sheet: Sheet, rows: Sequence[Row], shown: range, left: float, top: float = 0
    ) -> float:
        """Draw these rows under a heading at `top`. Gives the y at which they end."""
        tops = {shown.start: top + TOP}
        for index in shown:
            row = rows[index]
            tops[index + 1] = tops[index] + row.height
            x, y = left + 3 + self.depths[index] * self.indent, tops[index] + row.height / 2
            if row.parent is not None:
                fork = tops[row.parent + 1] - 1 if row.parent in shown else top + TOP
                trunk = x - self.indent * 0.7
                sheet.line([(trunk, fork), (trunk, y), (x - self.indent * 0.15, y)])
            before = None if row.parent is None else rows[row.parent].board
            self._row(sheet, row, before, x, y, left + self.width)
        return tops[shown.stop]

    def _row(
        self, sheet: Sheet, row: Row, before: Board | None, x: float, y: float, right: float
    ) -> None:
        start = x
        if row.function:
            name = shortened(row.function, self.lead - GAP + 1, SMALL)
            x = sheet.text(x, y, name, SMALL, palette.SOFT_INK) + GAP
        if row.board and self.cell >= MIN_CELL:
            marks.cells(sheet, x, y, row.board, self.cell, _changed(before, row.board))
            x += self.cell * len(row.board)
        else:
            x = self._label(sheet, [_by_runs(row.board)] if row.board else row.lines, x, y)
        if row.details:
            room = right - x - BADGE - 2 * GAP - min(_width(row.value), (right - x) / 2)
            x = sheet.text(x + GAP, y, shortened(row.details, max(room, 15), SMALL), SMALL)
        if row.letter:
            marks.badge(sheet, x + 3 + BADGE / 2, y, row.letter)
            x += 3 + BADGE
        if row.halo:
            marks.halo(sheet, start, y, x - start, row.halo, row.height - 2)
        hit = row.halo == "repeat"
        tag_ink = palette.REPEAT if hit else palette.SOFT_INK
        for words, ink, bold in ((row.value, palette.INK, False), (row.tag, tag_ink, hit)):
            if words and (room := right - x - GAP) > 3 * GAP:
                words = shortened(words, room, SMALL, bold)
                x = sheet.text(x + GAP, y, words, SMALL, ink, bold=bold)

    def _label(self, sheet: Sheet, lines: list[str], x: float, y: float) -> float:
        def width(line: str) -> float:
            return text_width(line, NORMAL, False, self.family) + 8

        body = 0.0
        for i, line in enumerate(lines):
            while len(line) > 1 and width(line) > self.room:
                line = line[:-2] + "…"
            drop = (i - (len(lines) - 1) / 2) * LINE_HEIGHT
            sheet.text(x + 4, y + drop, line, family=self.family)
            body = max(body, width(line))
        sheet.box(x, y, body, len(lines) * LINE_HEIGHT + 3, palette.PAPER)
        return x + body


def _width(words: str) -> float:
    return text_width(words, SMALL, True) + GAP if words else 0


def _by_runs(board: Board) -> str:
    """For a board too long to draw. Its first few cells would not tell it from the next one."""
    return f"runs {', '.join(map(str, runs(board)))}" if "+" in board else "no pluses"


def _changed(before: Board | None, after: Board) -> list[int]:
    if before is None or len(before) != len(after):
        return []
    return [i for i, cell in enumerate(after) if cell != before[i]]
