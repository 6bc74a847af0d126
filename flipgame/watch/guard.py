"""Run a reader's code so that it cannot hang the kernel or flood the page."""

import builtins
import gc
import linecache
import logging
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from dis import opmap
from time import monotonic
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any, NoReturn

import psutil

from flipgame.english import brief
from flipgame.watch.deadline import Deadline

MAX_DEPTH = 900
MAX_SECONDS = 10.0
MAX_BYTES = 200_000_000
STRIDE = 16  # steps between looks at the clock
LAP = 300  # steps watched after the budget ends, to find the head of the loop
CLEANUP = 10_000  # steps past the budget in which a library may tidy up

# Python 3.11 reports one line more for each comprehension, and none for `while True: pass`.
OLD_PYTHON = sys.version_info < (3, 12)
COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>"}
JUMP_TO_SELF = bytes([opmap["JUMP_BACKWARD"], 1])

Line = tuple[CodeType, int]
OnReturn = Callable[[FrameType, object], None]


@dataclass(frozen=True)
class Outcome:
    """What a call gave, or in `problem` why it gave nothing. A step is one line of Python."""

    value: Any
    steps: int
    gave_up: bool = False
    problem: str | None = None
    error: type[BaseException] | None = None


class Stop(BaseException):
    """Ends a watched call. `except Exception` does not catch it."""


class _Tripwire:
    """Python stops tracing when a trace function raises, and drops that frame's tracer.

    Code that then swallows the Stop with a bare `except:` would run on unwatched. Standing
    in as the dropped tracer, this turns tracing back on before any handler starts.
    """

    def __init__(self, rearm: Callable[[], None]) -> None:
        self.rearm = rearm

    def __call__(self, *event: object) -> None:
        pass

    def __del__(self) -> None:
        self.rearm()


def run_guarded(function: Callable[..., Any], *args: Any, budget: int = 300_000) -> Outcome:
    """Call function(*args) in silence, for at most `budget` steps.

    >>> run_guarded(lambda n: 1 // n, 0).error
    <class 'ZeroDivisionError'>
    """
    with quiet():
        return watch(lambda: function(*args), budget)


@contextmanager
def quiet() -> Iterator[None]:
    """Swallow what is printed, logged or displayed, and refuse to wait for the keyboard."""

    def no_input(prompt: object = "") -> NoReturn:
        raise RuntimeError("input() cannot be answered here. Use the function's argument")

    with ExitStack() as stack:
        sink = stack.enter_context(open(os.devnull, "w", encoding="utf-8", errors="replace"))
        stack.enter_context(redirect_stdout(sink))
        stack.enter_context(redirect_stderr(sink))
        if capture := sys.modules.get("IPython.utils.capture"):
            stack.enter_context(capture.capture_output(stdout=False, stderr=False))
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        stack.callback(setattr, builtins, "input", input)
        builtins.input = no_input
        yield


