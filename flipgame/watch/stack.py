"""In a browser, make deep recursion raise RecursionError, where it would kill the runtime.

A call that goes through C, as with `max(...)` or `functools.cache`, takes room on two stacks.
Python watches its own. The browser's is far smaller, and Python cannot see it. They fill in
step, so we cut Python's down until it runs out first.
"""

import sys

if sys.platform == "emscripten":
    from ctypes import pythonapi

    from pyodide.ffi import can_run_sync

    # Chromium gives a worker 500 kB, and code that it can suspend (a cell's) 960 kB.
    # The costliest calls take four bytes of that for each byte of Python's stack.
    ROOM, SUSPENDABLE_ROOM = 120_000, 230_000
    RESERVE = 16_384  # the end of its stack, at which Python already raises
    SPARE = 12_000  # enough for EVERY more calls, and for a tracer on top of them
    EVERY = 4
    SHALLOW = 32  # so many calls always fit

    _top = _floor = pythonapi.emscripten_stack_get_base()
    _pointer = pythonapi.emscripten_stack_get_current

    def protect() -> None:
        """Call this at the start of a cell or callback, since they differ in room."""
        global _floor
        _floor = _top - (SUSPENDABLE_ROOM if can_run_sync() else ROOM)
        end, thread = _floor - RESERVE, pythonapi.PyThreadState_Get()
        pythonapi.PyUnstable_ThreadState_SetStackProtection(thread, end, _top - end)

    def nearly_full(depth: int) -> bool:
        """A tracer must stop the calls first: an overflow inside it would turn it off."""
        return depth % EVERY == 0 and _pointer() < _floor + SPARE

else:
    SHALLOW = sys.maxsize

    def protect() -> None:
        pass

    def nearly_full(depth: int) -> bool:
        return False
