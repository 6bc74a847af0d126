"""The `flipgame` command: lab, copy, solve and draw."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, version
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from flipgame import english
from flipgame.boards import reasons
from flipgame.boards.answers import can_win, grundy, winning_moves
from flipgame.boards.parsing import read_board
from flipgame.cli import launch
from flipgame.errors import BoardError
from flipgame.rules import Board

PICTURE_FORMATS = (".png", ".svg", ".pdf")
MAX_PRINTED_MOVES = 60
MAX_PRINTED_CELLS = 200
# argparse takes --++ for an option and swallows --, so such words are hidden from it behind
# a character that no real argument can hold.
SHIELD = "\0"


def main(argv: list[str] | None = None) -> int:
    """Run one command. The status is 0, 1 if any input was bad, or 2 for wrong usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = _parse(sys.argv[1:] if argv is None else argv)
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # As with `| head`. Python flushes once more on exit, and must find somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (BoardError, OSError) as error:
        _complain(_described(error))
    except ModuleNotFoundError as error:
        _complain(
            f"This Python lacks {error.name}. Activate the .venv that `python run.py` makes, "
            "or run `pip install .` in the course's folder."
        )
    except KeyboardInterrupt:
        return 130
    return 1


def _lab(options: argparse.Namespace) -> int:
    launch.copy_lessons(options.folder)
    launch.open_lab(options.folder, options.lab_options)
    return 0


def _copy(options: argparse.Namespace) -> int:
    launch.copy_lessons(options.folder)
    return 0


def _solve(options: argparse.Namespace) -> int:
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
        print("[" + ",\n ".join(map(json.dumps, answers)) + "]")
    return status


def _given_boards(options: argparse.Namespace) -> Iterator[Board | None]:
    """Each board in turn, or None for one that has been complained of."""
    for number, text in enumerate(options.boards, 1):
        yield _read(f"board {number}", text)
    for name in options.files:
        yield from _boards_in_file(name)


def _boards_in_file(name: str) -> Iterator[Board | None]:
    from flipgame.cli.board_files import read_entries  # Slow to import, for its decoder.

    source = "standard input" if name == "-" else name
    try:
        if name == "-" and sys.stdin is None:
            raise BoardError("It is closed. Pipe the boards in, or name a file.")
        with sys.stdin.buffer if name == "-" else open(_path(name), "rb") as file:
            entries = read_entries(file, is_table=name.lower().endswith((".csv", ".tsv")))
        if not entries:
            raise BoardError("Found no boards.")
    except (BoardError, OSError) as error:
        _complain(f"{source}: {getattr(error, 'strerror', None) or error}")
        yield None
        return
    for line, text, problem, note in entries:
        place = f"{source}, line {line}"
        if problem or note:
            _complain(f"{place}: {problem or note}")
        if not note:
            yield None if problem else _read(place, text)


def _read(place: str, text: str) -> Board | None:
    try:
        board, note = read_board(text)
    except BoardError as error:
        _complain(f"{place}: {error}")
        return None
    if note:
        _complain(f"{place}: {note}")
    return board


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


def _draw(options: argparse.Namespace) -> int:
    board = _read("board", options.board)
    if board is None:
        return 1
    from flipgame import draw

    if options.view == "tree":
        figure = draw.tree(board, depth=options.depth)
    else:
        figure = getattr(draw, options.view)(board)
    # Drawn in memory first, so that a failure leaves an earlier picture whole.
    picture = io.BytesIO()
    figure.savefig(picture, format=options.output.suffix[1:].lower(), dpi=200)
    options.output.parent.mkdir(parents=True, exist_ok=True)
    options.output.write_bytes(picture.getvalue())
    print(f"Wrote {options.output}.")
    return 0


def _complain(message: str) -> None:
    sys.stdout.flush()
    print(f"flipgame: {message}", file=sys.stderr)


def _described(error: Exception) -> str:
    if isinstance(error, FileExistsError):
        return f"{error.filename} is a file, where a folder is needed."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(message.replace(SHIELD, "").replace(repr(SHIELD)[1:-1], ""))


