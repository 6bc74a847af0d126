"""How much memory the process has taken."""

import os
import sys
from functools import lru_cache
from time import perf_counter

if sys.platform == "emscripten":  # a browser, which has no psutil
    from ctypes import CDLL, c_size_t

    _heap_end = CDLL(None).sbrk
    _heap_end.restype = c_size_t

    def _read() -> int:
        return int(_heap_end(0))

else:
    import psutil

    _process = lru_cache(maxsize=1)(psutil.Process)

    def _read() -> int:
        return int(_process(os.getpid()).memory_info().rss)


_latest = (float("-inf"), 0)


def bytes_in_use(no_older_than: float = 0) -> int:
    """A reading costs more than a small board does, so a recent one may serve."""
    global _latest
    if (now := perf_counter()) - _latest[0] >= no_older_than:
        _latest = now, _read()
    return _latest[1]
