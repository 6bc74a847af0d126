import gc
import os

import pytest
from hypothesis import settings

# Every core has a worker already, and each new kernel would start a thread for every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="fail if any test is skipped")


def pytest_collection_finish():
    gc.freeze()  # or each full collection in a test would walk every imported library


def pytest_sessionfinish(session):
    config = session.config
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if config.getoption("--fail-on-skip") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA skipped test fails this run (--fail-on-skip).", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
