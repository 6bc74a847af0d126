"""Explore the tree of any board."""

from collections.abc import Callable

import ipywidgets as w
from matplotlib.figure import Figure

from flipgame import draw, graphs, rules
from flipgame.boards.answers import can_win
from flipgame.boards.parsing import BoardLike
from flipgame.boards.reasons import named
from flipgame.draw.marks import check_length
from flipgame.english import listed, roughly
from flipgame.errors import BoardError
from flipgame.rules import Board
from flipgame.widgets.board_input import MAX_CLICKABLE, BoardInput
from flipgame.widgets.shell import Message, Picture, Shell, button, dropdown


def _growth(board: Board) -> Figure:
    check_length(board, MAX_CLICKABLE)
    depths = range(sum(n // 2 for n in rules.runs(board)) + 1)
    counts = {"tree nodes": graphs.tree_size, "different boards": graphs.board_count}
    return draw.growth(
        {name: {d: float(count(board, d)) for d in depths} for name, count in counts.items()},
        title="The further you look, the more of the tree is repeats",
        x_label="moves looked ahead",
        y_label="count",
    )


VIEWS: dict[str, Callable[[Board], Figure]] = {
    "tree": draw.tree,
    "strategy": draw.strategy,
    "repeats": draw.repeats,
    "graph": draw.graph,
    "tree and graph": draw.tree_and_graph,
    "growth": _growth,
    "run graph": draw.run_graph,
    "run values": draw.runs,
}


def explore(board: BoardLike = "+++++", *, view: str = "tree") -> w.Widget:
    """Enter a board, switch between pictures of its game, and step into a move and back."""
    if view not in VIEWS:
        raise BoardError(f"There is no view {view!r}. The views are {listed(list(VIEWS))}.")
    return Explorer(board, view)


class Explorer(Shell):
    def __init__(self, board: BoardLike, view: str) -> None:
        self.input = BoardInput(board, self.restart)
        self.view = dropdown("View", list(VIEWS), self._show, value=view)
        self.move = dropdown("Step into", [], self._step_in)
        self.back = button("Step back out", self._step_out)
        self.status, self.picture = Message(), Picture()
        parts = [self.input, w.HBox([self.view, self.move, self.back]), self.status, self.picture]
        super().__init__("explore", parts, self._figure)
        self.restart()

    def restart(self) -> None:
        self.path: list[int] = []
        self._show()

    def _step_in(self) -> None:
        if self.move.value is not None:
            self.path.append(self.move.value)
            self._show()

    def _step_out(self) -> None:
        del self.path[-1:]
        self._show()

    def _board(self) -> Board:
        board = self.input.board
        for move in self.path:
            board = rules.flip(board, move)
        return board

    def _figure(self) -> Figure:
        return VIEWS[self.view.value](self._board())

    def _show(self) -> None:
        board = self._board()
        small = len(board) <= MAX_CLICKABLE
        options = rules.moves(board) if small else []
        self.move.index = None
        self.move.options = [("a move", None), *((f"move {i}", i) for i in options)]
        self.move.index = 0
        self.move.disabled, self.back.disabled = not options, not self.path
        words = ""
        if self.path:
            words = f'This is after {listed(self.path)}, and "you" is whoever moves now. '
        if small:
            words += f"The whole tree has {roughly(graphs.tree_size(board), 'node')} "
            words += f"and {roughly(graphs.board_count(board), 'different board')}."
        verdict = "wins" if can_win(board) else "loses"
        self.status.say(words, f"On {named(board)}, the player to move {verdict}.")
        self.picture.show(self._figure)
