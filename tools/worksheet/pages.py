"""Draws a worksheet and its page of the key, in black on white and nothing between."""

import re
from collections.abc import Collection, Iterator, Sequence
from hashlib import sha256

from matplotlib.figure import Figure

from flipgame import can_win, grundy, run_grundy, runs, winning_moves
from flipgame.draw import marks
from flipgame.draw.sheet import Sheet, wrapped
from flipgame.rules import Board
from flipgame.solvers import mex
from tools.pdf import page_of
from tools.worksheet.questions import (
    BOARD_CELLS,
    LONGEST_RUN,
    TREE_CELLS,
    TREE_DEPTH,
    Tree,
    Worksheet,
    board_of,
)

# As wide as A4 and as tall as Letter, so it prints at full size on both. 100 pixels an inch.
PAGE = (826, 1100)
MARGIN = 55
WIDTH, HEIGHT = PAGE[0] - 2 * MARGIN, PAGE[1] - 2 * MARGIN
BLACK, WHITE = "#000000", "#FFFFFF"
TEXT, SMALL = 13, 11
PARTS = (1, 2, 3)
TITLES = {1: "1. Label the tree", 2: "2. Fill in the tables", 3: "3. Find the winning move"}
INSTRUCTIONS = {
    1: "Write W or L in each empty box. Start with the eight boards on the right, where at most "
    "one more move fits, and work back to the left. Black marks the pair just flipped. "
    "Some moves are not drawn, but they change no label.",
    2: "Each row is a board. Find its value, and then its verdict.",
    3: 'Give the number of its left cell, or write "none". Work in the space under each board.',
}
RULES = (
    "A move flips two pluses that stand side by side. Whoever cannot move loses. "
    "W means that the player about to move can force a win, and L that they cannot."
)


def set_name(seed: int) -> str:
    """Matches a sheet to its key, without telling students the seed."""
    return sha256(str(seed).encode()).hexdigest()[:4].upper()


def worksheet_pages(
    worksheet: Worksheet, seed: int, parts: Collection[int] = PARTS
) -> Iterator[Figure]:
    """The tree has the front. Parts 2 and 3 share the back, and its table of values."""
    if 1 in parts:
        sheet = _headed(worksheet, seed)
        _tree(sheet, _task(sheet, 1), worksheet.tree, cell=28, row=48)
        sheet.text(0, sheet.bottom + 30, "Room to work", SMALL, BLACK)
        yield page_of(sheet, PAGE, MARGIN, MARGIN)
    if 2 in parts or 3 in parts:
        sheet = _headed(worksheet, seed)
        _values(sheet, sheet.bottom + 14)
        if 2 in parts:
            _tables(sheet, _task(sheet, 2), worksheet, row=36)
        if 3 in parts:
            top = _task(sheet, 3)
            room = (HEIGHT - top) / len(worksheet.boards)
            for row, board in enumerate(worksheet.boards):
                _numbered_board(sheet, top + row * room, board)
                _blank(sheet, WIDTH - 130, top + row * room + 62, "Move")
        yield page_of(sheet, PAGE, MARGIN, MARGIN)


def key_page(worksheet: Worksheet, seed: int, parts: Collection[int] = PARTS) -> Figure:
    """The same parts, smaller, with the answers and the working."""
    sheet = Sheet()
    title = f"Key to sheet {worksheet.number}, set {set_name(seed)} (seed {seed})"
    sheet.text(0, 10, title, 20, BLACK, bold=True)
    if 1 in parts:
        _tree(sheet, _title(sheet, 1), worksheet.tree, cell=17, row=22, solved=True)
    if 2 in parts:
        _tables(sheet, _title(sheet, 2), worksheet, row=21, solved=True)
    if 3 in parts:
        _title(sheet, 3)
        for board in worksheet.boards:
            _numbered_board(sheet, sheet.bottom + 12, board)
            for line in _working(board):
                sheet.text(0, sheet.bottom + 11, line, 12, BLACK)
    return page_of(sheet, PAGE, MARGIN, MARGIN)


def _working(board: Board) -> Iterator[str]:
    total, wins = grundy(board), winning_moves(board)
    answer = f"W, by move {' or '.join(map(str, wins))}" if wins else "L, so none"
    yield f"Runs of {_commas(runs(board))} give {_xor(runs(board))} = {total}: {answer}."
    for run in re.finditer(r"\++", board):
        for move in (move for move in wins if run.start() <= move < run.end()):
            left, right = move - run.start(), run.end() - move - 2
            yield (
                f"Move {move} splits the {len(run[0])} into {left} and {right}. These give "
                f"{_xor([left, right])} = {total ^ run_grundy(len(run[0]))}, as the other runs do."
            )


def _xor(lengths: Sequence[int]) -> str:
    return " XOR ".join(str(run_grundy(n)) for n in lengths)


