"""A sheet as a Matplotlib figure, and how a figure shows itself in a notebook."""

import inspect
import sys
from base64 import b64encode
from collections.abc import Callable
from functools import wraps
from html import escape
from io import BytesIO
from typing import Any, ParamSpec

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from PIL import Image

from flipgame.draw.palette import INK, MINUS, PAPER
from flipgame.draw.sheet import LAYERS, MARGIN, NORMAL, Sheet, font

Arguments = ParamSpec("Arguments")

PIXELS_PER_INCH = 100
SHARPNESS = 1.5


def as_figure(build: Callable[Arguments, Sheet]) -> Callable[Arguments, Figure]:
    """The public form of a picture's builder."""

    @wraps(build)
    def draw(*args: Arguments.args, **named: Arguments.kwargs) -> Figure:
        return figure_of(build(*args, **named))

    draw.__signature__ = inspect.signature(build).replace(return_annotation="Figure")  # type: ignore[attr-defined]
    return draw


def as_figure_on_axes(build: Callable[..., Sheet]) -> Callable[..., Figure]:
    """As `as_figure`, taking the reader's own `ax` too."""

    @wraps(build)
    def draw(*args: Any, ax: Axes | None = None, **named: Any) -> Figure:
        return figure_of(build(*args, **named), ax)

    ax = inspect.signature(draw, follow_wrapped=False).parameters["ax"]
    parameters = [*inspect.signature(build).parameters.values(), ax]
    draw.__signature__ = inspect.Signature(parameters, return_annotation="Figure")  # type: ignore[attr-defined]
    return draw


def figure_of(sheet: Sheet, ax: Axes | None = None) -> Figure:
    """The sheet with its caption, on these axes or on a figure of just its size."""
    page = sheet.page()
    width, height = round(page.right + 2 * MARGIN), round(page.bottom + MARGIN - page.top)
    if ax is None:
        ax = new_figure(width, height).add_axes((0, 0, 1, 1))
    ax.set_axis_off()
    ax.set(xlim=(-MARGIN, width - MARGIN), ylim=(page.top + height, page.top), aspect="equal")
    room = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    paint(page, ax, min(room.width / width, room.height / height) * 72 / ax.figure.dpi)
    figure = ax.get_figure(root=True)
    assert figure is not None
    return described(figure, page.alt)


def paint(sheet: Sheet, ax: Axes, points_per_pixel: float) -> None:
    """Draw the sheet on axes whose limits are already in its pixels."""
    for order, layer in enumerate(LAYERS):
        shared: dict[str, Any] = {"zorder": order, "gid": layer}
        if shapes := sheet.shapes.get(layer):
            corners, fills, outlines, styles = zip(*shapes, strict=True)
            shared |= {"facecolors": fills, "edgecolors": outlines}
            shared["linestyles"] = list(styles) if "--" in styles else "-"
            polygons = PolyCollection(corners, linewidths=points_per_pixel, **shared)
            ax.add_collection(polygons, autolim=False)
        if lines := sheet.lines.get(layer):
            paths, colours, widths = zip(*lines, strict=True)
            shared["linewidths"] = [width * points_per_pixel for width in widths]
            ax.add_collection(LineCollection(paths, colors=colours, **shared), autolim=False)
    for x, y, words, size, colour, align, bold in sheet.texts:
        face = font(size * points_per_pixel, bold, sheet.family)
        baseline = y + size * 0.37
        ax.text(x, baseline, words, font=face, color=colour, ha=align, parse_math=False)


def new_figure(width: float, height: float) -> Figure:
    """A figure that pyplot does not know, so that it is freed like any other object."""
    size = (width / PIXELS_PER_INCH, height / PIXELS_PER_INCH)
    return Figure(figsize=size, dpi=PIXELS_PER_INCH * SHARPNESS, facecolor=PAPER)


def described(figure: Figure, alt: str) -> Figure:
    """Give the figure its text alternative, and have notebooks show it once, as a PNG."""

    def show() -> None:
        from IPython.display import display

        data, metadata = bundle(figure)
        display(data, metadata=metadata, raw=True)
        # On a reader's own axes, pyplot would show the figure again when the cell ends.
        if figure.canvas.manager and (pyplot := sys.modules.get("matplotlib.pyplot")):
            pyplot.close(figure)

    figure.set_label(alt)
    figure._ipython_display_ = show  # type: ignore[attr-defined]
    return figure


def stamp(figure: Figure, words: str) -> None:
    """Add a line above the title of a finished sheet."""
    (ax,), band = figure.axes, 30
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    figure.set_size_inches(figure.get_size_inches() + (0, band / PIXELS_PER_INCH))
    ax.set_ylim(bottom, top - band)
    ax.fill_between([left, right], top - band, top - 2, color=MINUS, linewidth=0)
    ax.text(0, top - 11, words, font=font(NORMAL * 72 / PIXELS_PER_INCH, False), color=INK)
    figure.set_label(f"{words} {figure.get_label()}")


def bundle(figure: Figure) -> tuple[dict[str, str], dict[str, Any]]:
    """The figure as Jupyter display data and metadata."""
    raw, png, dpi = BytesIO(), BytesIO(), PIXELS_PER_INCH * SHARPNESS
    figure.savefig(raw, format="tiff", dpi=dpi)
    # With a palette the PNG is a third of the size, and quicker to make.
    image = Image.open(raw).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    image.putpalette([255 if level > 252 else level for level in image.getpalette() or []])
    image.save(png, "png")
    width, height = (round(side * PIXELS_PER_INCH) for side in figure.get_size_inches())
    alt = str(figure.get_label())
    return (
        {"image/png": b64encode(png.getvalue()).decode("ascii"), "text/plain": alt},
        {"image/png": {"width": width, "height": height, "alt": alt}},
    )


def img_tag(figure: Figure) -> str:
    """The figure as an HTML image with its text alternative."""
    data, metadata = bundle(figure)
    return (
        f'<img src="data:image/png;base64,{data["image/png"]}" alt="{escape(data["text/plain"])}" '
        f'width="{metadata["image/png"]["width"]}" style="max-width:100%;height:auto">'
    )
