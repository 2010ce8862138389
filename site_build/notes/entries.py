"""The things that a link can lead to."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from macros.markup import as_read, fold, slug
from macros.media import is_external
from macros.notation import links_in
from macros.slots import Query, Title
from macros.yaml_values import strings_in
from site_build.notes.reading import Reading

_OWN_NAME = "this.file.name"
_UNREADABLE_NAME = re.compile(r"[^A-Z ]+|[^a-z ]+|[^ _-]*[-_][^ ]*|Index")
_MOST_ALIKE = 20  # headings that differ only in punctuation, among which to seek the exact one


@dataclass(frozen=True, eq=False)
class Note:
    """A page's source. A secret one has no draft, except in a GM's build."""

    path: str
    file: str
    """Its name in messages."""
    kind: Literal["note", "rule", "generated"]
    reading: Reading
    secret: str = ""
    stamp: tuple[int, int, int] = (0, 0, 0)

    @cached_property
    def name(self) -> str:
        return self.path.rpartition("/")[2].rpartition(".")[0]

    @cached_property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @cached_property
    def own_title(self) -> Title | None:
        """The note's first heading, if it is the note's title and not its first section."""
        parts, titles = self.reading.draft.parts, self.reading.draft.titles
        outline = [title for title in titles if not title.in_card]
        if not outline or (first := outline[0]).level > 2:
            return None
        asked = [part.text for part in parts[first.start : first.end] if isinstance(part, Query)]
        text, name = slug(first.text), slug(self.name)
        named = text in (name, slug(self.reading.title) or name) if text else asked == [_OWN_NAME]
        if named and (first.level == 1 or first.start == 1):
            return first
        alone = first.level == first.start == sum(title.level == 1 for title in outline) == 1
        # Obsidian's title is the file's name, unless that was not written to be read.
        fuller = f"-{name}-" in f"-{text}-" or _UNREADABLE_NAME.fullmatch(self.name)
        return first if alone and (fuller or self.kind != "note") else None

    @cached_property
    def title(self) -> str:
        if title := self.reading.title or (self.own_title and self.own_title.text):
            return title
        if self.name.lower() == "index":
            return self.folder.rpartition("/")[2] or "Home"
        spaced = self.name.replace("-", " ").replace("_", " ")
        return spaced if spaced in self.reading.aliases else self.name

    @cached_property
    def property_links(self) -> list[tuple[str, str, bool]]:
        """Each link in the properties: its property, its target, and whether it is a wikilink."""
        return [
            (key, target, wiki)
            for key, value in self.reading.properties.items()
            for text in strings_in([key, value])
            if "[" in text or "=" in text
            for target, wiki in links_in(text)
            if wiki or not is_external(target)
        ]

    @cached_property
    def headings(self) -> dict[str, str]:
        """Those to suggest for a dead link, each with its folded form."""
        return {title.text: fold(title.text) for title in self.reading.draft.titles[:1000]}

    @cached_property
    def _anchors(self) -> dict[str, list[Title]]:
        found: dict[str, list[Title]] = {}
        for title in self.reading.draft.titles:
            for key in {_loosely(title.text), _loosely(title.anchor)}:
                found.setdefault(key, []).append(title)
        return found

    def anchor(self, written: str, *, wiki: bool) -> str | None:
        """The anchor that `Heading`, `Heading#Subheading` or `^block` names."""
        ranges = self.reading.draft.ranges
        if written in ranges and (not wiki or written.startswith("fn:")):
            return written
        names = [name.strip() for name in written.split("#") if name.strip()]
        if names and names[-1].startswith("^"):
            return names[-1].lower() if names[-1].lower() in ranges else None
        found = None
        for name in names:
            after = found.start if found else -1
            alike = self._anchors.get(_loosely(name), [])
            first = bisect_right(alike, after, key=lambda title: title.start)
            later = alike[first : first + _MOST_ALIKE]
            exact = (title for title in later if fold(title.text) == fold(name))
            if not (found := next(exact, later[0] if later else None)):
                return None
        return found.anchor if found and found.anchor in ranges else None

    def hides(self, written: str) -> bool:
        """Whether an anchor that the page lacks is in one of its secret passages."""
        name = written.rpartition("#")[2]
        unnumbered = re.sub(r"[-_]\d+$", "", name)  # as other tools tell equal headings apart
        return (
            _loosely(name) in self._secret_anchors or _loosely(unnumbered) in self._secret_anchors
        )

    @cached_property
    def _secret_anchors(self) -> set[str]:
        """Each line of a secret is taken for a heading, and each word after `^` for an id."""
        lines = [line for cut in self.reading.cuts for line in cut.text.split("\n")]
        ids = (name for line in lines for name in re.findall(r"(?:\^|\{:? *#)([\w-]+)", line))
        texts = (as_read(line.partition("#")[2] or line) for line in lines)
        return set(map(_loosely, (*lines, *texts, *ids))) - {""}


@dataclass(frozen=True)
class Attachment:
    path: str
    file: str
    disk: str
    secret: str
    stamp: tuple[int, int, int]


@dataclass(frozen=True)
class Place:
    """An address with no note behind it, such as a folder's page. None leads nowhere."""

    url: str | None


Entry = Note | Attachment


def is_ours(entry: Entry) -> bool:
    return isinstance(entry, Note) and entry.kind != "note"


def name_key(path: str) -> str:
    """The part of a path or link that must match, whichever folders are written before it."""
    return fold(path.rpartition("/")[2]).removesuffix(".md").removesuffix(".markdown")


def names_of(entry: Entry) -> set[str]:
    aliases = entry.reading.aliases if isinstance(entry, Note) else ()
    return set(map(name_key, (entry.path, *aliases)))


def outline(entry: Entry | None) -> object:
    """All about an entry that can decide where a link leads."""
    return (entry.secret, entry.kind, entry.reading.aliases) if isinstance(entry, Note) else entry


def _loosely(name: str) -> str:
    """Obsidian and MkDocs each drop different punctuation from a link to a heading."""
    return slug(name).replace("-", "")
