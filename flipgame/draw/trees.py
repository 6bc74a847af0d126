"""Pictures of game trees and game graphs."""

from collections.abc import Callable, Mapping
from functools import partial
from string import ascii_lowercase
from typing import Any

import networkx as nx

from flipgame import graphs
from flipgame.arguments import whole_number
from flipgame.boards.parsing import BoardLike, parse_board
from flipgame.boards.reasons import named
from flipgame.draw import marks
from flipgame.draw.layout import Layout, fit, top_of
from flipgame.draw.panel import Look, paint
from flipgame.draw.sheet import BODY_WIDTH, NORMAL, LegendEntry, Sheet
from flipgame.english import counted, listed, roughly
from flipgame.errors import BoardError, TooBigError
from flipgame.graphs import GameGraph
from flipgame.rules import Board

MAX_CELLS = 64
SEEN_BEFORE = marks.halo_entry("repeat", "a board seen higher up")


def tree(x: BoardLike | GameGraph, *, depth: int | None = None) -> Sheet:
    """The game tree of a board, or a tree from `flipgame.graphs`. What cannot fit is folded."""
    if isinstance(x, nx.DiGraph) and x.graph.get("kind") in ("graph", "runs"):
        raise BoardError("This graph merges boards, so it is no tree. Use draw.graph.")
    return _plain(_fitted(x, graphs.game_tree, depth))


def graph(x: BoardLike | GameGraph) -> Sheet:
    """Each board that can arise, drawn once. Also takes any graph from `flipgame.graphs`."""
    return _plain(_fitted(x, graphs.game_graph))


def run_graph(board: BoardLike) -> Sheet:
    """The graph in which boards with the same runs share a node."""
    return _plain(_fitted(board, graphs.run_graph))


def strategy(board: BoardLike, *, depth: int | None = None) -> Sheet:
    """The winner's plan: one move on each of their turns, against every move of the loser."""
    return _plain(_fitted(board, graphs.strategy_tree, depth))


def repeats(board: BoardLike, *, depth: int | None = None) -> Sheet:
    """The game tree, with a frame round each board that has already appeared."""
    layout = _fitted(board, graphs.game_tree, depth)
    looks = _repeat_looks(layout)
    title = f"Of these {counted(len(layout.graph), 'node')}, {len(looks)} repeat an earlier board"
    return _sheet(layout, title, looks, [SEEN_BEFORE])


def skipped(board: BoardLike) -> Sheet:
    """The game tree, grey wherever a search that stops at its first win never looks."""
    layout = _fitted(board, graphs.game_tree)
    whole = layout.graph
    looks = {}
    for parent in nx.dfs_preorder_nodes(whole, ()):
        settled = parent in looks
        for child in whole.succ[parent]:
            if settled:
                looks[child] = Look(faded=True)
            settled = settled or not whole.nodes[child]["win"]
    title = f"Stopping at the first win skips {len(looks)} of these {counted(len(whole), 'node')}"
    return _sheet(layout, title, looks, [marks.badge_entry("W", "grey: skipped", True)])


def quiz(board: BoardLike) -> Sheet:
    """A small game tree to label by hand: its nodes are lettered, a level at a time."""
    layout = _fitted(board, graphs.game_tree)
    if layout.folded or len(layout.graph) > len(ascii_lowercase):
        raise TooBigError(f"A tree to label has at most {len(ascii_lowercase)} nodes.")
    letters = dict(zip(layout.graph, ascii_lowercase, strict=False))
    sheet = Sheet()
    paint(sheet, layout, {node: Look(letter) for node, letter in letters.items()})
    nodes = [f"{letter} is {layout.graph.nodes[node]['board']}" for node, letter in letters.items()]
    title = f"Who wins at each node of {named(_root_board(layout))}?"
    return sheet.captioned(title, "", [marks.JUST_FLIPPED], alt=", ".join(nodes) + ".")


