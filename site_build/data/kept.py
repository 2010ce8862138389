"""What was read from a campaign's files, kept until one of them changes.

Importing the readers takes the command line longer than working an answer does.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from site_build.data.files import Findings

_OUR_CODE = [Path(__file__).parents[2] / name for name in ("rules_py", "macros", "site_build")]


def kept(
    folder: Path,
    name: str,
    findings: Findings,
    read: Callable[[], Any],
    also_from: Callable[[], Iterable[Path]] = tuple,
) -> Any:
    """The plain data that `read` gives from the campaign's data, and from any other folders."""
    if not (folder / "mkdocs.yml").is_file():
        return read()
    cache = folder / ".cache" / "calc" / f"{name}.json"
    with suppress(OSError, ValueError):
        stamp, others, data = json.loads(cache.read_bytes())
        if stamp == _stamp(folder, others):
            return data
    others = [str(other) for other in also_from()]
    stamp, data = _stamp(folder, others), read()
    if not findings.errors:
        with suppress(OSError):  # the folder may be read-only
            cache.parent.mkdir(parents=True, exist_ok=True)
            cache.write_text(json.dumps([stamp, others, data]), encoding="utf-8")
    return data


def _stamp(folder: Path, others: list[str]) -> str:
    """It changes with any file that is read or that reads, and daily, as notes are revealed."""
    tops = [folder / "data", folder / "calculators", *map(Path, others), *_OUR_CODE]
    facts = sorted(fact for top in tops if top.is_dir() for fact in _files(str(top)))
    whole = str(folder.resolve()), (folder / "mkdocs.yml").read_bytes(), date.today(), facts
    return hashlib.sha256(repr(whole).encode()).hexdigest()


def _files(folder: str) -> Iterator[tuple[str, int, int]]:
    for entry in list(os.scandir(folder)):
        if entry.is_file():
            yield entry.path, entry.stat().st_mtime_ns, entry.stat().st_size
        elif entry.is_dir(follow_symlinks=False) and not entry.name.startswith((".", "__")):
            yield from _files(entry.path)
