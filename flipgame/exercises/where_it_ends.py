"""Checks for lesson 10."""

import re
from functools import partial
from itertools import product

from flipgame.boards.answers import can_win
from flipgame.boards.parsing import parse_board
from flipgame.boards.reasons import named
from flipgame.exercises.checking import Miss, exercise
from flipgame.exercises.kinds import Lookalike, agrees, called, items, quoted, read, require, same
from flipgame.exercises.your_own_game import next_nodes
from flipgame.game import Game

ARROWS = "ab ad bc cb be cf dg gd ef eh he fi gh hi"
TAKES = {"Ann": (1, 4), "Bob": (2, 3)}
METHODS = ["backwards", "negamax", "turn", "grundy", "search"]
GAMES = [
    ("grundy", "Does a move in one heap change the moves in another?"),
    ("negamax", "What decides who wins?"),
    ("search", "Does the stuck player lose?"),
    ("backwards", "Must the game end? That question comes first."),
    ("turn", "Do both players have the same moves?"),
]


def _lead(row: tuple[int, ...], sign: int = -1, floor: tuple[int, ...] = ()) -> int:
    """The lead when taking from the front. Another `sign` or a `floor` is a known mistake."""
    leads = {len(row): 0}
    for i in reversed(range(len(row))):
        ends = [end for end in (i + 1, i + 2) if end in leads]
        leads[i] = max([*floor, *(sum(row[i:end]) + sign * leads[end] for end in ends)])
    return leads[0]


@exercise("lead-from-the-front")
def _lead_from_the_front(answer: object) -> str:
    small = [row for length in range(5) for row in product((1, 4, -3), repeat=length)]
    long = [tuple(n * step % 19 - 7 for n in range(40)) for step in (5, 11)]
    agrees(
        answer,
        _lead,
        small + long,
        "Take the best of what you gain, minus the opponent's lead on what is left.",
        Lookalike("adds-their-lead", partial(_lead, sign=1), "Their lead counts against you."),
        Lookalike("lead-never-negative", partial(_lead, floor=(0,)), "You may not pass."),
        slow="Solve each row once, with a memo.",
    )
    return "It is right on short rows, negative numbers included, and on rows of 40."


@exercise("ann-and-bob")
def _ann_and_bob(answer: object) -> str:
    def next_turns(position: tuple[int, str]) -> list[tuple[int, str]]:
        n, player = position
        (other,) = TAKES.keys() - {player}
        return [(n - take, other) for take in TAKES[player] if take <= n]

    game = Game(next_turns)
    for n, player in product(range(61), TAKES):
        got = called(answer, n, player, slow="Keep a memo, with the player in its key.")
        require(
            same(got, game.can_win((n, player))),
            f"On {n}, with {player} to move, your function gives {quoted(got)}, and the answer is "
            f"{game.can_win((n, player))}. {player} wins if some take that fits the pile leaves "
            "the other player a loss.",
        )
    return "It is right for both players, on every pile up to 60."


@exercise("find-the-draws")
def _find_the_draws(answer: object) -> str:
    given = read(answer)
    words = given if isinstance(given, str) else " ".join(map(str, items(given, '"a b"')))
    said = set(re.findall(r"\w", re.sub(r"\band\b", "", words.lower())))
    moves = {node: next_nodes(ARROWS, node) for node in sorted(set(ARROWS) - {" "})}
    for stray in sorted(said - set(moves)):
        raise Miss(f'No node is called {stray}. Give the letters of the draws, as in "a b".')
    wins: dict[str, bool] = {}
    for _, (node, afters) in product(moves, moves.items()):
        if lost := [after for after in afters if wins.get(after) is False]:
            wins[node] = True
            require(node not in said, f"Node {node} is W: it can move to {lost[0]}, which is L.")
        elif all(after in wins for after in afters):
            wins[node] = False
            why = "all its moves lead to a W" if afters else "it has no move"
            require(node not in said, f"Node {node} is L: {why}.")
    require(
        said == moves.keys() - wins.keys(),
        "There is a draw that you have not listed. Every node that is never settled is one, "
        "whether or not it lies on a cycle.",
    )
    return "Those nodes have no move to an L, and each has a move to another draw."


@exercise("ring-bug")
def _ring_bug(answer: object) -> str:
    board = parse_board(read(answer))
    require("-" in board, "Give a board with at least one minus.")
    first, _, rest = board.partition("-")
    claimed, truth = can_win(board), can_win(f"-{rest}{first}")
    opening = f"On {named(board)} it says {claimed}"
    require(claimed != truth, f"{opening}, which is right. What happens where the two ends meet?")
    require(claimed, f"{opening}, and that is wrong. Now find one where it wrongly says True.")
    return f"{opening}, but the ring is a loss: its first and last runs are really one."


@exercise("choose-the-method")
def _choose_the_method(answer: object) -> str:
    given = items(answer, '["search", "search", "search", "search", "search"]', len(GAMES))
    for number, (said, (method, hint)) in enumerate(zip(given, GAMES, strict=True), 1):
        word = str(said).strip().lower()
        require(word in METHODS, f"Write one of {', '.join(METHODS)}, not {quoted(said)}.")
        require(word == method, f"Look again at game {number}. {hint}")
    return "Three of the five games have several heaps, and only one of those has parts to XOR."
