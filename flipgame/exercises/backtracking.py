"""Checks for lesson 01."""

import re
from string import ascii_lowercase
from typing import Any

from flipgame.boards.answers import winning_moves
from flipgame.boards.checked import all_boards
from flipgame.english import listed
from flipgame.exercises import bugs
from flipgame.exercises.checking import Miss, exercise
from flipgame.exercises.kinds import (
    agrees,
    exposes,
    items,
    judged,
    require,
)
from flipgame.graphs import game_tree


@exercise("label-a-tree")
def _label_a_tree(answer: Any) -> str:
    if not isinstance(answer, str):
        answer = " ".join(map(str, items(answer, '"b e f"')))
    given = set(re.findall(r"\w", answer.lower()))
    tree = game_tree("++-++++")
    letters = dict(zip(tree, ascii_lowercase, strict=False))
    for stray in sorted(given - set(letters.values())):
        raise Miss(f'No node is called {stray}. Give the letters of the L nodes, as in "b e f".')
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


@exercise("regex-bug")
def _regex_bug(answer: object) -> str:
    found = exposes(bugs.can_win_regex, answer, 14, "Which pairs does it find in +++?")
    return f"{found} Matches never overlap, so it misses every second move in a run."


@exercise("all-winning-moves")
def _all_winning_moves(answer: object) -> str:
    advice = "Give the position of each move that leaves a loss for the next player."
    agrees(answer, winning_moves, all_boards(8), advice)
    return "It is right on every board of up to 8 cells."


@exercise("take-stones")
def _take_stones(answer: object) -> str:
    wins: list[bool] = []
    for n in range(17):
        wins.append(any(not wins[n - take] for take in (1, 3, 4) if take <= n))
    advice = "You may take 1, 3 or 4, but never more than there are."
    agrees(answer, wins.__getitem__, range(17), advice)
    losses = [n for n, win in enumerate(wins) if not win]
    return f"The losing piles up to 16 are {listed(losses)}. Only the list of moves changed."
