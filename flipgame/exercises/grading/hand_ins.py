"""Put the teacher's tests into a student's notebook, whichever copy of the lesson it is."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from flipgame.exercises.grading.cells import Cell, check_calls, is_test, marked, parsed

# An exercise of version 1.0.0, and the one that took its place. Either stands in for the other.
REPLACED = {
    "regex-bug": "copying-bug",
    "memo-key-bug": "key-clash",
    "one-pass-bug": "review-a-candidate",
    "opposite-bug": "spare-pair-bug",
}
TWINS = REPLACED | {new: old for old, new in REPLACED.items()}


class WrongNotebook(Exception):
    """The hand-in holds none of the assignment's exercises."""


def restore_tests(
    hand_in: Any,
    original: Any,
    release: str,
    overwrite: Callable[[], object],
    note: Callable[[str], object],
) -> None:
    """Give the hand-in each locked cell of the original, once, and no other cell that scores.

    `release` names the notebook that was handed out. `overwrite` is nbgrader's own step, which
    takes the tests' text from the gradebook.
    """
    wanted = {marked(cell, "grade_id"): cell for cell in original.cells if _counts(cell)}
    kept = _keep_known_marks(hand_in.cells, wanted)
    missing = [name for name, cell in wanted.items() if is_test(cell) and name not in kept]
    answers = {name: found for name in missing if (found := _find_answer(hand_in, wanted[name]))}
    if missing and not answers and kept.keys() <= {"imports"}:
        raise WrongNotebook(f"Not graded: it holds none of the exercises. Hand in {release}.")

    below: dict[int, list[Cell]] = defaultdict(list)
    places = {id(cell): i for i, cell in enumerate(hand_in.cells)}
    place = -1
    stand_ins = []
    for name, cell in wanted.items():
        if name in kept:
            place = places[id(kept[name])]
        elif not marked(cell, "solution"):
            restored = _fresh_copy(cell)
            if name in answers:
                place, called = answers[name]
                _hand_over(hand_in.cells[place], called, _tested(cell).get(name))
                if called != name:
                    stand_ins.append((restored, name, called))
                    note(f"{called}, from another edition of the lesson, is marked as {name}.")
            elif name in missing and f"{name}-answer" not in kept:
                place = len(hand_in.cells) - 1
                note(f"The exercise {name} is not in this copy. It is in {release}.")
            below[place].append(restored)
    cells = (each for i, cell in enumerate(hand_in.cells) for each in (cell, *below[i]))
    hand_in.cells = [*below[-1], *cells]
    hand_in.nbformat_minor = max(hand_in.nbformat_minor, 5)  # the first with cell ids
    for number, cell in enumerate(hand_in.cells):
        cell.id = f"cell-{number}"  # the two notebooks' own ids could clash
    overwrite()
    for test, name, called in stand_ins:
        test.source = test.source.replace(f'check("{name}"', f'check("{called}"')


def _counts(cell: Cell) -> bool:
    return any(marked(cell, field) for field in ("grade", "solution", "locked", "task"))


def _fresh_copy(cell: Cell) -> Cell:
    copy = deepcopy(cell)
    if copy.cell_type == "code":
        copy.update(outputs=[], execution_count=None)
    return copy


def _keep_known_marks(cells: list[Cell], wanted: dict[str, Cell]) -> dict[str, Cell]:
    """Of each grade id, the last cell. It gets the teacher's metadata, and the others get none.

    A student's own could hold the tag `skip-execution`, and a test that is skipped passes.
    """
    kept: dict[str, Cell] = {}
    for cell in reversed(cells):
        name, was_test = marked(cell, "grade_id"), is_test(cell)
        cell.metadata.pop("nbgrader", None)
        if name in wanted and name not in kept:
            kept[name] = cell
            if marked(wanted[name], "solution"):
                cell.metadata = deepcopy(wanted[name].metadata)
            else:
                cell.clear()
                cell.update(_fresh_copy(wanted[name]))
        elif was_test:  # of another edition, or pasted twice
            calls = _tested(cell).items()
            cell.source = "\n".join(f'check("{called}", {answer})' for called, answer in calls)
    return kept


def _tested(test: Cell) -> dict[str, str]:
    return {name: ast.unparse(answer) for name, answer in check_calls(parsed(test.source))}


def _find_answer(hand_in: Any, test: Cell) -> tuple[int, str] | None:
    """The cell that answers the test's exercise in a practice copy, and the name that it checks."""
    name = marked(test, "grade_id")
    code = [(i, cell) for i, cell in enumerate(hand_in.cells) if cell.cell_type == "code"]

    def tries() -> Iterator[tuple[bool, bool, bool, int, str]]:
        for i, cell in code:
            said = [each.get("data", {}).get("text/plain", "") for each in cell.outputs]
            passed = any(text.startswith("Correct") for text in said)
            is_the_lessons = f"{cell.get('id')}-test" == test.get("id")
            begun = not re.search(r"(?m)(=|return) \.\.\.$", cell.source)
            for called in filter(None, (name, TWINS.get(name))):
                asks = re.search(rf"""check\(\s*["']{re.escape(called)}["']""", cell.source)
                if asks or (is_the_lessons and called == name):
                    yield passed, begun, called == name, i, called

    # A saved result earns nothing: it only says which of several tries is meant.
    best = max(tries(), default=None)
    return best and best[-2:]


def _hand_over(cell: Cell, name: str, variable: str | None) -> None:
    """In place of the student's own check, give what it checks the name that the test reads."""
    try:
        statements = ast.parse(cell.source).body
    except (SyntaxError, ValueError):  # With a magic in it, the cell runs as it is.
        return
    lines = cell.source.split("\n")
    for statement in reversed(statements):
        answer = dict(check_calls(statement)).get(name)
        if answer and isinstance(statement, ast.Expr) and variable and variable.isidentifier():
            given = ast.unparse(answer)
            before = lines[statement.lineno - 1].encode()[: statement.col_offset].decode()
            handed = before + ("" if given == variable else f"{variable} = {given}")
            lines[statement.lineno - 1 : statement.end_lineno] = [handed]
            cell.source = "\n".join(lines).rstrip()
            return
