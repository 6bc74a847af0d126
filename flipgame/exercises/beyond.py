"""Checks for lessons 06 to 08."""

from typing import Any

from flipgame import misere
from flipgame.boards.answers import can_win, run_grundy, winning_moves
from flipgame.boards.checked import all_boards, runs
from flipgame.exercises import bugs
from flipgame.exercises.checking import exercise
from flipgame.exercises.kinds import agrees, called, exposes, number, require
from flipgame.octal import OctalGame


@exercise("value-of-1000")
def _value_of_1000(answer: object) -> str:
    require(number(answer) != 1000 % 34, "That is the column. Now read the value in it.")
    require(
        number(answer) == run_grundy(1000),
        "Divide 1,000 by 34. The remainder is the column, counting from 0. Read a low row.",
    )
    return f"1,000 leaves {1000 % 34} when divided by 34, so it falls in that column."


@exercise("values-needed")
def _values_needed(answer: object) -> str:
    count, kayles = number(answer), OctalGame("0.77")
    require(0 <= count < 10_000, "It is a few hundred at most. Follow the sums for 53 and 34.")
    require(kayles.period(count), "Too few. The last n checked is compared with n + 12.")
    require(not kayles.period(count - 1), "That is enough, but fewer will do.")
    return "The test checks n up to 155, and so reads the values of 0 to 167."


@exercise("one-row-bug")
def _one_row_bug(answer: object) -> str:
    advice = "A wrong value changes the verdict of one run only if it, or the true value, is 0."
    found = exposes(bugs.can_win_one_row, answer, 10_000, advice)
    return f"{found} It uses the period for short runs too, where the exceptions are."


@exercise("move-on-a-googol")
def _move_on_a_googol(answer: object) -> str:
    require(not isinstance(answer, float), "A float is not exact at this size. Divide with //.")
    left = number(answer)
    right = 10**100 - 2 - left
    require(min(left, right) >= 0, "That pair is off the board.")
    values = run_grundy(left), run_grundy(right)
    pieces = f"{left:,} and 10**100 - {left + 2:,}" if left < 10**12 else f"{left} and {right}"
    require(
        values[0] == values[1],
        f"Your move leaves runs of {pieces}. They are worth {values[0]} and {values[1]}, "
        "which do not cancel." + " (For a power write **, since ^ is XOR.)" * (left < 1000),
    )
    return f"Both pieces are worth {values[0]}, so they XOR to 0."


@exercise("find-the-period")
def _find_the_period(answer: object) -> str:
    for code, size in (("0.03", 30), ("0.07", 175), ("0.07", 176), ("0.77", 170)):
        game = OctalGame(code)
        proved = game.period(size)
        expected = proved and (max(1, proved[0]), proved[1])
        got = called(answer, game.values(size), budget=2_000_000)
        got = tuple(got) if isinstance(got, list) else got
        advice = "Try the periods from 1 upwards, and for each the starts from 1 upwards."
        if expected is None:
            advice = "This table is too short to prove its period."
        elif got is None:
            advice = "Do your loops go far enough? Return the pair, and give up only after both."
        elif got == expected[::-1]:
            advice = "Give the start first."
        require(
            got == expected,
            f"On a table of {size} values that starts {game.values(8)}, it gives {got!r:.40}. "
            f"The answer is {expected}. {advice}",
        )
    return "It finds (53, 34) in 176 values, claims nothing from 175, and works on other games."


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


@exercise("winning-ring")
def _winning_ring(answer: object) -> str:
    size = number(answer)
    require(12 < size < 10**6, "Give a ring of more than 12 cells, and the smallest such.")
    require(not can_win("+" * (size - 2)), f"That ring leaves a run of {size - 2}, and they win.")
    require(all(can_win("+" * n) for n in range(11, size - 2)), "It wins, but a smaller one does.")
    return f"Its first move leaves a run of {size - 2}, which is a loss."


@exercise("write-a-code")
def _write_a_code(answer: Any) -> str:
    digits = OctalGame(str(answer) if isinstance(answer, float) else answer).code[2:].ljust(3, "0")
    require(digits[0] == "0", "Digit 1 is for taking one counter, which this game never allows.")
    require(digits[1] == "3", "Taking two may leave nothing (1) or one heap (2), but never two.")
    require(digits[2] == "7", "Taking three may leave nothing (1), one heap (2) or two (4).")
    require(len(digits) == 3, "No move takes more than three, so three digits are enough.")
    return "No move takes one, taking two is 1 + 2, and taking three is 1 + 2 + 4."


@exercise("three-in-a-row")
def _three_in_a_row(answer: object) -> str:
    for size in (8, 1, 0, 60):
        got, expected = called(answer, size), OctalGame("0.007").values(size)
        require(
            isinstance(got, list | tuple) and len(got) == size,
            f"With size {size} it gives {got!r:.60}. It should return a list of {size} values.",
        )
        for n, (value, right) in enumerate(zip(got, expected, strict=True)):
            require(
                value == right,
                f"Your table has {value!r:.20} for a run of {n}, which is worth {right}. "
                "The two pieces add up to n - 3, and the left one can be anything from 0 to that.",
            )
    return "You have the values of the game 0.007."


@exercise("opposite-bug")
def _opposite_bug(answer: Any) -> str:
    require(len(runs(answer)) == 1, "Give a board with exactly one run of pluses.")
    advice = "Look for a board on which you can choose how many moves the game lasts."
    found = exposes(bugs.misere_by_opposite, answer, 40, advice, right=misere.can_win)
    return f"{found} Both players change their plans when the goal changes."
