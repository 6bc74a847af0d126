"""Copy the lessons to DIR. Files already there are kept."""

import argparse
import hashlib
import json
import os
from pathlib import Path

from flipgame.cli.course import course_folder, lesson_names
from flipgame.cli.terminal import Parser, as_path
from flipgame.english import counted

# Which edition of each lesson was copied. The copy cannot tell us: running it changes it.
EDITIONS_FILE = ".flipgame-editions.json"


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
    copied, kept, outdated = [], [], []
    try:
        for name in lesson_names(course):
            content = (course / name).read_bytes()
            edition = hashlib.sha256(content).hexdigest()
            target = folder / name
            if _write_new(target, content):
                copied.append(name)
                editions[name] = edition
                continue
            kept.append(name)
            if target.is_file() and target.read_bytes() == content:
                editions[name] = edition
            elif editions.get(name, edition) != edition:
                outdated.append(name)
    finally:
        if editions != recorded:
            (folder / EDITIONS_FILE).write_text(json.dumps(editions, indent=1), encoding="utf-8")

    if copied:
        print(f"Copied {counted(len(copied), 'notebook')} to {folder}.")
    if kept:
        print(f"Kept {counted(len(kept), 'notebook')} already in {folder}: {', '.join(kept)}.")
    if outdated:
        print(
            f"The course has a newer version of {', '.join(outdated)}.\n"
            "To get it, rename or delete your copy, then run this command again."
        )


def _write_new(path: Path, content: bytes) -> bool:
    """Write the file, unless something of that name is there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if os.path.lexists(path):
        return False
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # Or half a lesson would be kept for ever as the reader's own.
        raise
    return True


def _read_editions(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / EDITIONS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
