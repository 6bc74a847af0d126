"""SVG pictures in a real browser, whose fonts may not be those that they were laid out for."""

import pytest

from flipgame import Game
from flipgame.draw import rows, tables, trees
from flipgame.draw.showing import html_of

# Each text's words, with its left, right and baseline, and each picture's right edge.
MEASURE = """svg => {
    const page = svg.viewBox.baseVal
    const texts = [...svg.querySelectorAll("text")].map(text => {
        const box = text.getBBox()
        return [text.textContent, box.x, box.x + box.width, text.y.baseVal[0].value]
    })
    return [page.x + page.width, texts]
}"""


@pytest.mark.parametrize("font", ["DejaVu Sans", "A Font That Nobody Has"])
def test_no_words_overlap_and_a_screen_reader_gets_the_alternative(page, font):
    game = Game(range, show=lambda n: f"<b>{n}</b>\n#..#")
    sheets = [
        trees.repeats("++++-+++"),
        trees.graph(3, game=game, values=True),
        rows.mex_row(9),
        tables.heaps([3, 5, 6]),
        tables.table(range(96), 48, title="CAPITALS FOR JUST A PRESS TEST " * 4),
    ]
    page.set_content("".join(map(html_of, sheets)).replace("DejaVu Sans", font))
    for sheet in sheets:
        edge, texts = page.get_by_role("img", name=sheet.alt, exact=True).evaluate(MEASURE)
        assert len(texts) == len(sheet.page().texts)
        for i, (words, left, right, y) in enumerate(texts):
            assert right <= edge, words
            for other, its_left, its_right, its_y in texts[:i]:
                apart = abs(y - its_y) >= 11 or min(right, its_right) <= max(left, its_left)
                assert apart, (words, other)
