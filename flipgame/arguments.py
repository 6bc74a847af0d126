"""Checks on the arguments of public functions."""

from numbers import Integral

from flipgame.errors import BoardError


def whole_number(value: object, what: str) -> int:
    """The value as an int, or an error that begins with `what`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 0:
        raise BoardError(f"{what} must be a whole number, 0 or more, not {value!r:.40}.")
    return int(value)
