"""Checks for lesson 07."""

from flipgame.boards.answers import winning_moves
from flipgame.boards.checked import all_boards
from flipgame.exercises import bugs
from flipgame.exercises.checking import exercise
from flipgame.exercises.kinds import agrees, called, exposes, number, require


@exercise("predict-the-calls")
def _predict_the_calls(answer: object) -> str:
    require(
        number(answer) == 642_471 + 1,
        "What does the first move on 23 pluses leave? Who wins that, and what happens next?",
    )
    return "Move 0 leaves a run of 21, which is a loss, so the search never tries a second move."


@exercise("scale-the-table")
def _scale_the_table(answer: object) -> str:
    seconds = number(answer)
    require(seconds != 20, "That would be linear. There are more rows, and each row is longer.")
    require(seconds == 2 * 10**2, "The run is 10 times as long, and the work goes as its square.")
    return "Ten times the rows, each ten times as long, is 100 times the work."


@exercise("one-pass-bug")
def _one_pass_bug(answer: object) -> str:
    found = exposes(bugs.can_win_one_pass, answer, 10_000, "When does a run get counted?")
    return f"{found} A run is counted only when a minus follows it, so the last can be lost."


@exercise("first-winning-move")
def _first_winning_move(answer: object) -> str:
    def first(board: str) -> int:
        return [*winning_moves(board), -1][0]

    advice = "Give the leftmost winning move, counted from the start of the board, or -1."
    agrees(answer, first, [*all_boards(8), "++++++++-++++++", "+" * 52 + "-++++"], advice)
    board = "+++++-" * 600 + "++++"
    slow = "it runs too long. Work out the total once, not again for every move."
    got = called(answer, board, budget=500_000, slow=slow)
    require(got == first(board), f"On 600 runs of 5 and then one of 4, it gives {got!r:.40}.")
    return "It is right, and it gets through a board of 601 runs without starting over."
