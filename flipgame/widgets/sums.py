"""Put two boards together, and work out a board from its runs."""

import ipywidgets as w
from matplotlib.figure import Figure

from flipgame import draw
from flipgame.boards.answers import grundy, winning_moves
from flipgame.boards.parsing import BoardLike
from flipgame.draw.marks import check_length
from flipgame.english import listed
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
        self.left = BoardInput(left, self._show, "Left")
        self.right = BoardInput(right, self._show, "Right")
        self.status, self.picture = Message(), Picture()
        parts = [self.left, self.right, self.status, self.picture]
        super().__init__("together", parts, self._figure)
        self._show()

    def _sum(self) -> str:
        a, b = grundy(self.left.board), grundy(self.right.board)
        return "{} + {} = {}".format(*("win" if value else "loss" for value in (a, b, a ^ b)))

    def _figure(self) -> Figure:
        left, right = self.left.board, self.right.board
        both = f"{left}-{right}"
        check_length(both, 90)
        rows = {"left alone": left, "right alone": right, "together": both}
        return draw.verdicts(rows, title=f"Here {self._sum()}")

    def _show(self) -> None:
        same = grundy(self.left.board) == grundy(self.right.board)
        self.status.say(
            f"Together they are a {'loss' if same else 'win'} for the player to move.",
            f"{self._sum()}.",
        )
        self.picture.show(self._figure)


class Calculator(Shell):
    def __init__(self, board: BoardLike) -> None:
        self.input = BoardInput(board, self._show)
        self.status, self.picture = Message(), Picture()
        super().__init__("calculator", [self.input, self.status, self.picture], self._figure)
        self._show()

    def _figure(self) -> Figure:
        return draw.runs(self.input.board)

    def _show(self) -> None:
        board = self.input.board
        value = grundy(board)
        if len(board) <= MAX_CELLS_FOR_MOVES:
            words = f"Winning moves: {listed(winning_moves(board), 30) or 'none'}."
        else:
            words = "For the winning moves of so long a board, call winning_moves(board)."
        self.status.say(words, f"Grundy number {value}: a {'win' if value else 'loss'}.")
        self.picture.show(self._figure)
