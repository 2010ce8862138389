"""Secrets marked as other tools would have them: an HTML element, or a `::: secret` box."""

import re

from macros.markup import plain_text
from macros.secrets import markers
from macros.secrets.scan import TO_THE_END, Scan, Span

_OPENING = re.compile(
    r"<(?P<tag>[a-z][\w-]*+)(?P<attributes>\s[^<>]*+)?>"
    r"(?:(?=\s*<summary\b[^<>]*>(?P<summary>[^\n]{0,200}?)</summary>))?"
    r"|^[ \t>]*+(?P<rail>:{3,}+|/{3,}+) *+[{.]*+(?P<box>[\w-]+)",
    re.IGNORECASE | re.MULTILINE,
)
_CLASSES = re.compile(r"""\sclass\s*=\s*(?:"([^"]*)|'([^']*)|(\S*))""", re.IGNORECASE)
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_VOID = ("br", "hr", "img", "input", "source")


def may_be_in(text: str) -> bool:
    return "<" in text or ":::" in text or "///" in text


def secret_elements(scan: Scan) -> list[Span]:
    spans, position = [], 0
    closed = set(re.findall(r"</([\w-]+)", scan.text.lower()))
    while opening := _OPENING.search(scan.text, position):
        start, position = opening.span()
        if scan.is_code(position - 1) or not _is_secret(opening, closed):
            continue
        end = _end(scan, opening)
        outcome = "so it is hidden" if end else f"and is never closed, {TO_THE_END}"
        scan.warn(start, f"This looks like a secret block, {outcome}.")
        position = end or len(scan.text)
        spans.append(Span(start, position, "a block marked as secret"))
    return spans


def _is_secret(opening: re.Match[str], closed: set[str]) -> bool:
    if opening["box"]:
        return bool(markers.callout(opening["box"]))
    tag, attributes = opening["tag"].lower(), opening["attributes"] or ""
    if markers.is_secret_name(tag):  # in a log, `<GM>` names who speaks
        return tag in closed or not (attributes or tag in ("gm", "dm"))
    classes, summary = _CLASSES.search(attributes), plain_text(opening["summary"] or "")
    return bool(
        (classes and markers.callout(classes[classes.lastindex or 0]))
        or "hidden" in re.split(r"[\s=/]", _QUOTED.sub("", attributes).lower())
        or _UNSEEN.search(attributes)
        or (tag == "details" and (markers.heading(summary) or markers.is_secret_name(summary)))
    )


def _end(scan: Scan, opening: re.Match[str]) -> int | None:
    """Where the element closes, counting others of its kind inside it."""
    if rail := opening["rail"]:
        marks = rf"^[ \t>]*+{rail}(?:( *$)| *[{{.\w])"
    elif opening["tag"].lower() in _VOID:
        return opening.end()
    else:
        marks = rf"<(/)?{opening['tag']}(?:\s[^<>]*+)?>"
    depth = 1
    for mark in re.compile(marks, re.IGNORECASE | re.MULTILINE).finditer(scan.text, opening.end()):
        if not scan.is_code(mark.end() - 1):
            depth += 1 if mark[1] is None else -1
            if depth == 0:
                return mark.end()
    return None
