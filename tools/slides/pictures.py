"""Pictures that only the slides have."""

from collections.abc import Sequence
from math import log10

from flipgame import can_win, graphs, grundy, next_boards, run_grundy
from flipgame.draw import layout, marks, palette, panel
from flipgame.draw.sheet import Sheet
from flipgame.rules import Board


def narrow_graph(board: Board) -> Sheet:
    """As `draw.graph`, with the columns as far apart as a tree's."""
    sheet = Sheet()
    panel.paint(sheet, layout.fit(graphs.Walk("graph", board), 520), {})
    return sheet


def boards(rows: Sequence[Board], hidden: Sequence[Board] = ()) -> Sheet:
    """A question and its answer have one layout, so that only the badges change."""
    sheet = Sheet()
    for row, board in enumerate(rows):
        y = 12 + 32 * row
        name = " and ".join(str(len(run)) for run in board.split("-"))
        sheet.text(54, y, name, align="right")
        marks.badge(sheet, 74, y, "?" if board in hidden else marks.verdict(can_win(board)))
        marks.cells(sheet, 94, y, board, 24)
    return sheet


def growth(lengths: Sequence[int]) -> Sheet:
    """As `draw.bars`, with bars short enough for the counts to be large."""
    sheet = Sheet()
    for row, n in enumerate(lengths):
        y, count = 10 + 28 * row, graphs.board_count("+" * n)
        start, width = sheet.text(0, y, f"{n} pluses") + 8, 15 * log10(count)
        sheet.box(start, y, width, 18, palette.SOFT_INK, palette.SOFT_INK)
        sheet.text(start + width + 8, y, f"{count:,}")
    return sheet


def evidence(lengths: Sequence[int]) -> Sheet:
    """What each run's moves reach, beside its value: the table from which to guess the mex."""
    sheet = Sheet()
    for x, heading in ((0, "run"), (190, "its moves reach"), (330, "its value")):
        sheet.text(x, 6, heading, colour=palette.SOFT_INK, bold=True)
    for row, n in enumerate(lengths):
        y = 32 + 26 * row
        sheet.text(0, y, n)
        marks.cells(sheet, 20, y, "+" * n, 20)
        reached = sorted(set(map(grundy, next_boards("+" * n))))
        for column, value in enumerate(reached):
            marks.value(sheet, 200 + 26 * column, y, value)
        marks.value(sheet, 340, y, run_grundy(n))
    return sheet


def board_over_values(board: Board, count: int) -> Sheet:
    """A board to solve by hand, with the values of the first `count` runs."""
    sheet = Sheet()
    marks.cells(sheet, 0, 30, board, 28)
    for i in range(len(board)):
        sheet.text(14 + 28 * i, 6, i, colour=palette.SOFT_INK, align="center")
    sheet.text(48, 78, "run", colour=palette.SOFT_INK, align="right")
    sheet.text(48, 99, "value", colour=palette.SOFT_INK, align="right")
    for n in range(count):
        sheet.text(70 + 28 * n, 78, n, colour=palette.SOFT_INK, align="center")
        marks.value(sheet, 70 + 28 * n, 99, run_grundy(n))
    return sheet


def code(source: str) -> Sheet:
    sheet = Sheet("DejaVu Sans Mono")
    for row, line in enumerate(source.splitlines()):
        sheet.text(0, 8 + 20 * row, line)
    return sheet
