"""Put two boards together, and work out a board from its runs."""

from collections import Counter, defaultdict

import ipywidgets as w

from flipgame import rules
from flipgame.boards.answers import grundy, run_grundy, winning_moves
from flipgame.boards.parsing import BoardLike
from flipgame.draw import marks, palette, rows
from flipgame.draw.sheet import SMALL, Sheet
from flipgame.english import listed
from flipgame.rules import Board
from flipgame.widgets.board_input import BoardInput
from flipgame.widgets.shell import Message, Picture, Shell

# Past this, listing every winning move would keep the reader waiting.
MAX_CELLS_FOR_MOVES = 1_000_000


def together(left: BoardLike = "++", right: BoardLike = "++++") -> w.Widget:
    """Enter two boards, and see who wins each alone and both together."""
    return Together(left, right)


def calculator(board: BoardLike = "++++++++-++++++") -> w.Widget:
    """Enter a board, and see its runs, their values, the XOR and every winning move."""
    return Calculator(board)


class Together(Shell):
    def __init__(self, left: BoardLike, right: BoardLike) -> None:
        self.left = BoardInput(left, self._show, "Left").add_class("flipgame-side")
        self.right = BoardInput(right, self._show, "Right").add_class("flipgame-side")
        self.status, self.picture = Message(), Picture()
        parts = [self.left, self.right, self.status, self.picture]
        super().__init__("together", parts, self._sheet)
        self._show()

    def _sum(self) -> str:
        a, b = grundy(self.left.board), grundy(self.right.board)
        return "{} + {} = {}".format(*("win" if value else "loss" for value in (a, b, a ^ b)))

    def _sheet(self) -> Sheet:
        left, right = self.left.board, self.right.board
        both = f"{left}-{right}"
        marks.check_length(both, 90)
        boards = {"left alone": left, "right alone": right, "together": both}
        return rows.verdicts(boards, title=f"Here {self._sum()}")

    def _show(self) -> None:
        same = grundy(self.left.board) == grundy(self.right.board)
        self.status.say(
            f"Together they are a {'loss' if same else 'win'} for the player to move.",
            f"{self._sum()}.",
        )
        self.picture.show(self._sheet)


class Calculator(Shell):
    def __init__(self, board: BoardLike) -> None:
        self.input = BoardInput(board, self._show)
        self.status, self.picture = Message(), Picture()
        super().__init__("calculator", [self.input, self.status, self.picture], self._sheet)
        self._show()

    def _sheet(self) -> Sheet:
        board = self.input.board
        return rows.runs(board) if len(board) <= rows.MAX_CELLS else _runs_by_value(board)

    def _show(self) -> None:
        board = self.input.board
        value = grundy(board)
        if len(board) <= MAX_CELLS_FOR_MOVES:
            words = f"Winning moves: {listed(winning_moves(board), 30) or 'none'}."
        else:
            words = "For the winning moves of so long a board, call winning_moves(board)."
        self.status.say(words, f"Grundy number {value}: a {'win' if value else 'loss'}.")
        self.picture.show(self._sheet)


def _runs_by_value(board: Board) -> Sheet:
    """The working for a board too long to draw: a row for each value, since there are few."""
    by_value: dict[int, Counter[int]] = defaultdict(Counter)
    for length, count in sorted(Counter(rules.runs(board)).items()):
        by_value[run_grundy(length)][length] = count
    sheet, alt, unpaired = Sheet(), [], []
    for x, heading in ((0, "value"), (60, "runs"), (140, "left by XOR"), (240, "their lengths")):
        sheet.text(x, 6, heading, SMALL, palette.SOFT_INK, bold=True)
    for row, (value, counts) in enumerate(sorted(by_value.items())):
        y, odd = 34 + 28 * row, counts.total() % 2
        sizes = [f"{n}" + f" ({count:,} times)" * (count > 1) for n, count in counts.items()]
        marks.value(sheet, 12, y, value)
        sheet.text(60, y, f"{counts.total():,}")
        sheet.text(140, y, value * odd)
        sheet.text(240, y, listed(sizes, 4))
        alt.append(f"Worth {value}: runs of {listed(sizes, 4)}.")
        unpaired += [str(value)] * bool(value and odd)
    total = grundy(board)
    working = f"{' ^ '.join(unpaired)} = {total}" if len(unpaired) > 1 else total
    return sheet.captioned(
        f"The board is worth {total}: the player to move {'wins' if total else 'loses'}",
        f"Its runs are grouped by value. Equal values cancel in pairs, which leaves {working}.",
        alt=" ".join(alt),
    )
