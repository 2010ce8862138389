"""Notices changes to the files that a site is made from."""

import contextlib
import os
import queue
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from site_build.site.settings import Settings

_CHANGES: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent),
    *(events.FileDeletedEvent, events.DirCreatedEvent, events.DirMovedEvent),
    events.DirDeletedEvent,
]
_LONGEST_WAIT_SECONDS = 0.25
_SETTLED_SECONDS = 0.03
"""An editor's save is often several steps; this much quiet means that it has finished."""


class Watcher(events.FileSystemEventHandler):
    """Watches `mkdocs.yml` and the campaign's source folders."""

    def __init__(self) -> None:
        self._changed: queue.SimpleQueue[Path] = queue.SimpleQueue()
        self._sources: tuple[Path, ...] = ()
        self._watches: dict[Path, ObservedWatch] = {}
        self._observer = Observer()
        self._observer.start()

    def watch(self, settings: Settings) -> None:
        """Take up the campaign's folders, including any made or replaced since the last call."""
        self._sources = (*settings.sources, settings.folder / "mkdocs.yml")
        alive = {emitter.watch for emitter in self._observer.emitters if emitter.is_alive()}
        for folder in (*settings.sources, settings.folder):
            if (known := self._watches.get(folder)) and known not in alive:
                self._observer.unschedule(self._watches.pop(folder))
            if folder.is_dir() and folder not in self._watches:
                self._watches[folder] = self._observer.schedule(
                    self, str(folder), recursive=folder in settings.sources, event_filter=_CHANGES
                )

    def changes(self) -> set[Path]:
        """The files changed since the last call, after a short wait for one."""
        changed: set[Path] = set()
        with contextlib.suppress(queue.Empty):
            while True:
                wait = _SETTLED_SECONDS if changed else _LONGEST_WAIT_SECONDS
                changed.add(self._changed.get(timeout=wait))
        return changed

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for name in filter(None, (event.src_path, event.dest_path)):
            path = Path(os.fsdecode(name))
            for source in filter(path.is_relative_to, self._sources):
                if not any(map(_is_noise, path.relative_to(source).parts)):
                    self._changed.put(path)


def _is_noise(name: str) -> bool:
    """Obsidian's settings bear on the site; its window layout and other dot-files do not."""
    hidden = name.startswith(".") and name != ".obsidian"
    return hidden or name in ("__pycache__", "workspace.json") or name.endswith("~")