def tree_and_graph(board: BoardLike) -> Sheet:
    """The tree with its repeats marked, beside the graph that it folds into."""
    board = parse_board(board)
    share = BODY_WIDTH * 0.49
    left = _fitted(board, graphs.game_tree, width=share)
    right = _fitted(board, graphs.game_graph, left.columns - 1, share)
    sheet = Sheet()
    sheet.text(0, 6, "The top of the tree" if left.folded else "The tree", NORMAL, bold=True)
    legend = paint(sheet, left, _repeat_looks(left), top=20)
    x = min(max(sheet.right + 40, 220), BODY_WIDTH - share)
    sheet.text(x, 6, "The top of the graph" if right.folded else "The graph", NORMAL, bold=True)
    paint(sheet, right, {}, x, 20)
    title = (
        f"A tree of {roughly(graphs.tree_size(board), 'node')} folds into a graph of "
        f"{roughly(graphs.board_count(board), 'board')}"
    )
    return sheet.captioned(title, _fold_note(left), [*legend, SEEN_BEFORE], alt=_first_moves(left))


def _fitted(
    x: BoardLike | GameGraph,
    build: Callable[[Board, int], GameGraph],
    depth: int | None = None,
    width: float = BODY_WIDTH,
) -> Layout:
    if depth is not None:
        whole_number(depth, "The depth")
    if not isinstance(x, nx.DiGraph):
        board = parse_board(x)
        marks.check_length(board, MAX_CELLS)
        return fit(partial(build, board), width, depth)
    if "kind" not in x.graph or x.graph.get("root") not in x:
        raise BoardError("Give a board, or a graph from flipgame.graphs with its root in it.")
    marks.check_length(x.nodes[x.graph["root"]]["board"], MAX_CELLS)
    return fit(partial(top_of, x), width, depth)


def _plain(layout: Layout) -> Sheet:
    shown, board = layout.graph, _root_board(layout)
    you_win = shown.nodes[shown.graph["root"]]["win"]
    outcome = f"{named(board)} is a {'win' if you_win else 'loss'} for you, the player to move"
    title = {
        "tree": outcome[0].upper() + outcome[1:],
        "strategy": "One move on each of your turns beats all they can try"
        if you_win
        else "Whatever you try, they need only one reply",
        "graph": f"Only {roughly(graphs.board_count(board), 'board')} can arise, each drawn once",
        "runs": f"Merged by their runs, these boards make only {counted(len(shown), 'key')}",
    }[shown.graph["kind"]]
    return _sheet(layout, title, {}, [])


def _sheet(
    layout: Layout, title: str, looks: Mapping[Any, Look], extra: list[LegendEntry]
) -> Sheet:
    sheet = Sheet()
    legend = paint(sheet, layout, looks)
    return sheet.captioned(title, _fold_note(layout), legend + extra, alt=_first_moves(layout))


def _root_board(layout: Layout) -> Board:
    return str(layout.graph.nodes[layout.graph.graph["root"]]["board"])


def _repeat_looks(layout: Layout) -> dict[Any, Look]:
    seen, looks = set(), {}
    for node in nx.dfs_preorder_nodes(layout.graph, ()):
        board = layout.graph.nodes[node]["board"]
        if board in seen:
            looks[node] = Look(halo="repeat")
        seen.add(board)
    return looks


def _fold_note(layout: Layout) -> str:
    shown, kind = layout.graph, layout.graph.graph["kind"]
    note = "Play runs left to right."
    if kind in ("tree", "strategy") and shown.edges:
        note += " Each branch has the number of its move."
    if not layout.folded:
        return f"{note} {counted(len(shown), 'node')} in all."
    count = {"tree": graphs.tree_size, "graph": graphs.board_count}.get(kind)
    total = f" of {roughly(count(_root_board(layout)), 'node')}" if count else " nodes"
    return f"{note} Only the first {len(shown)}{total} are drawn: … marks where play goes on."


def _first_moves(layout: Layout) -> str:
    shown = layout.graph
    root = shown.graph["root"]
    options = [
        f"move {data['move']} ({marks.verdict(shown.nodes[child]['win'])})"
        for child, data in shown.succ[root].items()
    ]
    start = f"The root is {named(_root_board(layout))} ({marks.verdict(shown.nodes[root]['win'])})"
    return f"{start}, with branches for {listed(options)}." if options else f"{start}."
