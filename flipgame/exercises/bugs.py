"""The faulty solvers of the find-the-bug exercises. A test keeps them in step with the lessons."""

from flipgame.boards.answers import can_win, run_grundy
from flipgame.nim import nim_sum
from flipgame.rules import Board, moves, next_boards, runs
from flipgame.solvers.grundy import mex


def can_win_copying(board: Board) -> bool:
    pieces = board.split("-")
    return not (len(pieces) > 1 and len(set(pieces)) == 1) and can_win(board)


def short_key(board: Board) -> tuple[int, int]:
    return board.count("+"), len(moves(board))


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
    return nim_sum(map(run_grundy, set(runs(board)))) != 0


def can_win_adding(board: Board) -> bool:
    table: list[int] = []
    for n in range(len(board) + 1):
        table.append(mex({table[left] + table[n - 2 - left] for left in range(n - 1)}))
    return nim_sum(table[n] for n in runs(board)) != 0


def can_win_one_row(board: Board) -> bool:
    return nim_sum(run_grundy(68 + n % 34) for n in runs(board)) != 0


def can_win_counting(board: Board) -> bool:
    total = length = 0
    for cell in board + "-":
        if cell == "+":
            length += 1
        elif length >= 2:
            total ^= run_grundy(length)
            length = 0
    return total != 0


def misere_by_spare_pair(board: Board) -> bool:
    return can_win(board + "-++")
