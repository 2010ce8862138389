"""The pages that list other pages: one for each folder without an index, and one for each tag."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape

from site_build.notes.addresses import href, root_of, tag_url
from site_build.notes.entries import Note
from site_build.notes.index import Index
from site_build.notes.library import all_tags
from site_build.notes.model import Backlink, Page


@lru_cache(maxsize=100_000)
def reading_order(title: str) -> list[str]:
    """Session 2 comes before Session 10."""
    return [run.zfill(12) if run.isdigit() else run for run in re.split(r"(\d+)", title.casefold())]


def link_list(links: Iterable[Backlink], root: str, kind: str = "listing") -> str:
    items = "".join(
        f'<li><a class="internal" href="{href(root, url)}">{escape(title)}</a></li>\n'
        for title, url in links
    )
    return f'<ul class="{kind}" data-pagefind-ignore>\n{items}</ul>\n' if items else ""


def in_order(links: Iterable[Backlink]) -> tuple[Backlink, ...]:
    return tuple(sorted(links, key=lambda link: (reading_order(link.title), link.url)))


def _parent(url: str) -> str:
    return url[: url.rfind("/", 0, -1) + 1]


def _body(title: str, url: str, groups: Iterable[Backlink], pages: Iterable[Backlink]) -> str:
    root = root_of(url)
    lists = link_list(in_order(groups), root, "listing folders") + link_list(in_order(pages), root)
    return f"<h1>{escape(title)}</h1>\n{lists}"


def folder_pages(index: Index, notes: dict[str, Note]) -> Iterator[Page]:
    """`notes` are the published ones, by address."""
    titles = {url: _folder_title(folder) for url, folder in index.folders.items()}
    titles |= {url: note.title for url, note in notes.items()}
    inside: dict[tuple[str, bool], list[Backlink]] = defaultdict(list)
    for url, title in titles.items():
        if url:
            inside[_parent(url), url in index.folders].append(Backlink(title, url))
    for url, folder in index.folders.items():
        if url not in notes:
            html = _body(titles[url], url, inside[url, True], inside[url, False])
            yield Page(f"{folder}/index.md".lstrip("/"), url, "folder", titles[url], html)


def _folder_title(folder: str) -> str:
    name = folder.rpartition("/")[2] or "Home"
    return name.capitalize() if name.islower() else name


def tag_pages(notes: dict[str, Note]) -> Iterator[Page]:
    names: dict[str, str] = {}
    tagged: dict[str, set[Backlink]] = defaultdict(set)
    addresses: dict[str, str] = {}
    for url, note in sorted(notes.items()):
        for tag in all_tags(note):
            if tag not in addresses:
                addresses[tag] = tag_url(tag)
                names.setdefault(addresses[tag], f"#{tag}")
            tagged[addresses[tag]].add(Backlink(note.title, url))
    inside = defaultdict(list)
    for url, name in names.items():
        inside[_parent(url)].append(Backlink(name, url))
    for url, name in ({**names, "tags/": "Tags"} if names else {}).items():
        yield Page(f"{url}index.md", url, "tag", name, _body(name, url, inside[url], tagged[url]))