def _commas(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


def _headed(worksheet: Worksheet, seed: int) -> Sheet:
    sheet = Sheet()
    sheet.text(0, 10, "The Flip Game", 20, BLACK, bold=True)
    sheet.text(185, 12, f"Sheet {worksheet.number}, set {set_name(seed)}", TEXT, BLACK)
    _blank(sheet, 390, 12, "Name")
    _paragraph(sheet, 42, RULES)
    return sheet


def _tree(sheet: Sheet, top: float, tree: Tree, cell: int, row: int, solved: bool = False) -> None:
    """Each node has a line to itself, between its two branches, so the boards can be wide."""
    box = row * 0.85
    step = (WIDTH - TREE_CELLS * cell - 6 - box) / TREE_DEPTH

    def draw(node: Tree, x: float, y: float, reach: float, flipped: int | None) -> None:
        _cells(sheet, x, y, node.board, cell, marks.pair(flipped))
        answer = marks.verdict(can_win(node.board)) if solved else ""
        _entry(sheet, x + TREE_CELLS * cell + 6, y, box, box, answer, bold=True)
        for (move, child), side in zip(node.branches, (-1, 1), strict=False):
            fork, child_y = x + step / 2, y + side * reach
            path = [(fork, y + side * cell / 2), (fork, child_y), (x + step, child_y)]
            sheet.line(path, BLACK, 1.5)
            draw(child, x + step, child_y, reach / 2, move)

    leaves = 2**TREE_DEPTH
    draw(tree, 0, top + row * (leaves - 0.5), row * leaves / 2, None)


def _values(sheet: Sheet, top: float) -> None:
    lengths = range(LONGEST_RUN + 1)
    rows = [["Run", *map(str, lengths)], ["Value", *(str(run_grundy(n)) for n in lengths)]]
    _table(sheet, 0, top, [WIDTH - 38 * len(lengths), *[38] * len(lengths)], rows, 22)


def _tables(sheet: Sheet, top: float, worksheet: Worksheet, row: int, solved: bool = False) -> None:
    def line(question: Sequence[int], value: int, *working: str) -> list[str]:
        answers = [*working, str(value), marks.verdict(value != 0)]
        return [_commas(question), *(answer if solved else "" for answer in answers)]

    sums = [line(sizes, grundy(board_of(sizes)), _xor(sizes)) for sizes in worksheet.sums]
    heading = ["Its runs", "Their values", "XOR", "W or L"]
    _table(sheet, 0, top, [100, 200, 66, 66], [heading, *sums], row)
    mexes = [line(values, mex(set(values))) for values in worksheet.reached]
    heading = ["Its moves reach", "Mex", "W or L"]
    _table(sheet, WIDTH - 268, top, [136, 66, 66], [heading, *mexes], row)


def _numbered_board(sheet: Sheet, top: float, board: Board) -> None:
    cell = WIDTH / BOARD_CELLS
    for i in range(len(board)):
        sheet.text((i + 0.5) * cell, top + 5, i, SMALL, BLACK, "center")
    _cells(sheet, 0, top + 13 + cell / 2, board, cell)


def _title(sheet: Sheet, part: int) -> float:
    """Under all that is drawn so far. Gives the y at which the part may go on."""
    sheet.text(0, sheet.bottom + 22, TITLES[part], 15, BLACK, bold=True)
    return sheet.bottom + 6


def _task(sheet: Sheet, part: int) -> float:
    _paragraph(sheet, _title(sheet, part) + 8, INSTRUCTIONS[part])
    return sheet.bottom + 10


def _paragraph(sheet: Sheet, y: float, words: str) -> None:
    for row, line in enumerate(wrapped(words, WIDTH, TEXT)):
        sheet.text(0, y + 18 * row, line, TEXT, BLACK)


def _blank(sheet: Sheet, x: float, y: float, label: str) -> None:
    start = sheet.text(x, y, label, TEXT, BLACK) + 6
    sheet.line([(start, y + 8), (WIDTH, y + 8)], BLACK)


def _cells(
    sheet: Sheet, x: float, y: float, board: Board, size: float, flipped: Sequence[int] = ()
) -> None:
    """The board has a frame, and so has each plus: runs stand out with no grey to help them."""
    sheet.box(x, y, size * len(board), size, WHITE, BLACK)
    for i, cell in enumerate(board):
        fill, ink = (BLACK, WHITE) if i in flipped else (WHITE, BLACK)
        if cell == "+" or i in flipped:
            sheet.box(x + i * size, y, size, size, fill, BLACK)
        marks.sign(sheet, x + (i + 0.5) * size, y, cell, size, ink)


def _table(
    sheet: Sheet, left: float, top: float, widths: list[int], rows: list[list[str]], height: int
) -> None:
    for row, entries in enumerate(rows):
        x, y = left, top + (row + 0.5) * height
        for width, entry in zip(widths, entries, strict=True):
            _entry(sheet, x, y, width, height, entry, bold=row == 0)
            x += width


def _entry(
    sheet: Sheet, x: float, y: float, width: float, height: float, words: str, bold: bool
) -> None:
    sheet.box(x, y, width, height, WHITE, BLACK)
    if words:
        sheet.text(x + width / 2, y, words, TEXT, BLACK, "center", bold)
