"""Reads a note's properties, and decides from them whether the note is secret."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from macros.markup import slug
from macros.secrets import markers
from macros.yaml_values import BadYaml, Entry, read_entries, strings_in

_OPENING = re.compile(r"\s*+-{3,}[^\S\n]*\n")
_CLOSING = re.compile(r"^(?:-{3,}|\.{3})[^\S\n]*$", re.MULTILINE)
_KEY_LINE = re.compile(r"""^[\s"'{-]*([\w][\w '’-]{0,40})["']?\s*(?:[:=：](.*)|$)""")
_ANY_KEY = re.compile(r"(?<![\w-])([\w-]++)[\"']?\s*+[:=：]")
_COLON_IN_PROSE = re.compile(
    r"\w \w+[:：](?= ++(?!\W*+(?:true|false|yes|no|on|off|\d+)\b)\S)", re.IGNORECASE
)
"""As in `title: The Secret: Part 1`, where the word before the colon is no key."""
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)

_HIDE_IF_SET = ("secret", "private", "draft")
_SHOW_IF_SET = ("publish",)
_NEARLY_PUBLISH = ("published", "public", "dg-publish", "share", "visible", "player-visible")
_NEARLY_REVEAL = re.compile(r"reveal(?:ed)?(?:-?(?:date|on|at|after))?|(?:hidden|secret)-?until")
_SECRET_TAG = re.compile(r"secret|private|[gd]m-?(?:only|notes?|secrets?)")
_AUDIENCE = ("visibility", "audience", "access")
_YES, _NO = ("true", "yes", "on", "y", "1"), ("false", "no", "off", "n", "0")
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


@dataclass
class Header:
    """A note's front matter, and the text after it."""

    body: str
    first_line: int = 1
    properties: dict[str, Any] = field(default_factory=dict)
    secret: str = ""
    """Why the note is secret, if it is."""
    reveal: date | None = None
    published: bool = False
    """It says `publish: true`."""
    warnings: list[tuple[int, str]] = field(default_factory=list)

    def hide(self, reason: str, line: int = 0, doubt: str = "") -> None:
        self.secret = self.secret or reason
        if doubt:
            self.warnings.append((line, f"{doubt}, so the note is not published."))


def read_header(text: str) -> Header:
    opening = _OPENING.match(text)
    if not opening:
        return Header(text)
    first = opening[0].count("\n") + 1
    closing = _CLOSING.search(text, opening.end())
    if not closing:
        header = Header(text)
        lines = text[opening.end() :].lstrip("\n").partition("\n\n")[0]
        if not _hide_if_mentioned(header, lines, first, "never closed") and _ANY_KEY.match(lines):
            header.warnings.append((first - 1, "The front matter is never closed with ---."))
        return header
    block = text[opening.end() : closing.start()]
    header = Header(text[closing.end() + 1 :], first + block.count("\n") + 1)
    try:
        entries = read_entries(block)
    except BadYaml as error:
        entries = _salvage(block)
        if not _hide_if_mentioned(header, block, first, f"not valid YAML ({error})", error.line):
            header.warnings.append((first + error.line, f"The front matter is not YAML: {error}."))
            if not _ANY_KEY.match(block.lstrip()):  # prose between two rules
                header.body, header.first_line, entries = text, 1, []
    commented = _commented_lines(block)
    for key, value, line in entries:
        if line not in commented:
            header.properties[key] = value
        judge(header, key, value, first + line)
        if isinstance(value, dict) and any(_marks_secret(*inner) for inner in value.items()):
            doubt = f"A mark of secrecy is indented under `{key}`"
            header.hide(f"it is marked secret under {key}", first + line, doubt)
    return header


def _commented_lines(block: str) -> set[int]:
    """The lines that begin inside a comment, which YAML would read as properties."""
    masked = _COMMENT.sub(lambda comment: comment[0].replace("\n", "\n\0"), block)
    return {number for number, line in enumerate(masked.split("\n")) if line.startswith("\0")}


def _marks_secret(key: str, value: Any) -> bool:
    name, word = slug(key), str(value).lower()
    return (name in _HIDE_IF_SET and word in _YES) or (name in _SHOW_IF_SET and word in _NO)


