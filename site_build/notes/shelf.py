"""Remembers each note's reading by the note's content, from one build to the next."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

import macros
import rules_py
from site_build import saved_work
from site_build.notes.readers import read_all
from site_build.notes.reading import Mode, Reading

Key = tuple[bytes, Mode]
Progress = Callable[[int, int], None]

_DICE_CODE = [Path(rules_py.__file__).parent / name for name in ("core", "general")]
_LIBRARIES = ("markdown", "markdown-it-py", "pymdown-extensions", "pyyaml", "nh3", "pygments")


def key_of(data: bytes, mode: Mode) -> Key:
    return hashlib.blake2b(data, digest_size=16).digest(), mode


class Shelf:
    """`file` is where readings are kept between builds, if anywhere."""

    def __init__(self, file: Path | None) -> None:
        self.readings: dict[Key, Reading] = (file and saved_work.load(file, _code_version())) or {}
        self._file = file
        self._unsaved = 0

    def stock(
        self,
        notes: dict[Key, bytes],
        progress: Progress | None = None,
        meanwhile: Callable[[], object] = tuple,
    ) -> None:
        """Read those of these notes that have not been read."""
        new = {key: (data, key[1]) for key, data in notes.items() if key not in self.readings}
        readings = read_all(list(new.values()), meanwhile)
        for done, (key, reading) in enumerate(zip(new, readings, strict=True), 1):
            self.readings[key] = reading
            if progress and (done % 100 == 0 or done == len(new)):
                progress(done, len(new))
        self._unsaved += len(new)

    def keep_only(self, keys: Iterable[Key]) -> None:
        self.readings = {key: self.readings[key] for key in keys}

    def save(self) -> None:
        """If enough is new to repay the writing."""
        if self._file and self._unsaved > len(self.readings) // 20:
            self._unsaved = 0
            saved_work.save(self._file, _code_version(), self.readings)


@cache
def _code_version() -> str:
    digest = hashlib.sha256(repr([metadata.version(name) for name in _LIBRARIES]).encode())
    for folder in (Path(macros.__file__).parent, Path(__file__).parent, *_DICE_CODE):
        for file in sorted(folder.rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()
