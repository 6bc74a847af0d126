"""A sheet to draw on in pixels: a list of shapes, lines and text, with a caption.

Laying out in pixels, with y pointing down, lets a picture know what fits before it is drawn.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache, partial
from math import cos, sin, tau
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from flipgame.draw.palette import INK, LINE, SOFT_INK

Point = tuple[float, float]
# A legend entry: what paints its 20-pixel sample, centred on a point, and what it means.
LegendEntry = tuple[Callable[["Sheet", float, float], object], str]

MARGIN = 14
BODY_WIDTH = 900 - 2 * MARGIN
MIN_BODY_WIDTH = 680
SMALL, NORMAL, TITLE = 12, 13, 16
LAYERS = ("backdrop", "edges", "shapes", "signs")
FONT = "DejaVu Sans"


class Sheet:
    """Collects shapes, lines and text. A painter draws the `LAYERS` in order, then the text."""

    def __init__(self, family: str = FONT) -> None:
        self.family = family
        self.top = self.right = self.bottom = 0.0
        self.title = self.note = self.alt = ""
        self.legend: Sequence[LegendEntry] = ()
        self.shapes: dict[str, list[tuple[Any, ...]]] = {"backdrop": [], "shapes": []}
        self.lines: dict[str, list[tuple[Any, ...]]] = {"edges": [], "signs": []}
        self.texts: list[tuple[float, float, str, float, str, str, bool]] = []

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        outline: str = LINE,
        *,
        layer: str = "shapes",
        dashed: bool = False,
    ) -> None:
        """A rectangle whose left edge is at x and whose middle is at y."""
        top, low = y - height / 2, y + height / 2
        corners = [(x, top), (x + width, top), (x + width, low), (x, low)]
        self._reach(corners)
        self.shapes[layer].append((corners, fill, outline, "--" if dashed else "-"))

    def disc(self, x: float, y: float, radius: float, fill: str, outline: str = LINE) -> None:
        rim = [(x + radius * cos(tau * i / 28), y + radius * sin(tau * i / 28)) for i in range(28)]
        self._reach(rim)
        self.shapes["shapes"].append((rim, fill, outline, "-"))

    def line(
        self, points: Sequence[Point], colour: str = LINE, width: float = 1, layer: str = "edges"
    ) -> None:
        self._reach(points)
        self.lines[layer].append((points, colour, width))

    def text(
        self,
        x: float,
        y: float,
        words: object,
        size: float = NORMAL,
        colour: str = INK,
        align: str = "left",
        bold: bool = False,
    ) -> float:
        """One line of text, centred on y. Gives the x at which it ends."""
        share = {"left": 1, "center": 0.5, "right": 0}[align]
        end = x + share * text_width(str(words), size, bold, self.family)
        self._reach([(end, y + size / 2)])
        self.texts.append((x, y, str(words), size, colour, align, bold))
        return end

    def captioned(
        self, title: str, note: str = "", legend: Sequence[LegendEntry] = (), *, alt: str = ""
    ) -> "Sheet":
        """Note what `page` puts round the picture. `alt` adds to the text alternative."""
        self.title, self.note, self.legend = title, note, legend
        sentence = title if title.endswith((".", "?")) else f"{title}."
        self.alt = " ".join(filter(None, [sentence, note, alt]))
        return self

    def page(self) -> "Sheet":
        """A copy with the title and note above the picture, and the legend below."""
        page = copy(self)
        page.shapes = {layer: [*shapes] for layer, shapes in self.shapes.items()}
        page.lines = {layer: [*lines] for layer, lines in self.lines.items()}
        page.texts = [*self.texts]
        width = max(self.right, MIN_BODY_WIDTH)
        page._add_legend(width)
        heading = [(line, TITLE, INK, True) for line in wrapped(self.title, width, TITLE, True)]
        heading += [(line, NORMAL, SOFT_INK, False) for line in wrapped(self.note, width, NORMAL)]
        y = -10.0
        for line, size, colour, bold in reversed(heading):
            page.text(0, y - size * 0.75, line, size, colour, bold=bold)
            y -= size * 1.5
        page.top, page.right = y - MARGIN / 2, width
        return page

    def _reach(self, points: Sequence[Point]) -> None:
        self.right = max(self.right, *(x for x, _ in points))
        self.bottom = max(self.bottom, *(y for _, y in points))

    def _add_legend(self, width: float) -> None:
        x, y = 0.0, self.bottom + 26
        for sample, meaning in self.legend:
            if x and x + 26 + text_width(meaning, SMALL) > width:
                x, y = 0, y + 24
            sample(self, x + 10, y)
            x = self.text(x + 26, y, meaning, SMALL, SOFT_INK) + 16


def font(size: float, bold: bool, family: str = FONT) -> FontProperties:
    return FontProperties(family=[family], size=size, weight="bold" if bold else "normal")


@cache
def _letter_width(letter: str, bold: bool, family: str) -> float:
    measure = partial(text_to_path.get_text_width_height_descent, prop=font(100, bold, family))
    return float(measure(f"|{letter}|", ismath=False)[0] - measure("||", ismath=False)[0]) / 100


def text_width(words: str, size: float, bold: bool = False, family: str = FONT) -> float:
    """The width in pixels, with a little to spare for font hinting."""
    return 1.03 * size * sum(_letter_width(letter, bold, family) for letter in words)


def wrapped(words: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
