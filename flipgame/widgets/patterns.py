"""Hunt for periods: in the Flip Game's table, and in a game of your own."""

import ipywidgets as w
from matplotlib.figure import Figure

from flipgame import draw
from flipgame.boards.answers import run_grundy
from flipgame.errors import BoardError
from flipgame.octal import OctalGame
from flipgame.widgets.shell import Message, Picture, Shell, dropdown, snug, watched

ROWS = 8
NARROWEST, WIDEST = 10, 48
MAX_TYPED_DIGITS = 12


def wrap(width: int = 20) -> w.Widget:
    """Slide the width at which the table of Grundy numbers wraps."""
    if width not in range(NARROWEST, WIDEST + 1):
        raise BoardError(f"The width must be from {NARROWEST} to {WIDEST}.")
    return Wrap(width)


def invent(code: str = "0.77") -> w.Widget:
    """Type an octal code, and see its rules, its values and its period."""
    return Invent(OctalGame(code))


class Wrap(Shell):
    def __init__(self, width: int) -> None:
        self.width = w.IntSlider(width, NARROWEST, WIDEST, description="Width", **snug("560px"))
        watched(self.width, self._show)
        self.status, self.picture = Message(), Picture()
        super().__init__("wrap", [self.width, self.status, self.picture], self._figure)
        self._show()

    def _values(self) -> list[int]:
        return [run_grundy(n) for n in range(self.width.value * ROWS)]

    def _agreement(self) -> str:
        values, width = self._values(), self.width.value
        same = [above == below for above, below in zip(values, values[width:], strict=False)]
        return f"In rows of {width}, {sum(same) / len(same):.0%} of cells match the cell above"

    def _figure(self) -> Figure:
        return draw.table(self._values(), self.width.value, title=self._agreement())

    def _show(self) -> None:
        self.status.say("Drag the slider, or click it and use the arrow keys.")
        self.picture.show(self._figure)


class Invent(Shell):
    def __init__(self, game: OctalGame) -> None:
        self.game = game
        self.code = watched(w.Text(game.code, description="Code", **snug("200px")), self._typed)
        limits = [(f"size {n:,}", n) for n in (2_000, 10_000, 30_000)]
        self.limit = dropdown("Look as far as", limits, self._show)
        self.progress = w.FloatProgress(max=1, layout={"width": "120px", "visibility": "hidden"})
        self.problem, self.rules, self.status = Message("problem"), Message("rules"), Message()
        self.picture = Picture()
        controls = w.HBox([self.code, self.limit, self.progress])
        parts = [controls, self.problem, self.rules, self.status, self.picture]
        super().__init__("invent", parts, self._figure)
        self._show()

    def _typed(self) -> None:
        try:
            game = OctalGame(self.code.value)
            if len(game.code) > MAX_TYPED_DIGITS + len("0."):
                raise BoardError(
                    f"This widget takes {MAX_TYPED_DIGITS} digits. OctalGame takes more."
                )
        except BoardError as error:
            self.problem.say(str(error))
        else:
            self.problem.say()
            self.game = game
            self._show()

    def _report(self, done: int, total: int) -> None:
        self.progress.value = done / total

    def _verdict(self) -> str:
        if self.period:
            return (
                f"Proved: {self.game.code} has period {self.period[1]} from size {self.period[0]:,}"
            )
        return f"No period of {self.game.code} is proved by the sizes below {self.limit.value:,}"

    def _figure(self) -> Figure:
        start, length = self.period or (0, 20)
        width = length * max(1, 24 // length) if length <= WIDEST else 20
        # A period can start late, so show the rows in which it sets in.
        first = max(0, start // width - ROWS // 2) * width
        values = self.game.values(first + width * ROWS)
        marked = [
            n
            for n in range(first, start if width % length == 0 else 0)
            if values[n] != values[start + (n - start) % length]
        ]
        point = f"repeat every {length}, from {start:,} on" if self.period else "show no period yet"
        title = f"The values of {self.game.code} {point}"
        return draw.table(values[first:], width, title=title, marked=marked, first=first)

    def _show(self) -> None:
        self.rules.say(" ".join(self.game.rules()) or "There is no move at all.", "Rules.")
        self.progress.value, self.progress.layout.visibility = 0, "visible"
        self.period = self.game.period(self.limit.value, progress=self._report)
        self.progress.layout.visibility = "hidden"
        self.status.say(lead=f"{self._verdict()}.")
        self.picture.show(self._figure)
