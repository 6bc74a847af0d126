"""The one cause of a failure: from what stopped the call, from its trace or from its answers."""

from dataclasses import replace

from flipgame.boards.answers import can_win
from flipgame.boards.checked import all_boards
from flipgame.english import counted
from flipgame.judge.ladder import Ladder, lone_runs, several_runs
from flipgame.judge.mistakes import ALWAYS_ASKED, Slip, matching
from flipgame.judge.trials import Failure, Trials
from flipgame.judge.wrong_step import Cause, Search
from flipgame.rules import Board
from flipgame.watch.subject import verdict

DIAGNOSIS_STEPS = 1_000_000

POISONED = Cause(
    "poisoned-memo",
    "An earlier call poisons its memo, or something else that it keeps between calls: "
    "check that each entry answers for the player about to move on what it is filed under.",
)
STALE = Cause(
    "stale-memo",
    "Its memo already held a wrong entry, perhaps from an earlier version of your code: "
    "with the memo emptied it passes, so run the cell that creates the memo again.",
)
UNSTEADY = Cause("chance", "Its answer here changes from call to call: does it depend on chance?")
# The known slips that can lie behind a wrong step, and say more than it does.
BEHIND = {
    "missed-move": ("missed-move", "misread-answers", "could-win"),
    "misread-answers": ("misread-answers",),
    "illegal-move": ("illegal-move",),
    "wrong-memo-entry": ("set-of-runs",),
}
# Searches with many different slips give these answers, so a match says little of a search.
VAGUE = ("constant-answer", "counts-moves")


def cause_of(trials: Trials, failure: Failure) -> Cause | None:
    if failure.needs_company:
        return POISONED
    if failure.problem:
        return _trouble(trials, failure, failure.problem)
    trials.restart()
    search = Search(trials.subject, trials.referee, failure.position, trials.samples())
    step = search.wrong_step()
    slips = _slips(trials, failure, search.passes_verdicts()) if isinstance(trials, Ladder) else []
    if step and step.name:
        for slip in slips:
            if slip.name in BEHIND.get(step.name, ()):
                return replace(step, name=slip.name, words=f"{step.words} {_like(slip)}")
        return step
    if slips and not (step and slips[0].name in VAGUE):
        return Cause(slips[0].name, _like(slips[0]))
    return step


def _like(slip: Slip) -> str:
    return f"It answers like a solver that {slip.words}."


def _trouble(trials: Trials, failure: Failure, problem: str) -> Cause:
    """Why a call gave no answer."""
    outcome = failure.outcome
    if outcome.cause:
        return Cause(outcome.cause, problem)
    if not outcome.limit:
        return Cause("error" if outcome.error else "no-answer", problem)
    if outcome.limit == "memory":
        return Cause("out-of-memory", problem)
    if isinstance(trials, Ladder):  # which holds a limit against a solver only on short boards
        if outcome.limit != "depth":
            return Cause("endless-loop", problem)
        longest = counted(failure.position.count("+") // 2, "move")
        return Cause(
            "endless-recursion", f"{problem}\nA game on this board lasts at most {longest}."
        )
    if outcome.limit == "depth":
        advice = "If every call does move on, fill a table from the smallest position up instead."
        return Cause("too-deep", f"{problem}\n{advice}")
    if outcome.limit == "time":
        stopped = "It ran out of time"
    elif outcome.steps < trials.one_position:
        stopped = "The steps that the judge allows for all the positions ran out on this one"
    else:
        stopped = f"It was stopped after {counted(outcome.steps, 'step')}"
    advice = "It is too slow, or it loops. Does it work anything out more than once?"
    return Cause("too-slow", f"{stopped}{outcome.where}\n{advice}")


def _slips(trials: Ladder, failure: Failure, searches: bool) -> list[Slip]:
    # Boards that the solver is known to get right need no second asking, but must still fit.
    known = min(trials.small, len(failure.position) - 1)

    def ask(board: Board) -> bool | None:
        if len(board) <= known:
            return can_win(board)
        if len(board) <= ALWAYS_ASKED or board == failure.position:
            trials.left = DIAGNOSIS_STEPS
        return verdict(trials.ask(board, fresh=True))[0]

    probes = [*all_boards(ALWAYS_ASKED), *lone_runs(), *several_runs()]
    probes = sorted(dict.fromkeys(probes), key=len)
    return matching(ask, [failure.position, *probes], searches)
