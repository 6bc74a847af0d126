"""What the package raises and warns."""


class BoardError(ValueError):
    """A board or a move that cannot be read. The message says what to type instead."""


class TooBigError(BoardError):
    """An input or a result past a stated limit. The message says what to use instead."""


class GameError(ValueError):
    """A game that cannot be searched: a cycle, an unhashable position, or a faulty function."""


class BoardWarning(UserWarning):
    """A board was read with a guess: a long dash was taken for two minuses."""
