"""An argument is read as it was meant, or refused in our words."""

from itertools import count

import numpy as np
import pytest

from flipgame import BoardError, TooBigError, all_boards, draw, graphs, misere, nim
from flipgame.draw import charts, rows, tables, trees
from flipgame.octal import OctalGame

T = {"title": "A title"}
GRID = {"names": ("a", "b"), **T}
CHART = {"y_label": "y", **T}
ONE = np.int8(1)


def test_nim_reads_any_collection_of_heaps():
    for heaps in (map(int, ["3", "4", "5"]), np.array([3, 4, 5], np.uint8)):
        assert repr(nim.winning_takes(heaps)) == "[(0, 1)]"
    assert nim.nim_sum([ONE, 1000]) == 1001


def test_an_array_of_cells_is_a_board():
    assert misere.can_win(np.array(list("++"))) is False


@pytest.mark.parametrize(
    "picture",
    [
        lambda n, items: rows.board("+" * 130, move=n(127)),
        lambda n, items: rows.game("++++", items([0, 2])),
        lambda n, items: rows.mex_row(n(24)),
        lambda n, items: rows.ring(n(20), n(19)),
        lambda n, items: tables.heaps(items([3, 31])),
        lambda n, items: tables.table(items([0, 5]), n(40), marked=items([127]), first=n(127), **T),
        lambda n, items: tables.period_proof(n(100), n(100)),
        lambda n, items: tables.grid(int.__mul__, items([99]), items([99]), values=True, **GRID),
        lambda n, items: trees.tree("++++", depth=n(127)),
        lambda n, items: charts.bars({n(1): n(127)}, {1: n(127)}, **T),
    ],
)
def test_arrays_and_iterators_draw_as_lists_do(picture):
    plain = picture(int, list)
    for other in (picture(np.int8, lambda items: np.array(items, np.int8)), picture(int, iter)):
        assert (other.alt, other.texts, other.shapes) == (plain.alt, plain.texts, plain.shapes)


def test_names_and_titles_need_not_be_text():
    assert rows.verdicts({4: "++++", (2, 2): "++-++"}, title=7).alt == (
        "7. 4: ++++ is W. (2, 2): ++-++ is L."
    )
    assert "4: 2 at 1." in draw.growth({4: {ONE: np.float32(2)}}, **CHART).get_label()


def test_a_dict_can_name_places_and_rows():
    assert "breaks at 1." in tables.table([0, 5], marked={1: 5}, **T).alt
    assert "a 0: L W." in tables.grid(max, {0: "zero"}, [0, 1], **GRID).alt


def test_a_marked_move_may_have_been_played():
    assert "move 1, already played" in rows.board("+--+", move=1).alt


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: nim.winning_takes([-1, 2]), "0 or more, not -1"),
        (lambda: nim.nim_sum("10 12"), "must be a list"),
        (lambda: nim.nim_sum([1.5]), "whole number"),
        (lambda: nim.winning_takes(3), "must be a list"),
        (lambda: nim.winning_takes({0: 3, 1: 4}), "must be a list"),
        (lambda: draw.table({0: 5, 1: 7}, **T), "must be a list"),
        (lambda: draw.grid(lambda a, b: "L", [1], [1], **GRID), "not 'L'"),
        (lambda: draw.grid(lambda a, b: np.ones(2), [1], [1], **GRID), "True, False or None"),
        (lambda: OctalGame("0.07").values(9, progress=True), "must be a function"),
        (lambda: graphs.strategy_tree("++++", choose=1), "must be a function"),
        (lambda: graphs.strategy_tree("++++", choose=lambda board: [1]), "numbered 1"),
        (lambda: draw.board("++++", move=9), "Move 9 is illegal"),
        (lambda: draw.board("+-++", move=0), "Move 0 is illegal"),
        (lambda: draw.board("++++", move=-1), "0 or more"),
        (lambda: draw.game("++++", "02"), "must be a list"),
        (lambda: draw.game("++++", [0, 1]), "Move 1 is illegal"),
        (lambda: draw.ring(8, 8), "Move 8 is illegal"),
        (lambda: draw.verdicts(["++"], **T), "must be a dict"),
        (lambda: draw.table([0.5], **T), "whole number"),
        (lambda: draw.table([0], marked=np.array([True]), **T), "A marked place"),
        (lambda: draw.table([0], first=-1, **T), "0 or more"),
        (lambda: draw.grid([[1]], [1], [1], **GRID), "needs a function"),
        (lambda: draw.grid(max, [1], [1], names="ab", **T), "must be a pair"),
        (lambda: draw.grid(max, 8, 8, **GRID), "must be a list"),
        (lambda: draw.bars({"a": 1}, {}, **T), "no label for 'a'"),
        (lambda: draw.bars({"a": np.inf}, {"a": ""}, **T), "cannot have the length inf"),
        (lambda: draw.growth({"a": [1, 2]}, **CHART), "must be a dict"),
        (lambda: draw.growth({"a": {1: None}}, **CHART), "takes numbers"),
        (lambda: draw.tree("++", ax=np.zeros(2)), "one Matplotlib Axes"),
        (lambda: draw.tree("++", depth=1.5), "The depth"),
    ],
)
def test_what_cannot_be_meant_is_refused(call, words):
    with pytest.raises(BoardError, match=words):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: draw.verdicts({board: board for board in all_boards(9)}, **T),
        lambda: draw.bars(dict.fromkeys(range(1000), 1), {}, **T),
        lambda: draw.growth({n: {} for n in range(1000)}, **CHART),
        lambda: draw.growth({"a": {1: 10**400}}, **CHART),
        lambda: draw.table(count(), **T),
        lambda: draw.table([0] * 41, 1, **T),
        lambda: draw.heaps(count()),
        lambda: draw.game("++", count()),
        lambda: draw.grid(max, count(), [1], **GRID),
        lambda: draw.grid(pow, [10], [999], values=True, **GRID),
        lambda: draw.period_proof(10**400, 1),
    ],
)
def test_a_size_past_its_limit_is_refused(call):
    with pytest.raises(TooBigError):
        call()
