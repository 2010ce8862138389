"""Temporary folders that may hold a whole site."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.pool import ThreadPool
from pathlib import Path

_AT_ONCE = 16


@contextmanager
def scratch_folder(
    prefix: str = "compendium-", suffix: str = "", within: Path | None = None
) -> Iterator[Path]:
    """A new folder, which is removed when the block ends."""
    with tempfile.TemporaryDirectory(suffix, prefix, within, ignore_cleanup_errors=True) as name:
        try:
            yield Path(name)
        finally:
            remove(Path(name))


def remove(folder: Path) -> None:
    """Some disks take milliseconds over each deletion, so delete many pages at once."""

    def remove_page(page: Path) -> None:
        if page == page.resolve():  # on Windows, a walk follows junctions out of the folder
            shutil.rmtree(page, ignore_errors=True)

    pages = [Path(place) for place, inner, _ in os.walk(folder.resolve()) if not inner]
    with ThreadPool(_AT_ONCE) as pool:
        pool.map(remove_page, pages)
    shutil.rmtree(folder, ignore_errors=True)
