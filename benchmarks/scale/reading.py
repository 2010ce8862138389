"""Times what happens in a browser: a first search, and seeing a saved note."""

import math
import re
import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple
from urllib.parse import quote
from urllib.request import urlopen

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.pages_server import PagesServer
from benchmarks.scale.builds import COMPENDIUM, clean_build
from site_build.plugin import load_settings
from site_build.site.build import read_site

_PATIENCE_MS = 120_000
_VISITS = _SAVES = 5
_BETWEEN_SAVES_MS = 2000


class Search(NamedTuple):
    """From opening the home page to the first passage found, with nothing cached."""

    seconds: float
    size: int
    """All the bytes sent, the page's own included, gzipped as GitHub Pages would."""


@contextmanager
def _browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def _visitor(browser: Browser) -> Iterator[Page]:
    with browser.new_context(service_workers="block") as context:
        context.set_default_timeout(_PATIENCE_MS)
        yield context.new_page()


def first_search(site: Path, word: str) -> Search:
    """The median of some visits. The server has compressed its largest file beforehand."""
    with PagesServer({"/campaign/": site}) as server, _browser() as browser:
        for index in site.glob("search/search_index.json"):
            browser.new_context().request.get(f"{server.origin}/campaign/search/{index.name}")
        searches = []
        for _ in range(_VISITS):
            with _visitor(browser) as page:
                server.bytes_sent = 0
                began = time.perf_counter()
                page.goto(f"{server.origin}/campaign/")
                _search(page, word)
                searches.append(Search(time.perf_counter() - began, server.bytes_sent))
    return sorted(searches)[len(searches) // 2]


def _search(page: Page, word: str) -> None:
    page.keyboard.press("/")
    page.keyboard.insert_text(word)
    page.keyboard.press("End")  # Material searches when a key is released
    found = "document.querySelector('#cc-search mark, .md-search-result__item')"
    page.wait_for_function(found, polling=10)


def save_to_seeing(folder: Path) -> float:
    """The median seconds from saving a note under `serve` to its new words on an open page.

    It fails unless the preview then comes to equal a clean build.
    """
    settings = load_settings(folder)
    pages = read_site(settings).publication.pages
    notes = [page for page in pages.values() if page.kind == "note"]
    middle = notes[len(notes) // 2]
    note, address = settings.notes / middle.path, middle.url
    command = [*COMPENDIUM, "serve", "--port", "0"]
    with Popen(command, cwd=folder, stdout=PIPE, stderr=DEVNULL) as server:
        try:
            assert server.stdout
            url = re.findall(r"http://\S+", server.stdout.readline().decode())[0]
            with _browser() as browser, _visitor(browser) as page:
                page.goto(url + quote(address))
                seconds = [_save(page, note, number) for number in range(_SAVES)]
            _await_a_clean_builds_files(url, folder)
            return statistics.median(seconds)
        finally:
            server.terminate()


def _await_a_clean_builds_files(url: str, folder: Path) -> None:
    """The list that a site keeps for offline use has a hash of each of its files."""
    clean_build([*COMPENDIUM, "build"], folder, math.inf)
    expected = (folder / "site" / "offline.json").read_bytes()
    for _ in range(_PATIENCE_MS // 1000):
        with urlopen(f"{url}offline.json") as served:
            if served.read() == expected:
                return
        time.sleep(1)
    raise SystemExit("The preview differs from a clean build.")


def _save(page: Page, note: Path, number: int) -> float:
    page.wait_for_timeout(_BETWEEN_SAVES_MS)
    words = f"Saved for time number {number}."
    began = time.perf_counter()
    with note.open("a", encoding="utf-8") as file:
        file.write(f"\n\n{words}\n")
    page.wait_for_function("words => document.body?.innerText.includes(words)", arg=words)
    return time.perf_counter() - began
