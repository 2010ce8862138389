"""The site's pages as a tree of folders, worked out from their addresses."""

import functools
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from site_build.notes.model import Page

_OURS = ("rules/", "calculators/", "guide/", "tags/")
"""The campaign's own sections come before these, and its loose notes after."""
_LINKED_NAME = re.compile(r'href="(?:[^"#]*/)?([^"#/]+)/"')


class Tree:
    """Which page is in which folder, and in what order."""

    def __init__(self, pages: Mapping[str, Page]) -> None:
        self.pages = pages
        folders: defaultdict[str, list[Page]] = defaultdict(list)
        for url, page in pages.items():
            if url:
                folders[parent(url)].append(page)
        self.folders: Mapping[str, list[Page]] = dict(folders)
        for url, entries in self.folders.items():
            entries.sort(key=lambda page: (page.url not in folders, _natural(page.title), page.url))
            if not url:
                entries.sort(key=self._place_at_the_top)
            elif url in pages:
                _order_as_listed(entries, pages[url])

    def trail(self, url: str) -> list[Page]:
        """The pages of the folders that hold a page, from the top, without the home page."""
        above = []
        while url := parent(url):
            if url in self.pages:
                above.append(self.pages[url])
        return above[::-1]

    def unlisted(self, page: Page) -> list[Page]:
        """The pages of a folder that its own page does not link to."""
        entries = self.folders.get(page.url, [])
        linked = _linked_names(page.html) if entries else {}
        return [entry for entry in entries if _name(entry.url) not in linked]

    def files(self, groups: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
        """Each folder's entries, fetched when it is opened, and every name, fetched to search.

        `groups` gives a heading to list some pages under, by their addresses.
        """
        for url, entries in {"": [], **self.folders}.items():
            rows = [
                [_name(page.url), page.title, page.url in self.folders, groups.get(page.url, "")]
                for page in entries
            ]
            yield f"nav/{url}entries.json", _json(rows)
        trails = {
            url: " › ".join(page.title for page in [*self.trail(url), self.pages[url]])
            for url in sorted(self.folders)
            if url and url in self.pages
        }
        names: defaultdict[str, list[list[str | None]]] = defaultdict(list)
        for url, page in sorted(self.pages.items()):
            # Most addresses follow from the title, and leaving them out halves the download.
            plain = page.title.isascii() and _name(url) == page.title.lower().replace(" ", "-")
            names[parent(url)].append([None if plain else url, page.title, *page.aliases])
        yield "nav/names.json", _json({"folders": trails, "groups": groups, "pages": names})

    def _place_at_the_top(self, page: Page) -> int:
        if page.url in _OURS:
            return _OURS.index(page.url)
        return -1 if page.url in self.folders else len(_OURS)


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def parent(url: str) -> str:
    """The address of the folder that holds a page."""
    return url[: url.rfind("/", 0, -1) + 1]


def _name(url: str) -> str:
    return url[url.rfind("/", 0, -1) + 1 : -1]


@functools.cache
def _natural(title: str) -> str:
    """A sorting key under which Session 2 comes before Session 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), title.casefold())


def _linked_names(html: str) -> dict[str, int]:
    names = dict.fromkeys(unquote(name) for name in _LINKED_NAME.findall(html))
    return {name: place for place, name in enumerate(names)}


def _order_as_listed(entries: list[Page], index: Page) -> None:
    """An index page sets its folder's order, unless it is a note that merely mentions a few."""
    places = _linked_names(index.html)
    if index.kind != "note" or all(_name(page.url) in places for page in entries):
        entries.sort(key=lambda page: places.get(_name(page.url), len(places)))
