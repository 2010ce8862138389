"""The names that mark something as secret, and those near enough to be meant as one."""

import re
from enum import Enum
from functools import lru_cache

from rapidfuzz.distance import OSA

from macros.markup import CODE_SPAN, slug


class Match(Enum):
    """How a name compares with a marker. Both kinds hide; a near one also warns."""

    EXACT = "exact"
    NEAR = "near"


_GM = r"(?:gm|dm|gamemaster|dungeonmaster)s?"
_GM_NOTES = re.compile(
    rf"(?:secret|private|hidden)?{_GM}(?:only|eyesonly|(?:only|secret|private)?(?:notes?|secrets?|info))"
    rf"|(?:notes?|only)(?:(?:for|to)(?:the)?)?{_GM}(?:only)?|for(?:the)?{_GM}(?:eyes)?only"
    rf"|{_GM}(?:only)?(?:information|section)"
)
_SECRET = re.compile(rf"{_GM}|secrets?|private|hidden|spoilers?")
_NO_SLIPS = frozenset({"primate", "secrete", "spoiled", "spooler", "votes"})
_SIGNS = ("!", "???", "```", "~~~", "::", "gm", "dm", ".m", "master")
_HINT = re.compile(r"\[\s*!|!!!|\?\?\?|```|~~~|::|\b[gd]\.?m|master")
_SEPARATOR = re.compile(r"[:(\[|–—]|\s-\s")
_CALLOUT = re.compile(
    r"\[\s*!([^\[\]]{1,60})\]|^[\s>]*(?:!!!|\?\?\?\+?|[`~]{3,}+\s*+(?:ad-)?)\s*+([\w-]+)"
)
_BROKEN_CALLOUT = re.compile(r"[\[({]*!+[\[({]*\s*([\w-]+)(?!.*\]\()|\[([\w -]{1,30})\](?![(\[])")
_FIELD = re.compile(
    r"(?:^|[\[(])[*_]*([\w -]{2,30})[*_]*:: *(?!(?:true|false|yes|no)\b)\S", re.IGNORECASE
)
_AMONG_WORDS = re.compile(
    r"(?:secret-)?[gd]ms?-(?:only-)?notes-.*|.*-[gd]ms?-(?:only|notes|secrets)|secrets?-[gd]m"
)
_ASIDE = re.compile(r"(?<![\[\]])[\[(]([\w *'’-]{6,30}):")


def _letters(name: str) -> str:
    """`GM's Notes:` and `01 gm-notes` differ in nothing that matters."""
    return slug(name).replace("-", "").strip("0123456789")


def is_slip(typed: str, *words: str) -> bool:
    """Whether it is one of these words but for a slip of one key, which makes no other word."""
    return typed not in _NO_SLIPS and any(OSA.distance(typed, word) <= 1 for word in words)


def _is_gm_notes(letters: str) -> bool:
    misspelt = letters[:2] in ("gm", "dm") and is_slip(letters[2:], "notes")
    return misspelt or bool(_GM_NOTES.fullmatch(letters))


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    """Whether a whole name, however it is spelt, says that its content is the GM's."""
    letters = _letters(name[:80])
    misspelt = is_slip(letters, "secret", "gmonly", "dmonly", "spoiler", "private")
    return misspelt or bool(_SECRET.fullmatch(letters)) or _is_gm_notes(letters)


@lru_cache(maxsize=4096)
def heading(text: str) -> Match | None:
    """`GM Notes`, at either end or set apart by punctuation, as in `The vault (GM only) key`."""
    if text.lower() in ("gm notes", "dm notes"):
        return Match.EXACT
    if not re.search(r"[gd]\.?m|master", text, re.IGNORECASE):
        return None
    text = re.sub(r"<[^<>]*>|\{[^{}]*\}|&\w+;|(?<!\S)#\w+", "", CODE_SPAN.sub("", text))
    near = any(_is_gm_notes(_letters(part)) for part in (text, *_SEPARATOR.split(text)))
    return Match.NEAR if near or _AMONG_WORDS.fullmatch(slug(text)) else None


def label(line: str) -> str | None:
    """What follows `GM Notes:` at the start of a line of prose, if it is there."""
    name, _, rest = line.partition(":")
    if len(name) < 60 and _is_gm_notes(_letters(re.sub(r"<[^<>]*>|^\W*\[.\]", "", name))):
        return None if "`" in name or "[[" in name else rest.strip(" \t*_=:")
    return None


@lru_cache(maxsize=1024)
def callout(kind: str) -> Match | None:
    """A callout's type with its options: `secret|left`, or MkDocs's `secret inline`."""
    first, *options = kind.lower().split("|")
    words = first.split()
    if words[:1] in (["secret"], ["gm"], ["dm"]):
        return Match.EXACT
    names = [first, *words, *" ".join(options).split()]
    return Match.NEAR if any(map(is_secret_name, names)) else None


def may_be_in(text: str) -> bool:
    """A quick test that most text fails, to spare it the slower ones."""
    text = text.lower()
    return any(map(text.__contains__, _SIGNS)) and bool(_HINT.search(text))


def holds_callout(line: str) -> bool:
    """Whether a secret callout's marker stands in a line, outside code."""
    if "!" not in line and "???" not in line and "```" not in line and "~~~" not in line:
        return False
    found = _CALLOUT.finditer(CODE_SPAN.sub("", line).lower())
    return any(callout(match[1] or match[2]) for match in found)


def opens_like_callout(line: str) -> bool:
    """`[secret]`, `![secret]` or `[!secret` as a quote's first line."""
    match = None if line.startswith("![[") else _BROKEN_CALLOUT.match(line)
    return bool(match and is_secret_name(match[1] or match[2]))


@lru_cache(maxsize=4096)
def is_secret_key(key: str) -> bool:
    """A property such as `secrets` or `gm_notes`. A session's `gm` is a person's name."""
    return key.strip().lower() not in ("gm", "dm") and is_secret_name(key)


def holds_field(line: str) -> bool:
    """Whether a line has Dataview's `secret:: text`, outside code."""
    fields = _FIELD.finditer(CODE_SPAN.sub("", line)) if "::" in line else ()
    return any(is_secret_key(field[1]) for field in fields)


def holds_aside(line: str) -> bool:
    """Whether a line has `(GM note: text)`, outside code."""
    names = _ASIDE.findall(CODE_SPAN.sub("", line)) if ":" in line else ()
    return any(_is_gm_notes(_letters(name)) for name in names)


def folder(name: str) -> Match | None:
    if name.lower().removeprefix("_") in ("gm", "dm", "secrets", "private"):
        return Match.EXACT
    return Match.NEAR if _SECRET.fullmatch(_letters(name)) or heading(name) else None
