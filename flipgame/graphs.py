"""Games as networkx graphs.

Nodes carry `board` and `win` (for the player about to move), edges carry `move`, and
`graph.graph["root"]` is the node where play starts. `depth` keeps only that many moves.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import comb, factorial
from typing import TYPE_CHECKING, Any

import networkx as nx

from flipgame import rules
from flipgame.arguments import whole_number
from flipgame.boards.answers import can_win, winning_moves
from flipgame.boards.parsing import BoardLike, parse_board
from flipgame.english import roughly
from flipgame.errors import TooBigError
from flipgame.rules import Board
from flipgame.solvers.runs import Key, make_key

__all__ = ["board_count", "game_graph", "game_tree", "run_graph", "strategy_tree", "tree_size"]

if TYPE_CHECKING:
    GameGraph = nx.DiGraph[Any]
else:
    GameGraph = nx.DiGraph

MAX_NODES = 200_000
MAX_CELLS = 1_000
MAX_STRATEGY_PLUSES = 30
MAX_RUN_GRAPH_PLUSES = 40


def tree_size(board: BoardLike, depth: int | None = None) -> int:
    """How many nodes the game tree has, counted without building it.

    >>> tree_size("+" * 20)
    54764846
    """
    # The k moves that make a board can be played in any order.
    return sum(factorial(k) * count for k, count in enumerate(_boards_by_level(board, depth)))


def board_count(board: BoardLike, depth: int | None = None) -> int:
    """How many different boards can arise, this one included.

    >>> board_count("+" * 20)
    10946
    """
    return sum(_boards_by_level(board, depth))


def game_tree(board: BoardLike, depth: int | None = None) -> GameGraph:
    """Every way the game can go. A node is the tuple of moves that leads to it.

    >>> game_tree("++++").nodes[(1,)]
    {'board': '+--+', 'win': False}
    """
    board = _read(board, depth)
    _check_nodes(tree_size(board, depth), "game tree", "a smaller depth=, or game_graph")
    return _grow(board, depth, rules.moves, "tree")


def game_graph(board: BoardLike, depth: int | None = None) -> GameGraph:
    """The tree with equal boards merged. A node is a board.

    >>> sorted(game_graph("+++"))
    ['+++', '+--', '--+']
    """
    board = _read(board, depth)
    _check_nodes(board_count(board, depth), "graph of boards", "a smaller depth=, or run_graph")
    return _grow(board, depth, rules.moves, "graph", name=lambda after: after)


def run_graph(board: BoardLike, depth: int | None = None) -> GameGraph:
    """The graph with boards merged by their runs. A node is a sorted tuple of lengths.

    >>> list(run_graph("++++"))
    [(4,), (2,), ()]
    """
    board = _read(board, depth)
    if sum(_key(board)) > MAX_RUN_GRAPH_PLUSES:
        _check_nodes(board_count(board, depth), "graph of runs, unmerged,", "a smaller depth=")
    return _grow(board, depth, rules.moves, "runs", name=_key)


def strategy_tree(
    board: BoardLike, depth: int | None = None, *, choose: Callable[[Board], int] | None = None
) -> GameGraph:
    """The part of the tree that proves the verdict: one move for the winner, all for the loser.

    The winner's move keeps the tree smallest, unless `choose(board)` names it.

    >>> len(strategy_tree("++++-++++"))
    29
    """
    board = _read(board, depth)
    small = sum(_key(board)) <= MAX_STRATEGY_PLUSES
    if small and depth is None:
        _check_nodes(_strategy_size(_key(board)), "strategy", "a smaller depth=")
    elif not small:
        _check_nodes(tree_size(board, depth), "game tree", "a smaller depth=")

    def followed(position: Board) -> list[int]:
        wins = winning_moves(position)
        if not wins:
            return rules.moves(position)
        if choose is None:
            if small:
                wins.sort(key=lambda move: _strategy_size(_key(rules.flip(position, move))))
            return wins[:1]
        if (move := choose(position)) not in wins:
            raise ValueError(f"choose gave {move!r} on {position}, where the wins are {wins}.")
        return [move]

    return _grow(board, depth, followed, "strategy")


def _grow(
    board: Board,
    depth: int | None,
    followed: Callable[[Board], Iterable[int]],
    kind: str,
    name: Callable[[Board], Any] | None = None,
) -> GameGraph:
    """Breadth first from the board. Boards that share a name share a node."""
    root = name(board) if name else ()
    graph = GameGraph(root=root, kind=kind)
    graph.add_node(root, board=board, win=can_win(board))
    queue = deque([(root, board, 0)])
    while queue:
        node, before, level = queue.popleft()
        for move in followed(before) if level != depth else ():
            after = rules.flip(before, move)
            child = name(after) if name else (*node, move)
            if child not in graph:
                _check_nodes(len(graph) + 1, "graph so far", "a smaller depth=")
                graph.add_node(child, board=after, win=can_win(after))
                queue.append((child, after, level + 1))
            if not graph.has_edge(node, child):
                graph.add_edge(node, child, move=move)
    return graph


def _key(board: Board) -> Key:
    return make_key(rules.runs(board))


@lru_cache(maxsize=10_000)
def _strategy_size(key: Key) -> int:
    board = "-".join("+" * n for n in key)
    wins = winning_moves(board)
    sizes = [_strategy_size(_key(rules.flip(board, i))) for i in wins or rules.moves(board)]
    return 1 + (min(sizes) if wins else sum(sizes))


def _boards_by_level(board: BoardLike, depth: int | None) -> list[int]:
    """How many boards lie 0, 1, 2, ... moves away. A run of n holds k pairs in C(n-k, k) ways."""
    counts = [1]
    for n in _key(_read(board, depth)):
        merged = [0] * (len(counts) + n // 2)
        for k in range(n // 2 + 1):
            ways = comb(n - k, k)
            for level, count in enumerate(counts):
                merged[level + k] += count * ways
        counts = merged
    return counts if depth is None else counts[: depth + 1]


def _read(board: BoardLike, depth: int | None) -> Board:
    board = parse_board(board)
    if depth is not None:
        whole_number(depth, "The depth")
    if len(board) > MAX_CELLS:
        raise TooBigError(
            f"This board has {len(board):,} cells, and graphs stop at {MAX_CELLS:,}. "
            "can_win and winning_moves need no graph."
        )
    return board


def _check_nodes(count: int, what: str, instead: str) -> None:
    if count > MAX_NODES:
        raise TooBigError(
            f"The {what} has {roughly(count, 'node')}, and the limit is {MAX_NODES:,}. "
            f"Use {instead}. can_win and winning_moves need no graph."
        )
