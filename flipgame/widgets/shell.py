"""What every widget is built from: a frame, a line of text, a picture and controls.

The frame keeps what is shown honest, so a widget need not. It dims the results (every `Message`,
`Picture` and part marked by `result`) while an `Entry` cannot be read, while work goes on, and
after work that was interrupted or refused. For that, make controls with `button`, `watched`,
`Choice` or `Entry`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from flipgame.draw import palette
from flipgame.draw.sheet import Sheet
from flipgame.draw.showing import html_of, still_of
from flipgame.errors import BoardError, GameError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STILL = "A still picture. Run this cell in Jupyter to get the live widget."
_CSS, _SCRIPT = (
    files(__package__).joinpath(name).read_text(encoding="utf-8")
    for name in ("style.css", "keys.js")
)
# A <script> put into a live page is not run, but the handler of a <style> is.
_STYLE = f'<style onload="{escape(_SCRIPT)}">{Template(_CSS).substitute(vars(palette))}</style>'
_RESULTS = {"flipgame-status", "flipgame-picture", "flipgame-result"}
_REFUSALS = (BoardError, GameError, ModuleNotFoundError)

Action = Callable[[], object]
Drawing = Callable[[], "Sheet | Figure"]


class Shell(w.VBox):
    """A widget whose output also holds a picture, which is what a saved notebook shows."""

    def __init__(self, name: str, parts: list[w.Widget], still: Drawing) -> None:
        self.notice = Message("notice")
        first = next(i for i, part in enumerate(parts) if _RESULTS & set(part._dom_classes))
        style = w.HTML(_STYLE, layout={"display": "none"})
        super().__init__([style, *parts[:first], self.notice, *parts[first:]])
        self.add_class("flipgame").add_class(f"flipgame-{name}")
        self._still = still
        self._busy = False
        for part in _within(self):
            part.shell = self

    @property
    def dimmed(self) -> bool:
        return "flipgame-stale" in self._dom_classes

    def respond(self, control: w.Widget, action: Action, row: w.HBox | None = None) -> None:
        """Do what a control asks. An interrupt ends here, since there is no cell for it to stop."""
        if self._busy:  # one control has set another
            action()
            return
        before = [part for part in _within(self) if isinstance(part, w.Button)]
        try:
            self.attempt(action)
        except KeyboardInterrupt:
            self.notice.say(self.interrupted(), "Stopped.")
            mark(self, stale=True)
        if control in before:
            place = before.index(control)
            siblings = reversed(row.children if row else ())
            self._focus_first([control, *siblings, *before[place:], *reversed(before)])

    def attempt(self, action: Action) -> None:
        """Do some work. If it is refused, say why and leave the results dim."""
        try:
            self._busy = True
            self.notice.say()
            mark(self, busy=True)
            action()
        except _REFUSALS as error:
            self.notice.say(_explained(error))
        finally:
            self._busy = False
            unread = any(not part.valid for part in _within(self) if isinstance(part, Entry))
            with self.hold_sync():
                mark(self, stale=unread or bool(self.notice.value), busy=False)

    def interrupted(self) -> str:
        """Take down any sign of work going on, and tell the reader where things stand."""
        return "What is dimmed is from before. Use any control to go on."

    def _buttons(self) -> list[w.Button]:
        return [part for part in _within(self) if isinstance(part, w.Button) and not part.disabled]

    def _focus_first(self, heirs: list[w.Button]) -> None:
        """A button that goes, or is disabled, would take the keyboard's place with it."""
        usable = set(self._buttons())
        heir = next((made for made in heirs if made in usable), heirs[0])
        if heir is not heirs[0]:
            heir.focus()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        still, metadata = {"text/plain": self.notice.words}, dict[str, Any]()
        try:
            if not self.notice.value:  # or drawing would do the refused work again
                still, metadata = still_of(self._still(), STILL)
        except _REFUSALS as error:
            still = {"text/plain": _explained(error)}
        # By this mark, a notebook that is being saved drops the live view.
        metadata["flipgame"] = {"widget": type(self).__name__}
        return super()._repr_mimebundle_(**options) | still, metadata


class Message(w.HTML):
    """A line of plain text. Whatever it quotes from the reader stays text."""

    def __init__(self, role: str = "status") -> None:
        super().__init__()
        self.add_class(f"flipgame-{role}").say()

    def say(self, words: str = "", lead: str = "") -> None:
        self.words = words
        self.value = (f"<b>{escape(lead)}</b> " if lead else "") + escape(words)


