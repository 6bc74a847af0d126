"""The second evening: run, save, stop, start and reopen."""

import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from flipgame.cli.readers_copy import readers_copy
from flipgame.cli.saving import STATE, VIEW
from tests.browser.lab import LESSONS, PATIENCE, command, errors, run_all, started, widget
from tools.notebooks.source import METADATA

CELLS = [
    new_markdown_cell("# Evening one"),
    new_code_cell("from flipgame import widgets\n\nwidgets.play('++++')"),
    new_markdown_cell("It is a **win**:\n\n- flip the middle", metadata={"tags": ["reveal"]}),
    new_code_cell("from flipgame.exercises import check\n\ncheck('list-the-moves', [0, 1, 4])"),
    new_code_cell("import ipywidgets\n\nipywidgets.Button(description='Mine')"),
]
OWN_HOOK = """
def sign(model, **_):
    model["content"]["metadata"]["signed"] = True

c.ContentsManager.pre_save_hook = sign
"""


def arrive(page, lab):
    """Go where the command sends the reader's browser."""
    page.goto(f"{lab.address}/?token={lab.token}")
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Evening one", timeout=PATIENCE)
    expect(page.get_by_text(re.compile(r"^Python 3.* \| Idle$"))).to_be_visible(timeout=PATIENCE)


@pytest.mark.slow
def test_a_saved_lesson_reopens_with_its_pictures(page, tmp_path):
    settings = tmp_path / "config/lab/user-settings/@jupyter-widgets/jupyterlab-manager"
    settings.mkdir(parents=True)
    (settings / "plugin.jupyterlab-settings").write_text('{"saveState": true}', encoding="utf-8")
    (tmp_path / "config/jupyter_server_config.py").write_text(OWN_HOOK, encoding="utf-8")
    lesson = tmp_path / "lessons" / LESSONS[3]
    lesson.parent.mkdir()
    nbformat.write(readers_copy(new_notebook(cells=CELLS, metadata=METADATA)), lesson)

    with started(tmp_path, "flipgame", "lab", str(lesson.parent)) as lab:
        arrive(page, lab)
        answer = page.locator("details li", has_text="flip the middle")
        expect(answer).to_be_hidden()
        page.locator(".jp-MarkdownOutput summary").click()
        expect(answer).to_be_visible()
        expect(page.locator("details strong")).to_have_text("win")
        run_all(page)
        expect(page.get_by_role("button", name="Mine")).to_be_visible(timeout=PATIENCE)
        command(page, "docmanager:save")
        expect(widget(page, "play")).to_be_visible()
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        page.goto("about:blank")

    saved = json.loads(lesson.read_bytes())
    assert saved["metadata"]["signed"] and VIEW in saved["cells"][-1]["outputs"][0]["data"]
    state = json.dumps(saved["metadata"]["widgets"][STATE])
    assert "Mine" in state and "flipgame" not in state

    with started(tmp_path, "flipgame", "lab", str(lesson.parent)) as lab:
        arrive(page, lab)
        expect(page.get_by_role("button", name="Mine")).to_be_visible()
        expect(page.locator(".jp-OutputArea img")).to_be_visible()
        expect(errors(page)).to_have_count(0)
    assert "You have passed 1 of" in (tmp_path / "log").read_text(encoding="utf-8")
