"""Save a picture of a board's game."""

import argparse
import io
import re
from pathlib import Path

from flipgame.cli.files import write_whole
from flipgame.cli.terminal import Parser, as_path, as_text, board_or_complaint

PICTURE_FORMATS = (".png", ".svg", ".pdf")


def parse(parser: Parser, words: list[str]) -> argparse.Namespace:
    parser.add_argument("board", metavar="BOARD", type=as_text)
    parser.add_argument(
        "-o", "--output", type=_picture_path, required=True, help="a .png, .svg or .pdf file"
    )
    parser.add_argument(
        "--view",
        choices=["tree", "graph", "strategy", "quiz"],
        default="tree",
        help="every line of play (the default), each board once, the winner's moves alone, "
        "or a small tree to label by hand",
    )
    parser.add_argument("--depth", type=_depth, help="how many moves of the tree to draw")
    options = parser.read(words)
    if options.depth is not None and options.view != "tree":
        parser.error("--depth is for --view tree only")
    return options


def run(options: argparse.Namespace) -> int:
    board = board_or_complaint("board", options.board)
    if board is None:
        return 1
    from flipgame import draw

    if options.view == "tree":
        figure = draw.tree(board, depth=options.depth)
    else:
        figure = getattr(draw, options.view)(board)
    picture = io.BytesIO()
    figure.savefig(picture, format=options.output.suffix[1:].lower(), dpi=200)
    write_whole(options.output, picture.getvalue())
    print(f"Wrote {options.output}.")
    return 0


def _picture_path(word: str) -> Path:
    if as_path(word).suffix.lower() not in PICTURE_FORMATS:
        raise argparse.ArgumentTypeError("the name must end in .png, .svg or .pdf")
    return as_path(word)


def _depth(word: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", word):
        raise argparse.ArgumentTypeError(f"give a number of moves, such as 2, not {word!r}")
    return int(word)
