"""The site's pages as a tree of folders, worked out from their addresses."""

import functools
import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from macros.markup import plain_text
from site_build.notes.model import Page

_OURS = ("rules/", "calculators/", "guide/", "tags/")
"""The campaign's own sections come before these, and its loose notes after."""
_HEADING_OR_LINK = re.compile(r'<h2\b[^>]*>(.*?)</h2>|href="([^"#]+/)"')


class Tree:
    """Which page is in which folder, in what order, and under what heading."""

    def __init__(self, pages: Mapping[str, Page]) -> None:
        self.pages = pages
        folders: defaultdict[str, list[Page]] = defaultdict(list)
        for url, page in pages.items():
            if url:
                folders[parent(url)].append(page)
        self.folders: Mapping[str, list[Page]] = dict(folders)
        self._headings: dict[str, str] = {}
        for url, entries in self.folders.items():
            entries.sort(key=lambda page: (page.url not in folders, _natural(page.title), page.url))
            if not url:
                entries.sort(key=self._place_at_the_top)
            elif url in pages:
                self._arrange_as_listed(entries, pages[url])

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
        linked = _links(page.url, page.html) if entries else {}
        return [entry for entry in entries if entry.url not in linked]

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Each folder's entries, fetched when it is opened, and every name, fetched to search."""
        for url, entries in {"": [], **self.folders}.items():
            rows = [
                [_name(page.url), page.title, page.url in self.folders, self._heading(page)]
                for page in entries
            ]
            yield f"nav/{url}entries.json", _json(rows)
        yield "nav/names.json", _json(list(self._names()))

    def _names(self) -> Iterator[tuple[str, list[str], list[list[str | None]]]]:
        """A folder, the titles that lead to some of its pages, and those pages' names."""
        for folder in sorted(self.folders):
            trail = [page.title for page in self.trail(self.folders[folder][0].url)]
            listed: defaultdict[str, list[list[str | None]]] = defaultdict(list)
            for page in self.folders[folder]:
                # Most addresses follow from the title, and leaving them out halves the download.
                name, title = _name(page.url), page.title
                plain = title.isascii() and name == title.lower().replace(" ", "-")
                listed[self._heading(page)].append([None if plain else name, title, *page.aliases])
            for heading, rows in listed.items():
                yield folder, [*trail, heading] if heading else trail, rows

    def _heading(self, page: Page) -> str:
        return self._headings.get(page.url, "")

    def _place_at_the_top(self, page: Page) -> int:
        if page.url in _OURS:
            return _OURS.index(page.url)
        return -1 if page.url in self.folders else len(_OURS)

    def _arrange_as_listed(self, entries: list[Page], index: Page) -> None:
        """An index page arranges its folder, unless it is a note that merely mentions a few."""
        linked = _links(index.url, index.html)
        if index.kind == "note" and any(page.url not in linked for page in entries):
            return
        places = {url: place for place, url in enumerate(linked)}
        entries.sort(key=lambda page: places.get(page.url, len(places)))
        headings = {page.url: linked.get(page.url, "More") for page in entries}
        # A heading for nearly every entry would only double the list.
        if any(linked.values()) and 1 < len(set(headings.values())) <= len(entries) // 2:
            self._headings |= headings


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


@functools.lru_cache(maxsize=1024)
def _links(url: str, html: str) -> Mapping[str, str]:
    """The addresses that a page links to, in order, each with the heading that it is under."""
    links: dict[str, str] = {}
    heading = ""
    for title, href in _HEADING_OR_LINK.findall(html):
        if href:
            links.setdefault(posixpath.normpath(url + unquote(href)) + "/", heading)
        else:
            heading = plain_text(title)
    return links
