"""Work on a reader's game under the guard, so that neither it nor its functions can hang."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from flipgame.errors import BoardError, GameError, TooBigError
from flipgame.game import ENDLESS
from flipgame.watch.guard import run_guarded

Result = TypeVar("Result")

ONE_POSITION_STEPS = 1_000_000
SEARCH_STEPS = 20_000_000

_inside = ContextVar("inside", default=False)


def guarded(work: Callable[[], Result], *, search: bool = True) -> Result:
    """What work() gives, or a `GameError` or `BoardError` that says why it gave nothing.

    Work that is no `search` looks at one position, and is stopped sooner. Guarded work inside
    guarded work shares its limits.

    >>> guarded(lambda: 6 * 7)
    42
    """
    if _inside.get():
        return work()

    def caught() -> tuple[Any, Exception | None]:
        try:
            return work(), None
        except (BoardError, GameError) as error:
            return None, error

    try:
        _inside.set(True)
        outcome = run_guarded(caught, budget=SEARCH_STEPS if search else ONE_POSITION_STEPS)
    finally:
        _inside.set(False)
    if outcome.gave_up and search:
        raise TooBigError(
            f"The search was stopped: it needs more than a widget allows. {ENDLESS} "
            "If it does, start from a smaller position, or look for a loop that never ends."
        )
    if outcome.problem:
        raise GameError(f"One of the game's functions gave no answer. {outcome.problem}")
    value, error = outcome.value
    if error:
        raise error
    return value  # type: ignore[no-any-return]
