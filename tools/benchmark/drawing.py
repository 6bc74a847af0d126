"""A redraw of the explorer, with its buttons and status, against networkx's own drawing."""

from collections.abc import Callable
from functools import partial
from io import BytesIO

import networkx as nx
from matplotlib.figure import Figure

from flipgame import graphs
from flipgame.graphs import GameGraph
from flipgame.widgets.explorer import Explorer
from tools.benchmark.measure import best_seconds, duration, print_header, print_row, verdict

TARGET = 15
CASES: list[tuple[str, str, Callable[[str], GameGraph]]] = [
    ("tree", "++++", graphs.game_tree),
    ("tree", "++++++", graphs.game_tree),
    ("tree", "++++-++++", graphs.game_tree),
    ("strategy", "++++-++++", graphs.strategy_tree),
    ("graph", "++++++++", graphs.game_graph),
    ("run graph", "++++++++++", graphs.run_graph),
]


def redraw(explorer: Explorer) -> None:
    """As after a new board is typed. An unchanged picture would not be sent to the page."""
    explorer.picture.value = ""
    explorer.attempt(explorer.restart)


def plain_networkx(graph: GameGraph) -> None:
    figure = Figure()
    nx.draw_networkx(graph, ax=figure.add_subplot())
    figure.savefig(BytesIO(), format="png")


def run() -> None:
    print_header(
        "view", "board", "nodes", "redraw", "`draw_networkx`", "times as fast", f"at least {TARGET}"
    )
    for view, board, build in CASES:
        graph, explorer = build(board), Explorer(board, view)
        assert f"{len(graph)} nodes in all" in explorer.picture.value, "it is folded"
        ours, plain = best_seconds(partial(redraw, explorer), partial(plain_networkx, graph))
        times = duration(ours), duration(plain), f"{plain / ours:.0f}"
        print_row(view, f"`{board}`", str(len(graph)), *times, verdict(plain / ours >= TARGET))
