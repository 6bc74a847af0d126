"""The judge's verdict, as plain text and as HTML."""

from dataclasses import dataclass, field
from html import escape

from flipgame.boards.answers import winning_moves
from flipgame.rules import Board


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found.

    `checked_up_to` is the longest run of pluses that was reached with no failure, or -1.
    `calls` are the boards that reproduce a failure from a fresh start, the counterexample last.
    """

    passed: bool
    checked_up_to: int
    counterexample: Board | None = None
    calls: list[Board] = field(default_factory=list)
    diagnosis: str | None = None
    _paragraphs: tuple[str, ...] = ()  # the headline first; one that is indented is code

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n".join(self._paragraphs)

    def _repr_html_(self) -> str:
        headline, *rest = self._paragraphs
        parts = [f"<p><strong>{escape(headline)}</strong></p>"]
        if self.counterexample:
            from flipgame import draw  # loads matplotlib, which plain text can do without
            from flipgame.draw.figures import img_tag

            move = next(iter(winning_moves(self.counterexample)), None)
            title = "Every move loses" if move is None else f"Move {move} wins"
            title = title if "++" in self.counterexample else "No move is left, so this board loses"
            parts.append(img_tag(draw.board(self.counterexample, move=move, title=title)))
        for text in rest:
            code = '<pre style="margin-bottom:1em">{}</pre>'
            parts.append((code if text.startswith(" ") else "<p>{}</p>").format(escape(text)))
        # Text keeps the theme's colours. The classes stop MathJax reading a reader's $ signs.
        colour = "#0072b2" if self.passed else "#d55e00"
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-wrap:anywhere;'
            f'border-left:4px solid {colour};padding-left:12px">{"".join(parts)}</div>'
        )
