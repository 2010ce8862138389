"""The published notes as Dataview sees them."""

import re
from collections import defaultdict
from datetime import datetime
from functools import cached_property
from typing import Any

from macros import limits
from macros.dataview.run import Fields
from macros.dataview.syntax import Unsupported
from macros.dataview.values import NoteLink
from macros.markup import fold, slug
from macros.notation import WIKILINK, split_wikilink
from macros.slots import Embed, Link
from site_build.notes.entries import Attachment, Note
from site_build.notes.index import Index

_WHOLE_LINK = re.compile(WIKILINK)
_HTML = re.compile(r"(?<!\]\()<(?=[A-Za-z/!?])(?!br\s*/?>|https?://)")


def written_links(note: Note) -> list[tuple[str, bool]]:
    parts = note.reading.draft.parts
    return [(part.target, part.wiki) for part in parts if isinstance(part, Link | Embed)]


def all_tags(note: Note) -> list[str]:
    """A page tagged `npc/pirate` is also tagged `npc`."""
    return list(dict.fromkeys(above for tag in note.reading.tags for above in _with_parents(tag)))


def _with_parents(path: str) -> list[str]:
    parts = path.split("/")[: limits.NESTING]
    return ["/".join(parts[:count]) for count in range(1, len(parts) + 1)]


class NoteLibrary:
    """Holds no secret page, so no query can reach one."""

    def __init__(self, index: Index) -> None:
        self.index, self.today = index, index.surroundings.today.isoformat()
        self._fields: dict[str, Fields] = {}

    @cached_property
    def paths(self) -> dict[str, Note]:
        notes = (self.note(path) for path in self.index.urls)
        return {note.path: note for note in notes if note and note.kind == "note"}

    def note(self, path: str) -> Note | None:
        entry = self.index.entries.get(path)
        return entry if isinstance(entry, Note) and self.index.shows(entry) else None

    def fields(self, path: str) -> Fields:
        if path not in self._fields:
            note = self.note(path)
            properties = self.index.public_properties(note) if note else {}
            fields = {key: self._with_links(value, path) for key, value in properties.items()}
            self._fields[path] = {slug(key): value for key, value in fields.items()} | fields
        return self._fields[path]

    def _with_links(self, value: Any, path: str) -> Any:
        if isinstance(value, list):
            return [self._with_links(item, path) for item in value]
        if isinstance(value, dict):
            return {key: self._with_links(item, path) for key, item in value.items()}
        if not isinstance(value, str):
            return value
        if "<" in value:  # a property is Markdown, but its HTML is only text
            value = _HTML.sub("&lt;", value)
        if link := _WHOLE_LINK.fullmatch(value):
            return value if link[1] else self.link(link[2], path)
        if "[[" in value and not _WHOLE_LINK.sub("", value).strip(", "):
            return [self._with_links(link[0], path) for link in _WHOLE_LINK.finditer(value)]
        return value

    def link(self, written: str, source: str) -> NoteLink | None:
        """None where the link leads to a secret."""
        target, label = split_wikilink(written)
        note = self.note(source)
        entry, anchor, _ = self.index.resolve(target, note, wiki=True) if note else (None, "", "")
        label = label or target.partition("#")[0].rpartition("/")[2].removesuffix(".md")
        if self.index.withholds(entry, target):
            return None
        if not isinstance(entry, Note | Attachment):
            return NoteLink(fold(target), label, target)
        return NoteLink(entry.path, label, f"/{entry.path}" + (f"#{anchor}" if anchor else ""))

    def _file_link(self, path: str) -> NoteLink:
        return NoteLink(path, path.rpartition("/")[2].removesuffix(".md"))

    def file(self, path: str, name: str) -> Any:
        note = self.note(path)
        if note is None:
            return None
        if name in ("name", "folder", "path"):
            return getattr(note, name)
        if name == "link":
            return NoteLink(note.path, note.name)
        if name in ("inlinks", "outlinks"):
            linked = self.group("incoming" if name == "inlinks" else "outgoing", path)
            return [self._file_link(other) for other in sorted(linked)]
        if name in ("tags", "etags"):
            return [f"#{tag}" for tag in (note.reading.tags if name == "etags" else all_tags(note))]
        return self._file_fact(note, name)

    def _file_fact(self, note: Note, name: str) -> Any:
        if name in ("mtime", "mday", "ctime", "cday"):
            moment = datetime.fromtimestamp(note.stamp[1 if name[0] == "m" else 2] / 1e9)
            return moment.strftime("%Y-%m-%d" if name.endswith("day") else "%Y-%m-%d %H:%M")
        if name == "day":
            dated = re.search(r"\d{4}-\d\d-\d\d", note.name)
            return dated[0] if dated else self.fields(note.path).get("date")
        if name == "aliases":
            return self._with_links(list(note.reading.aliases), path=note.path)
        if name == "frontmatter":
            return self.fields(note.path)
        if name == "ext":
            return "md"
        raise Unsupported(f"`file.{name}` is not supported")

    def group(self, kind: str, name: str) -> set[str]:
        if kind in ("incoming", "outgoing"):
            return self._by_link.get((kind, name), set())
        name = fold(name).strip("#/")
        if kind == "folder":
            name = (name + "/").removeprefix(self.index.surroundings.prefix).rstrip("/")
        return self._by_place.get((kind, name), set())

    @cached_property
    def _by_place(self) -> dict[tuple[str, str], set[str]]:
        groups = defaultdict(set)
        for path, note in self.paths.items():
            for place in ("", fold(path), *_with_parents(fold(path).removesuffix(".md"))):
                groups["folder", place].add(path)
            for tag in all_tags(note):
                groups["tag", fold(tag)].add(path)
        return dict(groups)

    @cached_property
    def _by_link(self) -> dict[tuple[str, str], set[str]]:
        groups = defaultdict(set)
        for path, note in self.paths.items():
            public = self.index.public_properties(note)
            in_properties = [link[1:] for link in note.property_links if link[0] in public]
            for target, wiki in written_links(note) + in_properties:
                entry = self.index.resolve(target, note, wiki=wiki).entry
                if isinstance(entry, Note) and entry is not note and entry.path in self.paths:
                    groups["incoming", entry.path].add(path)
                    groups["outgoing", path].add(entry.path)
        return dict(groups)
