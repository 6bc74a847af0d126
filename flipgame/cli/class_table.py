"""A class's results, students against exercises: for the terminal and for a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from flipgame.cli.results import STATES, Result
from flipgame.english import counted

Class = dict[str, list[Result]]

SIGNS = {"passed": "+", "failed": "x", "open": ".", None: " "}
# A spreadsheet reads a cell that begins with a sign as a formula, 007 as 7, and mar5 as a date.
NOT_TAKEN_AS_TEXT = re.compile(
    r"(?i)[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d"
)


def as_lines(students: Class) -> Iterator[str]:
    """Who has done what, then how each exercise went, then the mistakes."""
    lessons = [list(group) for _, group in groupby(_exercises(students), lambda r: r.lesson)]
    rows = [["student", "passed", *(lesson[0].lesson.partition("_")[0] for lesson in lessons)]]
    for name, results in students.items():
        states = {result.exercise: result.state for result in results}
        signs = ["".join(SIGNS[states.get(r.exercise)] for r in lesson) for lesson in lessons]
        rows.append([name, str(Counter(states.values())["passed"]), *signs])
    yield from _aligned(rows)
    yield "+ passed, x failed, . open, blank if not in their notebooks. The exercises, in order:"
    yield ""

    everyone = [result for results in students.values() for result in results]
    tally = Counter((result.exercise, result.state) for result in everyone)
    rows = [["lesson", "exercise", *STATES]]
    for each in (each for lesson in lessons for each in lesson):
        rows.append([each.lesson, each.exercise, *(str(tally[each.exercise, s]) for s in STATES)])
    yield from _aligned(rows)

    made = Counter(m for results in students.values() for m in {r.mistake for r in results} if m)
    rows = [["mistake", "made by", "in"]]
    for mistake, count in sorted(made.items(), key=lambda item: (-item[1], item[0])):
        places = dict.fromkeys(r.exercise for r in everyone if r.mistake == mistake)
        rows.append([mistake, counted(count, "student"), ", ".join(places)])
    if made:
        yield from ["", *_aligned(rows)]


def as_csv(students: Class) -> bytes:
    """A row for each student. The byte-order mark tells Excel that it is UTF-8."""
    exercises = [result.exercise for result in _exercises(students)]
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["student", *STATES, *map(_as_text, exercises)])
    for name, results in students.items():
        count = Counter(result.state for result in results)
        said = {r.exercise: f"{r.state}: {r.mistake}" if r.mistake else r.state for r in results}
        cells = [said.get(exercise, "") for exercise in exercises]
        writer.writerow([_as_text(name), *(count[state] for state in STATES), *cells])
    return table.getvalue().encode("utf-8-sig", "backslashreplace")


def _exercises(students: Class) -> list[Result]:
    """Each exercise once, in the lesson where most students have it."""
    everyone = [result for results in students.values() for result in results]
    first = {(r.exercise, r.lesson): r for r in reversed(everyone)}
    homes: dict[str, Result] = {}
    for place, _ in Counter((r.exercise, r.lesson) for r in everyone).most_common():
        homes.setdefault(place[0], first[place])
    met = dict.fromkeys(r.exercise for r in everyone)
    return sorted((homes[exercise] for exercise in met), key=lambda result: result.lesson)


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _as_text(name: str) -> str:
    return f"'{name}" if NOT_TAKEN_AS_TEXT.match(name) else name
