"""Pagefind's index of the text of a site's pages, and their words, for putting typos right."""

import contextlib
import json
import re
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

import click
from pagefind_bin import get_executable  # type: ignore[import-untyped]

from site_build.notes.model import Page
from site_build.scratch import scratch_folder
from site_build.site.output import swap

FOLDER = "search"

_UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js", "wasm.unknown.pagefind")
# A large site's excerpts share files: fewer to write and upload, and still small to download.
_PAGES_TO_A_FILE = 4
_FEWEST_FILES_SHARED = 500
_POLL_SECONDS = 0.02
_TAG = re.compile(r"<[^<>]*>")
_ENTITY = re.compile(r"&#?\w+;")
_APOSTROPHE = re.compile(r"['’]|&#x27;")
_WORD = re.compile(r"[^\W\d_]{4,30}")
_MOST_WORDS = 50_000


class Abandoned(Exception):
    """The pages changed while they were being indexed."""


@contextlib.contextmanager
def indexing(site: Path, pages: Collection[Page], wanted: Callable[[], bool]) -> Iterator[None]:
    """Index the pages while the block runs, as Pagefind keeps only one core busy.

    It writes to an empty folder, or it would keep the text of deleted pages. If the index is no
    longer `wanted`, it stops and raises `Abandoned`.
    """
    with scratch_folder(within=site.parent) as work:
        fresh, log = work / "new", work / "log"
        command = [
            *(get_executable(), "--silent", "--site", site, "--output-path", fresh),
            *("--glob", "**/index.html", "--force-language", "en"),
            *("--root-selector", ".md-content__inner"),
            *("--max-fragments", str(max(_FEWEST_FILES_SHARED, len(pages) // _PAGES_TO_A_FILE))),
        ]
        # Pagefind would also obey a settings file in the folder that it is run from.
        with log.open("wb") as said, subprocess.Popen(command, stderr=said, cwd=work) as pagefind:
            try:
                yield
                words = _commonest_words(pages, wanted)
                while pagefind.poll() is None:
                    if not wanted():
                        raise Abandoned
                    time.sleep(_POLL_SECONDS)
            finally:
                pagefind.kill()
        if pagefind.returncode:
            cause = log.read_text(encoding="utf-8", errors="replace")
            raise click.ClickException(f"The site could not be indexed for search. {cause}")
        for pattern in _UNUSED:
            for file in fresh.glob(pattern):
                file.unlink()
        (fresh / "words.json").write_bytes(json.dumps(words, ensure_ascii=False).encode())
        swap(fresh, site / FOLDER, work / "old")


def _commonest_words(pages: Collection[Page], wanted: Callable[[], bool]) -> str:
    # Splitting is far quicker than matching, so match each different piece only once.
    pieces: Counter[str] = Counter()
    for page in pages:
        if not wanted():
            raise Abandoned
        pieces.update(_TAG.sub(" ", page.html).split())
    counts: Counter[str] = Counter()
    for piece, count in pieces.items():
        for word in _WORD.findall(_ENTITY.sub(" ", _APOSTROPHE.sub("", piece)).lower()):
            counts[word] += count
    return " ".join(word for word, _ in counts.most_common(_MOST_WORDS))
