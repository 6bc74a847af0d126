"""Checks for lesson 01."""

import re
from collections.abc import Callable
from string import ascii_lowercase

from flipgame.boards.answers import winning_moves
from flipgame.boards.checked import all_boards
from flipgame.english import listed
from flipgame.exercises import bugs
from flipgame.exercises.checking import Miss, exercise
from flipgame.exercises.kinds import (
    Lookalike,
    agrees,
    exposes,
    items,
    judged,
    require,
)
from flipgame.game import Game
from flipgame.graphs import game_tree
from flipgame.rules import moves


@exercise("label-a-tree")
def _label_a_tree(answer: object) -> str:
    if not isinstance(answer, str):
        answer = " ".join(map(str, items(answer, '"b e f"')))
    given = set(re.findall(r"\w", re.sub(r"\band\b", "", answer.lower())))
    tree = game_tree("++-++++")
    letters = dict(zip(tree, ascii_lowercase, strict=False))
    for stray in sorted(given - set(letters.values())):
        raise Miss(f'No node is called {stray}. Give the letters of the L nodes, as in "b e f".')
    wins = {letters[node] for node in tree if tree.nodes[node]["win"]}
    require(
        given != wins,
        "Those are the W nodes. A label speaks of the player about to move, so a leaf is L.",
        "wrong-player",
    )
    for node in reversed(letters):
        name, children = letters[node], list(tree.succ[node])
        if lost := [letters[child] for child in children if not tree.nodes[child]["win"]]:
            require(name not in given, f"Node {name} is W: it can move to {lost[0]}, which is L.")
        else:
            why = "all its moves lead to W nodes" if children else "it has no move"
            require(name in given, f"Node {name} is L, and not in your list: {why}.")
    return "The root is W, because it has a move to an L node."


@exercise("backtrack-with-a-loop")
def _backtrack_with_a_loop(answer: object) -> str:
    judged(answer)
    return "One good move is enough to say True. False must wait until every move has failed."


@exercise("copying-bug")
def _copying_bug(answer: object) -> str:
    advice = "You need pieces that are all alike, and yet cannot all pair off."
    found = exposes(bugs.can_win_copying, answer, 10_000, advice)
    return f"{found} Copying needs a partner for every piece, and here one is left over."


@exercise("all-winning-moves")
def _all_winning_moves(answer: object) -> str:
    advice = "Give the position of each move that leaves a loss for the next player."
    agrees(
        answer,
        winning_moves,
        all_boards(8),
        advice,
        Lookalike("stops-at-first", lambda board: winning_moves(board)[:1], "Keep them all."),
        Lookalike("wrong-order", lambda board: set(winning_moves(board)), "Go from left to right."),
        Lookalike(
            "wrong-player",
            lambda board: sorted({*moves(board)} - {*winning_moves(board)}),
            "It lists the moves that lose. After your move, can_win speaks of your opponent.",
        ),
    )
    return "It is right on every board of up to 8 cells."


@exercise("take-stones")
def _take_stones(answer: object) -> str:
    def search(allowed: Callable[[int, int], bool]) -> Callable[[int], bool]:
        return Game(lambda n: [n - take for take in (1, 3, 4) if allowed(take, n)]).can_win

    pile_wins = search(lambda take, n: take <= n)
    advice = "You win if taking 1, 3 or 4 leaves a loss. With no move, you lose."
    agrees(
        answer,
        pile_wins,
        range(17),
        advice,
        Lookalike(
            "illegal-move", search(lambda take, n: n > 0), "It takes more stones than there are."
        ),
        Lookalike(
            "missed-move", search(lambda take, n: take < n), "A move may take all that is left."
        ),
        Lookalike(
            "missed-move",
            search(lambda take, n: take == 1 <= n),
            "It answers as if 1 were the only take. Is a return False inside the loop?",
        ),
        Lookalike("constant-answer", lambda n: False, "It never says True. Is there a not?"),
    )
    losses = [n for n in range(17) if not pile_wins(n)]
    return f"The losing piles up to 16 are {listed(losses)}. Only the list of moves changed."
