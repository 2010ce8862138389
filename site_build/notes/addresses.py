"""Gives every published file an address that works on any host and file system."""

import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote

from macros.markup import slug
from site_build.notes.entries import Entry, Note, is_ours

_SITE_FOLDERS = frozenset({"assets", "nav", "pagefind", "search", "tags"})
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_LONGEST = 60


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]


def segment(name: str) -> str:
    words = slug(name)
    if not words or len(words) > _LONGEST or _WINDOWS_DEVICES.fullmatch(words):
        return f"{words[:_LONGEST]}-{_fingerprint(name)}".lstrip("-")
    return words


@lru_cache(maxsize=65_536)
def folder_url(folder: str) -> str:
    """Folders whose names differ only in case or punctuation share an address."""
    if not folder:
        return ""
    parent, _, name = folder.rpartition("/")
    words = segment(name)
    return (
        folder_url(parent) + words + ("-notes/" if not parent and words in _SITE_FOLDERS else "/")
    )


def assign_addresses(entries: Iterable[Entry]) -> dict[str, str]:
    """By path. Where two would share an address, the later gets a suffix made from its path."""
    urls: dict[str, str] = {}
    taken: set[str] = set()
    for entry in sorted(entries, key=_claim):
        if isinstance(entry, Note):
            is_index = entry.name.lower() == "index"
            leads = is_index or (_is_folder_note(entry) and folder_url(entry.folder) not in taken)
            url = folder_url(entry.folder if leads else entry.path.rpartition(".")[0])
            if url in taken:
                url = f"{url[:-1] or 'index'}-{_fingerprint(entry.path)}/"
        else:
            folder, _, name = entry.path.rpartition("/")
            stem, dot, ending = name.rpartition(".")
            start = f"files/{folder_url(folder)}{segment(stem if dot else name)}"
            ending = slug(ending) if dot else "bin"
            url = f"{start}.{ending}"
            if url in taken or url.endswith("/index.html"):
                url = f"{start}-{_fingerprint(entry.path)}.{ending}"
        taken.add(url)
        urls[entry.path] = url
    return urls


def _is_folder_note(entry: Entry) -> bool:
    """`Ships/Ships.md`, as Obsidian's plugins have it."""
    return isinstance(entry, Note) and entry.name == entry.folder.rpartition("/")[2]


def _claim(entry: Entry) -> tuple[bool, bool, bool, bool, bool, str]:
    """Calculators link to our own pages by address, so those choose first."""
    is_index = isinstance(entry, Note) and entry.name.lower() == "index"
    return (
        bool(entry.secret),
        not is_ours(entry),
        not is_index,
        _is_folder_note(entry),
        not entry.path.islower(),
        entry.path,
    )


def root_of(url: str) -> str:
    """The way from a page back to the site's root."""
    return "../" * url.count("/")


def href(root: str, url: str) -> str:
    return root + (url if url.isascii() and " " not in url else quote(url)) or "./"


def tag_url(tag: str) -> str:
    return "tags/" + "".join(segment(part) + "/" for part in tag.lower().split("/")[:10] if part)
