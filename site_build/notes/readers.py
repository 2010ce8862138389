"""Shares the reading of many notes between this process and one more on each other core."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress

from site_build.notes.reading import Mode, Reading, read_note

Job = tuple[bytes, Mode]

_WORTH_A_WORKER = 300_000  # bytes; with fewer, starting Python again costs more than it saves
_MOST_CORES = 8
_BATCH = 16


def read_all(jobs: list[Job], meanwhile: Callable[[], object]) -> Iterator[Reading]:
    """The readings, in order. `meanwhile` is other work, to be done while the workers start."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    shares = sum(len(data) for data, _ in jobs) // _WORTH_A_WORKER
    if not (workers := min(min(cores or 1, _MOST_CORES) - 1, shares)):
        meanwhile()
        yield from (read_note(*job) for job in jobs)
        return
    batches = [jobs[start : start + _BATCH] for start in range(0, len(jobs), _BATCH)]
    # The workers begin at the far end, and we read until we meet them. We never wait for one.
    unclaimed = deque(enumerate(batches))
    done: dict[int, list[Reading]] = {}

    def feed(pool: ProcessPoolExecutor) -> None:
        with suppress(IndexError, OSError, RuntimeError):  # none is left, or the worker has gone
            while True:
                number, batch = unclaimed.pop()
                done[number] = pool.submit(_read_batch, batch).result()

    with _pool(workers) as pool:
        for _ in range(2 * workers):  # so that a worker's next batch is always ready
            threading.Thread(target=feed, args=(pool,), daemon=True).start()
        meanwhile()
        for number, batch in enumerate(batches):
            with suppress(IndexError):
                unclaimed.popleft()
            yield from done.pop(number, None) or _read_batch(batch)


def _read_batch(jobs: list[Job]) -> list[Reading]:
    return [read_note(*job) for job in jobs]


@contextmanager
def _pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    # Forking is unsafe beside the preview server's threads, and Windows cannot do it.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    # The threads that feed the workers would wait this long for us at every read and write.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(usual / 20)
    try:
        yield pool
    finally:
        sys.setswitchinterval(usual)
        pool.shutdown(wait=False)


def _start_worker() -> None:
    """Leave Ctrl+C to the build, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # parsing makes many objects and few cycles
    gc.freeze()

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
