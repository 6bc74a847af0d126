"""Check a solver, and put what was found into words."""

import random
from contextlib import ExitStack

from flipgame.boards.answers import can_win
from flipgame.boards.checked import all_boards
from flipgame.boards.reasons import named, reason_by_moves
from flipgame.english import counted
from flipgame.judge.ladder import PUZZLE_LIMIT, SMALL, lone_runs, several_runs
from flipgame.judge.mistakes import ALWAYS_ASKED, diagnose
from flipgame.judge.report import Report
from flipgame.judge.trials import Failure, Trials
from flipgame.rules import Board
from flipgame.watch.guard import quiet
from flipgame.watch.subject import Subject, verdict
from flipgame.watch.tracing import trace

DIAGNOSIS_STEPS = 1_000_000
MAX_SHOWN_CALLS = 8

POISONED = (
    "An earlier call poisons its memo, or something else that it keeps between calls: "
    "check that each entry answers for the player about to move on the board it is filed under."
)
STALE = (
    "Its memo already held a wrong entry, perhaps from an earlier version of your code: "
    "with the memo emptied it passes, so run the cell that creates the memo again."
)
UNSTEADY = "Its answer on this board changes from call to call: does it depend on chance?"


def check(solver: object) -> Report:
    """Try a solver on every small board and on long runs, and explain what it gets wrong.

    >>> check(lambda board: "++" in board).counterexample
    '+++++'
    """
    subject = Subject(solver)
    with quiet(), ExitStack() as stack:
        stack.callback(subject.reset)
        stack.callback(random.setstate, random.getstate())
        random.seed(0)  # the same verdict each time, even for a solver that tosses coins
        trials = Trials(subject)
        trials.hunt()
        if not (failure := trials.failure):
            return _passed(trials)
        if len(failure.calls) > 1 and not (failure.repeats and trials.remembers):
            return _failed(trials, failure, UNSTEADY)
        # The reader has probably run it already, so a memo may be poisoned from the start.
        with subject.cold() as had_entries:
            if had_entries:
                afresh = Trials(subject)
                afresh.hunt()
                found = afresh.failure
                if not found:
                    return _failed(trials, failure, STALE)
                if len(found.calls) > 1 or found.board == failure.board:
                    return _failed(afresh, found, _diagnosis(afresh, found))
        return _failed(trials, failure, _diagnosis(trials, failure))


def _diagnosis(trials: Trials, failure: Failure) -> str | None:
    if len(failure.calls) > 1:
        return POISONED
    if failure.problem:
        return failure.problem
    # Boards that the solver is known to get right need no second asking, but must still fit.
    known = min(trials.small, len(failure.board) - 1)

    def ask(board: Board) -> bool | None:
        if len(board) <= known:
            return can_win(board)
        if len(board) <= ALWAYS_ASKED or board == failure.board:
            trials.left = DIAGNOSIS_STEPS
        return verdict(trials.ask(board, fresh=True))[0]

    probes = [*all_boards(ALWAYS_ASKED), *lone_runs(), *several_runs()]
    probes = sorted(dict.fromkeys(probes), key=len)
    return diagnose(ask, [failure.board, *probes])


def _failed(trials: Trials, failure: Failure, diagnosis: str | None) -> Report:
    board, name = failure.board, trials.subject.name
    right = can_win(board)
    shown = f'"{board}"' if named(board) == board else named(board)
    text = [f"Not yet: {name} fails on {shown}."]
    if failure.problem:
        text += [failure.problem, f"The right answer is {right}. {reason_by_moves(board)}"]
    else:
        text += [f"It answered {not right}, but the answer is {right}. {reason_by_moves(board)}"]
    if diagnosis == POISONED:
        text.append("Asked first, it gets this board right. From a fresh start, make these calls:")
        text.append(_listing(name, failure.calls))
    elif len(board) > 30:
        text += ["To see it happen:", _listing(name, failure.calls)]
    if diagnosis is None:
        text.append("It matches no mistake that the judge knows.")
    elif diagnosis != failure.problem:
        text.append(diagnosis)
    if len(board) > PUZZLE_LIMIT:
        text.append(f"The original puzzle stops at {PUZZLE_LIMIT} cells, but this course goes on.")
    if len(failure.calls) == 1 and board and diagnosis not in (STALE, UNSTEADY):
        exact = len(board) <= trials.small + 1
        text.append("No shorter board fails." if exact else "This is the shortest failure found.")
    reach = min(trials.lone, len(board) - 1)
    return Report(False, reach, board, failure.calls, diagnosis, tuple(text))


def _listing(name: str, calls: list[Board]) -> str:
    def typed(board: Board) -> str:
        if len(board) > 30 and board.count("-") <= 1:
            return ' + "-" + '.join(f'"+" * {len(run)}' for run in board.split("-"))
        return f'"{board}"'

    lines = [f"    {name}({typed(board)})" for board in calls[-MAX_SHOWN_CALLS:]]
    if hidden := len(calls) - len(lines):
        lines.insert(0, f"    # after {counted(hidden, 'call')}: the report's .calls has them all")
    return "\n".join(lines) + "  # wrong"


def _passed(trials: Trials) -> Report:
    reach = [f"every board of up to {counted(trials.small, 'cell')}"]
    if trials.lone > trials.small:
        reach.append(f"every single run of up to {trials.lone}")
    if trials.several > trials.small:
        reach.append(f"a selection of boards with several runs, up to {trials.several} cells")
    text = [f"Passed: {trials.subject.name} gave no wrong answer.", f"Checked: {'; '.join(reach)}."]
    if trials.timed_out:
        text.append("Its steps are so slow that the check ran out of time. Does it sleep?")
    else:
        if trials.small < SMALL:
            text.append(
                f"It does too much work on each board to try them all up to {SMALL} cells. "
                "If it builds a table on every call, build it once, outside the function."
            )
        text += _way_forward(trials)
    return Report(True, trials.lone, _paragraphs=tuple(text))


def _way_forward(trials: Trials) -> list[str]:
    """The next lesson, chosen by the shortest run that the solver finds hard."""

    def solves(pluses: int, budget: int) -> bool:
        trials.restart()
        trials.left = budget
        return not trials.ask("+" * pluses).problem

    if trials.lone >= 20 and solves(29, 300_000):
        if not solves(100, 200_000):
            return ["Longer runs are too slow for it. Lesson 05, Grundy numbers, goes further."]
        if not solves(1000, 100_000):
            return ["Runs of thousands are hard for it. Lesson 06, the pattern, goes further."]
        return []
    trials.restart()
    calls = trace(trials.subject.solver, "+" * 9).calls
    searched = [calls[i].label for i in {call.parent for call in calls} if i is not None]
    if len(set(searched)) < len(searched) or not searched:
        return ["Longer boards are too slow for it. Lesson 02, memoization, goes further."]
    return ["Longer boards are too slow for it. Lesson 03, runs, goes further."]
