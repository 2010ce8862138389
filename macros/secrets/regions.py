"""Pairs of comments that enclose something: a secret block, or a list that a plugin keeps."""

import re

from macros.secrets import markers
from macros.secrets.scan import EXACT_REGION, TO_THE_END, Scan, Span

_REGION = re.compile(
    r"[\s-]*(?:(/|\\|end\b(?: of\b)?)|(begin\b|start\b))?[\s:-]*([\w '’-]{2,30}?)"
    r"(?:[\s:_-]+(?:(end)|(begin|start)))?\s*(/|[:(].*)?[\s-]*",
    re.IGNORECASE,
)
_LIST_START = re.compile(
    r"\s*(?:begin (?:waypoint|landmark)|serializedquery:|dataview_publisher: start|run start"
    r"|zoottelkeeper: beginning)",
    re.IGNORECASE,
)
_LIST_END = re.compile(
    r"\s*(?:end (?:waypoint|landmark)|serializedquery end|dataview_publisher: end|run end"
    r"|zoottelkeeper: end)",
    re.IGNORECASE,
)
_KIND = "a gm-only block"


def with_regions(scan: Scan, comments: list[Span]) -> list[Span]:
    """The comments, with each secret block in place of those that it holds."""
    spans: list[Span] = []
    opened: list[int] = []
    maybe: list[int] = []
    for comment in _noting_lists(scan, comments):
        mark = _region_mark(scan, comment)
        typed = scan.text[comment.start : comment.end]
        if mark in ("open", "close") and not EXACT_REGION.fullmatch(typed):
            scan.warn(comment.start, f"Read as a marker like <!-- gm-only -->: {typed[:60]}")
        if mark == "close":
            start = _region_start(scan, comment, opened, maybe)
            while spans and spans[-1].end > start:
                start = min(start, spans.pop().start)
            spans.append(Span(start, comment.end, _KIND))
            continue
        if mark == "open":
            if opened:
                scan.warn(comment.start, "This secret block is inside another.")
            opened.append(comment.start)
        elif mark == "maybe":
            maybe.append(comment.start)
        spans.append(comment)
    if opened:
        scan.warn(opened[0], f"This secret block is never closed, {TO_THE_END}.")
        spans = [span for span in spans if span.start < opened[0]]
        spans.append(Span(opened[0], len(scan.text), _KIND))
    return spans


def _noting_lists(scan: Scan, comments: list[Span]) -> list[Span]:
    """Record the lines of generated lists, and mark the comments around them as no secret."""
    source, begun, noted = scan.source, None, []
    for comment in comments:
        starts, ends = _LIST_START.match(comment.inner), _LIST_END.match(comment.inner)
        if ends and begun is not None:
            source.generated.update(source.numbers[begun : scan.line(comment.start) + 1])
            begun = None
        elif starts and begun is None:
            begun = scan.line(comment.start)
        noted.append(comment._replace(kind="") if starts or ends else comment)
    if begun is not None:
        source.generated.update(source.numbers[begun:])
    return noted


def _region_mark(scan: Scan, comment: Span) -> str | None:
    """`open`, `close`, or `maybe` for a comment that opens a region only if one is closed."""
    match = _REGION.fullmatch(" ".join(comment.inner[:200].split()))
    if not match or not markers.is_secret_name(match[3]):
        return None
    ends, begins, name, rest = match[1] or match[4], match[2] or match[5], match[3], match[6]
    if ends or rest == "/":
        return "close"
    if begins:
        return "open"
    in_html = scan.text[comment.start] == "<"
    alone = len(scan.lines[scan.line(comment.start)].strip("> \t")) <= comment.end - comment.start
    named = "only" in name.lower() or (in_html and (alone or "spoiler" in name.lower()))
    return "open" if named and not rest else "maybe"


def _region_start(scan: Scan, closer: Span, opened: list[int], maybe: list[int]) -> int:
    if opened:
        return opened.pop()
    if maybe:
        first = maybe[0]
        maybe.clear()
        return first
    scan.warn(closer.start, "This ends a secret block that never began, so all above is hidden.")
    return 0
