"""Run All of each lesson, beside a notebook that only draws one plot."""

import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tools.benchmark.measure import duration, print_header, print_row, rounded, verdict

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
ROUNDS = 3
MAX_RATIO = 10
MAX_MEGABYTES = 300
CELL_TIMEOUT_SECONDS = 120

ONE_PLOT = "import matplotlib.pyplot as plt\nplt.plot([0, 1, 4, 9]);"
# The system's own high-water mark misses no spike. On Linux ru_maxrss would count our
# memory from before the kernel's exec.
PRINT_PEAK_BYTES = """
import sys
if sys.platform == "linux":
    with open("/proc/self/status", encoding="utf-8") as status:
        print(1024 * int(status.read().split("VmHWM:")[1].split()[0]))
elif sys.platform == "win32":
    import psutil
    print(psutil.Process().memory_info().peak_wset)
else:
    import resource
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run_all(cells: list[nbformat.NotebookNode]) -> Cost:
    """The time from starting a fresh kernel to the end of the last cell, and its peak memory."""
    probe = new_code_cell(PRINT_PEAK_BYTES)
    notebook = new_notebook(cells=[*cells, probe])
    # With no folders to search, the kernel is this Python, whatever else is installed.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, km=manager, timeout=CELL_TIMEOUT_SECONDS, extra_arguments=["--log-level=ERROR"]
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        start = time.perf_counter()
        with client.setup_kernel(cwd=folder, cleanup_kc=True):
            for index, cell in enumerate(cells):
                client.execute_cell(cell, index)
            seconds = time.perf_counter() - start
            peak = client.execute_cell(probe, len(cells)).outputs[0].text
    return Cost(seconds, int(peak) / 1e6)


def run() -> None:
    paths = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
    if not paths:
        raise SystemExit(f"There are no lessons in {NOTEBOOKS}. Make them: python run.py build")
    notebooks = {"one plot": [new_code_cell(ONE_PLOT)]}
    notebooks |= {f"`{path.stem}`": nbformat.read(path, as_version=4).cells for path in paths}
    rounds = [{name: run_all(cells) for name, cells in notebooks.items()} for _ in range(ROUNDS)]
    baseline = min(costs["one plot"].seconds for costs in rounds)
    print_header(
        "notebook",
        "Run All",
        f"times one plot (at most {MAX_RATIO})",
        f"peak memory (under {MAX_MEGABYTES} MB)",
        "result",
    )
    for name in notebooks:
        seconds = min(costs[name].seconds for costs in rounds)
        megabytes = max(costs[name].megabytes for costs in rounds)
        met = seconds / baseline <= MAX_RATIO and megabytes < MAX_MEGABYTES
        result = "baseline" if name == "one plot" else verdict(met)
        print_row(
            name, duration(seconds), rounded(seconds / baseline), f"{megabytes:.0f} MB", result
        )
