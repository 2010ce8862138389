"""Writes a site's folder: whole or not at all for a build, and only what changed for a preview."""

import contextlib
import glob
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import click

from site_build.scratch import remove, scratch_folder

MARKER = ".compendium"
"""The file by which we know our sites. It says `player` or `gm`."""
_TRIES_AT_MOVING = 30


class Copy(NamedTuple):
    """A file to publish as it is. Its size and time tell when it has changed."""

    source: Path
    size: int
    modified: int

    @classmethod
    def of(cls, source: Path) -> "Copy":
        status = source.stat()
        return cls(source, status.st_size, status.st_mtime_ns)


class Made(NamedTuple):
    """A file that is worked out only if what goes into it has changed."""

    make: Callable[..., str]
    inputs: tuple[object, ...]


Content = bytes | Copy | Made


class Folder:
    """A folder that is kept equal to a set of files."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._written: dict[str, Content] = {}

    def update(self, files: Mapping[str, Content], report: Callable[[int, int], None]) -> bool:
        """Remove the files that have gone and write those that differ. True if there were any."""
        gone = self._written.keys() - files.keys()
        for address in gone:
            self.remove(address)
        changed = [name for name, content in files.items() if self._written.get(name) != content]
        for done, address in enumerate(changed):
            report(done, len(changed))
            self._write(self.path / address, files[address])
            self._written[address] = files[address]
        return bool(gone or changed)

    def remove(self, address: str) -> None:
        """Delete a file, and the folders that this leaves empty."""
        (self.path / address).unlink(missing_ok=True)
        self._written.pop(address, None)
        with contextlib.suppress(OSError):  # the first folder that is not empty ends the climb
            for folder in Path(address).parents[:-1]:
                (self.path / folder).rmdir()

    @staticmethod
    def _write(file: Path, content: Content) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Copy):
            shutil.copyfile(content.source, file)
        elif isinstance(content, Made):
            file.write_bytes(content.make(*content.inputs).encode())
        else:
            file.write_bytes(content)


@contextlib.contextmanager
def staged(out: Path, sources: Iterable[Path]) -> Iterator[Path]:
    """An empty folder that takes the place of `out` only if the block succeeds."""
    _refuse_unless_ours(out, sources)
    out.parent.mkdir(parents=True, exist_ok=True)
    _clear_up_after_killed_builds(out)
    with scratch_folder(f".{out.name}.", ".building", out.parent) as work:
        (work / ".gitignore").write_text("*\n", encoding="utf-8")
        (work / "new").mkdir()
        yield work / "new"
        if not (work / ".gitignore").exists():
            raise click.ClickException(f"Another build into {out} began, so this one has stopped.")
        try:
            swap(work / "new", out, work / "old")
        finally:
            _restore(work, out)


def swap(new: Path, place: Path, old: Path) -> None:
    """Move a folder into a place, and any that was there to `old`.

    Windows refuses while a virus scanner or a server has one of their files open, so wait for it.
    """
    for tries_left in reversed(range(_TRIES_AT_MOVING)):
        try:
            if place.exists():
                place.rename(old)
            new.rename(place)
            return
        except PermissionError:
            if not tries_left:
                raise
            time.sleep(0.1)


def _refuse_unless_ours(out: Path, sources: Iterable[Path]) -> None:
    for source in sources:
        if out.is_relative_to(source) or source.is_relative_to(out):
            raise click.ClickException(
                f"The site cannot go in {out}, which overlaps {source}. Choose another folder."
            )
    if out.exists() and not (out / MARKER).is_file() and (out.is_file() or any(out.iterdir())):
        raise click.ClickException(
            f"{out} is not a site that we built, so it has been left as it is. "
            "Choose an empty or new folder."
        )
    if Path.cwd().resolve().is_relative_to(out):
        raise click.ClickException(f"A build replaces {out}, so run it from outside that folder.")


def _restore(work: Path, out: Path) -> None:
    """Put back the last good site if no new one took its place, and a repository kept in it."""
    old = work / "old"
    if old.exists() and not out.exists():
        old.rename(out)
    elif (old / ".git").exists():
        (old / ".git").rename(out / ".git")


def _clear_up_after_killed_builds(out: Path) -> None:
    for work in out.parent.glob(f".{glob.escape(out.name)}.????????.building"):
        _restore(work, out)
        (work / ".gitignore").unlink(missing_ok=True)
        remove(work)
