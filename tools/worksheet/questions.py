"""Deals the questions. Every sheet has the same measures, and only the boards differ."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise, product
from random import Random

from flipgame import can_win, winning_moves
from flipgame.rules import Board, flip, moves
from flipgame.solvers import mex

TREE_CELLS, TREE_PLUSES, TREE_DEPTH, TREE_WINS = 12, 10, 3, 8
LONGEST_RUN, BOARD_CELLS = 16, 30
PLUSES_ON_A_BOARD = range(16, 27)
ROOTS_IN_A_ROUND = 10

Runs = tuple[int, ...]
Lookalikes = list[tuple[list[Runs], list[Runs]]]  # groups of (losses, wins)

_can_win = cache(can_win)  # Dealing tries the same few boards thousands of times.


@dataclass(frozen=True)
class Tree:
    """Part of a game tree: two moves from each inner node, enough to give its true verdict."""

    board: Board
    branches: tuple[tuple[int, "Tree"], ...]
    win: bool
    wins: int  # how many of its nodes are W

    def columns(self) -> list[list["Tree"]]:
        columns = [[self]]
        while columns[-1][0].branches:
            columns.append([child for node in columns[-1] for _, child in node.branches])
        return columns


@dataclass(frozen=True)
class Worksheet:
    number: int
    tree: Tree  # label each node
    sums: tuple[Runs, ...]  # give the values, their XOR and the verdict
    reached: tuple[tuple[int, ...], ...]  # give the mex
    boards: tuple[Board, ...]  # give a winning move, or none


def deal(seed: int, copies: int) -> list[Worksheet]:
    """More copies from one seed leave the earlier sheets as they were."""
    random = Random(seed)
    root_wins = _even_tosses(random)
    sheets: list[Worksheet] = []
    dealt: set[object] = set()
    while len(sheets) < copies:
        win = next(root_wins)
        while True:
            tree, reached = _tree(random, win), _mex_sets(random)
            sums = tuple(_balanced(random, _lookalikes(3, shortest=2), pairs=3, pluses=132))
            # Without lone pluses, too few boards would have these measures.
            runs = _balanced(random, _lookalikes(4, shortest=1), pairs=2, pluses=88, winning=6)
            boards = tuple(_spaced(random, lengths) for lengths in runs)
            # Changing the order of a table's rows or runs does not make a new question.
            parts = {tree, frozenset(map(frozenset, sums)), frozenset(reached), frozenset(boards)}
            if dealt.isdisjoint(parts):
                break
        dealt |= parts
        sheets.append(Worksheet(len(sheets) + 1, tree, sums, reached, boards))
    return sheets


def board_of(lengths: Runs) -> Board:
    return "-".join("+" * n for n in lengths)


def _even_tosses(random: Random) -> Iterator[bool]:
    while True:
        yield from random.sample([True, False] * (ROOTS_IN_A_ROUND // 2), ROOTS_IN_A_ROUND)


def _tree(random: Random, win: bool) -> Tree:
    while True:
        minuses = random.sample(range(TREE_CELLS), TREE_CELLS - TREE_PLUSES)
        board = "".join("-" if i in minuses else "+" for i in range(TREE_CELLS))
        if _can_win(board) != win:
            continue
        pair = sorted(random.sample(moves(board), 2))
        choices = [_subtrees(flip(board, move), TREE_DEPTH - 1) for move in pair]
        if all(choices):
            tree = _joined(board, tuple(zip(pair, map(random.choice, choices), strict=True)))
            if tree.win == win and tree.wins == TREE_WINS:
                return tree


@cache
def _subtrees(board: Board, depth: int) -> list[Tree]:
    """Every such tree whose leaves can be read at a glance: at most one more move fits."""
    win = can_win(board)
    if depth == 0:
        plain = not any(moves(flip(board, move)) for move in moves(board))
        return [Tree(board, (), win, win)] if plain else []
    options = [
        [(move, tree) for tree in _subtrees(flip(board, move), depth - 1)] for move in moves(board)
    ]
    trees = (_joined(board, two) for pair in combinations(options, 2) for two in product(*pair))
    return [tree for tree in trees if tree.win == win]


def _joined(board: Board, branches: tuple[tuple[int, Tree], ...]) -> Tree:
    """Labelled from the drawn moves alone, as a student would label it."""
    win = any(not child.win for _, child in branches)
    return Tree(board, branches, win, win + sum(child.wins for _, child in branches))


def _balanced(
    random: Random, pool: Lookalikes, pairs: int, pluses: int, winning: int | None = None
) -> list[Runs]:
    """Pairs of a win and a loss, shuffled, with so many pluses and winning moves in all.

    Size is no tell: the two of a pair have the same number of pluses, and the same longest run.
    """
    while True:
        chosen = random.sample(pool, pairs)
        losses = [random.choice(losing) for losing, _ in chosen]
        wins = [random.choice(won) for _, won in chosen]
        if 2 * sum(map(sum, wins)) == pluses and winning in (None, sum(map(_ways_to_win, wins))):
            rows = [tuple(random.sample(lengths, len(lengths))) for lengths in losses + wins]
            return random.sample(rows, len(rows))


@cache
def _lookalikes(runs: int, shortest: int) -> Lookalikes:
    """For each size and longest run, the losses and the wins whose runs all differ."""
    groups: dict[tuple[int, int], tuple[list[Runs], list[Runs]]] = defaultdict(lambda: ([], []))
    for lengths in combinations(range(shortest, LONGEST_RUN + 1), runs):
        if sum(lengths) in PLUSES_ON_A_BOARD:
            groups[sum(lengths), max(lengths)][_ways_to_win(lengths) > 0].append(lengths)
    return [group for group in groups.values() if all(group)]


@cache
def _ways_to_win(lengths: Runs) -> int:
    return len(winning_moves(board_of(lengths)))


def _spaced(random: Random, lengths: Runs) -> Board:
    """The runs on a board of the standard length, with the spare minuses strewn about."""
    spare = BOARD_CELLS - len(board_of(lengths))
    cuts = [0, *sorted(random.choices(range(spare + 1), k=len(lengths)))]
    gaps = [end - start for start, end in pairwise(cuts)]
    parts = ("-" * gap + "+" * n for gap, n in zip(gaps, lengths, strict=True))
    return "-".join(parts).ljust(BOARD_CELLS, "-")


def _mex_sets(random: Random) -> tuple[tuple[int, ...], ...]:
    """Six sets of four values, shuffled. Half have a mex of 0, and so are losses."""
    wanted = [0, 0, 0, 1, 2, 3]
    random.shuffle(wanted)
    sets: list[tuple[int, ...]] = []
    while len(sets) < len(wanted):
        values = tuple(sorted(random.sample(range(8), 4)))
        if mex(set(values)) == wanted[len(sets)] and values not in sets:
            sets.append(values)
    return tuple(sets)
