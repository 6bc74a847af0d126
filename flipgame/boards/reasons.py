"""Why a board is won or lost, in words."""

from flipgame import rules
from flipgame.boards.answers import grundy, run_grundy, winning_moves
from flipgame.english import MAX_LISTED, counted, listed
from flipgame.rules import Board

MAX_SPELLED_CELLS = 30


def named(board: Board) -> str:
    """A board as it reads in a sentence."""
    if len(board) <= MAX_SPELLED_CELLS:
        return board or "the empty board"
    if "-" not in board:
        return counted(len(board), "plus")
    lengths = rules.runs(board)
    if 0 < len(lengths) <= 4:
        return f"a board with {'runs' if lengths[1:] else 'a run'} of {listed(lengths)}"
    return f"a board of {len(board):,} cells"


def reason_by_moves(board: Board) -> str:
    """The reason that needs no theory: a winning move, or the reply to each move."""
    if wins := winning_moves(board):
        after = rules.flip(board, wins[0])
        why = "a lost board" if "++" in after else "where there is no move"
        return f"Move {wins[0]} wins: it leaves the opponent {named(after)}, {why}."
    options = rules.moves(board)
    if not options:
        return "There is no ++ to flip, so the player about to move has lost."
    replies = [
        f"after {move} they play {winning_moves(rules.flip(board, move))[0]}"
        for move in options[:MAX_LISTED]
    ]
    rest = len(options) - len(replies)
    ending = f"; and likewise for the other {counted(rest, 'move')}" if rest else ""
    return f"Every move has a winning reply: {'; '.join(replies)}{ending}."


def reason_by_values(board: Board) -> str:
    """The reason from Grundy numbers."""
    lengths = [n for n in rules.runs(board) if n >= 2]
    if not lengths:
        return reason_by_moves(board)
    total = grundy(board)
    if len(lengths) == 1:
        sums = f"A run of {lengths[0]} is worth {total}."
    elif len(lengths) <= MAX_LISTED:
        values = " ^ ".join(str(run_grundy(n)) for n in lengths)
        sums = f"Runs of {listed(lengths)} are worth {values} = {total}."
    else:
        sums = f"The values of the {len(lengths):,} runs with a move XOR to {total}."
    if total:
        return f"{sums} That is not 0, so some move leaves the opponent 0 and wins."
    return f"{sums} No move keeps a 0, so every move hands the opponent a win."
