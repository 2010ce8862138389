"""What goes into a notebook and what comes out of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple

from site_build.problems import Problem


@dataclass(frozen=True)
class Settings:
    """Where the notes are and who will read them."""

    notes: Path
    rulebook: Path | None = None
    """Our rule pages, published under `rules/`."""
    campaign_folder: Path | None = None
    """Files inside it are named relative to it, and notes may link to those in its `public/`."""
    gm: bool = False
    only_marked: bool = False
    """Publish only the notes that say `publish: true`."""
    strict_line_breaks: bool = False
    """Join the lines of a paragraph. Obsidian's setting of the same name also turns this on."""
    exclude: tuple[Path, ...] = ()
    """Folders among the notes that hold no notes, such as a built site."""
    cache: Path | None = None
    """A folder in which to keep rendered notes between builds. It will hold secrets."""
    today: date | None = None


class FrontMatter(NamedTuple):
    """A note's properties as plain JSON, less those that would give a secret away."""

    file: str
    path: str
    name: str
    properties: Mapping[str, Any]
    secret: bool


class Heading(NamedTuple):
    """One line of a page's contents list. The title is plain text."""

    level: int
    title: str
    anchor: str


class Backlink(NamedTuple):
    """A page that links to this one."""

    title: str
    url: str


@dataclass(frozen=True)
class Page:
    """A finished page. Its HTML has one title, and ends with its tags and backlinks."""

    path: str
    """Its place among the notes as the GM spells it: `People/Orin Vale.md`."""
    url: str
    """Its address from the site's root, not percent-encoded: `people/orin-vale/`, or ``."""
    kind: Literal["note", "rule", "generated", "folder", "tag"]
    title: str
    html: str
    contents: tuple[Heading, ...] = ()
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    backlinks: tuple[Backlink, ...] = ()
    properties: Mapping[str, Any] = field(default_factory=dict)
    has_calculators: bool = False
    secret: bool = False
    """True only in a GM's build."""


class Passage(NamedTuple):
    """Secret text and its place, for the leak scan."""

    file: str
    line: int
    text: str


class Hidden(NamedTuple):
    """Something that players do not get, and why. Line 0 is the whole file."""

    file: str
    line: int
    reason: str
    marked: bool = True
    """False for what is only left out, such as a template or an unused file."""


class Mention(NamedTuple):
    """Public prose that links to a secret page, so that players read the link's text."""

    file: str
    line: int
    text: str
    secret_file: str


@dataclass(frozen=True)
class Publication:
    """All that the notes give to a site."""

    pages: Mapping[str, Page]
    """By address. A page that has not changed since the last call is the same object."""
    attachments: Mapping[str, Path]
    """The files to copy, by address."""
    problems: tuple[Problem, ...]
    hidden: tuple[Hidden, ...]
    mentions: tuple[Mention, ...]