def watch(
    call: Callable[[], Any],
    budget: int,
    on_call: Callable[[FrameType], OnReturn | None] | None = None,
    seconds: float = MAX_SECONDS,
    trusted: dict[str, Any] | None = None,
) -> Outcome:
    """Run call() within the limits. on_call may give a function to hear of that return.

    Functions whose globals are `trusted` run unwatched, which is quicker, and cost no steps.
    """
    steps = depth = next_look = 0
    running, stopped, too_deep, ceiling, stride = True, False, False, 0, STRIDE
    looked = weighed = monotonic()
    deadline, unwatched = Deadline(seconds), False
    lap: list[tuple[int, int, CodeType]] = []
    waiting: dict[FrameType, OnReturn] = {}

    def entered(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal depth, steps, too_deep, unwatched
        if unwatched:
            return None
        if frame.f_globals is trusted:
            unwatched, frame.f_trace_lines = True, False
            return left_trusted
        depth += 1
        if OLD_PYTHON:
            code = frame.f_code
            if code.co_name in COMPREHENSIONS:
                steps -= 1
            elif JUMP_TO_SELF in code.co_code:
                frame.f_trace_opcodes = True
        if depth > MAX_DEPTH and not stopped:
            too_deep = True
            raise stop(frame, Stop())
        try:
            if on_call and not stopped and (on_return := on_call(frame)):
                waiting[frame] = on_return
        except Stop as signal:
            stop(frame, signal)
            raise
        return stepped

    def left_trusted(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal unwatched
        unwatched = event != "return"
        return left_trusted

    def stepped(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal steps, depth
        if event == "line" or event == "opcode":
            steps += 1
            if steps > next_look:
                look(frame)
        elif event == "return":
            depth -= 1
            if waiting and frame in waiting:
                waiting.pop(frame)(frame, arg)
        return stepped

    def look(frame: FrameType) -> None:
        nonlocal next_look, stride, looked, weighed, ceiling
        if stopped:  # let a library release its locks, but run no more of the reader's code
            if is_readers(frame.f_globals) or steps > budget + CLEANUP:
                raise stop(frame, Stop())
            return
        now, spent = monotonic(), False
        # One step can sleep, or double a string: after slow ones, look at every step.
        stride = 0 if now - looked > 0.001 else stride + (stride < STRIDE)
        looked, next_look = now, steps + stride if steps + stride < budget else steps
        if now - weighed > 0.01:
            weighed, used = now, psutil.Process().memory_info().rss
            ceiling = ceiling or used + MAX_BYTES
            spent = deadline.passed() or used > ceiling
        if spent or steps > budget:
            if is_readers(frame.f_globals):
                lap.append((depth, frame.f_lineno or 0, frame.f_code))
            if spent or steps > budget + LAP:
                raise stop(frame, Stop())

    def stop(frame: FrameType, signal: Stop) -> Stop:
        nonlocal stopped
        stopped = True
        waiting.clear()
        frame.f_trace = _Tripwire(lambda: rearm(frame))
        return signal

    def rearm(frame: FrameType) -> None:
        nonlocal next_look
        if running:
            frame.f_trace, next_look = stepped, -1
            sys.settrace(entered)

    tracer, recursion_limit = sys.gettrace(), sys.getrecursionlimit()
    # MAX_DEPTH must come first, however deep the caller already is.
    sys.setrecursionlimit(recursion_limit + 4 * MAX_DEPTH)
    collecting = gc.isenabled()
    try:
        try:
            gc.disable()  # or the finalizers of other code's garbage would count as steps
            sys.settrace(entered)
            value = call()
        finally:
            running = False
            sys.settrace(tracer)
            sys.setrecursionlimit(recursion_limit)
            if collecting:
                gc.enable()
        if steps <= budget and not stopped:
            return Outcome(value, steps)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # exit() too
        if too_deep or not isinstance(error, Stop):
            return _failure(error, steps)
    where = ""
    if lap:
        _, number, code = min(lap, key=lambda seen: seen[:2])
        where = _at((code, number))
    problem = f"It was still running when it was stopped, so it may loop for ever{where}"
    return Outcome(None, min(steps, budget), True, problem + ("" if where else "."))


def is_readers(namespace: dict[str, Any]) -> bool:
    """Are these the globals of the reader's own code, and not of a library?"""
    package = str(namespace.get("__name__")).partition(".")[0]
    installed = "-packages" in str(namespace.get("__file__"))
    library = package == "flipgame" or package in sys.stdlib_module_names or installed
    return package == "__main__" or not library


def _failure(error: BaseException, steps: int) -> Outcome:
    frames = walk_tb(error.__traceback__)
    lines = [(frame.f_code, n) for frame, n in frames if is_readers(frame.f_globals)]
    kind = type(error)
    if isinstance(error, Stop | RecursionError):
        kind, lines = RecursionError, [line for line, _ in Counter(lines).most_common(1)]
        what = "It called itself hundreds of levels deep, so it may recurse for ever"
    else:
        message = brief(str(error), 200).rstrip(".")
        what = f"It raised {kind.__name__}" + (f" ({message})" if message else "")
    return Outcome(None, steps, False, what + (_at(lines[-1]) if lines else "."), kind)


def _at(line: Line) -> str:
    code, number = line
    # Newer Pythons run comprehensions in their function's frame, so name the function.
    names = [name for name in code.co_qualname.split(".") if not name.startswith("<")]
    source = brief(linecache.getline(code.co_filename, number))
    place = f", at line {number}" + (f" in {names[-1]}" if names else "")
    return place + (f": {source}" if source else ".")
