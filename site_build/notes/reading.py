"""All that can be learnt from one note's bytes. This is the step that is cached and shared out."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from macros.blocks import walk
from macros.limits import TooLarge
from macros.markup import printable
from macros.render import draft_page
from macros.secrets.passages import PublicPart, public_part, public_value
from macros.secrets.source import Cut
from macros.slots import Draft
from macros.yaml_values import strings_in
from site_build.notes.front_matter import Header, judge, judge_tags, read_header
from site_build.notes.text import decode

_STRAY_PROPERTY = re.compile(
    r"^(secret|private|draft|publish|reveal) *(?:::?|=) *"
    r"\W?(true|false|yes|no|\d{4}-\d\d-\d\d)\W? *$",
    re.IGNORECASE | re.MULTILINE,
)


class Mode(NamedTuple):
    gm: bool = False
    strict_line_breaks: bool = False
    trusted: bool = False
    only_marked: bool = False
    hidden: bool = False
    """Its place among the notes has already made it secret."""


class Reading(NamedTuple):
    properties: Mapping[str, Any] = {}
    title: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    secret: str = ""
    reveal: date | None = None
    draft: Draft = Draft()
    text: str = ""
    """The note's Markdown, less the cuts; or all of it, if the note is secret."""
    cuts: tuple[Cut, ...] = ()
    warnings: tuple[tuple[int, str], ...] = ()
    first_line: int = 1
    """Of the text under the front matter."""


def read_note(data: bytes, mode: Mode) -> Reading:
    """A fault of ours in reading one note hides that note, and stops nothing else."""
    text = printable(decode(data))
    try:
        return _read(text, mode)
    except TooLarge as error:
        return Reading(secret=str(error), warnings=((1, f"Not published: {error}."),))
    except Exception as error:  # noqa: BLE001
        warning = f"This note could not be read, so it is not published: {error!r}"
        return Reading(secret="it could not be read", text=text, warnings=((1, warning),))


def _read(text: str, mode: Mode) -> Reading:
    header = read_header(text)
    if mode.only_marked and not header.published:
        header.hide("it does not say publish: true")
    draft, cuts, kept = Draft(), list[Cut](), header.body
    if mode.gm or not (header.secret or mode.hidden):
        part = public_part(header.body, header.first_line, gm=mode.gm)
        draft = draft_page(part, strict_line_breaks=mode.strict_line_breaks, trusted=mode.trusted)
        _judge_body(header, part, draft)
        if mode.gm or not header.secret:
            cuts, kept = part.source.cuts, part.text
        else:
            draft = Draft()
    properties = header.properties if mode.gm else _public(header, cuts)
    for key, value in draft.fields:
        earlier = properties.get(key)
        earlier = [] if earlier is None else earlier if isinstance(earlier, list) else [earlier]
        properties[key] = [*earlier[:1000], value] if earlier else value
    named = {key.lower(): value for key, value in properties.items()}
    aliases = _names(named.get("aliases") or named.get("alias"), ",")
    tags = [tag.strip("#/") for tag in _names(named.get("tags") or named.get("tag"), r"[,\s]+")]
    return Reading(
        properties,
        "".join(_names([named.get("title")], "")),
        tuple(aliases),
        tuple({tag.lower(): tag for tag in (*tags, *draft.tags) if tag}.values()),
        header.secret,
        header.reveal,
        draft,
        kept,
        tuple(cuts),
        (*header.warnings, *draft.warnings),
        header.first_line,
    )


def _judge_body(header: Header, part: PublicPart, draft: Draft) -> None:
    """Front matter that has slipped below the top still counts, as do fields and tags."""
    judge_tags(header, draft.tags, header.first_line)
    if _STRAY_PROPERTY.search(part.text):
        for block in walk(part.blocks):
            for stray in _STRAY_PROPERTY.finditer("" if block.fenced else block.text):
                before, line = header.secret, part.source.number(block.start)
                published = header.published
                judge(header, stray[1], stray[2], line)
                header.published = published
                if header.secret != before:
                    header.hide("", line, f"`{stray[0]}` is outside the front matter")


def _public(header: Header, cuts: list[Cut]) -> dict[str, Any]:
    public: dict[str, Any] = public_value(header.properties)
    for key, value in header.properties.items():
        if public.get(key) != value and not isinstance(value, bool) and value is not None:
            cuts.append(Cut(1, f"the property {key}", "\n".join(strings_in(value))))
    return public


def _names(value: Any, separator: str) -> list[str]:
    """A name is shown in lists and search, so one that holds a link is not used."""
    if isinstance(value, str):
        value = [value] if "[[" in value else re.split(separator, value)
    items = value if isinstance(value, list) else [value]
    names = (" ".join(str(item).split()) for item in items if isinstance(item, str | int | float))
    return [name for name in names if name and "[[" not in name and "](" not in name]
