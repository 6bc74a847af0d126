"""Make the saved notebooks into a static book, which needs no network to build or read."""

import argparse
import importlib.util
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from tools.notebooks.source import NOTEBOOKS, LessonError
from tools.site.finishing import finish
from tools.site.pages import gather_pages

HERE = Path(__file__).parent
MARKER = ".flipgame-site"  # says that a folder is an earlier build, and so safe to write over


def build(notebooks: Path, output: Path, live: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pages, html = Path(scratch, "pages"), Path(scratch, "html")
        searched = gather_pages(notebooks, pages, live)
        sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning"]
        folders = ["--conf-dir", HERE, "--doctree-dir", Path(scratch, "doctrees"), pages, html]
        if subprocess.run([*sphinx, *map(str, folders)]).returncode:
            raise LessonError("The site was not written: mend what Sphinx reports above.")
        finish(html, searched)
        (html / MARKER).touch()
        shutil.copytree(html, output, dirs_exist_ok=True)


def folder_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("", "http", "https") or not text or {"?", "#"} & set(text):
        raise argparse.ArgumentTypeError(
            f"give the address of a folder, such as lite/ or https://host/lite/, not {text!r}"
        )
    return text.removesuffix("/") + "/"


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python run.py site", description=__doc__)
    parser.add_argument(
        "-o", "--output", type=Path, default=NOTEBOOKS.parent / "build" / "site", metavar="DIR"
    )
    parser.add_argument(
        "--notebooks", type=Path, default=NOTEBOOKS, metavar="DIR", help="the saved lessons"
    )
    parser.add_argument(
        "--live",
        type=folder_url,
        metavar="URL",
        help="link each lesson to the JupyterLite edition at URL, which may be relative to DIR",
    )
    args = parser.parse_args(argv)
    output: Path = args.output.resolve()
    try:
        if not all(map(importlib.util.find_spec, ["myst_nb", "sphinx_book_theme"])):
            raise LessonError('The site needs Sphinx and MyST-NB: pip install -e ".[site]"')
        if output.exists() and any(output.iterdir()) and not (output / MARKER).exists():
            raise LessonError(f"{output} holds other files. Name a new or empty folder with -o.")
        build(args.notebooks.resolve(), output, args.live)
    except (LessonError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"The site is ready. Open {(output / 'index.html').as_uri()}")
    return 0
