"""A slower processor, for processes that we started. It needs POSIX signals.

Chromium's own throttling leaves workers at full speed, and Python runs in one. So the processes
are paused for three milliseconds in every four instead.
"""

import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

_RUNNING = 0.001


@contextmanager
def slowed(ids: Sequence[int], times: int) -> Iterator[None]:
    """Let processes run for one part in `times`. A negative id is a whole process group."""
    done = threading.Event()

    def send(number: int) -> None:
        for each in ids:
            with suppress(ProcessLookupError):
                os.kill(each, number)

    def pulse() -> None:
        while times > 1 and not done.is_set():
            start = time.perf_counter()
            time.sleep(_RUNNING)
            send(signal.SIGSTOP)
            time.sleep((time.perf_counter() - start) * (times - 1))
            send(signal.SIGCONT)

    thread = threading.Thread(target=pulse)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
