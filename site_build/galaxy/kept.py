"""The players' galaxy for the command line, kept so that the notes are read only after a change."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from rules_py.general.worlds import GALAXY
from site_build.data.files import Findings

__all__ = ["GALAXY", "kept_galaxy"]


def kept_galaxy(folder: Path | None, findings: Findings) -> Any:
    """The galaxy of a campaign, or the starter galaxy if there is no campaign."""
    if folder is None or not (folder / "mkdocs.yml").is_file():
        from site_build.galaxy.reading import read_galaxy

        return read_galaxy(folder, (), findings)
    cache = folder / ".cache" / "galaxy.json"
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(cache.read_bytes())
        if kept["stamp"] == _stamp(folder, Path(kept["notes"])):
            return kept["galaxy"]

    from site_build.galaxy.reading import read_galaxy
    from site_build.notes.notebook import Notebook
    from site_build.plugin import load_settings

    settings = load_settings(folder)
    stamp = _stamp(folder, settings.notes)
    galaxy = read_galaxy(folder, Notebook(settings.notebook).read(), findings)
    if not findings.errors:
        with suppress(OSError):  # the folder may be read-only
            cache.parent.mkdir(exist_ok=True)
            kept = {"stamp": stamp, "notes": str(settings.notes), "galaxy": galaxy}
            cache.write_text(json.dumps(kept), encoding="utf-8")
    return galaxy


def _stamp(folder: Path, notes: Path) -> str:
    """It changes with any file that the galaxy is read from or by, and as notes are revealed."""
    ours = Path(__file__).parents[1]
    code = (ours / name for name in ("galaxy", "data", "notes", "starter"))
    files = [str(folder / "mkdocs.yml")]
    files += [file for top in (folder / "data", notes, *code) for file in _files(top)]
    facts = [(file, (s := Path(file).stat()).st_mtime_ns, s.st_size) for file in sorted(files)]
    return hashlib.sha256(repr((str(folder.resolve()), date.today(), facts)).encode()).hexdigest()


def _files(top: Path) -> Iterator[str]:
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if not name.startswith((".", "__"))]
        yield from (f"{folder}{os.sep}{name}" for name in names)
