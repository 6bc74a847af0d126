"""Known slips, each as a wrong solver. A reader's solver is matched by its answers alone."""

import re
from collections.abc import Callable, Iterable
from functools import cache, reduce
from operator import add, or_, xor
from typing import Any

from flipgame.boards.answers import can_win
from flipgame.rules import Board, flip, moves, next_boards, runs
from flipgame.solvers.grundy import mex
from flipgame.solvers.periodic import PERIOD, START, run_grundy
from flipgame.solvers.runs import Key, make_key, next_keys

Model = Callable[[Board], bool]

ALWAYS_ASKED = 9  # no diagnosis without an answer on every board up to this length
LONGEST_SEARCHED = 14  # the models that search are too slow for longer boards


def diagnose(ask: Callable[[Board], bool | None], boards: list[Board]) -> str | None:
    """Name every slip that gives the same answers as `ask`, which gives None for no answer.

    The first board is the counterexample. The rest go from short to long.
    """
    searches = _of_search() if len(boards[0]) <= LONGEST_SEARCHED else []
    sums = _of_values()
    for board in boards:
        short = len(board) <= LONGEST_SEARCHED
        if not (sums or (short and searches)):
            break
        if (answer := ask(board)) is None:
            if len(board) <= ALWAYS_ASKED or board == boards[0]:
                return None
            break
        sums = [(slip, model) for slip, model in sums if model(board) == answer]
        if short:
            searches = [(slip, model) for slip, model in searches if model(board) == answer]
    slips = list(dict.fromkeys(slip for slip, _ in searches + sums))
    if not slips:
        return None
    others = "".join(f" A solver that {slip} does the same." for slip in slips[1:])
    doubt = " The answers alone cannot tell these apart." if others else ""
    return f"It answers like a solver that {slips[0]}.{others}{doubt}"


def _search(
    options: Callable[[Board], list[Board]] = next_boards,
    decide: Callable[[list[bool]], bool] = lambda theirs: not all(theirs),
) -> Model:
    """Backtracking, with a slip in listing the options or in weighing their results."""

    @cache
    def wins(board: Board) -> bool:
        return decide([wins(after) for after in options(board)])

    return wins


def _only(pick: Callable[[Board], Iterable[int]]) -> Model:
    return _search(lambda board: [flip(board, i) for i in pick(board)])


def _leaving(cells: str) -> Model:
    return _search(lambda b: [b[:i] + cells + b[i + 2 :] for i in moves(b)])


def _of_search() -> list[tuple[str, Model]]:
    first_move_only = _only(lambda b: moves(b)[:1])
    could_win: Model = cache(lambda b: any(could_lose(after) for after in next_boards(b)))
    could_lose: Model = cache(lambda b: "++" not in b or any(map(could_win, next_boards(b))))
    overlap = "finds only pairs that do not overlap"
    no_move = "calls a board with no move a win"
    set_key = "keys its memo on the set of runs, losing repeats"
    return [
        ("asks whether a win is possible, not whether it can be forced", could_win),
        ("stops its loop one pair early", _only(lambda b: moves(b[:-1]))),
        ("starts its loop one pair late", _only(lambda b: [i for i in moves(b) if i])),
        ("forgets to negate the opponent's result", _search(decide=any)),
        (overlap, _only(lambda b: [pair.start() for pair in re.finditer(r"\+\+", b)])),
        (overlap, _only(lambda b: [i for i in moves(b) if i % 2 == 0])),
        ("tries only the first move", first_move_only),
        ("lets the last move tried decide", _only(lambda b: moves(b)[-1:])),
        ("deletes the pair, so that its neighbours touch", _leaving("")),
        ("plays the leftmost move until none is left and takes the parity", first_move_only),
        ("needs every move to win, not just one", _search(decide=lambda t: bool(t) and not any(t))),
        ("uses all(not ...) in place of any(not ...)", _search(decide=lambda t: not any(t))),
        ("flips only one cell of the pair", _leaving("-+")),
        ("flips only one cell of the pair", _leaving("+-")),
        ("flips every pair at once", lambda b: "++" in b),
        (no_move, _search(decide=lambda theirs: not theirs or not all(theirs))),
        (no_move, lambda b: "++" not in b or can_win(b)),
        ("returns from a winning move before undoing it on a shared list", _without_undo),
        ("never undoes a move on a shared list", lambda b: _without_undo(b, ever=False)),
        (set_key, lambda b: _set_keyed(b, next_boards, lambda b: make_key(runs(b)), {})),
        (set_key, lambda b: _set_keyed(make_key(runs(b)), next_keys, tuple, {})),
    ]


