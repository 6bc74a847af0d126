"""The moves of some well-known games, for the benchmark and the tests."""

from collections.abc import Iterator
from math import isqrt

Squares = frozenset[tuple[int, int]]


def take_a_square(n: int) -> list[int]:
    return [n - k * k for k in range(1, isqrt(n) + 1)]


def wythoff(heaps: tuple[int, int]) -> list[tuple[int, int]]:
    a, b = heaps
    both = [(a - k, b - k) for k in range(1, min(a, b) + 1)]
    return [(left, b) for left in range(a)] + [(a, left) for left in range(b)] + both


def chomp(rows: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """A position lists its row lengths. The first square may not be taken."""
    for row, length in enumerate(rows):
        for left in range(row == 0, length):
            yield rows[:row] + tuple(min(left, n) for n in rows[row:] if left)


def grid(rows: int, columns: int) -> Squares:
    return frozenset((row, column) for row in range(rows) for column in range(columns))


def cram(free: Squares) -> list[Squares]:
    pairs = [{(r, c), other} for r, c in free for other in ((r + 1, c), (r, c + 1))]
    return [free - pair for pair in pairs if pair <= free]


def regions(free: Squares) -> list[Squares]:
    """The connected pieces."""
    found, rest = [], set(free)
    while rest:
        region = [rest.pop()]
        for r, c in region:
            touching = rest & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
            rest -= touching
            region += touching
        found.append(frozenset(region))
    return found
