"""The per-user cache. An entry is named by a hash of all that it was made from."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs


def digest(*parts: bytes | str) -> str:
    """A short name for some content, safe in a path on any system."""
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()[:12]


def cache_folder() -> Path:
    chosen = os.environ.get("COMPENDIUM_CACHE")
    base = Path(chosen) if chosen else platformdirs.user_cache_path("campaign-compendium", False)
    folder = base.absolute() / "runtime"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The file or folder `name`, which `make` creates at the path that it is given if need be.

    An entry appears whole or not at all, so builds may run side by side or be killed.
    """
    entry = cache_folder() / name
    if not entry.exists():
        with tempfile.TemporaryDirectory(dir=entry.parent, prefix="unfinished-") as work:
            draft = Path(work, name)
            make(draft)
            try:
                draft.rename(entry)
            except OSError:
                if not entry.exists():  # or else another build got there first
                    raise
    return entry
