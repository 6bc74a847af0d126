"""What a check leaves in its cell's output, for `flipgame progress` to read back."""

import hashlib
import sys
from typing import Any


def fingerprint(code: str) -> str:
    """Changes when a cell is edited, other than in its blank lines and trailing spaces."""
    lines = filter(None, map(str.rstrip, code.splitlines()))
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:12]


def check_metadata(exercise: str, state: str, mistake: str | None) -> dict[str, Any]:
    """The metadata of a check's output, with the running cell's fingerprint if we can see it."""
    record = {"exercise": exercise, "state": state, "mistake": mistake}
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    kernel = getattr(shell, "kernel", None)
    if kernel and (code := kernel.get_parent().get("content", {}).get("code")):
        record["cell"] = fingerprint(code)
    return {"flipgame": record}
