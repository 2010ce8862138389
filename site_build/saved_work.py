"""Work that is saved in a campaign's `.cache` folder, under a version of all that it came from."""

import os
import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any


def load(file: Path, version: str) -> Any:
    """What was saved under this version, or None. A damaged file holds nothing."""
    with suppress(Exception), file.open("rb") as stream:
        if stream.readline().strip() == version.encode():
            return pickle.load(stream)
    return None


def save(file: Path, version: str, work: object) -> None:
    """Whole or not at all. It is only a saving, so the folder may be read-only."""
    partial = file.with_name(f"{file.name}.{os.getpid()}")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        (file.parent / ".gitignore").write_bytes(b"*\n")  # it holds secrets
        with partial.open("wb") as stream:
            stream.write(version.encode() + b"\n")
            pickle.dump(work, stream, pickle.HIGHEST_PROTOCOL)
        partial.replace(file)
