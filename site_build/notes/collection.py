"""Keeps the entries of one folder in step with the disk, reading only what has changed."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Literal

from macros import limits
from macros.slots import Draft
from site_build.notes.entries import Attachment, Entry, Note
from site_build.notes.folder import NOTE_ENDINGS, Found, Listing
from site_build.notes.model import Settings
from site_build.notes.reading import Mode, Reading
from site_build.notes.shelf import Key, Shelf, key_of

_CLOCK_TICK = 2_000_000_000  # FAT's, in nanoseconds: two saves within one may look the same


class Collection:
    def __init__(
        self, kind: Literal["note", "rule", "generated"], shelf: Shelf, settings: Settings
    ) -> None:
        self.entries: dict[str, Entry] = {}
        self.keys: dict[str, Key] = {}
        self._kind, self._shelf, self._gm = kind, shelf, settings.gm
        home = settings.campaign_folder
        self._home = f"{home.resolve()}{os.sep}" if home else ""
        self._settled: dict[str, Found] = {}
        self._conditions: tuple[Mode, date] | None = None

    def label(self, disk: str) -> str:
        """A file's name in messages."""
        return disk.removeprefix(self._home).replace(os.sep, "/")

    @contextmanager
    def following(
        self, listing: Listing, mode: Mode, today: date, prefix: str = ""
    ) -> Iterator[dict[Key, bytes]]:
        """Gives the notes that may have changed, for the block to put on the shelf."""
        if self._conditions != (mode, today):
            self._conditions, self._settled, self.entries = (mode, today), {}, {}
        files = {prefix + path: found for path, found in listing.files.items()}
        entries: dict[str, Entry] = {}
        unread: dict[str, tuple[Key, bytes]] = {}
        for path, found in files.items():
            if self._settled.get(path) == found:
                entries[path] = self.entries[path]
            elif not path.lower().endswith(NOTE_ENDINGS):
                entries[path] = Attachment(path, self.label(found.disk), *found)
            elif isinstance(data := _load(found), str):
                entries[path] = self._unreadable(path, found, data)
            else:
                unread[path] = key_of(data, mode._replace(hidden=bool(found.secret))), data
        yield dict(unread.values())
        for path, (key, _) in unread.items():
            entries[path] = self._note(path, files[path], key, today)
        settled = time.time_ns() - _CLOCK_TICK
        self._settled = {path: found for path, found in files.items() if found.stamp[1] < settled}
        self._keep(entries)

    def hold(self, texts: dict[str, str], mode: Mode, today: date) -> None:
        """Pages that are given as text, and have no file."""
        data = {path: text.encode(errors="replace") for path, text in texts.items()}
        keys = {path: key_of(data[path], mode) for path in texts}
        self._shelf.stock({keys[path]: data[path] for path in texts})
        self._keep({p: self._note(p, Found(p, "", (0, 0, 0)), keys[p], today) for p in texts})

    def _keep(self, entries: dict[str, Entry]) -> None:
        self.entries = entries
        self.keys = {path: key for path, key in self.keys.items() if path in entries}

    def _note(self, path: str, found: Found, key: Key, today: date) -> Entry:
        old = self.entries.get(path)
        if isinstance(old, Note) and self.keys.get(path) == key and old.stamp == found.stamp:
            return old
        self.keys[path] = key
        reading = self._shelf.readings[key]
        waiting = reading.reveal and reading.reveal > today
        secret = found.secret or reading.secret or (f"reveal: {reading.reveal}" if waiting else "")
        note = Note(path, self.label(found.disk), self._kind, reading, secret, found.stamp)
        if secret and not self._gm:
            return replace(note, reading=reading._replace(draft=Draft()))
        return note

    def _unreadable(self, path: str, found: Found, fault: str) -> Note:
        self.keys.pop(path, None)
        reading = Reading(warnings=((1, f"Not published: {fault}."),))
        return Note(path, self.label(found.disk), self._kind, reading, fault, found.stamp)


def _load(found: Found) -> bytes | str:
    """A note's bytes, or why they cannot be had."""
    if found.stamp[0] > limits.NOTE_BYTES:
        return f"it is larger than {limits.NOTE_BYTES // 1_000_000} MB"
    try:
        return Path(found.disk).read_bytes()
    except OSError as error:
        return f"it cannot be read ({error.strerror})"
