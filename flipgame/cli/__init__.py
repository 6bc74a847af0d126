"""The `flipgame` command. Each thing that it does is a module, with a `parse` and a `run`."""

import errno
import io
import os
import sys
from importlib.metadata import PackageNotFoundError, version

from flipgame.cli import copy, draw, lab, progress, solve
from flipgame.cli.terminal import Parser, complain, described
from flipgame.errors import BoardError

COMMANDS = {"lab": lab, "copy": copy, "progress": progress, "solve": solve, "draw": draw}


def main(argv: list[str] | None = None) -> int:
    """Run one command. The status is 0, 1 if any input was bad, or 2 for wrong usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return status
    except (BoardError, OSError) as error:
        if _is_closed_pipe(error):
            # Python flushes once more on exit, and must find somewhere to write.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            complain(described(error))
    except ModuleNotFoundError as error:
        complain(
            f"This Python lacks {error.name}. Use the one in the .venv that `python run.py` makes, "
            "or run `pip install .` in the course's folder."
        )
    except KeyboardInterrupt:
        return 130
    return 1


def _run(argv: list[str]) -> int:
    top = Parser(prog="flipgame", description="A Jupyter course on the Flip Game.")
    top.add_argument("--version", action="version", version=_version())
    parsers = top.add_subparsers(required=True, metavar="COMMAND")
    for name, command in COMMANDS.items():
        parsers.add_parser(name, help=command.__doc__, description=command.__doc__)
    if not argv or argv[0] not in COMMANDS:
        top.parse_args(argv or ["--help"])
        top.error("give the command first")
    name, *words = argv
    command = COMMANDS[name]
    return int(command.run(command.parse(parsers.choices[name], words)))


def _is_closed_pipe(error: Exception) -> bool:
    """As with `| head`. Windows calls it an invalid argument, and names no file."""
    closed = (errno.EPIPE, errno.EINVAL)
    return isinstance(error, OSError) and error.errno in closed and not error.filename


def _version() -> str:
    try:
        return version("flipgame")
    except PackageNotFoundError:
        return "not installed"
