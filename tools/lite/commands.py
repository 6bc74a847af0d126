"""Run the programs that the build is made of."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class BuildError(Exception):
    """The edition cannot be built or shown, for a reason that its user can mend."""


def run(task: str, *command: str | Path, cwd: Path) -> None:
    """Silent, unless it fails."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise BuildError(f"{done.stdout}{done.stderr}\nCould not {task}. Nothing was written.")
