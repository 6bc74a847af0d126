"""Hunt for the shortest board that a solver gets wrong, and the calls that lead to it."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from flipgame.boards.answers import can_win
from flipgame.boards.checked import all_boards
from flipgame.errors import TooBigError
from flipgame.judge.ladder import PUZZLE_LIMIT, RUNGS, SMALL, lone_runs, several_runs
from flipgame.rules import Board
from flipgame.watch.deadline import Deadline
from flipgame.watch.guard import Outcome, watch
from flipgame.watch.subject import Subject, verdict

# Budgets, in steps.
ONE_BOARD = 3_000_000
SMALL_BOARDS = 8_000_000
LONE_RUNS = 1_200_000
SEVERAL_RUNS = 500_000
SEVERAL_LONG_RUNS = 3_000_000
OTHER_ORDERS = 500_000
REPLAYS = 3_000_000
# Only for solvers whose steps are slow, such as one that sleeps.
BACKSTOP_SECONDS = 30


@dataclass
class Failure:
    """The last of `calls` got this wrong `answer`, or none because of this `problem`."""

    calls: list[Board]
    answer: bool | None
    problem: str | None
    repeats: bool = True

    @property
    def board(self) -> Board:
        return self.calls[-1]


class Trials:
    """One hunt. `small`, `lone` and `several` are the lengths that each kind of board reached."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.failure: Failure | None = None
        self.history: list[Board] = []
        self.left = self.costliest = 0
        self.small = self.lone = self.several = -1
        self.timed_out = self.remembers = False
        self.deadline = Deadline(BACKSTOP_SECONDS)

    def hunt(self) -> None:
        boards = all_boards(SMALL)
        self.restart()
        self.left = SMALL_BOARDS
        for length, group in groupby(boards, len):
            before = self.left
            if self._sweep(group) is not None:
                break
            self.small = length
            if self.left < 2 * (before - self.left):  # the next length has twice the boards
                break
        self.lone = self._climb(lone_runs(), LONE_RUNS)
        # More steps take a search almost no further, but take a table solver past run 86.
        budget = SEVERAL_LONG_RUNS if self.lone >= PUZZLE_LIMIT else SEVERAL_RUNS
        self.several = self._climb(several_runs(), budget)
        # A memo can hide a bug in one order of calls and show it in another.
        short = all_boards(7)
        self.left = OTHER_ORDERS
        self._sweep(short)
        self.restart()
        if self.remembers:
            self.left = OTHER_ORDERS
            self._sweep([*reversed(short), *short])
            self.left = OTHER_ORDERS
            self._sweep([*short, *lone_runs()[8 : SMALL + 1], *boards[len(short) :]], fresh=True)
        if self.failure:
            self._shorten(self.failure)

    def restart(self) -> None:
        self.history = []
        self.left -= self.subject.size() // 10
        self.remembers |= self.subject.reset()

    def ask(self, board: Board, fresh: bool = False) -> Outcome:
        if fresh:
            self.restart()
        self.timed_out = self.deadline.passed()
        if self.left <= 0 or self.timed_out:
            return Outcome(None, 0, True, "Out of budget.")
        self.history.append(board)
        outcome = watch(lambda: self.subject(board), min(self.left, ONE_BOARD))
        self.left -= outcome.steps
        return outcome

    def _sweep(self, boards: Iterable[Board], fresh: bool = False) -> int | None:
        """Try the boards that could improve on the failure. Gives the length it stopped at."""
        skipped = None
        for board in boards:
            if self.failure and len(board) >= len(self.failure.board):
                skipped = skipped or len(board)
                continue
            ample = self.left >= ONE_BOARD and self.costliest < ONE_BOARD // 30
            outcome = self.ask(board, fresh)
            answer, problem = verdict(outcome)
            if outcome.gave_up:  # endless, unless it was getting slow already
                beyond = self.timed_out or not ample
            else:
                beyond = len(board) > (PUZZLE_LIMIT if outcome.error is RecursionError else SMALL)
                beyond &= outcome.error in (RecursionError, TooBigError)
                self.costliest = max(self.costliest, outcome.steps)
            if answer != can_win(board):
                if not beyond:
                    self.failure = Failure(self.history.copy(), answer, problem)
                if outcome.problem and outcome.steps:  # cut short, it may have left a mess
                    self.restart()
                return len(board)
        return skipped

    def _climb(self, boards: list[Board], budget: int) -> int:
        self.left = budget
        stopped = self._sweep(board for board in boards if len(board) > self.small)
        return max([self.small, *(rung for rung in RUNGS if stopped is None or rung < stopped)])

    def _shorten(self, failure: Failure) -> None:
        """Drop every earlier call that the failure can do without."""

        def fails(calls: list[Board]) -> bool:
            self.restart()
            outcome = [self.ask(board) for board in calls][-1]
            return self.left > 0 and verdict(outcome)[0] == failure.answer

        *earlier, last = failure.calls
        self.left = ONE_BOARD if failure.answer is not None else ONE_BOARD // 10
        alone = not earlier or (failure.problem and not self.remembers)
        if alone or verdict(self.ask(last, fresh=True))[0] == failure.answer:
            failure.calls = [last]
            return
        self.left = REPLAYS
        if not fails(failure.calls):
            failure.repeats = self.left <= 0
            return
        needed = [last]
        while earlier and not fails(needed):
            # The shortest stretch of history that does the harm ends in a call that matters.
            end = bisect_left(range(len(earlier)), True, key=lambda n: fails(earlier[:n] + needed))
            if self.left <= 0 or end == 0:
                break
            needed.insert(0, earlier[end - 1])
            del earlier[end - 1 :]
            failure.calls = earlier + needed
        else:
            failure.calls = needed
