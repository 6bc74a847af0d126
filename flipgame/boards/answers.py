"""The questions people ask of a board, answered in time linear in its length."""

from flipgame.arguments import whole_number
from flipgame.boards.fast import grundy_if_clean, moves_to_zero
from flipgame.boards.parsing import BoardLike, parse_board
from flipgame.solvers import periodic


def can_win(board: BoardLike) -> bool:
    """Can the player about to move force a win?

    >>> can_win("++++"), can_win("+++++")
    (True, False)
    """
    return grundy(board) != 0


def grundy(board: BoardLike) -> int:
    """The Grundy number: the size of the Nim heap that is the same game.

    >>> grundy("++++-++")
    3
    """
    total = grundy_if_clean(board) if isinstance(board, str) else None
    return grundy(parse_board(board)) if total is None else total


def winning_moves(board: BoardLike) -> list[int]:
    """Every move that leaves the opponent a lost board, left to right.

    >>> winning_moves("++++++")
    [2]
    """
    board = parse_board(board)
    return moves_to_zero(board, grundy(board))


def run_grundy(n: int) -> int:
    """The Grundy number of n pluses in a row, for any n, at once.

    >>> run_grundy(4), run_grundy(10**100)
    (2, 2)
    """
    return periodic.run_grundy(whole_number(n, "The length of a run"))
