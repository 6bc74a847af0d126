"""Measures what matplotlib has drawn, not what the layout meant to draw."""

import random
from itertools import combinations, pairwise

import brute_force
import matplotlib
import numpy as np
import pytest
from brute_force import REFERENCE
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from flipgame import SOLVERS, BoardError, TooBigError, draw, graphs
from flipgame.draw import palette
from flipgame.draw.figures import figure_of, stamp
from flipgame.draw.sheet import Sheet

SEEDED = random.Random(7)
BOARDS = [
    *["", "+", "--", "++-++", "++++-++++", "++-" * 8, "++-" * 21],
    *["+" * n for n in (2, 4, 5, 7, 9, 12, 16, 24, 36, 60)],
    *["".join(SEEDED.choices("+-", [3, 1], k=n)) for n in (8, 11, 14, 19, 27, 40, 64)],
]
GRAPH_VIEWS = [draw.tree, draw.repeats, draw.skipped, draw.strategy, draw.graph, draw.run_graph]
VALUES = REFERENCE["grundy"]


def drawn(figure, gid):
    return [
        collection.get_transform().transform(path.vertices)
        for collection in figure.axes[0].collections
        if collection.get_gid() == gid
        for path in collection.get_paths()
    ]


def box_of(points):
    return Bbox([points.min(axis=0), points.max(axis=0)])


def overlapping(first, second):
    """The index pairs of boxes that share more than a hairline."""
    a, b = (np.array([box.extents for box in boxes]).reshape(-1, 4) for boxes in (first, second))
    shared = np.minimum(a[:, None, 2:], b[None, :, 2:]) - np.maximum(a[:, None, :2], b[None, :, :2])
    return np.argwhere((shared > 1).all(axis=2))


def faults(figure):
    renderer = FigureCanvasAgg(figure).get_renderer()
    texts = [*figure.axes[0].texts]
    if figure.axes[0].axison:
        seen = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Text, "draw", lambda text, _: seen.append(text))
            figure.canvas.draw()
        texts = list({id(t): t for t in seen if t.get_visible() and t.get_text()}.values())
    words = [text.get_window_extent(renderer) for text in texts]
    shapes = [box_of(points) for points in drawn(figure, "shapes")]
    found = []
    if figure.get_figwidth() * 100 > 900.5:
        found.append("too wide")
    found += [f"small: {t}" for t in texts if t.get_fontsize() * 100 / 72 < 11.9]
    page = figure.bbox.padded(0.5)
    if not all(page.contains(*b.min) and page.contains(*b.max) for b in words + shapes):
        found.append("clipped")
    found += [f"{texts[i]} on {texts[j]}" for i, j in overlapping(words, words) if i < j]
    found += ["shape on shape" for i, j in overlapping(shapes, shapes) if i < j]
    for i, j in overlapping(words, shapes):
        room = shapes[j].padded(2)
        if not (room.contains(*words[i].min) and room.contains(*words[i].max)):
            found.append(f"{texts[i]} sticks out of a shape")
    solids = [box.padded(-1) for box in words + shapes]
    edges = drawn(figure, "edges")
    for i, j in overlapping([box_of(edge).padded(2) for edge in edges], solids):
        if Path(edges[i]).intersects_bbox(solids[j], filled=False):
            found.append("an edge runs through a node or a label")
    return found


@pytest.mark.parametrize("view", [*GRAPH_VIEWS, draw.runs, draw.board], ids=lambda f: f.__name__)
@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board[:12] + f"/{len(board)}")
def test_every_view_of_a_board_can_be_read(view, board):
    try:
        figure = view(board)
    except TooBigError:
        assert view is draw.run_graph and len(board) > 50
        return
    assert faults(figure) == []
    assert len(figure.get_label()) > 20


OTHERS = {
    "quiz": lambda: draw.quiz("++-++++"),
    "beside 6": lambda: draw.tree_and_graph("+" * 6),
    "beside 2": lambda: draw.tree_and_graph("++"),
    "beside 25": lambda: draw.tree_and_graph("+" * 25),
    "long board": lambda: draw.board("+" * 200, move=39),
    "long runs": lambda: draw.runs("++-+-" * 20 + "+" * 100),
    "game": lambda: draw.game("+" * 40, [0, 10, 20]),
    "verdicts": lambda: draw.verdicts({"a": "", "together": "+" * 90}, title="Two"),
    "mex 7": lambda: draw.mex_row(7),
    "mex 0": lambda: draw.mex_row(0),
    "mex 24": lambda: draw.mex_row(24),
    "ring 3": lambda: draw.ring(3),
    "ring 20": lambda: draw.ring(20),
    "heaps": lambda: draw.heaps([31, 0, 17, 5]),
    "stones": lambda: draw.heaps([31, 0, 17], binary=False),
    "grid": lambda: draw.grid(max, range(24), range(24), names=("a", "b"), title="Grid"),
    "narrow table": lambda: draw.table(VALUES, 10, title="Values", marked=[0, 15]),
    "wide table": lambda: draw.table(VALUES, 48, title="Values"),
    "proof": lambda: draw.period_proof(53, 34),
    "bars": lambda: draw.bars({"a": 0, "bb": 1e9}, {"a": "none", "bb": "gave up"}, title="Bars"),
    "growth": lambda: draw.growth({"x": {n: 3**n for n in range(40)}}, title="Up", y_label="y"),
    "calls": lambda: draw.calls(SOLVERS["backtracking"], "+" * 9, beside=SOLVERS["memoized"]),
    "deep calls": lambda: draw.calls(SOLVERS["runs"], "+" * 40, beside=SOLVERS["two_ply"]),
}


