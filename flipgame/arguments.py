"""Checks on the arguments of public functions."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from numbers import Integral
from typing import Any, TypeVar

from flipgame.errors import BoardError, TooBigError

Item = TypeVar("Item")


def whole_number(value: object, what: str) -> int:
    """The value as an int, or an error that begins with `what`.

    Go on with the result: sums of NumPy's small integers overflow.
    """
    if isinstance(value, bool) or not isinstance(value, int | Integral) or int(value) < 0:
        raise BoardError(f"{what} must be a whole number, 0 or more, not {value!r:.40}.")
    return int(value)


def integer(value: Any, what: str) -> int:
    """As `whole_number`, for a computed value: -1, 2.0 and True will do."""
    with suppress(TypeError, ValueError, OverflowError):
        if value == int(value):
            return int(value)
    raise BoardError(f"{what} must be a whole number, not {value!r:.40}.")


def list_of(items: Iterable[Item], what: str, limit: int) -> list[Item]:
    """The items of a list, an array or an iterator, which is never read far past the limit."""
    try:
        if isinstance(items, str | bytes | Mapping):  # a dict would give its keys
            raise TypeError
        stream = iter(items)
    except TypeError:
        raise BoardError(f"{what} must be a list, such as [3, 4], not {items!r:.40}.") from None
    found = list(islice(stream, limit + 1))
    if len(found) > limit:
        raise TooBigError(f"{what} are too many: the limit is {limit:,}.")
    return found


def entries_of(items: Mapping[Any, Item], what: str, limit: int) -> list[tuple[Any, Item]]:
    """The (key, value) pairs of a dict, or of anything else with `items`."""
    if not hasattr(items, "items"):
        raise BoardError(f"{what} must be a dict, not {items!r:.40}.")
    return list_of(items.items(), what, limit)