class Picture(w.HTML):
    """Shows a picture, or the reason why it cannot be drawn."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("flipgame-picture")

    def show(self, draw: Drawing) -> None:
        try:
            self.value = html_of(draw())
        except _REFUSALS as error:
            self.value = f"<i>No picture. {escape(_explained(error))}</i>"
        mark(self, stale=False)


class Entry(w.VBox):
    """A text box. `value` is the last thing read from it, and `valid` whether it still says so."""

    def __init__(
        self, label: str, value: Any, text: str, read: Callable[[str], Any], on_change: Action
    ) -> None:
        self._read, self._on_change = read, on_change
        self.value, self.valid = value, True
        self.text = watched(w.Text(text, description=label, **snug("360px")), self._typed)
        self.problem = Message("problem")
        super().__init__([self.text, self.problem])

    def _typed(self) -> None:
        self.valid = False
        try:
            self.value = self._read(self.text.value)
        except BoardError as error:
            self.problem.say(str(error))
        else:
            self.valid = True
            self.problem.say()
            self._on_change()


class Choice(w.HBox):
    """A button for each option, of which one is chosen."""

    def __init__(
        self, label: str, options: Sequence[str] | Mapping[str, Any], action: Action
    ) -> None:
        self._action = action
        values = options if isinstance(options, Mapping) else {name: name for name in options}
        self.buttons = {value: self._button(name, value) for name, value in values.items()}
        super().__init__([w.Label(label), *self.buttons.values()])
        self.add_class("flipgame-choice").show(next(iter(self.buttons)))

    def show(self, value: Any) -> None:
        """Mark this option as the chosen one, without acting on it."""
        self.value = value
        for option, made in self.buttons.items():
            mark(made, chosen=option == value)

    def _button(self, name: str, value: Any) -> w.Button:
        def choose() -> None:
            self.show(value)
            self._action()

        return button(name, choose).add_class("flipgame-option")


class ButtonRow(w.HBox):
    """Buttons that come and go. They are reused, so redrawing makes no new widgets."""

    def __init__(self, on_click: Callable[[int], object]) -> None:
        super().__init__()
        self._on_click = on_click
        self._made: list[w.Button] = []
        self._shared = {"layout": w.Layout(), "style": w.ButtonStyle()}

    def resized(self, count: int) -> list[w.Button]:
        """Show this many buttons, and give them to be labelled."""
        while len(self._made) < count:
            self._made.append(w.Button(**self._shared))
            self._made[-1].on_click(self._clicked)
        self.children = self._made[:count]
        return self._made[:count]

    def _clicked(self, made: w.Button) -> None:
        if made in self.children:  # a click can arrive after its button has gone
            respond(made, lambda: self._on_click(self.children.index(made)), self)


def button(label: str, action: Action) -> w.Button:
    made = w.Button(description=label, layout={"width": "auto"})
    made.on_click(lambda _: respond(made, action))
    return made


def opener(label: str, part: w.Widget) -> w.Button:
    """Hide a part behind a button. An Accordion's header cannot be reached by keyboard."""

    def toggle(_: object) -> None:
        opening = part.layout.display == "none"
        part.layout.display = "" if opening else "none"  # JupyterLite drops a change to None
        mark(made, open=opening)

    made = w.Button(description=label, layout={"width": "auto"}).add_class("flipgame-opener")
    made.on_click(toggle)
    part.layout.display = "none"
    return made


def watched(control: w.Widget, action: Action) -> Any:
    control.observe(lambda _: respond(control, action), "value")
    return control


def respond(control: w.Widget, action: Action, row: ButtonRow | None = None) -> None:
    """Act within the frame. For a button in a `row`, which may be new, the row knows the frame."""
    if shell := getattr(row or control, "shell", None):
        shell.respond(control, action, row)
    else:
        action()


def result(part: w.Widget) -> Any:
    """Have the frame dim this part along with the status and the picture."""
    return part.add_class("flipgame-result")


def mark(part: w.Widget, **states: bool) -> None:
    """Switch classes of style.css on and off."""
    for name, holds in states.items():
        (part.add_class if holds else part.remove_class)(f"flipgame-{name}")


def snug(width: str = "auto") -> dict[str, Any]:
    """Options that give a control's label just the room it needs."""
    return {
        "style": {"description_width": "initial"},
        "layout": {"width": width, "margin": "2px 12px 2px 2px"},
    }


def _within(part: w.Widget) -> Iterator[w.Widget]:
    for child in getattr(part, "children", ()):
        yield child
        yield from _within(child)


def _explained(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        package = str(error.name).partition(".")[0]
        return f"This needs the package {package}, which is not installed."
    return str(error)
