"""Step through the calls of a recursive solver."""

from collections import Counter
from html import escape

import ipywidgets as w

from flipgame.draw import searches
from flipgame.draw.sheet import Sheet
from flipgame.english import brief
from flipgame.errors import TooBigError
from flipgame.game import Game, Position
from flipgame.watch.positions import is_board, read_position
from flipgame.watch.tracing import Call, Trace
from flipgame.widgets.board_input import BoardInput
from flipgame.widgets.position_input import PositionInput
from flipgame.widgets.shell import Picture, Shell, button, snug, watched

ROWS = 24
MAX_STACK = 12
STILL_STEP = 14


def step_through(
    solver: object, board: Position = "++++++", *, beside: object = None, game: Game | None = None
) -> w.Widget:
    """Watch a solver's tree, call stack and memo, a step at a time, with another `beside` it."""
    return Stepper([solver, beside], read_position(board, game), game)


class Stepper(Shell):
    def __init__(self, solvers: list[object], start: Position, game: Game | None) -> None:
        self.solvers, self.game = solvers, game
        self.recordings: list[Trace] = []
        self.input = (BoardInput if is_board(start, game) else PositionInput)(start, self.restart)
        self.step = watched(w.IntSlider(1, 1, description="Step", **snug("320px")), self._show)
        self.player = w.Play(1, 1, interval=900, show_repeat=False)
        w.jslink((self.player, "value"), (self.step, "value"))
        self.status, self.picture = w.HTML().add_class("flipgame-status"), Picture()
        controls = [button("Back", lambda: self._go(-1)), button("Forward", lambda: self._go(1))]
        parts = [self.input, w.HBox([*controls, self.player, self.step]), self.status, self.picture]
        super().__init__("step", parts, self._still_picture)
        self.attempt(self.restart)

    def interrupted(self) -> str:
        self.player.playing = False
        return "Press Forward to go on."

    def restart(self) -> None:
        self.recordings, self.player.playing = [], False
        self.status.value = self.picture.value = ""
        self._go(-self.step.max)

    def _go(self, steps: int) -> None:
        before = self.step.value
        self.step.value += steps
        if self.step.value == before:  # or else the slider has shown it already
            self._show()

    def _recorded(self) -> list[Trace]:
        if not self.recordings:
            self.recordings = searches.record(self.solvers, self.input.value, self.game)
            self.step.max = self.player.max = max(len(r.steps) for r in self.recordings)
        return self.recordings

    def _still_picture(self) -> Sheet:
        recordings = self._recorded()
        return searches.picture(recordings, min((self.step.max + 1) // 2, STILL_STEP), ROWS)

    def _show(self) -> None:
        try:
            recordings = self._recorded()
        except TooBigError as error:
            self.status.value = escape(str(error))
            self.step.max = self.player.max = 1
            return
        columns = "".join(
            f'<div style="flex:1;min-height:4.5em">{_told(recording, self.step.value)}</div>'
            for recording in recordings
        )
        self.status.value = f'<div style="display:flex;gap:1em;max-width:900px">{columns}</div>'
        self.picture.show(lambda: searches.picture(recordings, self.step.value, ROWS))


def _told(recording: Trace, steps: int) -> str:
    """What has just happened, the call stack, and any memo that is not shared, as HTML."""
    now = searches.moment(recording, steps)
    call = recording.calls[now.latest]
    entries = [e for m in recording.memos for e in m.history if e.step == steps - 1]
    stored = [entry.call for entry in entries if entry.call is not None and steps > 1]
    value = escape(call.shown_value)
    if now.latest in now.stack:
        event = f"asks about {_code(call)}."
    elif call.raised:
        event = f"raises an error on {_code(call)}."
    elif call.hit:
        event = f"finds {_code(call)} in the memo: {value}."
    else:
        verb = "returns" if call.result is None else "answers"
        event = f"{verb} {value} for {_code(call)}{', and stores it' * (now.latest in stored)}."
    for index in stored:
        if index != now.latest and index not in now.stack:
            event += f" The answer for {_code(recording.calls[index])} has been stored."
    if now.steps is None:
        event += " Finished." if recording.complete else " The recording stops here."
    stack = [_code(recording.calls[i]) for i in now.stack[-MAX_STACK:]]
    stack = ["…"] * (len(now.stack) > MAX_STACK) + stack
    lines = [
        f"<b>{escape(call.function)}</b> {event}",
        f"Call stack: {' → '.join(stack) or 'empty'}",
    ]
    private = Counter(memo.name for memo in recording.memos if len(memo.users) == 1)
    for name in (name for name, count in private.items() if count > 1):
        lines.append(f"Each call has a new <code>{escape(name)}</code>, so nothing is shared.")
    return "<br>".join(lines)


def _code(call: Call) -> str:
    label = brief(" / ".join(call.label.strip().splitlines()), 60) or "''"
    return f'<code style="white-space:nowrap">{escape(label)}</code>'
