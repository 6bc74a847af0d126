import pytest

from flipgame.cli import course as shipped
from flipgame.cli import main
from flipgame.cli.copy import EDITIONS_FILE

NOTEBOOKS = ["00_first.ipynb", "01_second.ipynb", "solutions/00_first.ipynb"]


@pytest.fixture
def course(tmp_path, monkeypatch):
    folder = tmp_path / "package" / "notebooks"
    for name in [*NOTEBOOKS, "source/00_first.md", "Untitled.ipynb"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(name.encode())
    monkeypatch.setattr(shipped, "PACKAGE", folder.parent)
    return folder


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "élève 1" / "my lessons"


@pytest.fixture
def copy(course, mine, capsys):
    def run():
        assert main(["copy", str(mine)]) == 0
        return capsys.readouterr().out

    return run


def test_lessons_and_solutions_are_copied_and_nothing_else(copy, mine):
    assert "Copied 3 notebooks" in copy()
    files = {path.relative_to(mine).as_posix(): path for path in mine.rglob("[!.]*.*")}
    assert {name: path.read_text() for name, path in files.items()} == {n: n for n in NOTEBOOKS}


def test_the_readers_work_is_kept_and_is_not_called_outdated(copy, mine):
    copy()
    (mine / "00_first.ipynb").write_bytes(b"my work")
    (mine / "01_second.ipynb").unlink()
    said = copy()
    assert (mine / "00_first.ipynb").read_bytes() == b"my work"
    assert "Copied 1 notebook " in said
    assert "Kept 2 notebooks" in said and "00_first.ipynb, solutions/00_first.ipynb" in said
    assert "newer version" not in said


def test_a_newer_lesson_is_announced_until_the_reader_takes_it(copy, course, mine):
    copy()
    (mine / "00_first.ipynb").write_bytes(b"my work")
    (mine / "01_second.ipynb").write_bytes(b"more work")
    (course / "01_second.ipynb").write_bytes(b"improved")
    for _ in range(2):
        assert "newer version of 01_second.ipynb.\nTo get it, rename" in copy()
    (mine / "01_second.ipynb").rename(mine / "old.ipynb")
    assert "newer version" not in copy()
    assert (mine / "01_second.ipynb").read_bytes() == b"improved"
    assert (mine / "old.ipynb").read_bytes() == b"more work"


@pytest.mark.parametrize("record", [b"", b"[1]", b"\xff"])
def test_a_damaged_record_costs_no_work(copy, mine, record):
    copy()
    (mine / "00_first.ipynb").write_bytes(b"my work")
    (mine / EDITIONS_FILE).write_bytes(record)
    assert "Kept 3 notebooks" in copy()
    assert (mine / "00_first.ipynb").read_bytes() == b"my work"


def test_a_file_in_place_of_the_folder_is_named(course, tmp_path, capsys):
    (tmp_path / "notes").write_bytes(b"my notes")
    assert main(["copy", str(tmp_path / "notes")]) == 1
    assert "notes is a file" in capsys.readouterr().err
    assert (tmp_path / "notes").read_bytes() == b"my notes"


@pytest.mark.parametrize(
    ("words", "folder", "passed_on"),
    [
        ([], "my-lessons", []),
        (["--port", "8899"], "my-lessons", ["--port", "8899"]),
        (["a b", "--no-browser", "--port", "8899"], "a b", ["--no-browser", "--port", "8899"]),
    ],
)
def test_lab_serves_the_copy_with_jupyters_own_security(
    course, tmp_path, monkeypatch, words, folder, passed_on
):
    launches = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launches.append)
    monkeypatch.chdir(tmp_path)
    assert main(["lab", *words]) == 0
    assert (tmp_path / folder / "00_first.ipynb").exists()
    assert [word for word in launches[0] if word != "--allow-root"] == [
        f"--ServerApp.root_dir={tmp_path.resolve() / folder}",
        "--LabApp.default_url=/lab/tree/00_first.ipynb",
        *passed_on,
    ]


def test_a_folder_after_the_options_is_not_mistaken_for_one_of_them(capsys):
    with pytest.raises(SystemExit):
        main(["lab", "--no-browser", "class"])
    assert "Give one DIR, before the options" in capsys.readouterr().err
