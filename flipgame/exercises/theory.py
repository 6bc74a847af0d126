"""Checks for lessons 04 and 05."""

from itertools import product

from flipgame.boards.answers import grundy, run_grundy
from flipgame.boards.checked import flip, runs
from flipgame.english import listed
from flipgame.exercises import bugs
from flipgame.exercises.checking import Miss, exercise
from flipgame.exercises.kinds import agrees, exposes, judged, number, numbers, require
from flipgame.judge import measure
from flipgame.nim import nim_sum, winning_takes
from flipgame.solvers.grundy import mex


def _nim_move(start: tuple[int, ...], answer: object) -> None:
    after = numbers(answer, str(start), len(start))
    changes = [(old, new) for old, new in zip(start, after, strict=True) if old != new]
    require(
        len(changes) == 1 and 0 <= changes[0][1] < changes[0][0],
        f"A move makes exactly one heap of {start} smaller. Keep the heaps in their order.",
    )
    for heap, leave in winning_takes(after):
        raise Miss(f"Your opponent cuts the heap of {after[heap]} down to {leave}, and you lose.")


@exercise("two-heaps")
def _two_heaps(answer: object) -> str:
    _nim_move((12, 20), answer)
    return "Leave two equal heaps, and from then on copy."


@exercise("third-heap")
def _third_heap(answer: object) -> str:
    third = number(answer)
    require(
        third < 100 or not set(str(third % 10**9)) <= set("01"),
        "That looks like binary. Add up the powers of two that it uses: 0110 is 4 + 2 = 6.",
    )
    require(0 <= third < 16, "The heap you need is from 0 to 15: four binary digits are enough.")
    for power in (1, 2, 4, 8):
        require(
            not nim_sum([5, 9, third]) & power,
            f"Write 0101, 1001 and {third:04b} one above another. The column of {power}s is "
            "unlike every column of the losing positions.",
        )
    return "Every column then holds an even number of 1s."


@exercise("nim-by-hand")
def _nim_by_hand(answer: object) -> str:
    _nim_move((7, 10, 12, 4), answer)
    return "You leave an XOR of 0."


@exercise("largest-heap-bug")
def _largest_heap_bug(answer: object) -> str:
    heaps = numbers(answer, "(1, 2, 4)")
    require(heaps and min(heaps) >= 0, "Give at least one heap, and none below 0.")
    total, largest = nim_sum(heaps), max(heaps)
    require(total, "Those heaps are a loss, so no move wins. Find a win that it gets wrong.")
    require(
        largest ^ total > largest,
        f"It cuts {largest} down to {largest ^ total}, which wins. "
        "When does XOR with the total make a heap larger?",
    )
    return f"It would turn {largest} into {largest ^ total}, and Nim has no move that adds stones."


@exercise("take-at-most-three")
def _take_at_most_three(answer: object) -> str:
    positions = [*product(range(10)), *product(range(9), repeat=2), *product(range(6), repeat=3)]
    agrees(
        answer,
        lambda heaps: nim_sum(heap % 4 for heap in heaps) != 0,
        [*positions, (10**9, 10**9 + 4), (10**9 + 1, 10**6 + 2, 7), (10**9 + 1, 6)],
        "Which single heaps lose? Which plain Nim heap does each of the others act like?",
    )
    return "Each heap acts like a plain Nim heap of its remainder by 4. Then XOR does the rest."


@exercise("find-the-mex")
def _find_the_mex(answer: object) -> str:
    sets: list[set[int]] = [{0, 1, 2}, {0, 1, 3, 4}, {1, 2, 5}, set()]
    for values, said in zip(sets, numbers(answer, "[7, 7, 7, 7]", 4), strict=True):
        which = str(values or "the empty set")
        require(said not in values, f"{said} is in {which}, and the mex is a number that is not.")
        require(said == mex(values), f"For {which}, count up from 0 and stop at the first gap.")
    return "Only the first gap counts, whatever lies beyond it."


@exercise("row-by-hand")
def _row_by_hand(answer: object) -> str:
    given = set(numbers(answer, "{4, 7}"))
    rows = {(a, 10 - a): run_grundy(a) ^ run_grundy(10 - a) for a in range(6)}
    for extra in sorted(given - set(rows.values())):
        raise Miss(f"No move reaches {extra}. The two pieces add up to 10. XOR their values.")
    for (a, b), value in rows.items():
        require(value in given, f"One is missing. What is the move that leaves {a} and {b} worth?")
    return f"The first gap is {mex(given)}, which is what the table has for a run of 12."


@exercise("table-bug")
def _table_bug(answer: object) -> str:
    found = exposes(bugs.can_win_adding, answer, 200, "Compare its table with the true one.")
    return f"{found} It adds the values of the two pieces, where it should XOR them."


@exercise("move-by-hand")
def _move_by_hand(answer: object) -> str:
    after = flip("++++++++++-+++++++-++++++", number(answer))
    lengths = [n for n in runs(after) if n >= 2]
    values = " ^ ".join(str(run_grundy(n)) for n in lengths)
    require(
        not grundy(after),
        f"You leave runs of {listed(lengths)}, worth {values} = {grundy(after)}. A win leaves 0.",
    )
    return "The runs that you leave XOR to 0."


@exercise("grundy-from-memory")
def _grundy_from_memory(answer: object) -> str:
    judged(answer)
    require(
        measure(answer, "+" * 200, budget=1_500_000).answer is (run_grundy(200) != 0),
        "Its answers are right as far as it gets, but it does not solve 200 pluses. "
        "Work out each run's value once, and keep it.",
    )
    return "The judge passes it, and it solves the 200 pluses that stopped lesson 03."
