"""What a whole check costs and what it finds, beside the released version's judge."""

import json
import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from tools.benchmark import judge_cases
from tools.benchmark.measure import duration, print_header, print_row, verdict

ROOT = Path(__file__).parents[2]
RELEASE = "8aaae20"
ROUNDS = 3
TARGET = 0.5


class Check(NamedTuple):
    seconds: float
    reach: int
    counterexample: str | None

    def found(self) -> str:
        if self.counterexample is None:
            return f"passes, to {self.reach} pluses"
        return f"fails at {len(self.counterexample)} cells"


def check_with(checkout: Path, name: str) -> Check:
    command = [sys.executable, "-P", judge_cases.__file__, name]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)})
    return Check(*json.loads(printed))


def side_by_side(released: Path, name: str, rounds: int) -> tuple[Check, Check]:
    """The quickest check by each version. They take turns, so a slow spell hits both."""
    turns = [(check_with(released, name), check_with(ROOT, name)) for _ in range(rounds)]
    return min(before for before, _ in turns), min(now for _, now in turns)


def compare(released: Path) -> None:
    print_header(
        "solver", "released", "now", "ratio", "released finds", "now finds", "at most half"
    )
    for name in judge_cases.SEARCHES | judge_cases.OTHERS | judge_cases.WRONG:
        before, now = side_by_side(released, name, 1 if name in judge_cases.WRONG else ROUNDS)
        ratio = now.seconds / before.seconds
        met = verdict(ratio <= TARGET and now[1:] == before[1:])
        times = duration(before.seconds), duration(now.seconds), f"{ratio:.2f}"
        print_row(name, *times, before.found(), now.found(), met * (name in judge_cases.SEARCHES))


def run() -> None:
    command = ["git", "archive", "--format=zip", RELEASE, "flipgame"]
    try:
        archive = subprocess.check_output(command, cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        print(f"This part needs git, and a clone whose history reaches {RELEASE}.")
        return
    with TemporaryDirectory() as folder:
        ZipFile(BytesIO(archive)).extractall(folder)
        compare(Path(folder))
