"""The second line of defence: searches a finished site for what occurs only in secrets."""

import gzip
import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from macros.yaml_values import strings_in
from site_build.notes import diagrams
from site_build.notes.model import Passage
from site_build.notes.runs import (
    BREAK,
    RUN,
    Run,
    copied_text,
    is_wording,
    page_text,
    running_text,
    runs_in,
    strike_out,
)
from site_build.problems import Problem

_TEXT = (".html", ".htm", ".json", ".xml", ".txt", ".md", ".csv", ".yml", ".yaml", ".js", ".svg")
_PAGES = (".html", ".htm")
_PACKED = (".pf_fragment", ".gz")
_EXCERPTS_PAGE = re.compile(r'"url":"/((?:[^"./][^"/]*/)*)"')


@dataclass(frozen=True)
class LeakScan:
    """What to look for in the players' site."""

    runs: dict[Run, Passage]
    """Each run of words in a secret, with its place."""
    excuse: Callable[[set[Run]], None]
    """Takes out of a set the runs that public text also holds."""
    secret_files: dict[str, Path]
    """By their names in messages."""
    public_files: list[Path]

    def search(self, site: Path, skip: Iterable[str] = ()) -> list[Problem]:
        """`skip` gives the beginnings of addresses that hold only program code."""
        files = _files(site, (*skip, diagrams.FOLDER)) if self.runs or self.secret_files else {}
        return self._words(site, files) + self._copies(files)

    def search_index(self, site: Path, folder: str) -> list[Problem]:
        """Search the excerpts in one folder of the site, which were made after its pages."""
        found = (site / folder).rglob("*.pf_fragment") if self.runs else ()
        return self._words(site, {f.relative_to(site).as_posix(): str(f) for f in sorted(found)})

    def _words(self, site: Path, files: dict[str, str]) -> list[Problem]:
        wanted, places = set(self.runs), dict[Run, str]()
        for address in sorted(files, key=lambda address: address.endswith(_PAGES)):
            if wanted and address.endswith(_TEXT + _PACKED):
                hits = wanted.intersection(runs_in(_text(files[address])))
                places.update(dict.fromkeys(hits, address))
        leaked = set(filter(is_wording, places))
        # Search data and summaries join a page's blocks, which makes runs that nobody wrote.
        # An excerpt names its page, which mostly spares a search of the notes and other pages.
        elsewhere = {run for run in leaked if not places[run].endswith(_PAGES)}
        holders = {files[places[run]] for run in elsewhere}
        urls = {url for file in holders for url in _EXCERPTS_PAGE.findall(_read(file))}
        leaked -= _joined_in((site / unquote(url) / "index.html" for url in urls), elsewhere)
        self.excuse(leaked)
        leaked -= _joined_in(site.rglob("*.html"), elsewhere & leaked)
        found: dict[Passage, Problem] = {}
        for run in sorted(leaked):
            message = (
                f"The secret words “{b' '.join(run).decode()}” are in the site, in {places[run]}. "
                "Take them out of there, or reword the secret."
            )
            place = self.runs[run]
            found.setdefault(place, Problem(place.file, place.line, message, "error"))
        return sorted(found.values())

    def _copies(self, files: dict[str, str]) -> list[Problem]:
        """A copy of a public file is no secret. Only files of the same size are read."""
        sizes = set(map(_size, self.secret_files.values())) - {0}
        alike = {url: Path(file) for url, file in files.items() if sizes and _size(file) in sizes}
        sizes = set(map(_size, alike.values()))
        names = {_digest(f): name for name, f in self.secret_files.items() if _size(f) in sizes}
        for file in self.public_files if names else ():
            if _size(file) in sizes:
                names.pop(_digest(file), None)
        return [
            Problem(names[digest], 1, f"This secret file is in the site, as {address}.", "error")
            for address, file in alike.items()
            if (digest := _digest(file)) in names
        ]


def _joined_in(pages: Iterable[Path], runs: set[Run]) -> set[Run]:
    """Those of the runs that these pages hold once their blocks are joined."""
    markups = (_read(str(page)) for page in pages if page.is_file())
    left = set(runs)
    strike_out(left, (text(markup) for markup in markups for text in (running_text, copied_text)))
    return runs - left


def _files(site: Path, skip: tuple[str, ...]) -> dict[str, str]:
    files, start = {}, len(str(site)) + 1
    for folder, _, names in os.walk(site):
        for file in (f"{folder}{os.sep}{name}" for name in names):
            if not (address := file[start:].replace(os.sep, "/")).startswith(skip):
                files[address] = file
    return dict(sorted(files.items()))


def _read(file: str) -> str:
    data = Path(file).read_bytes()
    if file.endswith(_PACKED):
        with suppress(OSError, EOFError):
            data = gzip.decompress(data).removeprefix(b"pagefind_dcd")
    return data.decode(errors="replace")


def _text(file: str) -> str:
    """All that a file says, with a break between its blocks, strings or lines."""
    text = _read(file)
    if file.lower().endswith(_PAGES):
        return page_text(text)
    with suppress(ValueError, RecursionError):
        return BREAK.join(line for line in strings_in(json.loads(text)) if len(line) > 2 * RUN)
    return text.replace("\n", BREAK)


def _size(file: Path | str) -> int:
    try:
        return Path(file).stat().st_size
    except OSError:
        return 0


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def own_wording(attachments: Iterable[Path]) -> Iterator[str]:
    """Public text from outside the notes: published handouts, and this program's own labels."""
    package = Path(__file__).parent.parent
    ours = (package, package.parent / "rules_py", package.parent / "macros")
    sources = (file for folder in ours for file in folder.rglob("*"))
    for file in (*attachments, *sources):
        if file.name.lower().endswith((*_TEXT, ".py")) and file.is_file():
            yield from (_read(str(file)), _text(str(file)))
