"""What every widget is built from: a frame, a line of text, a picture and buttons."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w
from matplotlib.figure import Figure

from flipgame.draw import palette
from flipgame.draw.figures import bundle, img_tag, stamp
from flipgame.errors import TooBigError

STILL = "A still picture. Run this cell in Jupyter to get the live widget."
_STYLE = f"""<style>
.flipgame .widget-html-content {{ line-height: 1.5; min-width: 0; }}
.flipgame .widget-hbox {{ flex-wrap: wrap; }}
.flipgame-problem .widget-html-content:not(:empty) {{
  border-left: 4px solid {palette.LOSS}; padding-left: 8px; }}
.flipgame-cells {{ counter-reset: cell -1; overflow: visible; }}
.flipgame-cells button.jupyter-button {{ counter-increment: cell; position: relative;
  width: 32px; height: 32px; flex: none; margin: 16px 0 4px; padding: 0; overflow: visible;
  font-size: 20px; border: 1px solid {palette.LINE}; color: {palette.INK};
  background: {palette.MINUS}; }}
.flipgame-cells button.jupyter-button::before {{ content: counter(cell); position: absolute;
  top: -16px; left: 0; right: 0; font-size: 12px; line-height: 14px;
  color: var(--jp-ui-font-color1); }}
.flipgame-cells button.flipgame-plus {{ background: {palette.PAPER}; }}
.flipgame-cells button.flipgame-marked {{ background: {palette.FLIPPED}; }}
.flipgame-pairs button.flipgame-move:hover, .flipgame-pairs button.flipgame-move:hover + button {{
  background: {palette.ACTIVE_TINT}; }}
</style>"""


class Shell(w.VBox):
    """A widget whose output also holds a picture, which is what a saved notebook shows."""

    def __init__(self, name: str, parts: list[w.Widget], still: Callable[[], Figure]) -> None:
        super().__init__([w.HTML(_STYLE, layout={"display": "none"}), *parts])
        self.add_class("flipgame").add_class(f"flipgame-{name}")
        self._still = still

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data = super()._repr_mimebundle_(**options)
        try:
            figure = self._still()
        except TooBigError as error:
            return data | {"text/plain": str(error)}
        stamp(figure, STILL)
        picture, metadata = bundle(figure)
        return data | picture, metadata


class Message(w.HTML):
    """A line of plain text. Whatever it quotes from the reader stays text."""

    def __init__(self, role: str = "status") -> None:
        super().__init__()
        self.add_class(f"flipgame-{role}")

    def say(self, words: str = "", lead: str = "") -> None:
        self.value = (f"<b>{escape(lead)}</b> " if lead else "") + escape(words)


class Picture(w.HTML):
    """Shows a figure, or the note that it is too big to draw."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("flipgame-picture")

    def show(self, draw: Callable[[], Figure]) -> None:
        try:
            self.value = img_tag(draw())
        except TooBigError as error:
            self.value = f"<i>No picture. {escape(str(error))}</i>"


def button(label: str, action: Callable[[], object]) -> w.Button:
    made = w.Button(description=label, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


def dropdown(label: str, options: Any, action: Callable[[], object], **more: Any) -> w.Dropdown:
    return watched(w.Dropdown(description=label, options=options, **snug(), **more), action)


def watched(control: w.Widget, action: Callable[[], object]) -> Any:
    control.observe(lambda _: action(), "value")
    return control


def snug(width: str = "auto") -> dict[str, Any]:
    """Options that give a control's label just the room it needs."""
    return {
        "style": {"description_width": "initial"},
        "layout": {"width": width, "margin": "2px 12px 2px 2px"},
    }
