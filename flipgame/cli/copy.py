"""Copy the lessons to DIR. Files already there are kept."""

import argparse
import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from flipgame.cli.course import course_folder, lesson_names
from flipgame.cli.files import write_whole
from flipgame.cli.terminal import Parser, as_path, complain
from flipgame.english import counted

# Which edition of each lesson was copied. The copy cannot tell us: running it changes it.
EDITIONS_FILE = ".flipgame-editions.json"
RENEW = "rename or delete your copy, then run this command again."


def parse(parser: Parser, words: list[str]) -> argparse.Namespace:
    parser.add_argument("folder", metavar="DIR", type=as_path)
    return parser.read(words)


def run(options: argparse.Namespace) -> int:
    copy_lessons(options.folder)
    return 0


def copy_lessons(folder: Path) -> None:
    """Copy the lessons that the folder lacks, and say what was copied, kept and outdated."""
    course = course_folder()
    recorded = _read_editions(folder)
    editions = dict(recorded)
    missing: dict[str, bytes] = {}
    kept, outdated, damaged = [], [], []
    for name in lesson_names(course):
        content = (course / name).read_bytes()
        edition = hashlib.sha256(content).hexdigest()
        if not os.path.lexists(folder / name):
            missing[name], editions[name] = content, edition
            continue
        kept.append(name)
        try:
            found = (folder / name).read_bytes()
            json.loads(found)["cells"]
        except (OSError, ValueError, LookupError, TypeError):
            damaged.append(name)
            continue
        if found == content:
            editions[name] = edition
        elif editions.get(name, edition) != edition:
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
        print(f"Kept {counted(len(kept), 'notebook')} already in {folder}: {', '.join(kept)}.")
    if outdated:
        print(f"The course has a newer version of {', '.join(outdated)}.\nTo get it, {RENEW}")
    for name in damaged:
        complain(f"{folder / name} cannot be read as a notebook. To get a new one, {RENEW}")


def _read_editions(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / EDITIONS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
