"""Lesson 06: the table repeats, so a short one serves every run."""

from collections.abc import Sequence

from flipgame.rules import Board, runs
from flipgame.solvers.grundy import grundy_table


def period_is_proved(table: Sequence[int], start: int, period: int, largest_move: int = 2) -> bool:
    """Does the table show that, from start on, the values repeat for ever?

    It is a proof only for a game in which a move takes at most `largest_move` cells from one run
    and leaves at most two runs, whose lengths the rules do not restrict. The table cannot tell
    whether that is so. Where moves have no largest size, the test does not apply.

    >>> period_is_proved(grundy_table(176), 53, 34), period_is_proved(grundy_table(175), 53, 34)
    (True, False)
    """
    end = 2 * start + period + largest_move
    if min(start, period, largest_move) < 1 or len(table) < end + period:
        return False
    return all(table[n] == table[n + period] for n in range(start, end))


START, PERIOD = 53, 34
TABLE = grundy_table(2 * START + 2 * PERIOD + 2)
assert period_is_proved(TABLE, START, PERIOD)


def run_grundy(n: int) -> int:
    """Step back by whole periods until n is in the table."""
    if n >= START:
        n = START + (n - START) % PERIOD
    return TABLE[n]


def can_win_periodic(board: Board) -> bool:
    total = 0
    for n in runs(board):
        total ^= run_grundy(n)
    return total != 0
