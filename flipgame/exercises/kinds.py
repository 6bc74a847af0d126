"""What the checks share: reading an answer, and trying a function, a move or a board."""

import re
from collections.abc import Callable, Iterable
from copy import deepcopy
from numbers import Integral
from typing import Any

from flipgame import judge
from flipgame.boards import checked
from flipgame.boards.answers import can_win, winning_moves
from flipgame.boards.parsing import parse_board
from flipgame.boards.reasons import named
from flipgame.errors import TooBigError
from flipgame.exercises.checking import Miss
from flipgame.rules import Board
from flipgame.watch.guard import run_guarded


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Miss(otherwise)


def number(answer: object) -> int:
    if isinstance(answer, str) and re.fullmatch(r"\s*(\d{1,200}|\d{1,3}(,\d{3}){1,9})\s*", answer):
        return int(answer.replace(",", ""))
    if isinstance(answer, tuple) and len(answer) > 1:
        raise Miss("Answer with one whole number. Python reads a comma as the start of another.")
    if isinstance(answer, float) and answer.is_integer() and abs(answer) < 2**53:
        return int(answer)
    if isinstance(answer, bool) or not isinstance(answer, Integral):
        raise Miss(f"Answer with a whole number, not {answer!r:.40}.")
    return int(answer)


def items(answer: object, example: str, count: int | None = None) -> list[Any]:
    """The items of a list or tuple, or of a set where their order cannot matter."""
    kinds = (list, tuple) if count else (list, tuple, set, frozenset)
    if not isinstance(answer, kinds) or count not in (None, len(answer)):
        raise Miss(f"Answer in the form {example}, not {answer!r:.40}.")
    return list(answer)


def numbers(answer: object, example: str, count: int | None = None) -> list[int]:
    return [number(item) for item in items(answer, example, count)]


def called(function: Any, *arguments: object, budget: int = 300_000, slow: str = "") -> Any:
    """What the reader's function returns. It cannot hang, and its errors become a Miss."""
    require(callable(function), "Pass the function itself, with no brackets after its name.")
    outcome = run_guarded(function, *deepcopy(arguments), budget=budget)
    if outcome.problem:
        raise Miss(
            f"On {shown(arguments)}: {slow if outcome.gave_up and slow else outcome.problem}"
        )
    return outcome.value


def agrees(
    function: object, right: Callable[[Any], object], inputs: Iterable[object], advice: str
) -> None:
    """Hold the reader's function to the right one, on each input in turn."""
    for given in inputs:
        got, expected = called(function, given), right(given)
        if (got == expected) is not True:
            if got is None:
                advice = "A function gives None when it ends without a return."
            raise Miss(
                f"On {shown([given])} your function gives {got!r:.80}, "
                f"and the answer is {expected!r:.80}. {advice}"
            )


def shown(arguments: Iterable[object]) -> str:
    return ", ".join(
        named(given)
        if isinstance(given, str) and not 0 < len(given) <= 30
        else f"a table of {len(given)} values"
        if isinstance(given, list) and len(given) > 10
        else f"{given!r:.60}"
        for given in arguments
    )


def judged(solver: object) -> None:
    require(callable(solver), "Pass the function itself, with no brackets after its name.")
    report = judge.check(solver)
    if not report.passed:
        raise Miss("The judge found a problem.", report)


def wins_with(board: Board, answer: object) -> Board:
    """The board after the reader's move, if that move wins."""
    move = number(answer)
    after = checked.flip(board, move)
    if replies := winning_moves(after):
        raise Miss(
            f"Move {move} leaves {named(after)}. Your opponent answers with {replies[0]}, "
            f"leaving {named(checked.flip(after, replies[0]))}, and you lose from there."
        )
    return after


def exposes(
    buggy: Callable[[Board], bool],
    answer: Any,
    limit: int,
    advice: str,
    right: Callable[[Board], bool] = can_win,
) -> str:
    """The opening sentence of the verdict, if the buggy solver is wrong on the reader's board."""
    board = parse_board(answer)
    if len(board) > limit:
        raise TooBigError(f"Give a board of at most {limit} cells. A short one is enough.")
    truth = right(board)
    require(buggy(board) != truth, f"On {named(board)} it says {truth}, which is right. {advice}")
    return f"On {named(board)} it says {not truth}, and the answer is {truth}."
