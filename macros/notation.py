"""Obsidian's inline notation, as a Python-Markdown extension."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions import Extension
from markdown.inlinepatterns import AUTOMAIL_RE, HTML_RE, HtmlInlineProcessor, InlineProcessor
from markdown.util import AtomicString

WIKILINK = r"(?<!\\)(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\]){1,1000}?)\]\]"
_TAG_LETTER = r"[^\x00-,.:-@\[-^`{-\xbf\s\u2000-\u200c\u200e-\u206f\u3001\u3002\ufdd0\ufdd1]"
_TAG = rf"(?<!\S)#((?=[\d/-]*+{_TAG_LETTER}){_TAG_LETTER}+)"
_FORMULA = r"(?<![\\$])(?:\$\$([^$]+)\$\$|\$(?![\s$])([^$\n]+)(?<![\s\\])\$(?!\d))"
_FOOTNOTE = r"\[\^([^\[\]\s]+)\]|\^\[([^\[\]]+)\]"
_FIELD = r"\[([\w -]{1,60}):: *([^\[\]\n]*)\](?!\()|\(([\w -]{1,60}):: *([^()\n]*)\)"
_LINKS = re.compile(
    rf'{WIKILINK}|\]\(\s*(?:<([^<>]*)>|((?:[^()"\n]|\([^()\n]*\))*))'
    r"""|\b(?:src|href)=["']([^"']*)"""
)

Found = tuple[Element | None, int | None, int | None]


def split_wikilink(inner: str) -> tuple[str, str]:
    """The target and the text. In a table the bar between them is written `\\|`."""
    target, _, text = inner.replace("\\|", "|").partition("|")
    return target.strip(), text.strip()


def without_targets(text: str) -> str:
    """For text that is shown as typed: the name behind a link's own text may be a secret."""

    def shown(link: re.Match[str]) -> str:
        return link[0] if link[1] else split_wikilink(link[2])[1] or link[0]

    return re.sub(WIKILINK, shown, text)


def links_in(text: str) -> list[tuple[str, bool]]:
    """The targets in text that has not been rendered, each with whether it is a wikilink."""
    return [
        (split_wikilink(link[2])[0], True)
        if link[2]
        else (link[link.lastindex or 0].strip(), False)
        for link in _LINKS.finditer(text)
    ]


class _Wikilink(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]  # noqa: N802
        target, text = split_wikilink(self.unescape(m[2]))
        element = Element("embed" if m[1] else "wikilink", target=target, label=text)
        return element, m.start(), m.end()


class _Atom(InlineProcessor):
    """Notation whose content is not Markdown."""

    ANCESTOR_EXCLUDES = ("a",)

    def __init__(self, pattern: str, md: Markdown, *tags: str) -> None:
        super().__init__(pattern, md)
        self.tags = tags

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]  # noqa: N802
        group = m.lastindex or 1
        element = Element(self.tags[group - 1])
        element.text = AtomicString(self.unescape(m[group]))
        return element, m.start(), m.end()


class _Mail(InlineProcessor):
    """Python-Markdown's own writes the address in entities."""

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]  # noqa: N802
        element = Element("a", href=f"mailto:{m[1].removeprefix('mailto:')}")
        element.text = AtomicString(m[1])
        return element, m.start(), m.end()


class _Footnote(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]  # noqa: N802
        element = Element("footnote", label=self.unescape(m[1] or ""))
        element.text = m[2]
        return element, m.start(), m.end()


class _Field(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]  # noqa: N802
        element = Element("field", shown=m[1] or "")
        element.text = m[2] or m[4]
        return element, m.start(), m.end()


class ObsidianExtension(Extension):
    """Wikilinks, embeds, tags, highlights, strikethrough, footnotes, formulas and fields."""

    def extendMarkdown(self, md: Any) -> None:  # noqa: N802
        md.ESCAPED_CHARS = list("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
        md.delimiters.add("=", "mark", double=True)
        md.delimiters.add("~", "del", double=True)
        patterns = md.inlinePatterns
        # As in CommonMark, nothing inside a tag is a link; `](<a b>)` is not a tag.
        patterns.register(
            HtmlInlineProcessor(r"(?<!\\)(?<!\]\()(?!<\w+:)" + HTML_RE, md), "html", 188
        )
        patterns.register(_Wikilink(WIKILINK, md), "wikilink", 186)
        patterns.register(_Atom(_FORMULA, md, "equation", "formula"), "formula", 184)
        patterns.register(_Footnote(_FOOTNOTE, md), "footnote", 175)
        patterns.register(_Field(_FIELD, md), "field", 174)
        patterns.register(_Mail(AUTOMAIL_RE, md), "automail", 110)
        patterns.register(_Atom(_TAG, md, "tag"), "tag", 70)
