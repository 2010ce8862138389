"""What was read from a campaign's files, kept until one of them changes.

Importing the readers takes the command line longer than working an answer does.
"""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import cache
from pathlib import Path
from typing import TypeVar

from site_build import saved_work
from site_build.data.files import Findings

T = TypeVar("T")


def kept(
    folder: Path,
    name: str,
    sources: Iterable[Path],
    read: Callable[[], T],
    findings: Findings | None = None,
) -> T:
    """What `read` gives from `mkdocs.yml` and some folders, unless it finds an error in them."""
    settings = folder / "mkdocs.yml"
    if not settings.is_file():
        return read()
    # The date counts too, as notes are revealed by it.
    facts = str(folder.resolve()), settings.read_bytes(), date.today(), _our_code()
    version = _digest([*facts, _stamps(folder / source for source in sources)])
    file = folder / ".cache" / "calc" / name
    saved: tuple[T] | None = saved_work.load(file, version)
    if saved is None:
        saved = (read(),)
        if not (findings and findings.errors):
            saved_work.save(file, version, saved)
    return saved[0]


@cache
def _our_code() -> str:
    top = Path(__file__).parents[2]
    return _digest(_stamps(top / package for package in ("rules_py", "macros", "site_build")))


def _stamps(folders: Iterable[Path]) -> list[tuple[str, int, int]]:
    return sorted(stamp for top in folders if top.is_dir() for stamp in _files(str(top.resolve())))


def _files(folder: str) -> Iterator[tuple[str, int, int]]:
    for entry in list(os.scandir(folder)):
        if entry.is_file():
            yield entry.path, entry.stat().st_mtime_ns, entry.stat().st_size
        elif entry.is_dir(follow_symlinks=False) and not entry.name.startswith((".", "__")):
            yield from _files(entry.path)


def _digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()