def _hide_if_mentioned(header: Header, block: str, first: int, fault: str, line: int = 0) -> bool:
    keys = _ANY_KEY.findall(_COLON_IN_PROSE.sub(" ", block))
    keys += [match[1] for row in block.split("\n") if (match := _KEY_LINE.match(row))]
    for key in map(slug, keys):
        near = _nearly_publish(key) or markers.is_secret_key(key) or _NEARLY_REVEAL.fullmatch(key)
        if near or key in _HIDE_IF_SET:
            doubt = f"The front matter is {fault} and mentions `{key}`"
            header.hide(f"its front matter is unreadable and mentions {key}", first + line, doubt)
            return True
    return False


def _salvage(block: str) -> list[Entry]:
    """Each property on its own, so that one bad line does not lose the others."""
    entries: list[Entry] = []
    line = 0
    for piece in re.split(r"(?m)^(?=\w)", block)[:200]:
        try:
            entries += [(key, value, line) for key, value, _ in read_entries(piece)]
        except BadYaml:
            key, colon, value = piece.partition("\n")[0].partition(":")
            if colon:
                entries.append((key.strip(), value.partition(" #")[0].strip(), line))
        line += piece.count("\n")
    return entries


def judge(header: Header, key: str, value: Any, line: int) -> None:
    """Apply one property's say on secrecy. Any value but a clear `no` hides the note."""
    name, word = slug(key), str(value).strip().lower()
    if value in (None, "", []):
        return
    said = f"{name}: {word}" if word in _YES + _NO else name
    unclear = "" if word in _YES + _NO else f"`{key}` should be true or false"
    if name in _HIDE_IF_SET:
        if word not in _NO:
            header.hide(said, line, unclear)
    elif name in _SHOW_IF_SET:
        header.published |= word in _YES
        if word not in _YES:
            header.hide(said, line, unclear)
    elif name == "reveal":
        _set_reveal(header, word, line)
    else:
        _judge_other(header, key, value, line)


def _judge_other(header: Header, key: str, value: Any, line: int) -> None:
    """A property that is not one of ours may still be meant to hide the note."""
    name, word = slug(key), str(value).strip().lower()
    if _NEARLY_REVEAL.fullmatch(name) and _date(word):
        header.warnings.append((line, f"`{key}` is read as `reveal`."))
        _set_reveal(header, word, line)
    elif name == "excalidraw-plugin":
        header.hide("it is an Excalidraw drawing")
    elif name in ("tag", "tags"):
        judge_tags(header, re.split(r"[,\s]+", " ".join(strings_in(value))), line)
    elif _nearly_hides(name, word):
        doubt = f"`{key}` looks like `secret: true`"
        header.hide(f"{name}: {word} looks like secret: true", line, doubt)


def judge_tags(header: Header, tags: Iterable[str], line: int) -> None:
    """As in Obsidian, `#secret/plot` is a case of `#secret`."""
    tops = (slug(tag.partition("/")[0]) for tag in tags)
    if tag := next(filter(_SECRET_TAG.fullmatch, tops), None):
        header.hide(f"it is tagged #{tag}", line, f"The tag #{tag} looks like `secret: true`")


def _nearly_publish(name: str) -> bool:
    return name in _NEARLY_PUBLISH or markers.is_slip(name, *_SHOW_IF_SET)


def _nearly_hides(name: str, word: str) -> bool:
    if _nearly_publish(name) or name == "revealed":
        return word in _NO
    if name in _AUDIENCE:
        return markers.is_secret_name(word)
    name = name.removeprefix("is-")
    return word in _YES[:2] and (markers.is_secret_name(name) or name in ("hide", "draft"))


def _date(word: str) -> date | None:
    day = re.sub(r"(?<=\d)[t ]\d\d?:.*|,", "", word)
    for spelling in _DATES:
        with suppress(ValueError):
            return datetime.strptime(day, spelling).date()
    return None


def _set_reveal(header: Header, word: str, line: int) -> None:
    if day := _date(word):
        header.reveal = max(day, header.reveal or day)
    else:
        doubt = "`reveal` should be a date such as 2030-12-31"
        header.hide("reveal has no clear date", line, doubt)
