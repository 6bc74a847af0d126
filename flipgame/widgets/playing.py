"""Play the Flip Game."""

from random import Random

import ipywidgets as w

from flipgame import draw, rules
from flipgame.boards.answers import can_win, winning_moves
from flipgame.boards.parsing import BoardLike
from flipgame.boards.reasons import named
from flipgame.english import listed
from flipgame.widgets.board_input import MAX_CLICKABLE, BoardInput, Cells, clicked_move
from flipgame.widgets.shell import Message, Shell, button, dropdown


def play(board: BoardLike = "++++++++") -> w.Widget:
    """Play by clicking: against a perfect or a random computer, or a friend."""
    return Play(board)


class Play(Shell):
    def __init__(self, board: BoardLike) -> None:
        self.random = Random()
        self.input = BoardInput(board, self.restart)
        self.opponent = dropdown("Opponent", ["perfect", "random", "a friend"], self.restart)
        self.order = dropdown("You move", ["first", "second"], self.restart)
        self.cells = Cells(self.clicked, pairs=True)
        self.status = Message()
        self.undo_button = button("Undo", self.undo)
        self.hint_button = button("Hint", self.hint)
        parts = [
            w.HBox([self.opponent, self.order]),
            self.cells,
            self.status,
            w.HBox([self.undo_button, self.hint_button, button("New game", self.restart)]),
            w.Accordion([self.input], titles=["Change the starting board"]),
        ]
        title = "Click a pair of pluses to flip it"
        super().__init__("play", parts, lambda: draw.board(self.input.board, title=title))
        self.restart()

    def restart(self) -> None:
        self.boards = [self.input.board]
        self.played: list[int] = []
        if len(self.input.board) > MAX_CLICKABLE:
            self.cells.show("")
            self.undo_button.disabled = self.hint_button.disabled = True
            verdict = "wins" if can_win(self.input.board) else "loses"
            self.status.say(
                f"This board is too big to play by clicking: the limit is {MAX_CLICKABLE} cells. "
                f"With best play, the first player {verdict}."
            )
        else:
            self._let_computer_reply()

    def clicked(self, cell: int) -> None:
        if (move := clicked_move(self.boards[-1], cell)) is not None:
            self._flip(move)
            self._let_computer_reply()
        elif "++" in self.boards[-1]:
            self.status.say("A move needs two pluses side by side. Click the left one.")

    def undo(self) -> None:
        if turns := self._human_turns():
            del self.played[turns[-1] :], self.boards[turns[-1] + 1 :]
            self._show()

    def hint(self) -> None:
        if wins := winning_moves(self.boards[-1]):
            self.cells.show(self.boards[-1], (wins[0], wins[0] + 1))
            self.status.say(f"Move {wins[0]} wins against any play.", "Hint.")
        else:
            self.status.say("No move wins against best play. Hope for a mistake.", "Hint.")

    def _player(self, turn: int) -> str:
        if (turn % 2 == 0) == (self.order.value == "first"):
            return "You"
        return "Your friend" if self.opponent.value == "a friend" else "The computer"

    def _human_turns(self) -> list[int]:
        return [turn for turn in range(len(self.played)) if self._player(turn) != "The computer"]

    def _flip(self, move: int) -> None:
        self.played.append(move)
        self.boards.append(rules.flip(self.boards[-1], move))

    def _let_computer_reply(self) -> None:
        board = self.boards[-1]
        if "++" in board and self._player(len(self.played)) == "The computer":
            options = rules.moves(board)
            if self.opponent.value == "random":
                self._flip(self.random.choice(options))
            else:
                # A winning move leaves no good reply. Failing that, leave as few as possible.
                self._flip(min(options, key=lambda i: len(winning_moves(rules.flip(board, i)))))
        self._show()

    def _show(self) -> None:
        board, turn = self.boards[-1], len(self.played)
        self.cells.show(board, (self.played[-1], self.played[-1] + 1) if turn else ())
        self.undo_button.disabled = not self._human_turns()
        self.hint_button.disabled = "++" not in board
        recent = range(max(0, turn - 2), turn)
        story = "".join(f"{self._player(t)} played {self.played[t]}. " for t in recent)
        if "++" in board:
            lead = "Your turn." if self._player(turn) == "You" else "Your friend's turn."
            self.status.say(story or "Click the left cell of a pair of pluses.", lead)
        else:
            self.status.say(story + self._turning_point(), f"{self._player(turn + 1)} won.")

    def _turning_point(self) -> str:
        """The last move at which the loser threw away a win."""
        end = len(self.played)
        loser = self._player(end).lower()
        for turn in range(end - 2, -1, -2):
            if wins := winning_moves(self.boards[turn]):
                return (
                    f"The game was lost when {loser} played {self.played[turn]} on "
                    f"{named(self.boards[turn])}. Winning moves there: {listed(wins)}."
                )
        return f"It was decided from the start: {loser} never had a winning move."
