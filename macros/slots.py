"""A rendered note, with slots for all that depends on other notes or on the campaign.

So a note is parsed once, can be cached by its own text, and is embedded by copying its parts.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from macros.secrets.source import Cut


class Link(NamedTuple):
    """A link to a note or file. Its text is the next `size` parts."""

    target: str
    line: int
    wiki: bool
    unnamed: bool = False
    """The writer gave no text, so the heading is to be added to the note's name."""
    classes: str = ""
    title: str = ""
    size: int = 0


class Embed(NamedTuple):
    target: str
    line: int
    wiki: bool
    label: str = ""
    attributes: str = ""


class Address(NamedTuple):
    """An attribute of raw HTML that names a file, such as an image's `src`."""

    target: str
    line: int
    attribute: str
    wiki: bool = False


class Item(NamedTuple):
    """A list item or table row, in the next `size` parts, that goes if its links are secret."""

    links: int
    """How many of the links in it are its own, and not those of the items under it."""
    generated: bool
    has_more: bool
    """There is prose under it, which goes with it."""
    size: int = 0


class Tag(NamedTuple):
    name: str


class Macro(NamedTuple):
    """A `calculator`, `rule` or `rule-table`."""

    kind: str
    name: str
    line: int
    presets: str = "{}"
    """As JSON."""


class Query(NamedTuple):
    text: str
    line: int
    inline: bool


class Title(NamedTuple):
    """A heading whose text is the parts from `start` up to `end`."""

    level: int
    anchor: str
    text: str
    in_card: bool = False
    """It is in an infobox, and so no part of the page's outline."""
    start: int = 0
    end: int = 0


Slot = Link | Embed | Address | Item | Tag | Macro | Query
Part = str | Slot


class Draft(NamedTuple):
    parts: tuple[Part, ...] = ()
    titles: tuple[Title, ...] = ()
    ranges: Mapping[str, tuple[int, int]] = {}
    """By anchor, the parts that make up each section, named block and footnote."""
    tags: tuple[str, ...] = ()
    fields: tuple[tuple[str, Any], ...] = ()
    """Dataview's `key:: value` in the text."""
    warnings: tuple[tuple[int, str], ...] = ()


MARKER = re.compile("\x0e(/?)(\\d+)\x0f")


@dataclass
class Sheet:
    """A draft being written: HTML with numbered markers, and what each number stands for."""

    strict_line_breaks: bool = False
    gm: bool = False
    marked: list[Any] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    fields: list[tuple[str, Any]] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)
    references: dict[str, tuple[str, str]] = field(default_factory=dict)
    footnotes: dict[str, Any] = field(default_factory=dict)
    """By label, the blocks or text of each footnote."""
    cited: dict[str, int] = field(default_factory=dict)
    has_raw_html: bool = False

    def put(self, part: Part) -> str:
        """The marker for a slot, or for finished HTML that no later step may change."""
        self.marked.append(part)
        return f"\x0e{len(self.marked) - 1}\x0f"

    def around(self, what: Link | Item | Title | tuple[str], inner: str) -> str:
        """Mark a link's text, an item, a heading, or the range that an anchor names."""
        self.marked.append(what)
        number = len(self.marked) - 1
        return f"\x0e{number}\x0f{inner}\x0e/{number}\x0f"

    def warn(self, line: int, message: str) -> None:
        self.warnings.append((line, message))

    def finish(self, html: str) -> Draft:
        pieces = MARKER.split(html)
        parts: list[Part] = [pieces[0]] if pieces[0] else []
        titles, ranges, opened = [], {}, {}
        for closing, number, text in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            what = self.marked[int(number)]
            if not closing:
                if not (isinstance(what, Title) or type(what) is tuple):
                    parts.append(what)
                opened[number] = len(parts)
            elif (start := opened.get(number)) is None:
                pass  # broken raw HTML swallowed the opening marker
            elif isinstance(what, Link | Item):
                parts[start - 1] = what._replace(size=len(parts) - start)
            elif isinstance(what, Title):
                titles.append(what._replace(start=start, end=len(parts)))
            else:
                ranges[what[0]] = (start, len(parts))
            if text:
                parts.append(text)
        facts = tuple(self.tags), tuple(self.fields), tuple(self.warnings)
        return Draft(tuple(parts), tuple(titles), ranges, *facts)
