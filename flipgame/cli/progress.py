"""Show which exercises are passed, failed and open, from saved notebooks. Nothing is run."""

import argparse
import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from flipgame.cli import class_table
from flipgame.cli.course import LESSON_FILES, READERS_FOLDER
from flipgame.cli.files import write_whole
from flipgame.cli.readers import Reader, readers_in
from flipgame.cli.rereading import section_to_reread
from flipgame.cli.results import Result, how_far, results_in
from flipgame.cli.terminal import Parser, as_path, complain, described, print_json, printable


def parse(parser: Parser, words: list[str]) -> argparse.Namespace:
    parser.add_argument(
        "folders",
        metavar="DIR",
        type=as_path,
        nargs="*",
        help=f"a reader's folder, a folder of them, or nbgrader's ({READERS_FOLDER})",
    )
    parser.add_argument("--json", action="store_true", help="print a JSON list")
    parser.add_argument(
        "--csv", metavar="F", type=as_path, help="also save students against exercises"
    )
    options = parser.read(words)
    if options.csv and options.csv.suffix.lower() == ".ipynb":
        parser.error("--csv takes the name of the table to write, not of a notebook")
    return options


def run(options: argparse.Namespace) -> int:
    status = 0
    readers: dict[str, Reader] = {}
    places = options.folders or [Path("." if any(Path().glob(LESSON_FILES)) else READERS_FOLDER)]
    for place in places:
        try:
            readers |= {os.path.abspath(reader.folder): reader for reader in readers_in(place)}
        except OSError as error:
            complain(described(error))
            status = 1
    found = {reader.folder: results_in(reader.notebooks, complain) for reader in readers.values()}
    if options.json:
        print_json([_as_json(folder, each) for folder in found for each in found[folder]])
    if not any(found.values()):
        complain("Found no exercises. Name the folder that holds the saved lessons.")
        return 1
    students = dict(zip(_names(list(readers)), found.values(), strict=True))
    if options.csv:
        write_whole(options.csv, class_table.as_csv(students))
    if not options.json:
        only, *others = found.values()
        for line in class_table.as_lines(students) if others else _for_one_reader(only):
            print(printable(line))
    return status


def _as_json(folder: Path, result: Result) -> dict[str, object]:
    fields = {name: getattr(result, name) for name in ("lesson", "exercise", "state", "mistake")}
    return {"folder": str(folder), **fields}


def _names(folders: list[str]) -> list[str]:
    """What tells the paths apart: ada and ben, of /home/ada/my-lessons and /home/ben/my-lessons."""
    paths = [Path(folder).parts for folder in folders]
    for end, rest in [(0, slice(1, None)), (-1, slice(-1))]:
        while min(map(len, paths)) > 1 and len({parts[end] for parts in paths}) == 1:
            paths = [parts[rest] for parts in paths]
    return [Path(*parts).as_posix() for parts in paths]


def _for_one_reader(results: list[Result]) -> Iterator[str]:
    yield how_far(results)
    for lesson, group in groupby(results, lambda result: result.lesson):
        own = list(group)
        passed = sum(result.state == "passed" for result in own)
        untouched = all(result.state == "open" and not result.remark for result in own)
        yield f"{lesson}: " + (
            f"{len(own)} open" if untouched else f"{passed} of {len(own)} passed"
        )
        if not untouched and passed < len(own):
            for result in own:
                why = result.mistake or result.remark
                yield f"  {result.state:<6}  {_named(result)}" + (f" ({why})" if why else "")
                if result.state == "failed" and (place := section_to_reread(result)):
                    yield '          Reread "{1}" in {0}.'.format(*place)
    # A lesson that was skipped, as on the fast track, comes last.
    begun = {result.lesson for result in results if result.state != "open" or result.remark}
    left = [result for result in results if result.state != "passed"]
    left.sort(key=lambda r: r.lesson not in begun and r.lesson < max(begun, default=""))
    yield f"Next: {_named(left[0])}, in {left[0].lesson}." if left else "Nothing is left to do."


def _named(result: Result) -> str:
    return result.title if result.title.startswith("Exercise") else result.exercise