@pytest.mark.parametrize("name", OTHERS)
def test_the_other_pictures_can_be_read(name):
    assert faults(OTHERS[name]()) == []


def test_a_stamp_covers_nothing():
    figure = draw.tree("++++")
    stamp(figure, "A still picture.")
    assert faults(figure) == []


def test_the_measure_notices_each_fault():
    sheet = Sheet()
    sheet.text(0, 10, "one")
    sheet.text(5, 10, "two", size=8)
    sheet.box(100, 10, 20, 20, "white")
    sheet.box(110, 10, 900, 20, "white")
    sheet.line([(90, 10), (130, 10)])
    found = " ".join(faults(figure_of(sheet.captioned("Bad"))))
    for fault in ("too wide", "small", " on Text", "shape on shape", "an edge runs"):
        assert fault in found


@pytest.mark.parametrize("board", ["+" * 7, "++++-++++", "+" * 9])
def test_tree_edges_never_cross(board):
    segments = [pair for edge in drawn(draw.tree(board), "edges") for pair in pairwise(edge)]
    assert len(segments) > 50
    for (a, b), (c, d) in combinations(segments, 2):
        first, second = box_of(np.array([a, b])), box_of(np.array([c, d]))
        flat, upright = sorted([first, second], key=lambda box: box.height)
        assert not (
            flat.x0 + 1 < upright.x0 < flat.x1 - 1 and upright.y0 + 1 < flat.y0 < upright.y1 - 1
        )


def letters(figure):
    return [text.get_text() for text in figure.axes[0].texts if text.get_text() in ("W", "L")]


def test_the_badges_are_the_true_verdicts():
    boards = [board for _, board in graphs.game_tree("++-++++").nodes(data="board")]
    legend = ["W", "L"]
    expected = ["W" if brute_force.wins(board) else "L" for board in boards]
    assert letters(draw.tree("++-++++")) == expected + legend
    assert letters(draw.quiz("++-++++")) == []


def test_a_folded_picture_says_so():
    assert "Only the first 20 of 54,764,846 nodes" in draw.tree("+" * 20).get_label()
    assert "Only the first 4 of 6 nodes" in draw.tree("++++", depth=1).get_label()
    assert "Only" not in draw.tree("++++-++++").get_label()


def test_a_graph_draws_like_its_board():
    assert draw.tree(graphs.game_tree("+++++")).get_label() == draw.tree("+++++").get_label()
    assert draw.graph(graphs.game_graph("+++++")).get_label() == draw.graph("+++++").get_label()
    with pytest.raises(BoardError, match="draw.graph"):
        draw.tree(graphs.game_graph("++++"))


def test_drawing_on_the_readers_own_axes():
    figure = Figure(figsize=(16, 4))
    left, right = figure.subplots(1, 2)
    assert draw.tree("++++", ax=left) is draw.graph("++++", ax=right) is figure
    FigureCanvasAgg(figure).draw()
    for ax in (left, right):
        assert ax.texts and all(ax.bbox.contains(*t.get_window_extent().max) for t in ax.texts)


def test_titles_stay_text():
    figure = draw.board("++", title=r"$\nonsense$")
    FigureCanvasAgg(figure).draw()
    assert r"$\nonsense$" in [text.get_text() for text in figure.axes[0].texts]


@pytest.mark.parametrize("view", [*GRAPH_VIEWS, draw.runs, draw.board, draw.tree_and_graph])
def test_a_huge_board_is_refused(view):
    with pytest.raises(TooBigError, match="too big to draw"):
        view("+" * 10**6)


@pytest.mark.parametrize(
    ("ink", "paper"),
    [(palette.PAPER, palette.WIN), (palette.PAPER, palette.LOSS), (palette.SOFT_INK, palette.PAPER)]
    + [(palette.INK, palette.value_colour(value)) for value in range(10)],
)
def test_letters_have_the_contrast_that_wcag_asks(ink, paper):
    def luminance(colour):
        rgb = np.array(matplotlib.colors.to_rgb(colour))
        linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722]

    dark, light = sorted(map(luminance, (ink, paper)))
    assert (light + 0.05) / (dark + 0.05) >= 4.5
