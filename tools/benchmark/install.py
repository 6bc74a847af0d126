"""What a first start installs, beside a first start with the test tools. It needs the network."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tools.benchmark.measure import duration, print_header, print_row, verdict
from tools.start import ROOT

TEST_TOOLS = {"pytest", "nbval", "playwright", "hypothesis"}


def first_start(*command: str) -> tuple[set[str], int, float]:
    """The packages, bytes and seconds that the command takes in a new copy of the course."""
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch, "course")
        shutil.copytree(ROOT, course, ignore=shutil.ignore_patterns(".*", "build", "my-lessons"))
        # Without pip's cache, so that the second start gains nothing from the first.
        settings = os.environ | {"PIP_NO_CACHE_DIR": "1", "PIP_QUIET": "1", "PYTHONPATH": ""}
        start = time.perf_counter()
        # Asked for its version, Lab or pytest loads and then stops.
        words = [sys.executable, "run.py", *command, "--version"]
        subprocess.run(words, cwd=course, env=settings, stdout=subprocess.DEVNULL, check=True)
        seconds = time.perf_counter() - start
        files = list((course / ".venv").rglob("*"))
        records = [path for path in files if path.match("site-packages/*.dist-info")]
        packages = {path.name.partition("-")[0] for path in records}
        return packages, sum(path.lstat().st_size for path in files), seconds


def run() -> None:
    print_header("first start", "packages", "size of .venv", "time", "test tools", "target")
    for command, wanted in [([], set[str]()), (["test"], TEST_TOOLS)]:
        packages, size, seconds = first_start(*command)
        tools = packages & TEST_TOOLS
        print_row(
            f"`{' '.join(['python run.py', *command])}`",
            str(len(packages)),
            f"{size / 1e6:,.0f} MB",
            duration(seconds),
            ", ".join(sorted(tools)) or "none",
            verdict(tools == wanted),
        )
