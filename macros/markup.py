"""Small conversions between plain text, Markdown and HTML."""

import html
import re
import unicodedata

# The renderer marks places in its output with control characters, so no input may hold any.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufeff\ufdd0\ufdd1]")
_TAGS = re.compile(r"<[^<>]*>|\x0e/?\d+\x0f|[\ufdd0\ufdd1]")
_UNSEEN = re.compile(
    r"\[\[[^\[\]|]*\||\[\[[^\[\]|]*/|\]\([^()\n]*\)|\b\w++://\S+|</?\w[^<>\n]*>|dice:|\*+"
)

CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`)([^\n]*?[^`\n])\1(?!`)")
"""Inline code that begins and ends on one line."""


def printable(text: str) -> str:
    """The text with one kind of line end and no other control character but tabs."""
    if text.isascii() and text.isprintable():
        return text
    return _CONTROLS.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def literal(text: str) -> str:
    """One line of Markdown that shows exactly this text."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))


def plain_text(markup: str) -> str:
    """What a reader sees of some HTML."""
    return " ".join(html.unescape(_TAGS.sub("", markup)).split())


def as_read(markdown: str) -> str:
    """Roughly the words that a reader would see of some Markdown."""
    return html.unescape(_UNSEEN.sub(lambda mark: "" if mark[0][0] in "*<" else " ", markdown))


def fold(name: str) -> str:
    """A name without the differences of letter case and accent encoding that links ignore."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name.casefold())


def slug(name: str) -> str:
    """A name as lower-case words joined by hyphens, for an address or an anchor."""
    name = unicodedata.normalize("NFC", name.lower()).replace("'", "").replace("’", "")
    if name.isascii():
        return "-".join(re.findall("[a-z0-9]+", name))
    # `\w` would cut words at the vowel signs of Indian scripts.
    kept = (c if unicodedata.category(c)[0] in "LNM" and c != "\ufe0f" else " " for c in name)
    return "-".join("".join(kept).split())
