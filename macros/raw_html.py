"""Makes the HTML in a note safe and balanced, as Obsidian does, and finds the files it uses."""

import re
from collections import Counter
from functools import cache
from urllib.parse import quote

import nh3

from macros import limits
from macros.media import is_external, is_safe
from macros.slots import MARKER, Address, Sheet

_TAGS = nh3.ALLOWED_TAGS | {
    "audio", "big", "button", "font", "iframe", "input", "label", "meter", "picture", "progress",
    "section", "source", "tfoot", "video",
}  # fmt: skip
_ATTRIBUTES = {
    "*": {
        "align", "allowfullscreen", "alt", "border", "checked", "class", "color", "colspan",
        "controls", "dir", "disabled", "face", "for", "height", "href", "id", "lang", "loading",
        "loop", "max", "min", "name", "open", "poster", "preload", "role", "rowspan", "scope",
        "size", "span", "src", "start", "style", "tabindex", "title", "type", "valign", "value",
        "width",
    }
}  # fmt: skip
_NEVER_NESTED = frozenset({
    "br", "col", "dd", "dt", "hr", "img", "input", "li", "p", "source", "td", "th", "tr", "wbr",
})  # fmt: skip
_DROPPED = re.compile(r"<(script|style)\b(?:(?!<\1\b).)*?</\1\s*>", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*)")
_BROKEN_TAG = re.compile(
    r"""<(?!(?:[^<>=\x0e]|=\s*+(?:"[^"<\x0e]*+"|'[^'<\x0e]*+'|(?!["'])))*+>)"""
)
"""One that lacks its bracket or a quote, and so would swallow the text after it."""
_FRAME = re.compile(r"(<iframe\b[^<>]*+>)(?:[^<\x0e]*+</iframe\s*>)?", re.IGNORECASE)
_BOX = re.compile(r"<(/?)(blockquote|center|details|div|section)\b[^<>]*>")
_SVG = re.compile(r"<svg\b(?:(?!<svg\b).)*?</svg>", re.IGNORECASE | re.DOTALL)


def clean_html(html: str, sheet: Sheet, source: str, first_line: int) -> str:
    """`source` is the note's text, in which to look for the line of a problem."""
    depths = Counter[str]()

    @cache
    def line_of(text: str) -> int:
        return first_line + source.count("\n", 0, max(source.find(text), 0))

    def drop(match: re.Match[str]) -> str:
        sheet.warn(line_of(match[0][:7]), "Left out: Obsidian does not run scripts or styles.")
        return ""

    def address(tag: str, attribute: str, value: str) -> str | None:
        if attribute not in ("src", "href", "poster") or value.startswith("#"):
            return value
        if is_external(value):
            return value if is_safe(value) else None
        return sheet.put(Address(value, line_of(value), attribute)).replace("\x0e", "slot-")[:-1]

    def known(tag: re.Match[str]) -> str:
        """`<Name of ship>` is text."""
        name = tag[2].lower()
        if name not in _NEVER_NESTED:
            depths[name] = max(0, depths[name] + (-1 if tag[1] else 1))
        kept = name in _TAGS and depths[name] <= limits.OPEN_TAGS
        return tag[0] if kept else "&lt;" + tag[0][1:]

    html = _SVG.sub(lambda svg: _as_picture(svg[0]), _DROPPED.sub(drop, html))
    html = _BROKEN_TAG.sub("&lt;", _FRAME.sub(_closed_frame, html))
    # As comments, the markers keep their places inside tables and lists.
    html = MARKER.sub(r"<!--slot\1\2-->", _TAG.sub(known, html.replace("<!--", "&lt;!--")))
    html = nh3.clean(
        html,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        generic_attribute_prefixes={"data-", "aria-"},
        attribute_filter=address,
        url_schemes={"http", "https", "ftp", "mailto", "tel", "data"},
        strip_comments=False,
        link_rel=None,
    )
    html = re.sub(r' (?:src|href|poster)="slot-(\d+)"', "\x0e\\1\x0f", html)
    html = re.sub(r"<!--slot(/?\d+)-->", "\x0e\\1\x0f", html)
    return re.sub(r"(?s)<!--.*?-->", "", html)


def balanced(html: str) -> str:
    """A section cut out of a note may hold only one end of a box that the note put round it."""
    opened: list[str] = []

    def keep(tag: re.Match[str]) -> str:
        if not tag[1]:
            opened.append(tag[2])
        elif opened[-1:] == [tag[2]]:
            opened.pop()
        else:
            return ""
        return tag[0]

    return _BOX.sub(keep, html) + "".join(f"</{name}>" for name in reversed(opened))


def _closed_frame(frame: re.Match[str]) -> str:
    """A browser shows nothing of what stands between a frame's tags."""
    return f"{frame[1]}</iframe>" if "=" in frame[1] else f"&lt;{frame[0][1:]}"


def _as_picture(svg: str) -> str:
    """As an image, a drawing can run no script."""
    if "xmlns=" not in svg:
        svg = '<svg xmlns="http://www.w3.org/2000/svg"' + svg[4:]
    return f'<img alt="" src="data:image/svg+xml,{quote(MARKER.sub("", svg))}">'
