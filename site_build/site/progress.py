"""Shows how far a long build has got."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

import click

Report = Callable[[int, int], None]
"""Takes how many things are done, and how many there are."""
Stage = Callable[[str], Report]
"""Takes the name of the work that now begins."""

_QUIET_SECONDS = 2


def silent(_name: str) -> Report:
    """A stage that shows nothing."""
    return lambda _done, _total: None


@contextlib.contextmanager
def progress() -> Iterator[Stage]:
    """A bar on a terminal; in a log, a line every few seconds."""
    if not sys.stderr.isatty():
        yield _lines()
        return
    from rich.console import Console  # slow to import, and of no use to a log
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = "{task.description}", BarColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:

        def stage(name: str) -> Report:
            for finished in bar.task_ids:
                bar.update(finished, completed=1, total=1)
            task = bar.add_task(name, total=None)
            return lambda done, total: bar.update(task, completed=done, total=total)

        yield stage


def _lines() -> Stage:
    began = last = time.monotonic()

    def say(line: str, since: float) -> None:
        nonlocal last
        if time.monotonic() - since > _QUIET_SECONDS:
            click.echo(line, err=True)
            last = time.monotonic()

    def stage(name: str) -> Report:
        say(f"{name}...", began)
        return lambda done, total: say(f"{name}: {done:,} of {total:,}", last)

    return stage
