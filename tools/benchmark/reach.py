"""For each solver, the longest run of pluses up to which it solves every run in a second."""

import multiprocessing
import time
from collections.abc import Callable

from flipgame import SOLVERS
from flipgame.boards.parsing import MAX_CELLS
from tools.benchmark.measure import print_header, print_row

BUDGET_SECONDS = 1.0
PATIENCE_SECONDS = 10.0  # on the clock, after which the worker is stopped
TRIES = 3
# These only get slower as the run grows. A search does not: a win can stop early.
STEADY_SOLVERS = {"grundy", "periodic"}


def scanned_reach(fits: Callable[[int], bool]) -> int:
    """The length before the first that does not fit."""
    n = 0
    while n < MAX_CELLS and fits(n + 1):
        n += 1
    return n


def bisected_reach(fits: Callable[[int], bool]) -> int:
    """The same for a cost that only grows, to two significant digits."""
    low, high = 0, 1
    while fits(high):
        if high == MAX_CELLS:
            return high
        low, high = high, min(2 * high, MAX_CELLS)
    step: int = 10 ** max(len(str(low)) - 2, 0)
    low, high = low // step, -(-high // step)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if fits(middle * step) else (low, middle)
    return low * step


def reach(name: str) -> int:
    """Solve in another process, which can be stopped if it takes too long."""
    context = multiprocessing.get_context("spawn")
    worker = context.Pool(1)

    def fits(n: int) -> bool:
        nonlocal worker
        for _ in range(TRIES):
            try:
                seconds = worker.apply_async(_seconds, (name, n)).get(PATIENCE_SECONDS)
            except multiprocessing.TimeoutError:
                worker.terminate()
                worker = context.Pool(1)
                return False
            if not BUDGET_SECONDS < seconds < 1.5 * BUDGET_SECONDS:  # only a near miss is retried
                break
        return seconds <= BUDGET_SECONDS

    try:
        return bisected_reach(fits) if name in STEADY_SOLVERS else scanned_reach(fits)
    finally:
        worker.terminate()


def run() -> None:
    print_header("solver", "every run within a second, up to")
    for name in SOLVERS:
        pluses = reach(name)
        note = " (the limit on a board)" if pluses == MAX_CELLS else ""
        print_row(f"`{name}`", f"{pluses:,} pluses{note}")


def _seconds(name: str, pluses: int) -> float:
    board = "+" * pluses
    start = time.process_time()
    SOLVERS[name](board)
    return time.process_time() - start
