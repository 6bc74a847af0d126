"""nbgrader settings for the Flip Game course. The solutions to its lessons are public."""

import re
from typing import Any

from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import NbGraderPreprocessor

try:
    from flipgame.exercises.grading import protect
except ImportError as error:  # nbgrader would go on to grade without this file
    raise SystemExit(f"Activate the environment of an up-to-date flipgame: {error}") from None


class RevealStubs(NbGraderPreprocessor):
    """In the students' copy, `### STUB text` becomes `text`: the code that they start from."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if cell.cell_type == "code":
            cell.source = re.sub(r"(?m)^( *)### STUB( |$)", r"\1", cell.source)
        return cell, resources


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.CourseDirectory.course_id = "flipgame"
c.ExecutePreprocessor.timeout = 120  # seconds for one cell
c.ClearSolutions.code_stub = {"python": "# YOUR CODE HERE"}
c.GenerateAssignment.preprocessors = [RevealStubs, *GenerateAssignment.preprocessors.default()]
protect(c)  # grades practice copies too, and keeps an answer from replacing its test
