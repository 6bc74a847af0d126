"""Checks for lesson 02."""

from math import factorial
from typing import Any

from flipgame.boards.checked import all_boards
from flipgame.boards.parsing import parse_board
from flipgame.exercises import bugs
from flipgame.exercises.checking import exercise
from flipgame.exercises.kinds import agrees, called, exposes, judged, number, require
from flipgame.graphs import tree_size
from flipgame.judge import measure


@exercise("count-the-repeats")
def _count_the_repeats(answer: object) -> str:
    count = number(answer)
    require(count != 1, "That is one board, but each order of play reaches it at a new node.")
    require(count == factorial(4), "It takes 4 particular moves. In how many orders can they come?")
    return "The 4 moves can come in 4 × 3 × 2 × 1 orders. The graph has that board once."


@exercise("count-with-a-memo")
def _count_with_a_memo(answer: object) -> str:
    advice = "Count the board itself, and then the whole tree under each next board."
    agrees(answer, tree_size, all_boards(6), advice)
    slow = "it runs too long. Is each answer stored, and is the memo passed on?"
    count = called(answer, "+" * 17, budget=2_000_000, slow=slow)
    require(count == tree_size("+" * 17), f"On 17 pluses it gives {count!r:.40}, which is wrong.")
    return f"It counts the {count:,} nodes of 17 pluses without visiting them."


@exercise("memo-key-bug")
def _memo_key_bug(answer: object) -> str:
    advice = "Look for two moves that leave as many pluses, but different verdicts."
    found = exposes(bugs.can_win_by_count, answer, 30, advice)
    return f"{found} Boards may share a key only if they always share their answer."


@exercise("poison-the-memo")
def _poison_the_memo(answer: Any) -> str:
    board = parse_board(answer)
    require(len(board) == 6, "A move keeps a board's length, so yours must have 6 cells too.")
    memo: dict[str, bool] = {}
    bugs.can_win_notes(board, memo)
    require(
        bugs.can_win_notes("++--++", memo),
        f"After {board} it still says False. You need a board whose winning move leaves ++--++.",
    )
    return f"Solving {board} files True under ++--++, and the next call believes it."


@exercise("interview-answer")
def _interview_answer(answer: object) -> str:
    judged(answer)
    require(
        measure(answer, "++-" * 12, budget=1_500_000).answer is False,
        "Its answers are right, but 12 separate pairs take it too long. It needs a memo.",
    )
    return "The judge passes it, and its memo copes with 12 separate pairs."
