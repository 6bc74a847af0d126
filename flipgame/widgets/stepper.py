"""Step through the calls of a recursive solver."""

from html import escape

import ipywidgets as w
from matplotlib.figure import Figure

from flipgame.boards.parsing import BoardLike
from flipgame.draw import searches
from flipgame.draw.figures import figure_of
from flipgame.draw.marks import verdict
from flipgame.english import counted
from flipgame.errors import TooBigError
from flipgame.watch.tracing import Call, Trace
from flipgame.widgets.board_input import BoardInput
from flipgame.widgets.shell import Picture, Shell, button, snug, watched

ROWS = 24
MEMO_ENTRIES = 12


def step_through(solver: object, board: BoardLike = "++++++", *, beside: object = None) -> w.Widget:
    """Watch a solver's tree, call stack and memo, a step at a time, with another `beside` it."""
    return Stepper([solver, beside], board)


class Stepper(Shell):
    def __init__(self, solvers: list[object], board: BoardLike) -> None:
        self.solvers = solvers
        self.recordings: list[Trace] = []
        self.input = BoardInput(board, self.restart)
        self.step = watched(w.IntSlider(1, 1, description="Step", **snug("320px")), self._show)
        self.player = w.Play(1, 1, interval=900, show_repeat=False)
        w.jslink((self.player, "value"), (self.step, "value"))
        self.status, self.picture = w.HTML().add_class("flipgame-status"), Picture()
        controls = [button("Back", lambda: self._go(-1)), button("Forward", lambda: self._go(1))]
        parts = [self.input, w.HBox([*controls, self.player, self.step]), self.status, self.picture]
        super().__init__("step", parts, self._still_picture)
        self.restart()

    def restart(self) -> None:
        self.recordings = []
        self.step.value = 1
        try:
            self.recordings = searches.record(self.solvers, self.input.board)
        except TooBigError as error:
            self.status.value, self.picture.value = escape(str(error)), ""
        self.step.max = self.player.max = max([1, *(len(r.steps) for r in self.recordings)])
        self._show()

    def _go(self, steps: int) -> None:
        self.step.value += steps

    def _still_picture(self) -> Figure:
        recordings = self.recordings or searches.record(self.solvers, self.input.board)
        return figure_of(searches.picture(recordings, min(self.step.max // 2, 14), ROWS))

    def _show(self) -> None:
        if self.recordings:
            columns = "".join(
                f'<div style="flex:1;min-height:4.5em">{_told(recording, self.step.value)}</div>'
                for recording in self.recordings
            )
            self.status.value = f'<div style="display:flex;gap:1em;max-width:900px">{columns}</div>'
            self.picture.show(
                lambda: figure_of(searches.picture(self.recordings, self.step.value, ROWS))
            )


def _told(recording: Trace, steps: int) -> str:
    """What has just happened, the call stack and the memo, as HTML."""
    if not recording.steps:
        return escape(recording.problem or "No call was recorded.")
    now = searches.moment(recording, steps)
    call = recording.calls[now.latest]
    if now.latest in now.stack:
        event = f"asks about {_code(call)}."
    elif call.hit:
        event = f"finds {_code(call)} in the memo: {call.result}."
    else:
        event = f"answers {call.result} for {_code(call)}{', and stores it' * call.stored}."
    if steps >= len(recording.steps):
        event += " Finished." if recording.complete else " The recording stops here."
    stack = " → ".join(_code(recording.calls[i]) for i in now.stack[-30:]) or "empty"
    lines = [f"<b>{escape(recording.name)}</b> {event}", f"Call stack: {stack}"]
    if any(call.stored for call in recording.calls):
        stored = [recording.calls[i] for i in now.returned if recording.calls[i].stored]
        entries = [f"{_code(c)}&nbsp;{verdict(bool(c.result))}" for c in stored[-MEMO_ENTRIES:]]
        earlier = "… " * (len(stored) > MEMO_ENTRIES)
        lines.append(f"Memo, {counted(len(stored), 'answer')}: {earlier}{', '.join(entries)}")
    return "<br>".join(lines)


def _code(call: Call) -> str:
    return f'<code style="white-space:nowrap">{escape(call.label)}</code>'
