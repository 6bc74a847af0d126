"""Tell which of the values returned are verdicts for the player to move.

The solver's own answer is one. Another value is only if the runs tie it to that answer: the
truth about the game is never consulted, so a wrong solver is shown with its own claims.
"""

from collections.abc import Sequence

from flipgame.watch.guard import run_guarded
from flipgame.watch.labels import Question
from flipgame.watch.recording import Run, Seen
from flipgame.watch.recursion import cold
from flipgame.watch.subject import Subject, is_answer, verdict

MAX_ASKED_AGAIN = 8
STEPS_TO_ASK_AGAIN = 20_000


def results(
    subject: Subject, runs: Sequence[Run], questions: Sequence[Sequence[Question]]
) -> list[bool | None]:
    """The verdict of each call in the first run, or None. The other runs are more evidence."""
    calls = runs[0].calls
    answered = [(run.tops, a) for run in runs if (a := verdict(run.outcome)[0]) is not None]
    answered = [(tops, answer) for tops, answer in answered if tops]
    passed_on = all([reading(top) for top in tops] == [answer] for tops, answer in answered)
    if not answered:  # no run finished, but the solver may be the very function that recurses
        passed_on = bool(calls) and calls[0].name == subject.name
    if _is_negamax(runs):
        first_move_apart = any(len(tops) > 1 for tops, _ in answered) and all(
            answer == (False in map(reading, tops)) for tops, answer in answered
        )
        if passed_on or first_move_apart:
            return [reading(call) for call in calls]
    if not (calls and passed_on and _is_yes_or_no(runs, calls[0].name)):
        return [None] * len(calls)
    # Two moves on, the same question is put to the same player. In between, the function may
    # still be answering for the first player, as minimax does.
    top = calls[0]
    either_player = _answers_alike_afresh(subject, top.name, runs, questions)
    return [
        reading(call)
        if call.name == top.name
        and (either_player or (call.depth % 2 == 0 and _flags(call) == _flags(top)))
        else None
        for call in calls
    ]


def reading(call: Seen) -> bool | None:
    """The call's value, if it were a verdict. Negamax loses with -1."""
    return bool(call.value > 0) if call.returned and is_answer(call.value) else None


def _is_negamax(runs: Sequence[Run]) -> bool:
    """Did every call that searched win exactly when one of the calls under it lost?"""
    return {
        reading(call) == any(reading(run.calls[i]) is False for i in call.children)
        for run in runs
        for call in run.calls
        if call.returned and call.children
    } == {True}


def _is_yes_or_no(runs: Sequence[Run], name: str) -> bool:
    """Does the function give bools, or a number for each answer, and not counts or values?"""
    values = [c.value for run in runs for c in run.calls if c.name == name and is_answer(c.value)]
    if all(type(value).__name__.startswith("bool") for value in values):
        return True
    return set(values) in ({0}, {-1}, {0, 1}, {-1, 1})


def _flags(call: Seen) -> list[object]:
    return [v for v in call.arguments.values() if isinstance(v, bool)]


def _answers_alike_afresh(
    subject: Subject, name: str, runs: Sequence[Run], questions: Sequence[Sequence[Question]]
) -> bool:
    """Asked about the positions after a move, does the solver say what these calls said?"""
    asked = {
        (question.position, reading(call)): None
        for run, run_questions in zip(runs, questions, strict=True)
        for call, question in zip(run.calls, run_questions, strict=True)
        if call.name == name and call.depth % 2 and call.returned and question.position is not None
    }
    agreed = set()
    with cold(subject, runs[0].position):
        for position, said in [*asked][:: len(asked) // MAX_ASKED_AGAIN + 1]:
            subject.reset()
            answer, _ = verdict(run_guarded(subject, position, budget=STEPS_TO_ASK_AGAIN))
            if answer is not None and said is not None:
                agreed.add(answer == said)
    return agreed == {True}
