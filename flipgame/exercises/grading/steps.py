"""The steps of `nbgrader autograde`, with two of them replaced."""

from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde
from nbgrader.preprocessors import Execute, OverwriteCells

from flipgame.exercises.grading.hand_ins import restore_tests
from flipgame.exercises.grading.proctor import Proctor


class RestoreTests(OverwriteCells):
    """Put every test in place, also in a practice copy, which has none."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        overwrite, notes = super().preprocess, list[str]()
        release = "release/{assignment}/{notebook}.ipynb".format(**resources["nbgrader"])
        original = _original(self, resources)
        restore_tests(nb, original, release, lambda: overwrite(nb, resources), notes.append)
        for note in notes:
            _warn(self, resources, note)
            nb.cells.insert(0, nbformat.v4.new_markdown_cell(f"**From the grader:** {note}"))
        return nb, resources


class ExecuteSealed(Execute):
    """Run each test as it was written, whatever the student's cells have rebound or patched."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if index == 0:
            self.proctor = Proctor(_original(self, resources), _names(resources), self.evaluate)
        execute = super().preprocess_cell
        if trouble := self.proctor.run(cell, lambda: execute(cell, resources, index)):
            note = f"No point for {cell.metadata.nbgrader.grade_id}: {trouble}."
            _warn(self, resources, note)
            cell.outputs.append(nbformat.v4.new_output("stream", name="stderr", text=note))
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get("flipgame", {}).get("mistake") == "another-name":
                _warn(self, resources, output.data.get("text/plain", "").removeprefix("Not yet. "))
        return cell, resources

    def evaluate(self, expression: str) -> Any:
        request = self.kc.execute("", silent=True, user_expressions={"it": expression})
        reply = self.wait_for_reply(request)
        return reply["content"].get("user_expressions", {}).get("it", {}) if reply else {}


def _original(step: Any, resources: Any) -> Any:
    course, work = step.parent.parent.coursedir, resources["nbgrader"]
    folder = course.format_path(course.source_directory, ".", work["assignment"])
    return nbformat.read(Path(folder, f"{work['notebook']}.ipynb"), as_version=4)


def _names(resources: Any) -> list[str]:
    """The student's id, and their full name if the gradebook has it."""
    with Gradebook(resources["nbgrader"]["db_url"]) as gradebook:
        student = gradebook.find_student(resources["nbgrader"]["student"])
        full_name = f"{student.first_name or ''} {student.last_name or ''}".strip()
        return list(filter(None, [student.id, full_name]))


def _warn(step: Any, resources: Any, note: str) -> None:
    step.log.warning("%s: %s", resources["nbgrader"]["student"], note)


# Ours comes first, while the saved outputs still say which of several tries was meant.
SANITIZE = [
    RestoreTests,
    *(step for step in Autograde.sanitize_preprocessors.default() if step is not OverwriteCells),
]
AUTOGRADE = [
    ExecuteSealed if step is Execute else step
    for step in Autograde.autograde_preprocessors.default()
]
