"""Check a solver that you wrote, count its work, and record its calls."""

from flipgame.judge.checking import check
from flipgame.judge.report import Report
from flipgame.watch.tracing import count_calls, trace
from flipgame.watch.work import measure

__all__ = ["Report", "check", "count_calls", "measure", "trace"]
