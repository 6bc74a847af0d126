"""Print the verdict, the winning moves and the reason."""

import argparse
import sys
from collections.abc import Iterator

from flipgame import english
from flipgame.boards import reasons
from flipgame.boards.answers import can_win, grundy, winning_moves
from flipgame.cli.terminal import Parser, as_path, as_text, board_or_complaint, complain, print_json
from flipgame.errors import BoardError
from flipgame.rules import Board

MAX_PRINTED_MOVES = 60
MAX_PRINTED_CELLS = 200


def parse(parser: Parser, words: list[str]) -> argparse.Namespace:
    parser.add_argument("boards", metavar="BOARD", type=as_text, nargs="*", help="such as ++-++++")
    parser.add_argument(
        "--file",
        dest="files",
        metavar="F",
        type=as_text,
        action="append",
        default=[],
        help="one board per line, or a .csv with a board column; - is standard input",
    )
    parser.add_argument("--json", action="store_true", help="print a JSON list")
    options = parser.read(words)
    if not (options.boards or options.files):
        parser.error("give a board, such as ++++, or --file")
    if options.files.count("-") > 1:
        parser.error("standard input can be read only once")
    return options


def run(options: argparse.Namespace) -> int:
    status, answers = 0, []
    for board in _given_boards(options):
        if board is None:
            status = 1
        elif options.json:
            answers.append(
                {
                    "board": board,
                    "can_win": can_win(board),
                    "grundy": grundy(board),
                    "winning_moves": winning_moves(board),
                }
            )
        else:
            print(_in_words(board))
    if options.json:
        print_json(answers)
    return status


def _given_boards(options: argparse.Namespace) -> Iterator[Board | None]:
    """Each board in turn, or None for one that has been complained of."""
    for number, text in enumerate(options.boards, 1):
        yield board_or_complaint(f"board {number}", text)
    for name in options.files:
        yield from _boards_in_file(name)


def _boards_in_file(name: str) -> Iterator[Board | None]:
    from flipgame.cli.board_files import read_entries  # Slow to import, for its decoder.

    source = "standard input" if name == "-" else name
    try:
        if name == "-" and sys.stdin is None:
            raise BoardError("It is closed. Pipe the boards in, or name a file.")
        with sys.stdin.buffer if name == "-" else open(as_path(name), "rb") as file:
            entries = read_entries(file, is_table=name.lower().endswith((".csv", ".tsv")))
        if not entries:
            raise BoardError("Found no boards.")
    except (BoardError, OSError) as error:
        complain(f"{source}: {getattr(error, 'strerror', None) or error}")
        yield None
        return
    for line, text, problem, note in entries:
        place = f"{source}, line {line}"
        if problem or note:
            complain(f"{place}: {problem or note}")
        if not note:
            yield None if problem else board_or_complaint(place, text)


def _in_words(board: Board) -> str:
    wins = winning_moves(board)
    name = board if 0 < len(board) <= MAX_PRINTED_CELLS else reasons.named(board)
    lines = [
        f"{name}: the player about to move {'wins' if wins else 'loses'}",
        f"Winning moves: {english.listed(wins, MAX_PRINTED_MOVES) or 'none'}",
        reasons.reason_by_moves(board),
    ]
    if "++" in board:
        lines.append(reasons.reason_by_values(board))
    return "\n  ".join(lines)
