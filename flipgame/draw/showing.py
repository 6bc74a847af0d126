"""Which painter a picture goes to. Matplotlib is loaded only when it is the one."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec

from flipgame.draw.sheet import Sheet
from flipgame.draw.svg import svg_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Arguments = ParamSpec("Arguments")


def html_of(picture: Sheet | Figure) -> str:
    """A picture for a live page: a sheet as SVG, and a chart as a PNG."""
    if isinstance(picture, Sheet):
        return svg_of(picture)
    from flipgame.draw.figures import img_tag

    return img_tag(picture)


def still_of(picture: Sheet | Figure, stamp: str = "") -> tuple[dict[str, str], dict[str, Any]]:
    """Display data and metadata: a PNG, which an untrusted notebook shows too, or else SVG."""
    try:
        from flipgame.draw import figures
    except ImportError:
        assert isinstance(picture, Sheet)
        return {"image/svg+xml": svg_of(picture, stamp), "text/plain": picture.page(stamp).alt}, {}
    if isinstance(picture, Sheet):
        picture = figures.figure_of(picture, stamp=stamp)
    elif stamp:
        figures.stamp(picture, stamp)
    return figures.output_of(picture)


def described(figure: Figure, alt: str) -> Figure:
    """A figure of your own, with a text alternative. End a cell with this, not `plt.show()`."""
    from flipgame.draw import figures

    return figures.described(figure, alt)


def as_figure(build: Callable[Arguments, Sheet]) -> Callable[Arguments, Figure]:
    """The public form of a picture's builder."""

    @wraps(build)
    def draw(*args: Arguments.args, **named: Arguments.kwargs) -> Figure:
        return _figure(build(*args, **named))

    draw.__signature__ = inspect.signature(build).replace(return_annotation="Figure")  # type: ignore[attr-defined]
    return draw


def as_figure_on_axes(build: Callable[..., Sheet]) -> Callable[..., Figure]:
    """As `as_figure`, taking the reader's own `ax` too."""

    @wraps(build)
    def draw(*args: Any, ax: Axes | None = None, **named: Any) -> Figure:
        return _figure(build(*args, **named), ax)

    ax = inspect.signature(draw, follow_wrapped=False).parameters["ax"]
    parameters = [*inspect.signature(build).parameters.values(), ax]
    draw.__signature__ = inspect.Signature(parameters, return_annotation="Figure")  # type: ignore[attr-defined]
    return draw


def _figure(sheet: Sheet, ax: Axes | None = None) -> Figure:
    from flipgame.draw.figures import figure_of

    return figure_of(sheet, ax)
