import os
import sys
import threading
from unittest.mock import Mock

import pytest

from site_build.notes import readers
from site_build.notes.reading import Mode, read_note


def until_the_workers_have_finished():
    for thread in threading.enumerate():
        if thread.name.endswith("(feed)"):
            thread.join()


@pytest.mark.parametrize(
    ("start", "read_here"), [(readers._start_worker, 0), (sys.exit, 45)], ids=["working", "dead"]
)
def test_workers_give_the_same_readings_and_a_dead_one_loses_none(monkeypatch, start, read_here):
    jobs = [(f"[[{n + 1}]] %% {n} %%".encode(), Mode()) for n in range(45)]
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    monkeypatch.setattr(readers, "_WORTH_A_WORKER", 1)
    monkeypatch.setattr(readers, "read_note", here := Mock(wraps=read_note))
    monkeypatch.setattr(readers, "_start_worker", start)
    readings = list(readers.read_all(jobs, until_the_workers_have_finished))
    assert readings == [read_note(*job) for job in jobs]
    assert here.call_count == read_here
