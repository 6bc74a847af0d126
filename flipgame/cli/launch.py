"""Give a reader their own copy of the lessons, and open it in JupyterLab."""

import hashlib
import json
import os
from pathlib import Path
from urllib.parse import quote

from flipgame.english import counted

# Which edition of each lesson was copied. The copy cannot tell us: running it changes it.
EDITIONS_FILE = ".flipgame-editions.json"


def course_folder() -> Path:
    """Where the lessons are: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    packed = package / "notebooks"
    return packed if packed.is_dir() else package.parent / "notebooks"


def lesson_names(course: Path) -> list[str]:
    """The lessons in order, then their solutions, as paths within the course."""
    lessons = sorted(course.glob("0[0-9]_*.ipynb"))
    if not lessons:
        raise FileNotFoundError(f"There are no lessons in {course}. Install flipgame again.")
    solutions = sorted(course.glob("solutions/*.ipynb"))
    return [path.relative_to(course).as_posix() for path in lessons + solutions]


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


def open_lab(folder: Path, options: list[str]) -> None:
    """Serve the folder in JupyterLab, starting at the first lesson, until the reader stops it."""
    from jupyterlab.labapp import LabApp

    first = lesson_names(course_folder())[0]
    print(f"Opening {first} in JupyterLab. To stop, press Ctrl-C here twice.", flush=True)
    settings = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{quote(first)}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        settings.append("--allow-root")
    LabApp.launch_instance(settings + options)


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
