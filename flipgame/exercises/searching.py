"""Checks for lessons 00 to 03."""

import re
from math import factorial
from string import ascii_lowercase
from typing import Any

from flipgame.boards.answers import can_win, grundy, run_grundy, winning_moves
from flipgame.boards.checked import all_boards
from flipgame.boards.parsing import parse_board
from flipgame.english import listed
from flipgame.exercises import bugs
from flipgame.exercises.checking import Miss, exercise
from flipgame.exercises.kinds import (
    agrees,
    called,
    exposes,
    items,
    judged,
    number,
    numbers,
    require,
    wins_with,
)
from flipgame.graphs import game_tree, tree_size
from flipgame.judge import measure
from flipgame.rules import moves, runs
from flipgame.solvers.runs import make_key, next_keys


@exercise("list-the-moves")
def _list_the_moves(answer: object) -> str:
    given, legal = numbers(answer, "[2, 5]"), moves("+++-++-+")
    for i in given:
        require(i in legal, f"{i} is no move: cells {i} and {i + 1} are not both +. Count from 0.")
    require(set(given) == set(legal), "Those are moves, but there are more. Pairs may overlap.")
    return "Three pluses hold two overlapping pairs, two hold one, and a lone plus holds none."


@exercise("game-over")
def _game_over(answer: object) -> str:
    advice = "The game is over when no two pluses stand side by side."
    agrees(answer, lambda board: not moves(board), all_boards(6), advice)
    return "It is right on every board of up to 6 cells."


@exercise("win-on-six")
def _win_on_six(answer: object) -> str:
    return f"You leave {wins_with('+' * 6, answer)}. They take one pair, and you take the other."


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


@exercise("count-the-repeats")
def _count_the_repeats(answer: object) -> str:
    count = number(answer)
    require(count != 1, "That is one board, but each order of play reaches it at a new node.")
    require(count == factorial(4), "It takes 4 particular moves. In how many orders can they come?")
    return "The 4 moves can come in 4 × 3 × 2 × 1 orders. The graph has that board once."


@exercise("count-with-a-memo")
def _count_with_a_memo(answer: object) -> str:
    advice = "Count the board itself, and then the whole tree under each next board."
    agrees(answer, tree_size, all_boards(6), advice)
    slow = "it runs too long. Is each answer stored, and is the memo passed on?"
    count = called(answer, "+" * 17, budget=2_000_000, slow=slow)
    require(count == tree_size("+" * 17), f"On 17 pluses it gives {count!r:.40}, which is wrong.")
    return f"It counts the {count:,} nodes of 17 pluses without visiting them."


@exercise("memo-key-bug")
def _memo_key_bug(answer: object) -> str:
    advice = "Look for two moves that leave as many pluses, but different verdicts."
    found = exposes(bugs.can_win_by_count, answer, 30, advice)
    return f"{found} Boards may share a key only if they always share their answer."


@exercise("poison-the-memo")
def _poison_the_memo(answer: Any) -> str:
    board = parse_board(answer)
    require(len(board) == 6, "A move keeps a board's length, so yours must have 6 cells too.")
    memo: dict[str, bool] = {}
    bugs.can_win_notes(board, memo)
    require(
        bugs.can_win_notes("++--++", memo),
        f"After {board} it still says False. You need a board whose winning move leaves ++--++.",
    )
    return f"Solving {board} files True under ++--++, and the next call believes it."


@exercise("interview-answer")
def _interview_answer(answer: object) -> str:
    judged(answer)
    require(
        measure(answer, "++-" * 12, budget=1_500_000).answer is False,
        "Its answers are right, but 12 separate pairs take it too long. It needs a memo.",
    )
    return "The judge passes it, and its memo copes with 12 separate pairs."


@exercise("predict-the-key")
def _predict_the_key(answer: object) -> str:
    given, key = numbers(answer, "(2, 4)"), make_key(runs("+++++-+-++--+++-++"))
    require(1 not in given, "A lone plus holds no move, so the key leaves it out.")
    require(given == sorted(given), "A key is sorted, smallest first.")
    require(tuple(given) == key, "Count the runs again. Two runs of one length both stay.")
    return "The lone plus goes, both runs of 2 stay, and the order is forgotten."


@exercise("next-keys")
def _next_keys(answer: object) -> str:
    keys = items(answer, "[(4,), (2, 4)]")
    for key in keys:
        require(not isinstance(key, int), "A tuple of one item needs a comma: (4,) and not (4).")
    given = {tuple(numbers(key, "(4,) or (2, 4)")) for key in keys}
    reachable = set(next_keys((2, 6)))
    for key in sorted(given - reachable):
        require(key == make_key(key), f"{key} is no key: sort it, and drop runs of 0 and 1.")
        raise Miss(f"No single move leads to {key}. A move takes 2 from one run, and may split it.")
    require(given == reachable, "Those are right, but there are more. Try every move in each run.")
    return "The board has six moves, but only four different keys come of them."


@exercise("short-key-bug")
def _short_key_bug(answer: object) -> str:
    found = exposes(bugs.can_win_short_key, answer, 16, "What does a set do with equal items?")
    return f"{found} The set keeps one of two equal runs, but the second holds moves too."


@exercise("cancel-runs")
def _cancel_runs(answer: object) -> str:
    cases = {
        (6, 9, 6): "the two 6s cancel each other. What is left?",
        (2, 7, 4, 5): "2 and 7 are in one family. What is left when they and the 5 are gone?",
        (3, 12, 10, 8, 4, 11): "pair each run with another of its family.",
    }
    for (lengths, hint), said in zip(
        cases.items(), items(answer, '["W", "W", "W"]', 3), strict=True
    ):
        word = str(said).strip().upper()[:1]
        require(word in ("W", "L", "T", "F"), f'Write "W" or "L" for each board, not {said!r:.20}.')
        win = can_win("-".join("+" * n for n in lengths))
        require((word in "WT") == win, f"Look again at {listed(list(lengths))}: {hint}")
    return "Losses vanish and runs of one family cancel in pairs, so no search was needed."


@exercise("shortest-twin")
def _shortest_twin(answer: object) -> str:
    def twin(board: str) -> int:
        return next(n for n in range(20) if run_grundy(n) == grundy(board))

    advice = "Try n = 0, 1, 2 and so on, until the board and the run lose together."
    agrees(answer, twin, [*all_boards(7), "+" * 11, "+" * 12, "++-++++++"], advice)
    return "Several runs can be the same game as one: ++-++++ is a run of 6."