def _without_undo(board: Board, ever: bool = True) -> bool:
    cells = list(board)

    def wins() -> bool:
        for i in range(len(cells) - 1):
            if cells[i] == cells[i + 1] == "+":
                cells[i : i + 2] = "--"
                if not wins():
                    return True
                if ever:
                    cells[i : i + 2] = "++"
        return False

    return wins()


def _set_keyed(
    position: Any,
    options: Callable[[Any], Iterable[Any]],
    lengths: Callable[[Any], Key],
    memo: dict[frozenset[int], bool],
) -> bool:
    key = frozenset(lengths(position))
    if key not in memo:
        memo[key] = any(not _set_keyed(p, options, lengths, memo) for p in options(position))
    return memo[key]


def _sum(value: Callable[[int], int] = run_grundy, join: Callable[[int, int], int] = xor) -> Model:
    """The Grundy solver, with a slip in valuing a run or in joining the values."""
    return lambda board: reduce(join, map(value, runs(board)), 0) != 0


def _table(pick: Callable[[set[int]], int], join: Callable[[int, int], int] = xor) -> Model:
    @cache
    def value(n: int) -> int:
        return pick({join(value(left), value(n - 2 - left)) for left in range(n - 1)})

    return _sum(value, join)


def _repeating_from(start: int) -> Model:
    return _sum(lambda n: run_grundy(n if n < start else start + (n - start) % PERIOD))


def _of_values() -> list[tuple[str, Model]]:
    bits = "XORs win-or-lose bits, not Grundy numbers"
    adds = "adds the values of the runs where it should XOR them"
    lone = "calls every lone run of 4k+1 pluses a loss, which holds only for 1, 5 and 9"
    early = f"starts the period too early: the values repeat only from {START} on"
    return [
        ("answers False whatever the board", lambda b: False),
        ("answers True whatever the board", lambda b: True),
        ("answers for the wrong player", lambda b: not can_win(b)),
        ("only asks whether there is a move", lambda b: "++" in b),
        ("takes the parity of the number of moves", lambda b: len(moves(b)) % 2 == 1),
        ("drops the last run unless a minus follows it", lambda b: can_win(b.rstrip("+"))),
        ("drops the last run", lambda b: can_win(b.rstrip("-").rstrip("+"))),
        ("wins if any one run wins", _sum(join=or_)),
        (adds, _sum(join=add)),
        (adds, _table(mex, add)),
        ("counts equal runs only once", lambda b: can_win("-".join(set(b.split("-"))))),
        (bits, _sum(lambda n: run_grundy(n) > 0)),
        (bits, _table(lambda reached: 0 in reached)),
        ("XORs the lengths of the runs, as if they were Nim heaps", _sum(int)),
        ("takes the largest value plus one for the mex", _table(lambda r: max(r, default=-1) + 1)),
        ("takes the number of different values for the mex", _table(len)),
        (lone, lambda b: can_win(b) and not ("-" not in b and len(b) % 4 == 1)),
        (lone, lambda b: can_win(b) and [n % 4 for n in runs(b)] != [1]),
        (lone, lambda b: can_win(b) and [n % 4 for n in make_key(runs(b))] != [1]),
        (f"repeats the first {PERIOD} values for ever", _repeating_from(0)),
        *((early, _repeating_from(start)) for start in range(1, START)),
        (early, _sum(lambda n: run_grundy(n + PERIOD if n == START - 1 else n))),
        ("leaves out the early values that break the period", _sum(lambda n: run_grundy(n + 68))),
    ]
