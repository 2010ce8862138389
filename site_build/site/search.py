"""Pagefind's index of the text of a site's pages."""

import contextlib
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import click
from pagefind_bin import get_executable  # type: ignore[import-untyped]

FOLDER = "search"

_UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js", "wasm.unknown.pagefind")
# A large site's excerpts share files: fewer to write and upload, and still small to download.
_PAGES_TO_A_FILE = 4
_FEWEST_FILES_SHARED = 500
_POLL_SECONDS = 0.02


class Abandoned(Exception):
    """The pages changed while they were being indexed."""


@contextlib.contextmanager
def indexing(site: Path, pages: int, wanted: Callable[[], bool]) -> Iterator[None]:
    """Index the pages while the block runs, as Pagefind keeps only one core busy.

    It writes to an empty folder, or it would keep the text of deleted pages. If the index is no
    longer `wanted`, it stops and raises `Abandoned`.
    """
    with tempfile.TemporaryDirectory(dir=site.parent) as work:
        fresh, log = Path(work, "new"), Path(work, "log")
        command = [
            *(get_executable(), "--silent", "--site", site, "--output-path", fresh),
            *("--glob", "**/index.html", "--force-language", "en"),
            *("--max-fragments", str(max(_FEWEST_FILES_SHARED, pages // _PAGES_TO_A_FILE))),
        ]
        # Pagefind would also obey a settings file in the folder that it is run from.
        with log.open("wb") as said, subprocess.Popen(command, stderr=said, cwd=work) as pagefind:
            try:
                yield
                while pagefind.poll() is None:
                    if not wanted():
                        raise Abandoned
                    time.sleep(_POLL_SECONDS)
            finally:
                pagefind.kill()
        if pagefind.returncode:
            cause = log.read_text(encoding="utf-8", errors="replace")
            raise click.ClickException(f"The site could not be indexed for search. {cause}")
        for pattern in _UNUSED:
            for file in fresh.glob(pattern):
                file.unlink()
        if (site / FOLDER).exists():
            (site / FOLDER).rename(Path(work, "old"))
        fresh.rename(site / FOLDER)
