"""A time limit that stretches on a busy machine, such as a server that a class shares."""

import time
from time import monotonic

INTERVAL = 1.0
SAMPLE = 0.05
LEAST_SHARE = 0.02

thread_time = getattr(time, "thread_time", monotonic)  # a browser tells only the time of day


class Deadline:
    """Counts the seconds in which a processor was there to be used.

    The clock alone would stop a solver that is waiting its turn. Processor time alone would
    never stop one that sleeps.
    """

    def __init__(self, seconds: float) -> None:
        self.left, self.counted_to = seconds, monotonic()

    def passed(self) -> bool:
        if self.left > 0 and (waited := monotonic() - self.counted_to) >= INTERVAL:
            self.left -= waited * processor_share()
            self.counted_to = monotonic()
        return self.left <= 0


def processor_share() -> float:
    """How much of a processor this thread gets, when it asks for all of one."""
    start, used = monotonic(), thread_time()
    while (elapsed := monotonic() - start) < SAMPLE:
        pass
    return min(1, max(LEAST_SHARE, (thread_time() - used) / elapsed))
