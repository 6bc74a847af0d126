"""The assignment, released and graded by nbgrader itself."""

import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tools.assignment import main
from tools.assignment.graded import graded_notebook
from tools.notebooks.source import NOTEBOOKS, LessonError, find_sources

api = pytest.importorskip("nbgrader.api", reason='needs pip install -e ".[assignment]"')

SAMPLE = Path(__file__).parent / "data" / "sample_lesson.md"
NAME = "00_sample"


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    (folder / "source").mkdir()
    shutil.copy(SAMPLE, folder / "source" / f"{NAME}.md")
    return folder


@pytest.fixture(scope="module")
def course(tmp_path_factory, notebooks):
    folder = tmp_path_factory.mktemp("my course")
    assert main(["--notebooks", str(notebooks), "-o", str(folder)]) == 0
    return folder


def released(course, name):
    return nbformat.read(course / "release" / name / f"{name}.ipynb", 4)


def cells_marked(notebook, field):
    return [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get(field)]


def filled_in(course, name, answers):
    """The release, with answers typed into its first few exercises."""
    notebook = released(course, name)
    for cell, answer in zip(cells_marked(notebook, "solution"), answers, strict=False):
        cell.source = answer
    return notebook


def marks(course, name, submissions):
    for student, notebook in submissions.items():
        folder = course / "submitted" / student / name
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / f"{name}.ipynb")
    subprocess.run([sys.executable, "-m", "nbgrader", "autograde", name], cwd=course, check=True)
    with api.Gradebook(f"sqlite:///{course / 'gradebook.db'}", "flipgame") as book:
        return {student: book.find_submission(name, student).score for student in submissions}


@pytest.mark.slow
def test_release_has_the_stubs_and_no_answers(course):
    notebook = released(course, NAME)
    assert [cell.source for cell in cells_marked(notebook, "solution")] == [
        "def count_moves(board):\n    # YOUR CODE HERE\n    return ...",
        "# YOUR CODE HERE\nfirst = ...",
    ]
    text = nbformat.writes(notebook)
    assert "one move for each pair" not in text and ".ipynb" not in text


@pytest.mark.slow
def test_wrong_answers_lose_their_marks_even_with_the_test_removed(course):
    right = "def count_moves(board):\n    return board.count('+') - 1"
    wrong = filled_in(course, NAME, [right, "first = 1"])
    cells_marked(wrong, "grade")[1].source = "pass"
    submissions = {"right": filled_in(course, NAME, [right, "first = 0"]), "wrong": wrong}
    assert marks(course, NAME, submissions) == {"right": 2, "wrong": 1}


@pytest.mark.slow
def test_a_real_lesson_gets_full_part_or_no_marks(tmp_path):
    name = find_sources(NOTEBOOKS)[0].stem
    assert main(["-o", str(tmp_path), name]) == 0
    ids = [cell.id for cell in cells_marked(released(tmp_path, name), "solution")]
    solution = nbformat.read(NOTEBOOKS / "solutions" / f"{name}.ipynb", 4)
    answers = [cell.source for cell in solution.cells if cell.id in ids]
    submissions = {
        "solved": filled_in(tmp_path, name, answers),
        "partly": filled_in(tmp_path, name, [*answers[:-1], "1 / 0"]),
        "untouched": released(tmp_path, name),
    }
    assert len(answers) >= 2
    expected = {"solved": len(answers), "partly": len(answers) - 1, "untouched": 0}
    assert marks(tmp_path, name, submissions) == expected


def test_every_exercise_of_every_lesson_is_worth_a_point():
    for source in find_sources(NOTEBOOKS):
        tests = cells_marked(graded_notebook(source), "grade")
        exercises = source.read_text(encoding="utf-8").count("\n### Exercise ")
        assert sum(cell.metadata.nbgrader.points for cell in tests) == exercises


@pytest.mark.slow
def test_a_teachers_files_are_kept(course, notebooks, tmp_path, capsys):
    copy = shutil.copytree(course, tmp_path / "course")
    files = [path for path in copy.rglob("*") if path.is_file()]
    for path in files:
        path.write_bytes(b"mine")
    assert main(["--notebooks", str(notebooks), "-o", str(copy)]) == 0
    assert {path.read_bytes() for path in files} == {b"mine"}
    said = capsys.readouterr().out
    assert said.count("kept ") == 3 and "solutions are public" in said


def test_an_exercise_with_no_check_is_refused(tmp_path):
    source = tmp_path / "00_bad.md"
    text = SAMPLE.read_text(encoding="utf-8").replace('check("first", first)', "first")
    source.write_text(text, encoding="utf-8")
    with pytest.raises(LessonError, match=r"00_bad.md:\d+: an exercise ends with check"):
        graded_notebook(source)
