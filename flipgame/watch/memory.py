"""How much memory the process has taken."""

import os
import sys
from functools import lru_cache
from time import perf_counter

if sys.platform == "emscripten":  # a browser, which has no psutil
    from ctypes import c_size_t, pythonapi

    pythonapi.mallinfo.restype = None  # it fills the struct that it is given
    _fields = (c_size_t * 10)()
    _heap_end, _long_step = 0, 0.0

    def _read() -> int:
        """The heap never shrinks, so count what is in it. That is slow, and needs a reason.

        The reason is that the heap has grown, or that a step was long enough to fill much of it.
        """
        global _heap_end, _long_step
        end, now = c_size_t(pythonapi.sbrk(0)).value, perf_counter()
        if end > _heap_end + 2**24 or now - _latest[0] > _long_step:
            pythonapi.mallinfo(_fields)
            # On a slow or busy machine, more steps take long.
            _heap_end, _long_step = end, max(0.04, 4 * (perf_counter() - now))
        return int(_fields[7])  # uordblks

else:
    import psutil

    _process = lru_cache(maxsize=1)(psutil.Process)

    def _read() -> int:
        return int(_process(os.getpid()).memory_info().rss)


_latest = (float("-inf"), 0)


def bytes_in_use(no_older_than: float = 0) -> int:
    """A reading costs more than a small board does, so a recent one may serve."""
    global _latest
    if perf_counter() - _latest[0] >= no_older_than:
        reading = _read()
        _latest = perf_counter(), reading
    return _latest[1]


def forget_reading() -> None:
    """After much has been freed, or the next call would be allowed that much more."""
    global _latest
    _latest = float("-inf"), 0
