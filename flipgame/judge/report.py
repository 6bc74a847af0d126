"""The judge's verdict, as plain text and as HTML."""

import os
import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

from flipgame.boards.answers import winning_moves
from flipgame.game import Position
from flipgame.rules import Board
from flipgame.watch.tracing import Trace

if TYPE_CHECKING:
    from flipgame.draw.sheet import Sheet


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found.

    `checked_up_to` is the longest run of pluses that was reached with no failure, or -1. With
    listed positions, it is the index of the last that passed.
    `calls` are the boards that reproduce a failure from a fresh start, the counterexample last.
    `mistake` is a short name for the `diagnosis`, from `sections.SECTIONS`.
    """

    passed: bool
    checked_up_to: int
    counterexample: Position = None
    calls: list[Position] = field(default_factory=list)
    diagnosis: str | None = None
    _paragraphs: tuple[str, ...] = ()  # the headline first; one that is indented is code
    mistake: str | None = None
    _picture: Callable[[], "Sheet"] | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n".join(self._paragraphs)

    def _repr_html_(self) -> str:
        headline, *rest = self._paragraphs
        parts = [f"<p><strong>{_prose(headline)}</strong></p>"]
        if self._picture:
            parts.append(_image(self._picture()))
        for text in rest:
            code = f'<pre style="margin-bottom:1em">{escape(text)}</pre>'
            parts.append(code if text.startswith(" ") else f"<p>{_prose(text)}</p>")
        # Text keeps the theme's colours. The classes stop MathJax reading a reader's $ signs.
        colour = "#0072b2" if self.passed else "#d55e00"
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-wrap:anywhere;'
            f'border-left:4px solid {colour};padding-left:12px">{"".join(parts)}</div>'
        )


def _prose(text: str) -> str:
    """In the page's own font, minuses run together, and a line may break between them."""
    board = r'<span style="font-family:monospace;display:inline-block">\g<0></span>'
    return re.sub(r"(?:&quot;)?[-+]{2,}(?:&quot;)?", board, escape(text))


def _image(sheet: "Sheet") -> str:
    """SVG inside an <img>: in an untrusted notebook, Lab leaves only the words of a bare <svg>."""
    if os.environ.get("FLIPGAME_REPORTS") == "png":  # for the notebooks that we ship
        from flipgame.draw.figures import figure_of, img_tag

        return img_tag(figure_of(sheet))
    from flipgame.draw.svg import svg_of

    data = b64encode(svg_of(sheet, in_img=True).encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(sheet.page().alt)}">'


def picture_of_board(board: Board) -> "Sheet":
    from flipgame.draw import rows

    move = next(iter(winning_moves(board)), None)
    title = "Every move loses" if move is None else f"Move {move} wins"
    title = title if "++" in board else "No move is left, so this board loses"
    return rows.board(board, move=move, title=title)


def picture_of_call(recording: Trace, index: int, title: str) -> "Sheet":
    from flipgame.draw import searches

    return searches.one_call(recording, index, title)
