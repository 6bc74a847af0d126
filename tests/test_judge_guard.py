import gc
import logging
import sys
import time

import pytest

from flipgame import SOLVERS, BoardError
from flipgame.judge import measure
from flipgame.watch import deadline
from flipgame.watch.guard import run_guarded, watch
from tests.brute_force import wins
from tests.judge_solvers import MEMOIZED, define


def test_counts_the_lines_run():
    outcome = run_guarded(define("def f(a, b):\n    c = a + b\n    return c"), 1, 2)
    assert (outcome.value, outcome.problem, outcome.gave_up) == (3, None, False)
    longer = run_guarded(define("def f(a, b):\n    c = a\n    c += b\n    return c"), 1, 2)
    assert longer.steps == outcome.steps + 1


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n        n = len(nexts('+++'))",
        "while True:\n        try:\n            nexts('+++++')\n        except:\n            pass",
        "s = '+'\n    while len(s) < 2**30:\n        s += s",  # bounded, in case the guard fails
    ],
    ids=["one line", "with calls", "bare except", "doubling"],
)
def test_stops_a_loop(body):
    outcome = run_guarded(define(f"def f():\n    {body}"), budget=20_000)
    assert outcome.gave_up and "loop for ever" in outcome.problem


@pytest.mark.parametrize("budget", range(5000, 5005))
def test_names_the_head_of_the_loop_wherever_the_budget_ends(budget):
    f = define("def f(i):\n    while i < 9:\n        j = i + 1\n        nexts('+++')")
    assert run_guarded(f, 0, budget=budget).problem.endswith("line 2 in f: while i < 9:")


@pytest.mark.parametrize(("share", "seconds"), [(1, 10), (1 / 16, 160)])
def test_a_time_limit_stretches_on_a_busy_machine(monkeypatch, share, seconds):
    now = 0
    monkeypatch.setattr(deadline, "monotonic", lambda: now)
    monkeypatch.setattr(deadline, "processor_share", lambda: share)
    limit = deadline.Deadline(10)
    while not limit.passed():
        now += 1
    assert now == seconds


def test_the_share_of_a_processor_is_time_used_over_time_passed(monkeypatch):
    monkeypatch.setattr(deadline, "monotonic", iter([0, 0.01, 0.08]).__next__)
    monkeypatch.setattr(deadline, "thread_time", iter([5, 5.02]).__next__)
    assert deadline.processor_share() == pytest.approx(0.25)


def test_the_clock_stops_a_loop_that_sleeps():
    def sleeper():
        while True:
            time.sleep(0.01)

    assert watch(sleeper, 10**9, seconds=0.05).gave_up


def test_endless_recursion_cannot_overflow_the_stack():
    limit = sys.getrecursionlimit()
    f = define("def f():\n    sys.setrecursionlimit(10**8)\n    return any(f() for _ in 'a')")
    assert "recurse for ever, at line 3 in f" in run_guarded(f).problem
    assert sys.getrecursionlimit() == limit


def test_recursion_that_retries_after_any_error_is_stopped():
    f = define("def f():\n    try:\n        return f()\n    except:\n        return f()")
    assert "recurse for ever" in run_guarded(f).problem


def test_an_error_inside_a_library_names_the_readers_line():
    outcome = run_guarded(define("def f():\n    return re.findall('++', '')"))
    assert outcome.problem.endswith("line 2 in f: return re.findall('++', '')")


@pytest.mark.parametrize("line, words", [("sys.exit(3)", "SystemExit"), ("input()", "input()")])
def test_exit_and_input_are_problems(line, words):
    assert words in run_guarded(define(f"f = lambda: {line}")).problem


def test_an_interrupt_gets_through_and_everything_is_put_back():
    before = sys.stdout, sys.gettrace(), input
    with pytest.raises(KeyboardInterrupt):
        run_guarded(define("def f(): raise KeyboardInterrupt"))
    assert (sys.stdout, sys.gettrace(), input) == before


def test_output_is_swallowed(capsys, caplog):
    run_guarded(lambda: (print("é"), print("x", file=sys.stderr), logging.warning("x")))
    assert capsys.readouterr() == ("", "") and not caplog.records


def test_each_idea_takes_fewer_steps():
    names = ["backtracking", "memoized", "runs", "grundy", "periodic"]
    results = [measure(SOLVERS[name], "+" * 15) for name in names]
    assert {result.answer for result in results} == {wins("+" * 15)}
    steps = [result.steps for result in results]
    assert steps == sorted(set(steps), reverse=True)


@pytest.mark.parametrize("name", ["cache", "global dict"])
def test_a_warm_memo_does_not_flatter_the_count(name):
    f = define(MEMOIZED[name])
    cold = measure(f, "+" * 9).steps
    f("+" * 9)
    assert measure(f, "+" * 9).steps == cold


def test_long_boards():
    result = measure(SOLVERS["backtracking"], "+" * 100_000)  # its first move list is 10 GB
    assert (result.answer, result.gave_up, result.problem) == (None, True, None)
    assert "levels deep" in measure(SOLVERS["runs"], "+" * 10**6).problem
    assert measure(SOLVERS["periodic"], "++-" * 100_001).answer is True


def test_a_negative_number_is_a_loss():
    negamax = define("def f(s): return max([-f(t) for t in nexts(s)], default=-1)")
    assert [measure(negamax, "+" * n).answer for n in (4, 5)] == [True, False]


def test_measure_reads_boards_as_typed():
    assert measure(SOLVERS["runs"], '"+ + + +"').answer is True
    with pytest.raises(BoardError):
        measure(SOLVERS["runs"], "++x")


def test_other_codes_garbage_is_not_counted_as_the_solvers_work():
    class Litter:
        def __del__(self):
            self.itself = None

    def allocate():
        return [[] for _ in range(20_000)]

    gc.collect()
    clean = run_guarded(allocate).steps
    gc.collect()
    litter = Litter()
    litter.itself = litter
    del litter
    assert run_guarded(allocate).steps == clean
    assert gc.isenabled()
