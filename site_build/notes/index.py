"""Finds the file that a link would open in Obsidian, among secret and public files alike."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import unquote

from rapidfuzz import fuzz, process

from macros.markup import fold
from macros.secrets import markers
from site_build.notes.addresses import assign_addresses, folder_url
from site_build.notes.entries import Entry, Note, Place, is_ours, name_key, names_of

_MOST_COMPARISONS = 50_000_000  # each suggestion reads every name


# What a page can depend on besides paths, none of which begins with a slash.
NAMED = "/named/"
ANY_NAME = "/any name"

_Found = tuple[str | Place | None, str, str]


class Surroundings(NamedTuple):
    """All besides the notes that decides what a link or query gives."""

    gm: bool
    today: date
    prefix: str
    """The way from the vault's root to the notes."""
    turned_off: frozenset[str]
    served: frozenset[str]
    """The files in `public/`."""


class Destination(NamedTuple):
    entry: Entry | Place | None
    anchor: str = ""
    query: str = ""


class _Names:
    """Paths by every way of writing them: whole, or without their first folders."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.whole: dict[str, list[str]] = {}
        self.shortest: dict[str, str] = {}
        for path in sorted(paths, key=lambda path: (len(path), path)):
            key = ending = fold(path)
            self.whole.setdefault(key, []).append(path)
            while ending:
                self.shortest.setdefault(ending, key)
                ending = ending.partition("/")[2]

    def at(self, path: str) -> str | None:
        for name in (path + ".md", path, path + ".markdown"):
            if twins := self.whole.get(fold(name)):
                return name if name in twins else twins[0]
        return None

    def anywhere(self, path: str) -> str | None:
        for name in (path + ".md", path, path + ".markdown"):
            if key := self.shortest.get(fold(name)):
                twins = self.whole[key]
                return next((twin for twin in twins if twin.endswith(name)), twins[0])
        return None


class Index:
    """Good for as long as no file is added, removed, given an alias or changed in secrecy."""

    def __init__(self, entries: dict[str, Entry], surroundings: Surroundings) -> None:
        self.entries, self.surroundings = entries, surroundings
        self.gm, _, self._prefix, self._turned_off, self._served = surroundings
        self._found: dict[tuple[str, str, bool, bool], tuple[_Found, str]] = {}
        self._suggestions: dict[str, str] = {}

    @cached_property
    def urls(self) -> dict[str, str]:
        """The address of each file that may be published, by path."""
        return assign_addresses(entry for entry in self.entries.values() if self.shows(entry))

    @cached_property
    def _theirs(self) -> _Names:
        return _Names(path for path, entry in self.entries.items() if not is_ours(entry))

    @cached_property
    def _ours(self) -> _Names:
        return _Names(path for path, entry in self.entries.items() if is_ours(entry))

    @cached_property
    def _aliases(self) -> dict[str, str]:
        notes = (entry for entry in self.entries.values() if isinstance(entry, Note))
        longest_first = sorted(notes, key=lambda note: (len(note.path), note.path), reverse=True)
        return {fold(alias): note.path for note in longest_first for alias in note.reading.aliases}

    def shows(self, entry: Entry) -> bool:
        return self.gm or not entry.secret

    def withholds(self, found: Entry | Place | None, target: str) -> bool:
        """Whether a link leads to a secret file, or to one not yet written in a secret folder."""
        if self.gm or isinstance(found, Place):
            return False
        if found:
            return bool(found.secret)
        return any(map(markers.folder, target.partition("#")[0].split("/")[:-1]))

    def resolve(
        self, target: str, source: Note, *, wiki: bool, uses: set[str] | None = None
    ) -> Destination:
        """`uses` is given the name whose coming or going could change the answer."""
        key = target, source.folder if wiki else source.path, wiki, source.kind == "note"
        if key not in self._found:
            answer = self._resolve(target, source, wiki)
            self._found[key] = answer, self._dependency(target, answer[0], wiki)
        (found, anchor, query), dependency = self._found[key]
        if uses is not None:
            uses.add(dependency)
        if isinstance(found, str):
            return Destination(self.entries[found] if found else source, anchor, query)
        return Destination(found, anchor, query)

    def _dependency(self, target: str, found: str | Place | None, wiki: bool) -> str:
        name = target.partition("#")[0].strip()
        key = name_key(name if wiki else unquote(name))
        named = isinstance(found, str) and (not found or key in names_of(self.entries[found]))
        if named and not key.endswith(".excalidraw"):
            return NAMED + key
        return ANY_NAME

    def _resolve(self, target: str, source: Note, wiki: bool) -> _Found:
        target = unicodedata.normalize("NFC", target)
        name, _, anchor = target.partition("#")
        name, anchor = name.strip(), anchor if wiki else unquote(anchor)
        if not name:
            return "", anchor, ""
        decoded = unicodedata.normalize("NFC", unquote(name))
        page, _, query = name.partition("?")
        # A file's name may itself hold `%`, `#` or `?`.
        readings = [(name if wiki else decoded, anchor), (name, anchor), (target, "")]
        if "#" in anchor:
            readings.append(target.rpartition("#")[::2])
        for written, within in dict.fromkeys(readings):
            if found := self._find(written.replace("\\", "/"), source, wiki):
                return self._exported(found), within, ""
        if wiki:
            return Place(None) if self._is_turned_off(fold(name)) else None, anchor, ""
        found = self._find(unquote(page), source, wiki) if query and page else None
        return found or self._by_address(unquote(page), source), anchor, query

    def _exported(self, path: str) -> str:
        """The picture that Excalidraw keeps beside a drawing stands for it."""
        if not path.endswith(".excalidraw") or self.entries[path].secret:
            return path
        pictures = (f"{path}.{ending}" for ending in ("svg", "png", "light.svg", "light.png"))
        return next((picture for picture in pictures if picture in self.entries), path)

    def _find(self, name: str, source: Note, wiki: bool) -> str | None:
        name = name.replace(".excalidraw.md", ".excalidraw")
        near = posixpath.normpath(posixpath.join(source.folder, name))
        if self._prefix and fold(name).startswith(self._prefix):
            name = "/" + name.split("/", self._prefix.count("/"))[-1]
        # Every folder may have an index, and MkDocs pages mean the nearest.
        relative = source.kind != "note" or (not wiki and name.endswith("index.md"))
        if relative or name.startswith(("./", "../")):
            if found := self._ours.at(near) or self._theirs.at(near):
                return found
            if name.startswith(".") or self._is_turned_off(near):
                return None
        name = name.lstrip("/")
        for names in (self._theirs, self._ours):
            if found := names.at(name) or names.at(near) or names.anywhere(name):
                return found
            if alias := self._aliases.get(fold(name.removesuffix(".md"))):
                return alias
        return None

    def _is_turned_off(self, path: str) -> bool:
        top, _, rest = path.partition("/")
        return top == "rules" and rest.partition("/")[0].removesuffix(".md") in self._turned_off

    @cached_property
    def _by_url(self) -> dict[str, str | Place]:
        notes = {u: p for p, u in self.urls.items() if isinstance(self.entries[p], Note)}
        return {**{url: Place(url) for url in self.folders}, **notes}

    @cached_property
    def folders(self) -> dict[str, str]:
        """Every folder that holds a page, by address."""
        found = {"": ""}
        for path in self.urls:
            folder = path.rpartition("/")[0] if isinstance(self.entries[path], Note) else ""
            while folder and (url := folder_url(folder)) not in found:
                found[url] = folder
                folder = folder.rpartition("/")[0]
        return found

    def _by_address(self, name: str, source: Note) -> str | Place | None:
        """A link to a folder, to a page by its address, or to a file in `public/`."""
        bases = (source.folder, self.urls.get(source.path, ""), "")
        for path in (posixpath.normpath(posixpath.join(base, name)).lstrip("/") for base in bases):
            if path.startswith(".."):
                continue
            folder = "" if path == "." else re.sub(r"(?:^|/)index\.(?:md|html)$", "", path)
            if found := self._by_url.get(folder + "/") or self._by_url.get(folder_url(folder)):
                return found
            calculator = source.kind == "rule" and path.startswith("calculators/")
            if self._is_turned_off(path) or (calculator and self._turned_off):
                return Place(None)
            if path in self._served:
                return Place(path)
        return None

    def suggestion(self, target: str) -> str:
        """A hint to end a message about a dead link with, or nothing."""
        name = unquote(target.partition("#")[0]).rpartition("/")[2].removesuffix(".md")
        affordable = len(self._suggestions) * len(self.entries) < _MOST_COMPARISONS
        if name not in self._suggestions and affordable:
            self._suggestions[name] = nearest(name, self._all_names)
        return self._suggestions.get(name, "")

    @cached_property
    def _all_names(self) -> dict[str, str]:
        names = (path.rpartition("/")[2].removesuffix(".md") for path in sorted(self.entries))
        return {name: fold(name) for name in names}

    def public_properties(self, note: Note, uses: set[str] | None = None) -> Mapping[str, Any]:
        """A property that links to a secret would name it, so the whole property goes."""
        dropped = set()
        for key, target, wiki in note.property_links:
            entry = self.resolve(target, note, wiki=wiki, uses=uses).entry
            if self.withholds(entry, target):
                dropped.add(key)
        properties = note.reading.properties
        return {k: v for k, v in properties.items() if k not in dropped} if dropped else properties


def nearest(name: str, names: Mapping[str, str]) -> str:
    """`names` gives each name's folded form."""
    match = process.extractOne(fold(name), names, scorer=fuzz.ratio, score_cutoff=70)
    return f" Did you mean “{match[2]}”?" if match else ""
