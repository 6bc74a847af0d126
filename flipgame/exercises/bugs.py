"""The faulty solvers of the find-the-bug exercises. A test keeps them in step with the lessons."""

import re

from flipgame.boards.answers import can_win, run_grundy
from flipgame.nim import nim_sum
from flipgame.rules import Board, flip, next_boards, runs
from flipgame.solvers.grundy import mex
from flipgame.solvers.runs import Key, next_keys


def can_win_regex(board: Board) -> bool:
    pairs = re.finditer(r"\+\+", board)
    return any(not can_win_regex(flip(board, pair.start())) for pair in pairs)


def can_win_by_count(board: Board, memo: dict[int, bool] | None = None) -> bool:
    memo = {} if memo is None else memo
    key = board.count("+")
    if key not in memo:
        memo[key] = any(not can_win_by_count(after, memo) for after in next_boards(board))
    return memo[key]


def can_win_notes(board: Board, memo: dict[Board, bool]) -> bool:
    if board in memo:
        return memo[board]
    for after in next_boards(board):
        if all(can_win_notes(reply, memo) for reply in next_boards(after)):
            memo[after] = True
            return True
    memo[board] = False
    return False


def can_win_short_key(board: Board) -> bool:
    def wins(key: Key) -> bool:
        return any(not wins(after) for after in next_keys(key))

    return wins(tuple({n for n in runs(board) if n >= 2}))


def can_win_adding(board: Board) -> bool:
    table: list[int] = []
    for n in range(len(board) + 1):
        table.append(mex({table[left] + table[n - 2 - left] for left in range(n - 1)}))
    return nim_sum(table[n] for n in runs(board)) != 0


def can_win_one_row(board: Board) -> bool:
    return nim_sum(run_grundy(68 + n % 34) for n in runs(board)) != 0


def can_win_one_pass(board: Board) -> bool:
    return can_win(board.rstrip("+"))


def misere_by_opposite(board: Board) -> bool:
    return not can_win(board)
