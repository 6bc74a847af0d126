"""Checks that no lesson calls now. Readers' copies of earlier lessons still do."""

import re
from functools import cache
from typing import Any

from flipgame import misere
from flipgame.boards.answers import can_win
from flipgame.boards.checked import runs
from flipgame.exercises.checking import exercise
from flipgame.exercises.kinds import exposes, require
from flipgame.rules import Board, flip, next_boards


@exercise("regex-bug")
def _regex_bug(answer: object) -> str:
    @cache
    def can_win_regex(board: Board) -> bool:
        pairs = re.finditer(r"\+\+", board)
        return any(not can_win_regex(flip(board, pair.start())) for pair in pairs)

    found = exposes(can_win_regex, answer, 24, "Which pairs does it find in +++?")
    return f"{found} Matches never overlap, so it misses every second move in a run."


@exercise("memo-key-bug")
def _memo_key_bug(answer: object) -> str:
    memo: dict[int, bool] = {}

    def can_win_by_count(board: Board) -> bool:
        key = board.count("+")
        if key not in memo:
            memo[key] = any(not can_win_by_count(after) for after in next_boards(board))
        return memo[key]

    advice = "Look for two moves that leave as many pluses, but different verdicts."
    found = exposes(can_win_by_count, answer, 200, advice)
    return f"{found} Boards may share a key only if they always share their answer."


@exercise("one-pass-bug")
def _one_pass_bug(answer: object) -> str:
    advice = "When does a run get counted?"
    found = exposes(lambda board: can_win(board.rstrip("+")), answer, 10_000, advice)
    return f"{found} A run is counted only when a minus follows it, so the last can be lost."


@exercise("opposite-bug")
def _opposite_bug(answer: Any) -> str:
    require(len(runs(answer)) == 1, "Give a board with exactly one run of pluses.")
    advice = "Look for a board on which you can choose how many moves the game lasts."
    found = exposes(lambda board: not can_win(board), answer, 50, advice, right=misere.can_win)
    return f"{found} Both players change their plans when the goal changes."
