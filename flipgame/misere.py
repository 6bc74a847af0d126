"""Misère play: whoever makes the last move loses. XOR fails here, so we search."""

from flipgame import rules
from flipgame.boards.parsing import BoardLike, parse_board
from flipgame.errors import TooBigError
from flipgame.solvers.runs import Key, make_key, next_keys

__all__ = ["can_win"]

SURE_PLUSES = 50  # the budget covers every board with this many, as a test shows
MAX_PLUSES = 200  # keeps the keys short and the recursion shallow
MAX_MOVES_TRIED = 1_000_000


def can_win(board: BoardLike) -> bool:
    """Can the player about to move force the opponent to make the last move?

    Every board of up to 50 pluses is solved. A larger one raises `TooBigError` if it
    takes more than a million tried moves.

    >>> can_win(""), can_win("++"), can_win("++++"), can_win("++++-++++")
    (True, False, True, False)
    """
    start = _simplified(make_key(rules.runs(parse_board(board))))
    if sum(start) > MAX_PLUSES:
        raise _refusal(f"has more than {MAX_PLUSES} pluses in play")
    memo: dict[Key, bool] = {(): True}  # no move is left, so the opponent made the last
    tried = 0

    def wins(key: Key) -> bool:
        nonlocal tried
        tried += 1
        if tried > MAX_MOVES_TRIED:
            raise _refusal(f"is still unsolved after trying {MAX_MOVES_TRIED:,} moves")
        if key not in memo:
            memo[key] = any(not wins(_simplified(after)) for after in next_keys(key))
        return memo[key]

    return wins(start)


def _simplified(key: Key) -> Key:
    """Runs of 2 and 3 hold one move each, and a pair of such runs changes no outcome.

    The winner of the rest answers a move in one with the other. If the rest runs out on
    the winner's turn, they take one and leave the opponent the last move.
    """
    single_moves = key.count(2) + key.count(3)
    return (2,) * (single_moves % 2) + key[single_moves:]


def _refusal(cause: str) -> TooBigError:
    return TooBigError(
        f"This board {cause}. Misère play has no XOR rule to cut the search short: "
        f"try a board of up to {SURE_PLUSES} pluses."
    )
