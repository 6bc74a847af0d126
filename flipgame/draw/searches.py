"""The calls that a recursive solver makes, one to a line, indented by depth."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from flipgame import rules
from flipgame.boards.parsing import BoardLike, parse_board
from flipgame.boards.reasons import named
from flipgame.draw import marks, palette
from flipgame.draw.marks import BADGE
from flipgame.draw.sheet import BODY_WIDTH, NORMAL, SMALL, Sheet, text_width
from flipgame.english import counted
from flipgame.watch.tracing import Trace, trace

MAX_CELLS = 40
MAX_ROWS = 40
ROW = 24
TAG_WIDTH = 100


@dataclass
class Moment:
    """A trace, part of the way through."""

    made: int = 0
    stack: list[int] = field(default_factory=list)
    returned: list[int] = field(default_factory=list)
    latest: int = 0


def moment(recording: Trace, steps: int | None) -> Moment:
    now = Moment()
    for kind, index in recording.steps[:steps]:
        now.latest = index
        if kind == "call":
            now.made += 1
            now.stack.append(index)
        else:
            now.returned.append(now.stack.pop())
    return now


def calls(solver: object, board: BoardLike, *, beside: object = None) -> Sheet:
    """Every call that a recursive solver makes on a board, with a second solver `beside` it."""
    return picture(record([solver, beside], board))


def record(solvers: Sequence[object], board: BoardLike) -> list[Trace]:
    board = parse_board(board)
    marks.check_length(board, MAX_CELLS)
    first, second = solvers
    return [trace(first, board), *([] if second is None else [trace(second, board)])]


def picture(recordings: Sequence[Trace], steps: int | None = None, rows: int = MAX_ROWS) -> Sheet:
    """The recordings side by side, as they stand after so many steps."""
    sheet = Sheet()
    width = BODY_WIDTH / len(recordings) - 6
    totals, notes = [], ["One call to a line, in order. Each is indented under its caller."]
    for column, recording in enumerate(recordings):
        now, left = moment(recording, steps), column * (width + 12)
        name = _shortened(recording.name, 220)
        so_far = " so far" * (now.made < len(recording.calls))
        sheet.text(left, 8, f"{name}: {counted(now.made, 'call')}{so_far}", bold=True)
        last = now.latest if steps is not None else 0
        first = max(0, min(last - 2, now.made - rows))
        shown = range(first, min(now.made, first + rows))
        _outline(sheet, recording, now, shown, left, width)
        size = counted(len(recording.calls), "call")
        totals.append(f"{name} makes {'' if recording.complete else 'at least '}{size}")
        if len(shown) < now.made:
            notes.append(f"{name}: calls {first + 1} to {shown.stop} are drawn.")
        if recording.problem:
            notes.append(_shortened(" ".join(recording.problem.split()), 2 * BODY_WIDTH))
    legend = [*marks.VERDICTS, marks.JUST_FLIPPED]
    if any(call.hit for recording in recordings for call in recording.calls):
        legend.append(marks.halo_entry("repeat", "found in the memo"))
    if steps is not None:
        legend.append(marks.halo_entry("active", "on the call stack"))
    title = f"On {named(recordings[0].board)}, {' and '.join(totals)}"
    return sheet.captioned(title, " ".join(notes), legend)


def one_call(recording: Trace, index: int, title: str) -> Sheet:
    """One call, and under it the calls that it made itself."""
    sheet, now = Sheet(), moment(recording, None)
    children = [i for i, call in enumerate(recording.calls) if call.parent == index]
    part = Trace(recording.board, recording.name, game=recording.game)
    part.calls = [replace(recording.calls[i], parent=0) for i in [index, *children]]
    part.calls[0].parent = None
    now.returned = [n for n, i in enumerate([index, *children]) if i in now.returned]
    _outline(sheet, part, now, range(min(len(part.calls), MAX_ROWS)), 0, BODY_WIDTH / 2)
    return sheet.captioned(title, "", [*marks.VERDICTS, marks.JUST_FLIPPED])


def _outline(
    sheet: Sheet, recording: Trace, now: Moment, shown: range, left: float, width: float
) -> None:
    depths: list[int] = []
    children: dict[int | None, list[str | None]] = {}
    for call in recording.calls:
        depths.append(0 if call.parent is None else depths[call.parent] + 1)
        children.setdefault(call.parent, []).append(call.board)
    deepest = max(depths, default=0) or 1
    indent = min(22, width / 4 / deepest)
    room = width - indent * deepest - BADGE - 12 - TAG_WIDTH
    returned = set(now.returned)
    for index in shown:
        call = recording.calls[index]
        x, y = left + 3 + depths[index] * indent, 36 + (index - shown.start) * ROW
        before = None
        if call.parent is not None:
            before = recording.calls[call.parent].board
            top = 36 + max(call.parent - shown.start, -1) * ROW + 11
            trunk = x - indent * 0.7
            sheet.line([(trunk, top), (trunk, y), (x - indent * 0.15, y)])
        size = min(16, room // len(call.board)) if call.board else 0
        if call.board and size >= 4:
            body = size * len(call.board)
            marks.cells(sheet, x, y, call.board, size, _changed(before, call.board))
        else:
            label = _shortened(call.label or "''", room - 8)
            body = text_width(label, NORMAL) + 8
            sheet.box(x, y, body, 18, palette.PAPER)
            sheet.text(x + 4, y, label)
        done = index in returned
        letter = marks.verdict(call.result) if done and call.result is not None else "?"
        marks.badge(sheet, x + body + 3 + BADGE / 2, y, letter)
        tag_x = x + body + BADGE + 10
        if not done or call.hit:
            marks.halo(sheet, x, y, body + 3 + BADGE, "repeat" if done else "active")
        if done and call.hit:
            sheet.text(tag_x, y, "memo hit", SMALL, palette.REPEAT, bold=True)
        elif done and (untried := _untried(call.board, children.get(index, []))):
            sheet.text(tag_x, y, f"skips {counted(untried, 'move')}", SMALL, palette.SOFT_INK)


def _changed(before: str | None, after: str) -> list[int]:
    if before is None or len(before) != len(after):
        return []
    return [i for i, cell in enumerate(after) if cell != before[i]]


def _untried(board: str | None, tried: list[str | None]) -> int:
    """The moves never looked at, if this search goes one move at a time."""
    options = set(rules.next_boards(board or ""))
    return len(options - set(tried)) if tried and options >= set(tried) else 0


def _shortened(words: str, width: float) -> str:
    words = words[:300]
    while len(words) > 1 and text_width(words, NORMAL) > width:
        words = words[:-2] + "…"
    return words