def _text(word: str) -> str:
    return word.removeprefix(SHIELD)


def _path(word: str) -> Path:
    return Path(os.path.expanduser(_text(word)))


def _picture_path(word: str) -> Path:
    if _path(word).suffix.lower() not in PICTURE_FORMATS:
        raise argparse.ArgumentTypeError("the name must end in .png, .svg or .pdf")
    return _path(word)


def _depth(word: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", word):
        raise argparse.ArgumentTypeError(f"give a number of moves, such as 2, not {word!r}")
    return int(word)


def _version() -> str:
    try:
        return version("flipgame")
    except PackageNotFoundError:
        return "not installed"


def _parsers() -> tuple[_Parser, dict[str, _Parser]]:
    parser = _Parser(prog="flipgame", description="A Jupyter course on the Flip Game.")
    parser.add_argument("--version", action="version", version=_version())
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> _Parser:
        return commands.add_parser(name, help=summary, description=summary)

    lab = command("lab", "Copy the lessons to DIR and open them in JupyterLab.")
    lab.add_argument(
        "folder", metavar="DIR", type=_path, nargs="?", default="my-lessons", help="(%(default)s)"
    )
    lab.epilog = "Options after DIR go to JupyterLab, such as --no-browser --port 8899."
    lab.set_defaults(run=_lab)

    copy = command("copy", "Copy the lessons to DIR. Files already there are kept.")
    copy.add_argument("folder", metavar="DIR", type=_path)
    copy.set_defaults(run=_copy)

    solve = command("solve", "Print the verdict, the winning moves and the reason.")
    solve.add_argument("boards", metavar="BOARD", type=_text, nargs="*", help="such as ++-++++")
    solve.add_argument(
        "--file",
        dest="files",
        metavar="F",
        type=_text,
        action="append",
        default=[],
        help="one board per line, or a .csv with a board column; - is standard input",
    )
    solve.add_argument("--json", action="store_true", help="print a JSON list")
    solve.set_defaults(run=_solve)

    draw = command("draw", "Save a picture of a board's game.")
    draw.add_argument("board", metavar="BOARD", type=_text)
    draw.add_argument(
        "-o", "--output", type=_picture_path, required=True, help="a .png, .svg or .pdf file"
    )
    draw.add_argument(
        "--view",
        choices=["tree", "graph", "strategy", "quiz"],
        default="tree",
        help="every line of play (the default), each board once, the winner's moves alone, "
        "or a small tree to label by hand",
    )
    draw.add_argument("--depth", type=_depth, help="how many moves of the tree to draw")
    draw.set_defaults(run=_draw)
    return parser, commands.choices


def _parse(argv: list[str]) -> argparse.Namespace:
    top, commands = _parsers()
    if not argv or argv[0] not in commands:
        return top.parse_args(argv or ["--help"])
    name, *words = argv
    parser = commands[name]
    if name == "lab":
        return _parse_lab(parser, words)
    options = parser.parse_intermixed_args(
        [SHIELD + word if re.match("-(?!-?[A-Za-z])", word) else word for word in words]
    )
    if name == "solve" and not (options.boards or options.files):
        parser.error("give a board, such as ++++, or --file")
    if name == "solve" and options.files.count("-") > 1:
        parser.error("standard input can be read only once")
    if name == "draw" and options.depth is not None and options.view != "tree":
        parser.error("--depth is for --view tree only")
    return options


def _parse_lab(parser: _Parser, words: list[str]) -> argparse.Namespace:
    """Only a first word can be DIR: we cannot know which of Lab's options take a value."""
    if {"-h", "--help"} & set(words):
        return parser.parse_args(["--help"])
    ours = 1 if words and not words[0].startswith("-") else 0
    for before, word in pairwise(words):
        takes_value = before.startswith("-") and "=" not in before and before != "--no-browser"
        if not word.startswith("-") and not takes_value:
            parser.error(f"what is {word!r}? Give one DIR, before the options for JupyterLab")
    return parser.parse_args(words[:ours], argparse.Namespace(lab_options=words[ours:]))
