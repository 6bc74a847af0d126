"""The homework's checks. An answer is the student's name, and a function for that name's game."""

import os
from collections.abc import Callable
from itertools import permutations
from numbers import Integral
from pathlib import Path
from typing import Any

from flipgame.exercises.checking import Miss, exercise
from flipgame.exercises.dealing import Deal, deal, seed_key, words_in
from flipgame.exercises.kinds import called, functions_run, quoted, require, same

# Whose work is being graded: their id, then their other names. The seal sets it. Without the seal,
# nbgrader still runs a notebook in autograded/STUDENT/ASSIGNMENT.
STUDENT = [Path.cwd().parent.name] if os.getenv("NBGRADER_EXECUTION") == "autograde" else []

LARGEST_HEAP = 60
TABLE_SIZES = (1, 20, 300)


def is_called(student: list[str], name: str) -> bool:
    """Whether the name is one of the student's, with its words in any order."""
    orders = (order for each in student for order in _orders(words_in(each)))
    return seed_key(name) in {*map(seed_key, student), *map("".join, orders)}


def _orders(words: list[str]) -> list[tuple[str, ...]]:
    numbered = any(word.isdigit() for word in words)  # 12-34 and 34-12 are two students
    return [] if numbered or len(words) > 6 else list(permutations(words))


def _homework(name: str) -> Callable[[Callable[[Deal, Any], str]], object]:
    def register(check_for: Callable[[Deal, Any], str]) -> object:
        def check(answer: Any) -> str:
            is_pair = isinstance(answer, tuple) and len(answer) == 2
            require(is_pair, "Give your name and your function, as a pair.")
            typed, function = answer
            is_name = isinstance(typed, str | Integral) and not isinstance(typed, bool)
            typed = str(typed).strip() if is_name else ""
            if not STUDENT or (typed and is_called(STUDENT, typed)):
                require(typed, "Type your name in the cell near the top, and run it.", "no-name")
                return check_for(deal(typed), function)
            try:
                return check_for(deal(STUDENT[0]), function)
            except Miss:
                raise Miss(
                    f"The name in this notebook is {quoted(typed)}, but {STUDENT[0]!r} handed it "
                    "in, and it does not solve that student's game.",
                    mistake="another-name",
                ) from None

        return exercise(name)(check)

    return register


def _not_borrowed(function: Any, argument: object) -> None:
    require(
        all(module != Deal.__module__ for module, _ in functions_run(function, argument)),
        "That asks the dealt game for its answer. Work from the rules alone.",
        "borrowed-solver",
    )


@_homework("homework-moves")
def _moves(game: Deal, options: Any) -> str:
    for heap in range(1, LARGEST_HEAP + 1):
        got = called(options, heap)
        opening = f"On {heap} your function gives {quoted(got)}."
        require(
            isinstance(got, list | tuple | set | frozenset)
            and all(isinstance(left, list | tuple) for left in got)
            and all(type(size) is int for left in got for size in left),
            f"{opening} Give a list of tuples of sizes. A tuple of one heap has a comma: (4,).",
        )
        given = {tuple(sorted(filter(None, left))): tuple(left) for left in got}
        right = {tuple(sorted(filter(None, left))): left for left in game._options(heap)}
        for left in given.keys() - right.keys():
            raise Miss(f"{opening} No move leaves {given[left]}.", mistake="illegal-move")
        for left in right.keys() - given.keys():
            raise Miss(f"{opening} A move can also leave {right[left]}.", mistake="missed-move")
        for left in got:
            is_split = len(left) > 1
            require(not is_split or all(left), f"{opening} A split leaves no heap empty.")
    _not_borrowed(options, LARGEST_HEAP)
    return f"Those are the moves, for every heap of up to {LARGEST_HEAP} stones."


@_homework("homework-values")
def _values(game: Deal, value_table: Any) -> str:
    for size in TABLE_SIZES:
        got = called(value_table, size, budget=3_000_000, slow="Fill it from the bottom, once.")
        require(
            isinstance(got, list | tuple) and len(got) == size,
            f"On {size} your function gives {quoted(got)}. "
            f"Give a list of the values of heaps 0 to {size - 1}.",
        )
        right = game._table(size)
        for heap in range(size):
            if not same(got[heap], right[heap]):
                reached = [" ^ ".join(str(right[n]) for n in left) for left in game._options(heap)]
                why = f"Its moves reach {', '.join(reached)}." if reached else "It has no move."
                raise Miss(
                    f"Your table gives a heap of {heap} the value {quoted(got[heap])}, "
                    f"and it is worth {right[heap]}. {why}"
                )
    _not_borrowed(value_table, TABLE_SIZES[1])
    return f"All {TABLE_SIZES[-1]} values are right."


@_homework("homework-solver")
def _solver(game: Deal, solver: Any) -> str:
    verdict = game._check(solver)
    _not_borrowed(solver, (5, 2, 5))
    return verdict
