"""Reads notes on every core, and remembers each reading by the note's content."""

import gc
import hashlib
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import macros
import rules_py
from site_build.notes.reading import Mode, Reading, read_note

Key = tuple[bytes, Mode]
Progress = Callable[[int, int], None]

_WORTH_A_POOL = 1_000_000  # bytes; below this, starting Python again costs more than it saves
_MOST_WORKERS = 8
_DICE_CODE = [Path(rules_py.__file__).parent / name for name in ("core", "general")]
_LIBRARIES = ("markdown", "markdown-it-py", "pymdown-extensions", "pyyaml", "nh3", "pygments")


def key_of(data: bytes, mode: Mode) -> Key:
    return hashlib.blake2b(data, digest_size=16).digest(), mode


class Shelf:
    """`file` is where readings are kept between builds, if anywhere."""

    def __init__(self, file: Path | None) -> None:
        self.readings: dict[Key, Reading] = {}
        self.progress: Progress | None = None
        self._file = file
        self._unsaved = 0
        if file:
            with suppress(Exception), file.open("rb") as stream:  # a broken cache is no cache
                if stream.readline().strip() == _code_version():
                    self.readings = pickle.load(stream)

    def stock(self, notes: dict[Key, bytes]) -> None:
        """Read those of these notes that have not been read."""
        new = {key: data for key, data in notes.items() if key not in self.readings}
        for done, (key, reading) in enumerate(zip(new, _read_all(new), strict=True), 1):
            self.readings[key] = reading
            if self.progress and (done % 100 == 0 or done == len(new)):
                self.progress(done, len(new))
        self._unsaved += len(new)

    def keep_only(self, keys: Iterable[Key]) -> None:
        """Forget other readings, and save once enough is new to repay the writing."""
        self.readings = {key: self.readings[key] for key in keys}
        if not self._file or self._unsaved <= len(self.readings) // 20:
            return
        self._unsaved = 0
        partial = self._file.with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            (self._file.parent / ".gitignore").write_bytes(b"*\n")  # readings hold secrets
            with partial.open("wb") as stream:
                stream.write(_code_version() + b"\n")
                pickle.dump(self.readings, stream, pickle.HIGHEST_PROTOCOL)
            partial.replace(self._file)


def _read_all(notes: dict[Key, bytes]) -> Iterator[Reading]:
    modes = [mode for _, mode in notes]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, _MOST_WORKERS, len(notes) // 20)
    if workers < 2 or sum(map(len, notes.values())) < _WORTH_A_POOL:
        yield from map(read_note, notes.values(), modes)
        return
    # Forking is unsafe beside the preview server's threads, and Windows cannot do it.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker) as pool:
        yield from pool.map(read_note, notes.values(), modes, chunksize=32)


def _start_worker() -> None:
    """Leave Ctrl+C to the build, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # parsing makes many objects and few cycles

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def _code_version() -> bytes:
    digest = hashlib.sha256(repr([metadata.version(name) for name in _LIBRARIES]).encode())
    for folder in (Path(macros.__file__).parent, Path(__file__).parent, *_DICE_CODE):
        for file in sorted(folder.rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest().encode()
