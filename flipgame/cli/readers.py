"""Find whose notebooks a folder holds: one reader's, a class's, or those of nbgrader's students."""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from flipgame.cli.course import LESSON_FILES, SOLUTIONS
from flipgame.cli.terminal import complain

NBGRADER_STEPS = ("submitted", "autograded")


class Reader(NamedTuple):
    folder: Path
    notebooks: list[Path]


def readers_in(place: Path) -> list[Reader]:
    """The readers in a folder. A single notebook stands for a reader too."""
    if place.is_file():
        return [Reader(place, [place])]
    below = _folders(place)
    if steps := [place / step for step in NBGRADER_STEPS if place / step in below]:
        return _students(steps)
    notebooks = _notebooks(place)
    loose = [path for path in notebooks if path.parent == place]
    if loose == notebooks or any(_is_own(path.relative_to(place)) for path in notebooks):
        return [Reader(place, notebooks)]
    if place.resolve().parent.name in NBGRADER_STEPS:
        return [Reader(place, notebooks)]
    for path in loose:
        complain(f"Passed over {path}: it is in no student's folder.")
    return [Reader(folder, _notebooks(folder)) for folder in below]


def _is_own(path: Path) -> bool:
    """A lesson at the top of the folder, or in an assignment's folder as nbgrader has it."""
    return fnmatch(path.name, LESSON_FILES) and path.parent in (Path(), Path(path.stem))


def _students(steps: list[Path]) -> list[Reader]:
    """Of each notebook the copy that nbgrader ran, unless a newer one has been handed in."""
    students: dict[str, dict[Path, Path]] = {}
    for folder in (folder for step in steps for folder in _folders(step)):
        newest = students.setdefault(folder.name, {})
        for path in _notebooks(folder):
            rival = newest.get(name := path.relative_to(folder), path)
            newest[name] = max(path, rival, key=os.path.getmtime)
    return [
        Reader(steps[0] / student, [newest[name] for name in sorted(newest)])
        for student, newest in sorted(students.items())
    ]


def _folders(place: Path) -> list[Path]:
    return sorted(path for path in place.iterdir() if path.is_dir() and _is_work(path.name))


def _notebooks(folder: Path) -> list[Path]:
    """The lessons in order, and then the rest, so that an exercise is met first in its lesson."""

    def walk() -> Iterator[Path]:
        for parent, folders, files in os.walk(folder, onerror=_pass_over):
            folders[:] = filter(_is_work, folders)
            yield from (Path(parent, n) for n in files if n.endswith(".ipynb") and _is_work(n))

    found = filter(Path.is_file, walk())
    return sorted(found, key=lambda path: (not fnmatch(path.name, LESSON_FILES), path.stem, path))


def _is_work(name: str) -> bool:
    """Not the solutions, nor what Jupyter's checkpoints and a Mac's zip files leave behind."""
    return not name.startswith(".") and f"{name}/" not in (SOLUTIONS, "__MACOSX/")


def _pass_over(error: OSError) -> None:
    complain(f"Passed over {error.filename}: {error.strerror}.")
