"""`Game` beside the fastest plain way: a cached recursion, given stack enough."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import cache, partial

from flipgame import Game
from flipgame.game import Moves, Position
from flipgame.solvers import mex
from tools.benchmark.measure import best_seconds, duration, print_header, print_row, verdict
from tools.benchmark.sample_games import chomp, cram, grid, regions, take_a_square, wythoff

TARGET = 1.5
CASES: list[tuple[str, Moves, Moves | None, Position]] = [
    ("take a square, 10,000", take_a_square, None, 10_000),
    ("Wythoff, (80, 80)", wythoff, None, (80, 80)),
    ("Chomp, 6 by 9", chomp, None, (9,) * 6),
    ("Cram, 4 by 5, with `parts`", cram, regions, grid(4, 5)),
]


def plain_grundy(moves: Moves, parts: Moves | None, start: Position) -> int:
    @cache
    def whole(position: Position) -> int:
        return mex({whole(after) for after in moves(position)})

    @cache
    def in_parts(position: Position) -> int:
        assert parts
        pieces = parts(position)
        if pieces == [position]:
            return mex({in_parts(after) for after in moves(position)})
        total = 0
        for piece in pieces:
            total ^= in_parts(piece)
        return total

    return in_parts(start) if parts else whole(start)


def plain_can_win(moves: Moves, parts: Moves | None, start: Position) -> bool:
    @cache
    def wins(position: Position) -> bool:
        for after in moves(position):  # noqa: SIM110 (quicker than any)
            if not wins(after):
                return True
        return False

    return plain_grundy(moves, parts, start) != 0 if parts else wins(start)


def with_game(method: str, moves: Moves, parts: Moves | None, start: Position) -> object:
    return getattr(Game(moves, parts=parts), method)(start)


def compare() -> None:
    print_header("game", "method", "`Game`", "`functools.cache`", "ratio", f"at most {TARGET}")
    plain: dict[str, Callable[..., object]] = {"grundy": plain_grundy, "can_win": plain_can_win}
    for name, moves, parts, start in CASES:
        case = moves, parts, start
        for method in plain:
            jobs = partial(with_game, method, *case), partial(plain[method], *case)
            with redirect_stdout(None):  # on a slow machine, Game prints its progress
                if jobs[0]() != jobs[1]():
                    raise RuntimeError(f"{name}: Game and the recursion disagree")
                ours, theirs = best_seconds(*jobs, rounds=3)
            times = duration(ours), duration(theirs), f"{ours / theirs:.2f}"
            print_row(name, f"`{method}`", *times, verdict(ours <= TARGET * theirs))


def run() -> None:
    limit, stack = sys.getrecursionlimit(), threading.stack_size(200 * 2**20)
    sys.setrecursionlimit(10**6)
    try:
        with ThreadPoolExecutor(1) as deep:
            deep.submit(compare).result()
    except RecursionError:  # Python 3.12 and 3.13 cap the depth of calls through a cache
        print("This Python cannot recurse deep enough for the baseline. Use 3.11.")
    finally:
        sys.setrecursionlimit(limit)
        threading.stack_size(stack)
