"""Copy the lessons to DIR. Files already there are kept."""

import argparse
import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from flipgame.cli.course import SOLUTIONS, course_folder, lesson_names
from flipgame.cli.files import write_whole
from flipgame.cli.readers_copy import readers_copy
from flipgame.cli.results import how_far, results_in
from flipgame.cli.terminal import Parser, as_path, complain
from flipgame.english import counted

# The SHA-256 of each file as it was copied. The copy cannot tell us: running it changes it.
EDITIONS_FILE = ".flipgame-editions.json"
RENEW = "rename or delete your copy, then run this command again."
MAX_NAMED_SOLUTIONS = 3


def parse(parser: Parser, words: list[str]) -> argparse.Namespace:
    parser.add_argument("folder", metavar="DIR", type=as_path)
    parser.add_argument(
        "--no-solutions", action="store_true", help="leave out the solutions, and the links to them"
    )
    return parser.read(words)


def run(options: argparse.Namespace) -> int:
    copy_lessons(options.folder, solutions=not options.no_solutions)
    return 0


def copy_lessons(folder: Path, *, solutions: bool = True) -> None:
    """Copy the lessons that the folder lacks, and say what was copied, kept and outdated."""
    course = course_folder()
    recorded = _read_editions(folder)
    editions = dict(recorded)
    missing: dict[str, bytes] = {}
    kept, outdated, damaged = [], [], []
    for name in lesson_names(course):
        if name.startswith(SOLUTIONS) and not solutions:
            continue
        shipped = (course / name).read_bytes()
        copies = {linked: _copy_of(name, shipped, linked) for linked in (True, False)}
        if not os.path.lexists(folder / name):
            missing[name], editions[name] = copies[solutions], _edition(copies[solutions])
            continue
        kept.append(name)
        try:
            found = (folder / name).read_bytes()
            json.loads(found)["cells"]
        except (OSError, ValueError, LookupError, TypeError):
            damaged.append(name)
            continue
        # Version 1.0.0 copied the shipped file as it is.
        current = set(map(_edition, [shipped, *copies.values()]))
        if _edition(found) in current:
            editions[name] = _edition(found)
        elif name in editions and editions[name] not in current:
            outdated.append(name)

    # The record goes first, so that no copy outlives a crash without its edition.
    if editions != recorded:
        with suppress(OSError):  # A folder that is only read can do without it.
            write_whole(folder / EDITIONS_FILE, json.dumps(editions, indent=1).encode())
    for name, content in missing.items():
        if not os.path.lexists(folder / name):
            write_whole(folder / name, content)

    if missing:
        print(f"Copied {counted(len(missing), 'notebook')} to {folder}.")
    if kept:
        results = results_in(sorted(folder.glob("*.ipynb")), note=lambda _: None)
        print(f"Kept {counted(len(kept), 'notebook')} in {folder}. {how_far(results)}".rstrip())
    if outdated:
        print(f"The course has a newer version of {_listed(outdated)}.\nTo get it, {RENEW}")
    for name in damaged:
        complain(f"{folder / name} cannot be read as a notebook. To get a new one, {RENEW}")


def last_saved(folder: Path) -> str:
    """The lesson that the reader saved last, or else the first. Our copying is no save."""
    editions = _read_editions(folder)
    names = [name for name in lesson_names(course_folder()) if not name.startswith(SOLUTIONS)]
    present = [name for name in names if (folder / name).is_file()]
    for name in sorted(present, key=lambda name: (folder / name).stat().st_mtime, reverse=True):
        with suppress(OSError, ValueError):
            found = (folder / name).read_bytes()
            if json.loads(found) and _edition(found) != editions.get(name):
                return name
    return (present or names)[0]


def _copy_of(name: str, shipped: bytes, solutions: bool) -> bytes:
    if name.startswith(SOLUTIONS):
        return shipped
    notebook = readers_copy(json.loads(shipped), solutions=solutions)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _edition(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _listed(names: list[str]) -> str:
    lessons = [name for name in names if not name.startswith(SOLUTIONS)]
    if (solutions := len(names) - len(lessons)) > MAX_NAMED_SOLUTIONS:
        names = [*lessons, f"{solutions} notebooks in {SOLUTIONS}"]
    return ", ".join(names)


def _read_editions(folder: Path) -> dict[str, str]:
    try:
        record = dict(json.loads((folder / EDITIONS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
    return {name: edition for name, edition in record.items() if isinstance(edition, str)}
