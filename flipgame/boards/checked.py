"""The rules for boards as people type them, with every input checked."""

from itertools import product

from flipgame import rules
from flipgame.arguments import whole_number
from flipgame.boards.parsing import BoardLike, parse_board
from flipgame.errors import BoardError, TooBigError
from flipgame.rules import Board

MAX_RESULT_CELLS = 100_000_000
MAX_LISTED_LENGTH = 20


def moves(board: BoardLike) -> list[int]:
    """The legal moves, left to right. A move is the position of its left cell.

    >>> moves("+++-++")
    [0, 1, 4]
    """
    return rules.moves(parse_board(board))


def flip(board: BoardLike, i: int) -> Board:
    """The board after move i.

    >>> flip("++++", 1)
    '+--+'
    """
    board = parse_board(board)
    i = whole_number(i, "A move")
    if board[i : i + 2] != "++":
        legal = rules.moves(board[:1000])[:8]
        advice = f"Legal moves include {legal}." if legal else "moves(board) lists the legal ones."
        raise BoardError(f"Move {i} is illegal: it needs + at positions {i} and {i + 1}. {advice}")
    return rules.flip(board, i)


def next_boards(board: BoardLike) -> list[Board]:
    """The board after each legal move.

    >>> next_boards("+++")
    ['--+', '+--']
    """
    board = parse_board(board)
    if len(board) ** 2 > MAX_RESULT_CELLS:
        move_count = board.count("+") - board.count("-+") - board.startswith("+")
        if move_count * len(board) > MAX_RESULT_CELLS:
            raise TooBigError(
                f"{move_count:,} boards of {len(board):,} cells pass the limit of "
                f"{MAX_RESULT_CELLS:,} cells in all. Use moves(board) and flip(board, i)."
            )
    return rules.next_boards(board)


def runs(board: BoardLike) -> list[int]:
    """The length of each unbroken stretch of pluses, left to right.

    >>> runs("+++--+-++")
    [3, 1, 2]
    """
    return rules.runs(parse_board(board))


def all_boards(up_to: int) -> list[Board]:
    """Every board of at most `up_to` cells, shortest first.

    >>> all_boards(2)
    ['', '+', '-', '++', '+-', '-+', '--']
    """
    up_to = whole_number(up_to, "A length")
    if up_to > MAX_LISTED_LENGTH:
        raise TooBigError(
            f"Each cell doubles the list, so it stops at {MAX_LISTED_LENGTH} cells. "
            "Test longer boards on a random sample."
        )
    return ["".join(cells) for n in range(up_to + 1) for cells in product("+-", repeat=n)]
