"""Checks for lesson 00."""

from flipgame.boards.checked import all_boards
from flipgame.exercises.checking import exercise
from flipgame.exercises.kinds import agrees, numbers, require, wins_with
from flipgame.rules import moves


@exercise("list-the-moves")
def _list_the_moves(answer: object) -> str:
    given, legal = numbers(answer, "[2, 5]"), moves("+++-++-+")
    for i in given:
        require(i in legal, f"{i} is no move: cells {i} and {i + 1} are not both +. Count from 0.")
    require(set(given) == set(legal), "Those are moves, but there are more. Pairs may overlap.")
    return "Three pluses hold two overlapping pairs, two hold one, and a lone plus holds none."


@exercise("game-over")
def _game_over(answer: object) -> str:
    advice = "The game is over when no two pluses stand side by side."
    agrees(answer, lambda board: not moves(board), all_boards(6), advice)
    return "It is right on every board of up to 6 cells."


@exercise("win-on-six")
def _win_on_six(answer: object) -> str:
    return f"You leave {wins_with('+' * 6, answer)}. They take one pair, and you take the other."
