"""Race the solvers on one board."""

import ipywidgets as w
from matplotlib.figure import Figure

from flipgame import draw
from flipgame.boards.answers import can_win
from flipgame.boards.parsing import BoardLike
from flipgame.boards.reasons import named
from flipgame.english import counted
from flipgame.solvers import SOLVERS
from flipgame.watch.work import Measurement, measure
from flipgame.widgets.board_input import BoardInput
from flipgame.widgets.shell import Message, Picture, Shell, button, dropdown


def race(board: BoardLike = "+" * 15, *, solver: object = None) -> w.Widget:
    """Count each solver's steps on a board. Pass a `solver` of your own to enter it too."""
    return Race(board, {**SOLVERS, **({} if solver is None else {"yours": solver})})


class Race(Shell):
    def __init__(self, board: BoardLike, solvers: dict[str, object]) -> None:
        self.solvers = solvers
        self.input = BoardInput(board, self._await_start)
        budgets = [(f"{n:,} steps", n) for n in (200_000, 1_000_000, 3_000_000)]
        self.budget = dropdown("Give up after", budgets, self._await_start)
        self.progress = w.IntProgress(max=len(solvers), layout={"width": "160px"})
        self.status, self.picture = Message(), Picture()
        controls = w.HBox([self.budget, button("Race", self.run), self.progress])
        super().__init__("race", [self.input, controls, self.status, self.picture], self._figure)
        self.run()

    def run(self) -> None:
        self.board, self.win = self.input.board, can_win(self.input.board)
        self.results: dict[str, Measurement] = {}
        for name, solver in self.solvers.items():
            self.progress.value = len(self.results)
            self.status.say(f"Running {name}…")
            self.results[name] = measure(solver, self.board, self.budget.value)
        self.progress.value = len(self.results)
        self.status.say(self._summary(), f"The board is a {'win' if self.win else 'loss'}.")
        self.picture.show(self._figure)

    def _await_start(self) -> None:
        self.progress.value = 0
        self.status.say("Press Race to run the solvers.")

    def _summary(self) -> str:
        finished = sum(result.answer is not None for result in self.results.values())
        yours = self.results.get("yours")
        problem = f" Yours failed. {yours.problem}" if yours and yours.problem else ""
        return f"{finished} of {len(self.results)} solvers finished.{problem}"

    def _label(self, name: str) -> str:
        result = self.results[name]
        if result.problem:
            # The course's solvers can fail in only one way.
            return "gave up: too deep for the call stack" if name in SOLVERS else "failed"
        if result.gave_up:
            return "gave up"
        return counted(result.steps, "step") + ", wrong answer" * (result.answer != self.win)

    def _figure(self) -> Figure:
        steps = {name: result.steps for name, result in self.results.items()}
        right = [name for name, result in self.results.items() if result.answer == self.win]
        best = min(right, key=steps.__getitem__, default=None)
        point = f"{best} needs the fewest steps" if best else "every solver gave up"
        labels = {name: self._label(name) for name in steps}
        return draw.bars(steps, labels, title=f"On {named(self.board)}, {point}")
