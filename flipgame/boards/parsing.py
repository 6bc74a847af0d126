"""What people type, turned into a board."""

import re
import sys
import unicodedata
import warnings
from collections.abc import Sequence

from flipgame.errors import BoardError, BoardWarning, TooBigError
from flipgame.rules import Board

BoardLike = str | Sequence[str]

MAX_CELLS = 10_000_000
DASH_NOTE = (
    "A long dash was read as two minuses (--). The verdict is the same however many "
    "it stood for, but positions may shift."
)

_QUOTES = "'\"`´‘’‚‛“”„‟«»‹›′″＂＇「」『』"
_SPACE = " \t\r\n\v\f\xa0\u2002\u2003\u2009\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"
_LONG_DASHES = "–—―"
_LOOKALIKES = str.maketrans("＋﹢➕－﹣−‐‑‒➖，；\xa0\u3000", "+++-------,;  ")
_LABEL = re.compile(r"(?:Input\s*+:)?\s*+(?:(?:[^\W\d][\w: ]{0,40})?=)?", re.IGNORECASE)
_CELL = re.compile(f"[-+{_LONG_DASHES}]")
_FOREIGN = re.compile(f"[^-+{_LONG_DASHES}]")
_GAP = re.compile(f"[{_QUOTES}]?[ \t]*+[,;|]?[ \t]*+[{_QUOTES}]?")
_SPREADSHEET_ERROR = re.compile(r"#[A-ZÀ-Ý¿¡/0]{3,12}[?!]?|Err:\d{3}")


def parse_board(text: BoardLike) -> Board:
    """The clean board in `text`, which may also be a list of cells.

    >>> parse_board('s = "++-+"'), parse_board("+ + - +"), parse_board(["+", "-"])
    ('++-+', '++-+', '+-')
    """
    board, note = read_board(text)
    if note:
        warnings.warn(note, BoardWarning, stacklevel=_first_caller_outside_package())
    return board


def read_board(text: BoardLike) -> tuple[Board, str | None]:
    """The clean board, and a note in place of the warning if reading it took a guess."""
    if isinstance(text, str):
        if len(text) <= MAX_CELLS and _is_clean(text):
            return text, None
        _check_size(sum(map(text.count, "+-")) or len(text))
        cells = _without_separators(_unwrapped(text).translate(_LOOKALIKES))
    else:
        cells = _joined(text).translate(_LOOKALIKES)
    if foreign := _FOREIGN.search(cells):
        raise BoardError(_complaint(cells, foreign.start()))
    board = cells
    for dash in _LONG_DASHES:
        board = board.replace(dash, "--")
    _check_size(len(board))
    return board, DASH_NOTE if board != cells else None


def _is_clean(text: str) -> bool:
    return text.isascii() and not text.encode().translate(None, b"+-")


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TooBigError(
            f"This board has {cells:,} cells, and the limit is {MAX_CELLS:,}. "
            "For longer runs, XOR together run_grundy(length) of each."
        )


def _joined(cells: object) -> str:
    if hasattr(cells, "tolist") and getattr(cells, "size", 1) <= MAX_CELLS:  # NumPy's
        cells = cells.tolist()
    if isinstance(cells, int) and not isinstance(cells, bool) and 0 <= cells <= MAX_CELLS:
        raise BoardError(_complaint(str(cells), 0))
    if not isinstance(cells, Sequence) or isinstance(cells, bytes | bytearray):
        raise BoardError(
            f"A board is text such as '++-+', or a list of cells, not {type(cells).__name__}."
        )
    _check_size(len(cells))
    for position, cell in enumerate(cells):
        if not isinstance(cell, str) or len(cell) != 1:
            raise BoardError(
                f"Found {cell!r:.40} at position {position} of the list. "
                "Each item must be one cell, '+' or '-'."
            )
    return "".join(cells)


def _unwrapped(text: str) -> str:
    """Drop what surrounds a pasted board: space, `s =`, brackets and quotes."""
    text = text.strip(_SPACE)
    label = _LABEL.match(text)
    text = text[label.end() if label else 0 :].strip(_SPACE)
    if text[-1:] in (",", ";") and text[-2:-1] in set(_QUOTES + "])"):
        text = text[:-1]
    if text[:1] + text[-1:] in ("[]", "()"):
        text = text[1:-1]
    return text.strip(_SPACE + _QUOTES)


def _without_separators(text: str) -> str:
    """Close up `+ + -`, but only if the same separator stands between every two cells."""
    if not (_CELL.match(text) and _FOREIGN.match(text, 1) and _CELL.match(text[-1])):
        return text
    gaps = set(_CELL.split(text)[1:-1])
    separators = {gap.strip(_QUOTES + " \t") for gap in gaps}
    if len(separators) == 1 and all(gap.strip(_QUOTES) and _GAP.fullmatch(gap) for gap in gaps):
        return _FOREIGN.sub("", text)
    return text


def _complaint(text: str, position: int) -> str:
    character = text[position]
    shown = repr(character)
    if not character.isascii():
        shown += f" ({unicodedata.name(character, 'unnamed').lower()})"
    found = f"Found {shown} at position {position}"
    following = _CELL.search(text, position)
    gap = text[position : following.start()] if following else ""
    if _SPREADSHEET_ERROR.fullmatch(text):
        return (
            f"Found {text}: a spreadsheet took the board for a formula. "
            "Type it there again with an apostrophe first, as in '++++"
        )
    if re.fullmatch("[01]{3,}|0[01]", text):
        return f"{found}: a board has only + and -. Write + for each 1 and - for each 0."
    if re.fullmatch("[0-9]{1,8}", text):
        return (
            f"{found}: a board has only + and -. For a run of {int(text)}, "
            f'type that many pluses, or in Python write "+" * {int(text)}.'
        )
    if "\n" in gap or "\r" in gap:
        return f"Found a line break at position {position}: give one board per line, one at a time."
    if gap and _GAP.fullmatch(gap):
        return (
            f"{found}: is this one board or two? For one board, close the gap or "
            "put a - in it. For two, give them one at a time."
        )
    return f"{found}: a board has only + and -, as in ++-+. Remove or replace it."


def _first_caller_outside_package() -> int:
    """The stack level at which a warning points to the reader's line."""
    level, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("flipgame."):
        level, frame = level + 1, frame.f_back
    return level
