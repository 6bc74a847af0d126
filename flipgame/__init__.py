"""Solve the Flip Game: turn ``++`` into ``--``, and whoever cannot move loses.

>>> can_win("++++"), winning_moves("++++"), grundy("++++")
(True, [1], 2)
"""

from flipgame.boards.answers import can_win, grundy, run_grundy, winning_moves
from flipgame.boards.checked import all_boards, flip, moves, next_boards, runs
from flipgame.boards.parsing import parse_board
from flipgame.errors import BoardError, BoardWarning, GameError, TooBigError
from flipgame.game import Game
from flipgame.solvers import SOLVERS

__all__ = [
    "SOLVERS",
    "BoardError",
    "BoardWarning",
    "Game",
    "GameError",
    "TooBigError",
    "all_boards",
    "can_win",
    "flip",
    "grundy",
    "moves",
    "next_boards",
    "parse_board",
    "run_grundy",
    "runs",
    "winning_moves",
]
