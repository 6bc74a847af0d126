"""Checks for lesson 00."""

from flipgame.boards.checked import all_boards
from flipgame.exercises.checking import Miss, exercise
from flipgame.exercises.kinds import Lookalike, agrees, items, move, require, wins_with
from flipgame.rules import moves


@exercise("list-the-moves")
def _list_the_moves(answer: object) -> str:
    given, legal = {move(item) for item in items(answer, "[2, 5]")}, set(moves("+++-++-+"))
    require(given != {i + 1 for i in legal}, "Count the cells from 0, not 1.", "counts-from-one")
    for i in sorted(given - legal):
        require(0 <= i < 7, f"{i} is no move: the cells run from 0 to 7, and a move flips two.")
        raise Miss(f"{i} is no move: cells {i} and {i + 1} are not both +.")
    require(len(given & {0, 1}) != 1, "Some are missing. Pairs may overlap.", "missed-move")
    require(given == legal, "Some are missing. Look at each cell in turn, and the one after it.")
    return "Three pluses hold two overlapping pairs, two hold one, and a lone plus holds none."


@exercise("game-over")
def _game_over(answer: object) -> str:
    advice = "The game is over when no two pluses stand side by side."
    agrees(
        answer,
        lambda board: not moves(board),
        all_boards(6),
        advice,
        Lookalike("no-plus-left", lambda board: "+" not in board, "A lone plus holds no move."),
        Lookalike("opposite", lambda board: "++" in board, "Each of its answers is the opposite."),
    )
    return "It is right on every board of up to 6 cells."


@exercise("win-on-six")
def _win_on_six(answer: object) -> str:
    return f"You leave {wins_with('+' * 6, answer)}. They take one pair, and you take the other."
