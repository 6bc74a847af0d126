"""Runs an exercise's check and reports on it.

A check takes the reader's answer. It returns why the answer is right, or raises `Miss`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from dis import get_instructions
from html import escape
from inspect import unwrap
from types import CodeType
from typing import Any

from flipgame import judge
from flipgame.errors import BoardError
from flipgame.saved import check_metadata

Check = Callable[[Any], str]
CHECKS: dict[str, Check] = {}


class Miss(Exception):
    """Why an answer is not right yet, with the judge's report and the mistake's name if known."""

    def __init__(
        self, message: str, evidence: judge.Report | None = None, mistake: str | None = None
    ) -> None:
        super().__init__(message)
        self.evidence, self.mistake = evidence, mistake


@dataclass(frozen=True, repr=False)
class Report:
    """`tried` is False while the answer still holds the `...` that it started with.

    `mistake` is a short name, which never changes, for a mistake that the check knows.
    """

    passed: bool
    tried: bool
    message: str
    mistake: str | None = None
    _evidence: judge.Report | None = None
    _exercise: str | None = None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self._lead()} {self.message}" if self._evidence is None else repr(self._evidence)

    def _lead(self) -> str:
        return "Correct." if self.passed else "Not yet." if self.tried else "Open: not tried yet."

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        """Adds only metadata, which a saved notebook keeps for `flipgame progress`."""
        state = "passed" if self.passed else "failed" if self.tried else "open"
        return {}, check_metadata(self._exercise, state, self.mistake) if self._exercise else {}

    def _repr_html_(self) -> str:
        if self._evidence is not None:
            return self._evidence._repr_html_()
        colour = "#007A59" if self.passed else "#C24E00" if self.tried else "#8C8C8C"
        return (
            '<div class="tex2jax_ignore mathjax_ignore" '
            f'style="border-left:4px solid {colour};padding:4px 10px;white-space:pre-wrap">'
            f"<b>{self._lead()}</b> {escape(self.message)}</div>"
        )


def check(name: str, answer: object) -> Report:
    """Check the answer to the exercise of that name.

    >>> check("list-the-moves", [0, 1, 4]).passed, check("list-the-moves", ...).tried
    (True, False)
    """
    if name not in CHECKS:
        close = get_close_matches(str(name), CHECKS, n=1)
        raise ValueError(
            f"No exercise is called {name!r}." + "".join(f" Try {c!r}." for c in close)
        )
    return replace(run(CHECKS[name], answer), _exercise=name)


def run(function: Check, answer: object) -> Report:
    try:
        return Report(True, True, function(answer))
    except BoardError as error:
        miss = Miss(str(error))
    except Miss as raised:
        miss = raised
    if _has_blank(answer):
        advice = "Replace each ... with your answer. The check starts when none is left."
        return Report(False, False, advice)
    return Report(False, True, str(miss), miss.mistake, miss.evidence)


def exercise(name: str) -> Callable[[Check], Check]:
    """Register a check. Readers keep their notebooks, so a name never changes."""

    def register(function: Check) -> Check:
        CHECKS[name] = function
        return function

    return register


def _has_blank(answer: object, depth: int = 6) -> bool:
    if isinstance(answer, type):
        answer = list(vars(answer).values())
    elif callable(answer):
        answer = getattr(unwrap(answer), "__code__", None)
    if isinstance(answer, CodeType):
        answer = _constants_outside_brackets(answer)
    elif isinstance(answer, dict):
        answer = list(answer.values())
    if isinstance(answer, list | tuple | set | frozenset) and depth:
        return any(_has_blank(part, depth - 1) for part in answer)
    return answer is ...


def _constants_outside_brackets(code: CodeType) -> list[object]:
    """The `...` of `tuple[int, ...]` or `grid[..., 0]` is meant, and is no blank."""
    constants, subscripts = [], []
    for step in get_instructions(code):
        line, end_line, column, end_column = (n or 0 for n in step.positions or (0,) * 4)
        span = (line, column), (end_line, end_column)
        if step.opname.endswith("_SUBSCR") or (step.opname, step.argrepr) == ("BINARY_OP", "[]"):
            subscripts.append(span)
        elif step.opname.endswith("_CONST"):
            constants.append((step.argval, *span))
    return [
        value
        for value, start, end in constants
        if not any(left < start and end < right for left, right in subscripts)
    ]
