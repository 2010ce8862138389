"""Keeps a served site up to date as the GM saves files."""

import tempfile
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import click

from site_build.problems import Problem
from site_build.scratch import remove
from site_build.site.build import Site, report
from site_build.site.progress import progress
from site_build.site.search import Abandoned
from site_build.site.server import Server
from site_build.site.settings import Settings
from site_build.site.watcher import Watcher

_INDEX_AFTER_QUIET_SECONDS = 0.5


class Preview:
    """Pages are updated at once. The indexes, which take longer, catch up in the background."""

    def __init__(self, load: Callable[[], Settings], server: Server, scratch: Path) -> None:
        self._load = load
        self._server = server
        self._scratch = scratch
        self._watcher = Watcher()
        self._unindexed = threading.Event()
        self._updating = threading.Lock()
        self._indexing = threading.Lock()
        self._start_again = False
        self._start()

    def run(self, stop: threading.Event) -> None:
        """Follow the GM's files until told to stop."""
        # Were it no daemon, a Ctrl+C that came as it started would leave it running for ever.
        indexer = threading.Thread(target=self._keep_indexed, args=(stop,), daemon=True)
        indexer.start()
        try:
            while not stop.is_set():
                if changed := self._watcher.changes():
                    with self._updating:
                        self._unindexed.set()  # which also stops an indexing that would slow us
                        self._follow(changed)
        finally:
            stop.set()
            self._watcher.close()
            indexer.join()

    def _start(self) -> None:
        """Build from nothing, into a new folder, so that a failure leaves the old one served."""
        settings = self._load()
        self._watcher.watch(settings)
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        site = Site(settings, folder)
        with progress() as stage:
            reading = site.build(stage)
        self._site = site
        self._known: set[Problem] = set(reading.problems)
        self._server.site, self._server.base_path = folder, settings.base_path
        self._server.announce()
        with self._indexing:
            for old in set(self._scratch.iterdir()) - {folder}:
                remove(old)

    def _follow(self, changed: set[Path]) -> None:
        began = time.monotonic()
        folder = self._site.settings.folder
        code = folder / "mkdocs.yml", folder / "calculators"
        self._start_again |= any(path.is_relative_to(each) for path in changed for each in code)
        try:
            if self._start_again:
                self._start()
                self._start_again = False
            elif not self._update():
                return
        except click.ClickException as error:
            error.show()
            self._server.announce(error.message)
        except Exception as error:  # noqa: BLE001  (a file may go or be half saved as we read it)
            traceback.print_exc()
            self._server.announce(f"The site was not built: {error}")
        else:
            click.echo(f"Updated in {time.monotonic() - began:.2f} s.")

    def _update(self) -> bool:
        self._watcher.watch(self._site.settings)
        reading = self._site.read()
        news = [
            each for each in reading.problems if each.level == "error" or each not in self._known
        ]
        self._known = set(reading.problems)
        report(news)
        if not self._site.write(reading) and not self._server.news["error"]:
            return False
        self._server.announce()
        return True

    def _keep_indexed(self, stop: threading.Event) -> None:
        def wanted() -> bool:
            return not self._unindexed.is_set() and not stop.is_set()

        while not stop.is_set():
            if not self._unindexed.wait(_INDEX_AFTER_QUIET_SECONDS):
                continue
            with self._updating:
                self._unindexed.clear()
            if stop.wait(_INDEX_AFTER_QUIET_SECONDS) or not wanted():
                continue
            try:
                with self._indexing:
                    self._site.index(wanted)
            except (Abandoned, click.ClickException, OSError) as error:
                if wanted():  # otherwise a save got in its way, and it will run again
                    click.echo(f"Search is out of date: {error}", err=True)
