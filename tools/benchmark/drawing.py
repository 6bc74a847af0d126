"""A widget's picture, from the board to SVG, against networkx's own drawing of the same graph."""

from collections.abc import Callable
from functools import partial
from io import BytesIO

import networkx as nx
from matplotlib.figure import Figure

from flipgame import graphs
from flipgame.draw import trees
from flipgame.draw.sheet import Sheet
from flipgame.draw.showing import html_of
from flipgame.graphs import GameGraph
from tools.benchmark.measure import best_seconds, duration, print_header, print_row, verdict

TARGET = 15
CASES: list[tuple[str, str, Callable[[str], GameGraph], Callable[[str], Sheet]]] = [
    ("tree", "++++", graphs.game_tree, trees.tree),
    ("tree", "++++++", graphs.game_tree, trees.tree),
    ("tree", "++++-++++", graphs.game_tree, trees.tree),
    ("strategy", "++++-++++", graphs.strategy_tree, trees.strategy),
    ("graph", "++++++++", graphs.game_graph, trees.graph),
    ("run graph", "++++++++++", graphs.run_graph, trees.run_graph),
]


def redraw(picture: Callable[[str], Sheet], board: str) -> str:
    return html_of(picture(board))


def plain_networkx(graph: GameGraph) -> None:
    figure = Figure()
    nx.draw_networkx(graph, ax=figure.add_subplot())
    figure.savefig(BytesIO(), format="png")


def run() -> None:
    print_header(
        "view", "board", "nodes", "redraw", "`draw_networkx`", "times as fast", f"at least {TARGET}"
    )
    for view, board, build, picture in CASES:
        graph = build(board)
        assert f"{len(graph)} nodes in all" in picture(board).note, "it is folded"
        ours, plain = best_seconds(partial(redraw, picture, board), partial(plain_networkx, graph))
        times = duration(ours), duration(plain), f"{plain / ours:.0f}"
        print_row(view, f"`{board}`", str(len(graph)), *times, verdict(plain / ours >= TARGET))
