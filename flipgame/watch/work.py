"""How much work a solver does on a board, in steps, so that machines agree."""

from dataclasses import dataclass

from flipgame.arguments import whole_number
from flipgame.game import Game, Position
from flipgame.watch.guard import Limit, run_guarded
from flipgame.watch.positions import read_position
from flipgame.watch.subject import Subject, verdict


@dataclass(frozen=True)
class Measurement:
    """`answer` is None if the solver had a `problem`, or `gave_up` as it `ran_out_of` something."""

    answer: bool | None
    steps: int
    gave_up: bool
    problem: str | None
    ran_out_of: Limit | None = None


def measure(
    solver: object, board: Position, budget: int = 1_000_000, *, game: Game | None = None
) -> Measurement:
    """Count the lines of Python that a solver runs, and stop it at `budget` of them.

    In place of a board it takes a number, a tuple, or any position of a `game`.
    One line can copy a whole board, so it also gives up past 200 MB or 10 seconds.

    >>> from flipgame import SOLVERS
    >>> measure(SOLVERS["runs"], "+" * 20).answer, measure(SOLVERS["runs"], "+" * 200).gave_up
    (True, True)
    """
    board, budget = read_position(board, game), whole_number(budget, "A budget")
    subject = Subject(solver)
    with subject.cold(board):
        outcome = run_guarded(subject, board, budget=budget)
    answer, problem = verdict(subject.explained(outcome))
    return Measurement(
        answer, outcome.steps, outcome.gave_up, None if outcome.gave_up else problem, outcome.limit
    )
