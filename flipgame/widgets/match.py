"""The play loop of every game: turns, an opponent, undo, hints, and where the game was lost."""

from contextlib import suppress
from random import Random

import ipywidgets as w

from flipgame.english import listed
from flipgame.errors import GameError, TooBigError
from flipgame.game import Position
from flipgame.widgets.rulebooks import Move, Rulebook
from flipgame.widgets.shell import Choice, Drawing, Entry, Message, Shell, button

COMPUTER = "The computer"


class Match(Shell):
    """A game's own class makes the `input` of the start, and paints the position to click on."""

    input: Entry
    prompt: str

    def __init__(
        self,
        name: str,
        rules: Rulebook,
        still: Drawing,
        above: list[w.Widget],
        below: list[w.Widget],
    ) -> None:
        self.rules, self.random = rules, Random()
        self.positions: list[Position] = []
        self.played: list[Move] = []
        self.opponent = Choice("Opponent", ["perfect", "random", "a friend"], self.restart)
        self.order = Choice("You move", ["first", "second"], self.restart)
        self.status = Message()
        self.undo_button, self.hint_button = button("Undo", self.undo), button("Hint", self.hint)
        buttons = w.HBox([self.undo_button, self.hint_button, button("New game", self.restart)])
        parts = [w.HBox([self.opponent, self.order]), *above, self.status, buttons, *below]
        super().__init__(name, parts, still)
        self.attempt(self.restart)

    def paint(self, hinted: list[Move]) -> None:
        """Show the last of `positions`, marking the hinted move if any. With none, show nothing."""
        raise NotImplementedError

    def restart(self) -> None:
        try:
            self._go_on([self.input.value], [])
        except BaseException:  # the old game belongs to other inputs
            self.clear()
            raise

    def clear(self) -> None:
        self.positions, self.played = [], []
        self.undo_button.disabled = self.hint_button.disabled = True
        self.status.say()
        self.paint([])

    def play(self, move: Move) -> None:
        after = self.rules.after(self.positions[-1], move)
        self._go_on([*self.positions, after], [*self.played, move])

    def undo(self) -> None:
        if turns := self._human_turns():
            self._go_on(self.positions[: turns[-1] + 1], self.played[: turns[-1]])

    def hint(self) -> None:
        position = self.positions[-1]
        if wins := self.rules.winning_moves(position):
            self.paint(wins[:1])
            self.status.say(f"{self.rules.hint(position, wins[0])} wins against any play.", "Hint.")
        else:
            self.status.say("No move wins against best play. Hope for a mistake.", "Hint.")

    def interrupted(self) -> str:
        return "Play on, or press New game." if self.positions else "Press New game to try again."

    def _player(self, turn: int) -> str:
        if (turn % 2 == 0) == (self.order.value == "first"):
            return "You"
        return "Your friend" if self.opponent.value == "a friend" else COMPUTER

    def _human_turns(self) -> list[int]:
        return [turn for turn in range(len(self.played)) if self._player(turn) != COMPUTER]

    def _go_on(self, positions: list[Position], played: list[Move]) -> None:
        """Let the computer reply, and show the game. If that is cut short, no move was made."""
        moves = self.rules.moves(positions[-1])
        if moves and self._player(len(played)) == COMPUTER:
            perfect = self.opponent.value == "perfect"
            reply = self.rules.best_move(positions[-1]) if perfect else self.random.choice(moves)
            positions.append(self.rules.after(positions[-1], reply))
            played.append(reply)
            moves = self.rules.moves(positions[-1])
        before = self.positions, self.played
        try:
            self.positions, self.played = positions, played
            self._show(over=not moves)
        except BaseException:
            self.positions, self.played = before
            raise

    def _show(self, over: bool) -> None:
        turn = len(self.played)
        story = "".join(
            f"{self._player(t)} {self._did(t)}. " for t in range(max(0, turn - 2), turn)
        )
        if over:
            story, lead = story + self._turning_point(), f"{self._player(turn + 1)} won."
        else:
            lead = "Your turn." if self._player(turn) == "You" else "Your friend's turn."
        self.paint([])
        self.status.say(story or self.prompt, lead)
        self.undo_button.disabled, self.hint_button.disabled = not self._human_turns(), over

    def _did(self, turn: int) -> str:
        return f"{self.rules.verb} {self.rules.move_named(self.positions[turn], self.played[turn])}"

    def _turning_point(self) -> str:
        """The last move at which the loser threw away a win, if the game can be searched."""
        end = len(self.played)
        loser = self._player(end).lower()
        if not end:
            return f"There is no move at the start, and {loser} had to move first."
        with suppress(TooBigError, GameError):
            for turn in range(end - 2, -1, -2):
                position = self.positions[turn]
                if wins := self.rules.winning_moves(position):
                    better = [self.rules.move_named(position, move) for move in wins]
                    return (
                        f"The game was lost when {loser} {self._did(turn)} on "
                        f"{self.rules.named(position)}. Winning moves there: {listed(better)}."
                    )
            return f"It was decided from the start: {loser} never had a winning move."
        return ""
