"""Cuts comments, and the regions that markers enclose, out of a note's text.

These may begin and end anywhere, so they go before the blocks are settled.
"""

import re
from collections.abc import Iterator
from itertools import count, dropwhile
from typing import NamedTuple

from macros.blocks import Block, parse_blocks
from macros.secrets import elements, markers
from macros.secrets.regions import with_regions
from macros.secrets.scan import MARK, OPENER, TO_THE_END, Scan, Span
from macros.secrets.source import Source

_MOST_REREAD = 2_000_000  # characters; each comment that breaks a fence costs another reading
_FENCE_OR_PERCENTS = re.compile(
    r"(?:^|(?<=%%))(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+(`{3,}+(?![^\n%`]*`)|~{3,}+)"
    r"( *(?:$|(?=%%)))?|%%",
    re.MULTILINE,
)


def cut_comments(source: Source) -> list[Block]:
    """Change the source to hold no comment or secret region outside code, and give its blocks."""
    blocks = _cut_all_comments(source)
    if elements.may_be_in(source.text):
        scan = Scan(source, blocks)
        if spans := elements.secret_elements(scan):
            scan.remove(spans)
            return _cut_all_comments(source)
    return blocks


def _cut_all_comments(source: Source) -> list[Block]:
    readings = count(1)
    while True:
        blocks = parse_blocks(source.text)
        if not OPENER.search(source.text):
            return blocks
        scan = Scan(source, blocks)
        if not (spans := _comments(scan)):
            return blocks
        if (next(readings) - 1) * len(source.text) > _MOST_REREAD:
            scan.warn(spans[0].start, f"Comments and fences overlap too often, {TO_THE_END}.")
            first = next(m for m in OPENER.finditer(scan.text) if not scan.is_code(m.start()))
            spans = [Span(min(first.start(), spans[0].start), len(scan.text))]
        scan.remove(spans)


def _comments(scan: Scan) -> list[Span]:
    """All of them; or only the first to break a fence, as what looks like code may not be."""
    comments: list[Span] = []
    position = 0
    while opener := OPENER.search(scan.text, position):
        start, position = opener.span()
        if scan.is_code(start):
            continue
        closer = (_percent_closer if opener[0] == "%%" else _html_closer)(scan, opener)
        if closer is None:
            comments.append(_unclosed(scan, start, comments))
            break
        inner, position = scan.text[opener.end() : closer.start()], closer.end()
        if _cuts_a_secret_in_two(scan, inner, position):
            scan.warn(start, f"This comment ends inside a secret, {TO_THE_END}.")
            position = len(scan.text)
        comments.append(Span(start, position, inner=inner))
        fence = scan.fences.get(scan.line(closer.start()))
        if fence and fence.start > scan.line(start):
            return comments[-1:]
    return with_regions(scan, comments)


class _Percents(NamedTuple):
    mark: re.Match[str]
    fenced: bool
    """It is in a fence, if the fences are counted from the comment's own start."""
    after_fence: bool
    doubtful: bool
    """By that count or the page's, it is code."""


def _percents(scan: Scan, position: int) -> Iterator[_Percents]:
    fence, after_fence = "", False
    for mark in _FENCE_OR_PERCENTS.finditer(scan.text, position):
        if not mark[1]:
            doubtful = bool(fence) or scan.is_code(mark.start()) or _is_quoted(mark)
            yield _Percents(mark, bool(fence), after_fence, doubtful)
        elif not fence:
            fence, after_fence = mark[1], True
        elif mark[1].startswith(fence) and mark[2] is not None:
            fence = ""


def _is_quoted(mark: re.Match[str]) -> bool:
    return mark.string[mark.start() - 1 : mark.end() + 1] == "`%%`"


def _percent_closer(scan: Scan, opener: re.Match[str]) -> re.Match[str] | None:
    """The next `%%`, unless that may be code inside the comment. None where the end is unclear."""
    percents = _percents(scan, opener.end())
    if (first := next(percents, None)) is None:
        return None
    if not first.doubtful:
        # A fence that lacks a mark turns code into prose and prose into code.
        following = first.after_fence and scan.has_broken_fence and next(percents, None)
        return None if following and following.fenced else first.mark
    later, place = list(percents), first.mark.start()
    fence = scan.fences.get(scan.line(place))
    if not later and (fence.unclosed if fence else not scan.is_code(place)):
        return first.mark
    # It is taken for code only if all the others then pair up plainly.
    others = list(dropwhile(lambda found: found.doubtful, later))
    plain = len(others) % 2 and not any(found.doubtful for found in others)
    if not (plain and (fence or len(others) == 1 or _is_quoted(first.mark))):
        return None
    closer = others[0].mark
    return None if _holds_marker(scan.text[place : closer.start()]) else closer


def _html_closer(scan: Scan, opener: re.Match[str]) -> re.Match[str] | None:
    depth, passed = 1, None
    for mark in MARK.finditer(scan.text, opener.end()):
        if mark[0] == "%%":
            continue
        opens = mark[0][0] == "<"
        if scan.is_code(mark.start()):
            passed = passed or (None if opens else mark)
            continue
        if opens:
            scan.warn(mark.start(), "This comment is inside another. Both are hidden.")
        depth += 1 if opens else -1
        if depth == 0:
            unclear = passed and _holds_marker(scan.text[passed.end() : mark.start()])
            return None if unclear else mark
    return None


def _holds_marker(text: str) -> bool:
    """Whether a secret may begin in this text, and so run on after it."""
    return elements.may_be_in(text) or any(map(_opens_secret, text.split("\n")))


def _opens_secret(line: str) -> bool:
    return markers.holds_callout(line) or bool(markers.heading(line))


def _unclosed(scan: Scan, start: int, comments: list[Span]) -> Span:
    """With an odd number of `%%`, an earlier one may be the one that lacks its end."""
    for index, comment in enumerate(comments if scan.text.startswith("%%", start) else ()):
        sure = scan.line(comment.start) == scan.line(comment.end) != scan.line(start)
        if not sure if scan.text.startswith("%%", comment.start) else "%%" in comment.inner:
            start = comment.start
            del comments[index:]
            break
    scan.warn(start, f"A comment here or below has no clear end, {TO_THE_END}.")
    return Span(start, len(scan.text))


def _cuts_a_secret_in_two(scan: Scan, inner: str, end: int) -> bool:
    """Whether the comment takes a secret's marker away and leaves the secret behind."""
    if inner.count("<!--") > inner.count("-->") and scan.last_html_closer >= end:
        return True
    if not any(map(_opens_secret, inner.split("\n")[1:])):
        return False
    number = scan.line(end)
    rest = scan.text[end : scan.starts[number + 1]].strip()
    return bool(rest) or "".join(scan.lines[number + 1 : number + 2]).lstrip().startswith(">")
