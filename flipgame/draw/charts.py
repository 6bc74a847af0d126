"""Charts of how a count grows, and of who won a race."""

from collections.abc import Mapping
from itertools import cycle
from math import log10

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from flipgame.draw import palette
from flipgame.draw.figures import described, new_figure
from flipgame.draw.sheet import SMALL, Sheet, text_width, wrapped
from flipgame.solvers import SOLVERS

Curves = Mapping[str, Mapping[int, float]]


def growth(
    curves: Curves,
    *,
    title: str,
    y_label: str,
    x_label: str = "pluses in a row",
    guides: Curves | None = None,
    log_x: bool = False,
) -> Figure:
    """A line for each name in `curves`, on a log scale. `guides` are drawn thin and broken."""
    figure = new_figure(860, 430)
    figure.set_layout_engine("constrained")
    ax = figure.add_subplot(facecolor=palette.PAPER)
    for position, (name, points) in enumerate(curves.items()):
        style = _style(name, position)
        colour, marker = palette.SERIES[style], "so^Dv*P"[style]
        ax.plot(list(points), list(points.values()), label=name, color=colour, marker=marker, ms=4)
    for (name, points), dashes in zip((guides or {}).items(), cycle(["--", ":", "-."])):
        ax.plot(list(points), list(points.values()), dashes, label=name, color=palette.INK, lw=1.1)
    ax.set_yscale("log")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    if log_x:
        ax.set_xscale("log")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: _tick(value)))
        axis.set_minor_formatter(NullFormatter())
    ax.set(xlabel=x_label, ylabel=f"{y_label} (log scale)")
    ax.grid(color=palette.MINUS)
    ax.spines[["top", "right"]].set_visible(False)
    heading = "\n".join(wrapped(title, 820, 16, True))
    figure.suptitle(heading, x=0.012, ha="left", size=11.5, weight="bold", parse_math=False)
    ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
    names = ", ".join([*curves, *(guides or {})])
    return described(figure, f"{title}. A chart of {y_label} against {x_label}, for: {names}.")


def bars(lengths: Mapping[str, float], labels: Mapping[str, str], *, title: str) -> Sheet:
    """A bar for each name, on a log scale, with its label at the end."""
    sheet = Sheet()
    left = max((text_width(name, SMALL + 1) for name in lengths), default=0) + 12
    longest = log10(max([10, *lengths.values()]))
    for row, (name, length) in enumerate(lengths.items()):
        colour = palette.SERIES[_style(name, row)]
        y, width = 12 + row * 28, 2 + 400 * log10(max(1, length)) / longest
        sheet.text(left - 10, y, name, align="right")
        sheet.box(left, y, width, 18, colour, colour)
        sheet.text(left + width + 8, y, labels[name])
    alt = "; ".join(f"{name}: {labels[name]}" for name in lengths) + "."
    return sheet.captioned(title, "Log scale: ten times as much adds the same length.", alt=alt)


def _style(name: str, position: int) -> int:
    """Which colour and marker a series gets. A solver keeps its own from chart to chart."""
    return (list(SOLVERS).index(name) if name in SOLVERS else position) % len(palette.SERIES)


def _tick(value: float) -> str:
    for size, word in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if size <= value < size * 1000:
            return f"{value / size:g} {word}"
    return f"{value:.9f}".rstrip("0") if 1e-9 <= value < 1 else f"{value:,g}"
