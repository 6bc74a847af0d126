"""The rules, as the lessons teach them. They trust their input; `boards/` checks it first."""

Board = str


def moves(board: Board) -> list[int]:
    """The position of the left cell of every pair of pluses."""
    return [i for i in range(len(board) - 1) if board[i : i + 2] == "++"]


def flip(board: Board, i: int) -> Board:
    """The board after move i."""
    return board[:i] + "--" + board[i + 2 :]


def next_boards(board: Board) -> list[Board]:
    """Every board that one move can leave."""
    return [flip(board, i) for i in moves(board)]


def runs(board: Board) -> list[int]:
    """The length of each unbroken stretch of pluses, left to right."""
    return [len(run) for run in board.split("-") if run]
