"""Cuts comments, and the regions between `<!-- gm-only -->` markers, out of a note's text.

These may begin and end anywhere, so they go before the blocks are settled.
"""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, dropwhile
from typing import NamedTuple

from macros.blocks import Block, parse_blocks, walk
from macros.markup import CODE_SPAN
from macros.secrets import markers
from macros.secrets.source import SHOWN_END, SHOWN_START, Cut, Source

DATA_FENCES = frozenset({"statblock", "dataview", "calculator", "rule-table"})
"""Fences whose content is shown as something other than code."""

_PASSES = 20
# Word processors turn the two hyphens into a dash.
_OPENER = re.compile(r"%%|<!(?:--|[–—]|-(?= ))")
_MARK = re.compile(rf"{_OPENER.pattern}|(?:--|[–—])>")
_REGION = re.compile(
    r"[\s-]*(?:(/|\\|end\b(?: of\b)?)|begin\b|start\b)?[\s:-]*([\w '’-]{2,30}?)"
    r"(?:[\s:_-]+(?:(end)|begin|start))?\s*(/|[:(].*)?[\s-]*",
    re.IGNORECASE,
)
_EXACT = re.compile(r"<!--\s*/?(?:gm-only|spoiler)\s*-->", re.IGNORECASE)
_LIST_START = re.compile(r"\s*(?:begin (?:waypoint|landmark)|serializedquery:)", re.IGNORECASE)
_LIST_END = re.compile(r"\s*(?:end (?:waypoint|landmark)|serializedquery end)", re.IGNORECASE)
_EMPTY_LINE = re.compile(r"[\s>]*+(?:[-*+]\s*)?")
_REGION_KIND = "a gm-only block"
_TO_THE_END = "so the rest of the page is hidden"


class _Span(NamedTuple):
    start: int
    end: int
    kind: str = "a comment"
    inner: str = ""


def cut_comments(source: Source) -> list[Block]:
    """Change the source to hold no comment outside code, and return its blocks."""
    for passes in range(_PASSES + 1):
        blocks = parse_blocks(source.text)
        if not _OPENER.search(source.text):
            return blocks
        scan = _Scan(source, blocks)
        spans = scan.spans()
        if not spans:
            return blocks
        if passes == _PASSES:
            source.warn(scan.line(spans[0].start), f"Comments and fences overlap, {_TO_THE_END}.")
            spans = [_Span(spans[0].start, len(source.text))]
        scan.remove(spans)
    return parse_blocks(source.text)


class _Scan:
    """One reading of the text, good until a comment turns out to have broken a fence."""

    def __init__(self, source: Source, blocks: list[Block]) -> None:
        self.source, self.text = source, source.text
        self.lines = self.text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.fences: dict[int, Block] = {}
        self.rows: set[int] = set()
        for block in walk(blocks):
            if block.fenced:
                self.fences.update(dict.fromkeys(range(block.start, block.end), block))
            elif block.kind == "row":
                self.rows.add(block.start)
        self.marks = {mark.start(): mark[0] for mark in _MARK.finditer(self.text)}
        self.places = list(self.marks)
        self.in_code = self._marks_in_code()

    def line(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def _warn(self, position: int, message: str) -> None:
        self.source.warn(self.line(position), message)

    def _marks_in_code(self) -> set[int]:
        """Inline code counts only where no stray backtick could pair the others differently."""
        found: set[int] = set()
        stray = False
        for number, line in enumerate(self.lines):
            fence, start = self.fences.get(number), self.starts[number]
            spans = []
            if fence and fence.kind == "fence" and fence.info not in DATA_FENCES:
                spans = [] if fence.unclosed or number == fence.start else [(0, len(line))]
                stray = False
            elif not line.strip() or (fence and number in (fence.start, fence.end - 1)):
                stray = False
            elif "`" in line:
                spans = [span.span() for span in CODE_SPAN.finditer(line)]
                stray = stray or "`" in CODE_SPAN.sub("", line).replace("\\`", "")
                split = number in self.rows and any(
                    re.search(r"(?<!\\)\|", line[a:b]) for a, b in spans
                )
                spans = [] if stray or split else spans
            for a, b in spans:
                first, last = (bisect_left(self.places, start + edge) for edge in (a, b))
                found.update(self.places[first:last])
        return found

    def spans(self) -> list[_Span]:
        comments: list[_Span] = []
        for index, start in enumerate(self.places):
            if start in self.in_code or self.marks[start][-1] == ">":
                continue
            if comments and start < comments[-1].end:
                continue
            percent = self.marks[start] == "%%"
            closer = self._percent_closer(index) if percent else self._html_closer(index)
            if closer is None:
                comments.append(self._unclosed(start, comments))
                break
            inner = self.text[start + len(self.marks[start]) : closer]
            end = closer + len(self.marks[closer])
            if self._cuts_a_secret_in_two(inner, end):
                self._warn(start, f"This comment ends inside a secret, {_TO_THE_END}.")
                end = len(self.text)
            comments.append(_Span(start, end, inner=inner))
            fence = self.fences.get(self.line(closer))
            if fence and fence.start > self.line(start):
                return comments[-1:]  # what looked like code below it may not be
        self._note_generated(comments)
        return self._with_regions(comments)

    def _percent_closer(self, index: int) -> int | None:
        later = (self.places[i] for i in range(index + 1, len(self.places)))
        percents = (place for place in later if self.marks[place] == "%%")
        if (first := next(percents, None)) is None:
            return None
        fence = self.fences.get(self.line(first))
        if fence and fence.unclosed and fence.start > self.line(self.places[index]):
            return first if next(percents, None) is None else None
        if not self._may_be_code(first):
            return first
        # This `%%` may be code inside the comment, or its end after a stray backtick or fence.
        # It is taken for code only if all the others then pair up plainly.
        others = list(dropwhile(self._may_be_code, percents))
        plain = len(others) % 2 and not any(map(self._may_be_code, others))
        surely_code = fence or len(others) == 1 or self._is_quoted(first)
        return others[0] if plain and surely_code else None

    def _is_quoted(self, place: int) -> bool:
        return self.text[place - 1 : place + 3] == "`%%`"

    def _may_be_code(self, place: int) -> bool:
        return place in self.in_code or self._is_quoted(place)

    def _html_closer(self, index: int) -> int | None:
        depth = 1
        for later in range(index + 1, len(self.places)):
            place = self.places[later]
            if place in self.in_code or self.marks[place] == "%%":
                continue
            if self.marks[place][0] == "<":
                self._warn(place, "This comment is inside another. Both are hidden.")
            depth += 1 if self.marks[place][0] == "<" else -1
            if depth == 0:
                return place
        return None

    def _unclosed(self, start: int, comments: list[_Span]) -> _Span:
        """With an odd number of `%%`, an earlier one may be the one that lacks its end."""
        if self.marks[start] == "%%":
            for index, comment in enumerate(comments):
                sure = self.line(comment.start) == self.line(comment.end) != self.line(start)
                if not sure if self.marks[comment.start] == "%%" else "%%" in comment.inner:
                    start = comment.start
                    del comments[index:]
                    break
        self._warn(start, f"A comment here or below has no clear end, {_TO_THE_END}.")
        return _Span(start, len(self.text))

    def _cuts_a_secret_in_two(self, inner: str, end: int) -> bool:
        """Whether the comment takes a secret's marker away and leaves the secret behind."""
        if inner.count("<!--") > inner.count("-->") and self.text.find("-->", end) >= 0:
            return True
        number = self.line(end)
        rest = self.text[end : self.starts[number + 1]].strip()
        if not rest and not "".join(self.lines[number + 1 : number + 2]).lstrip().startswith(">"):
            return False
        return any(
            markers.holds_callout(line) or markers.heading(line) for line in inner.split("\n")[1:]
        )

    def _note_generated(self, comments: list[_Span]) -> None:
        numbers, begun = self.source.numbers, None
        for comment in comments:
            if _LIST_END.match(comment.inner) and begun is not None:
                self.source.generated.update(numbers[begun : self.line(comment.start) + 1])
                begun = None
            elif _LIST_START.match(comment.inner) and begun is None:
                begun = self.line(comment.start)
        if begun is not None:
            self.source.generated.update(numbers[begun:])

    def _region_mark(self, comment: _Span) -> str | None:
        """`open`, `close`, or `maybe` for a comment that opens a region only if one is closed."""
        match = _REGION.fullmatch(" ".join(comment.inner[:200].split()))
        if not match or not markers.is_secret_name(match[2]):
            return None
        if match[1] or match[3] or match[4] == "/":
            return "close"
        name = match[2].lower()
        spoiler = "spoiler" in name and self.marks[comment.start] != "%%"
        return "open" if ("only" in name or spoiler) and not match[4] else "maybe"

    def _with_regions(self, comments: list[_Span]) -> list[_Span]:
        spans: list[_Span] = []
        opened: list[int] = []
        maybe: list[int] = []
        for comment in comments:
            mark = self._region_mark(comment)
            typed = self.text[comment.start : comment.end]
            if mark in ("open", "close") and not _EXACT.fullmatch(typed):
                self._warn(comment.start, f"Read as a marker like <!-- gm-only -->: {typed[:60]}")
            if mark == "close":
                start = self._region_start(comment, opened, maybe)
                while spans and spans[-1].end > start:
                    start = min(start, spans.pop().start)
                spans.append(_Span(start, comment.end, _REGION_KIND))
                continue
            if mark == "open":
                if opened:
                    self._warn(comment.start, "This secret block is inside another.")
                opened.append(comment.start)
            elif mark == "maybe":
                maybe.append(comment.start)
            spans.append(comment)
        if opened:
            self._warn(opened[0], f"This secret block is never closed, {_TO_THE_END}.")
            spans = [span for span in spans if span.start < opened[0]]
            spans.append(_Span(opened[0], len(self.text), _REGION_KIND))
        return spans

    def _region_start(self, closer: _Span, opened: list[int], maybe: list[int]) -> int:
        if opened:
            return opened.pop()
        if maybe:
            first = maybe[0]
            maybe.clear()
            return first
        self._warn(
            closer.start, "This ends a secret block that never began, so all above is hidden."
        )
        return 0

    def remove(self, spans: list[_Span]) -> None:
        """Take the spans out. A line left empty goes too, so that its neighbours stay together."""
        source = self.source
        kept: list[tuple[int, str, bool]] = [(0, "", False)]
        position = 0
        for span in [*spans, _Span(len(self.text), len(self.text))]:
            first, *others = self.text[position : span.start].split("\n")
            number, line, touched = kept.pop()
            here = self.line(position)
            kept.append((number if line.strip() else here, line + first, touched))
            kept += [(here + count, line, False) for count, line in enumerate(others, 1)]
            if span.start < span.end:
                number, line, _ = kept.pop()
                first, *others = self._record(span).split("\n")
                kept.append((number, line + first, True))
                kept += [(number + count, line, False) for count, line in enumerate(others, 1)]
            position = span.end
        lines = [(n, line) for n, line, cut in kept if not (cut and _EMPTY_LINE.fullmatch(line))]
        source.numbers = [source.number(number) for number, _ in lines] or source.numbers[:1]
        source.text = "\n".join(line for _, line in lines)

    def _record(self, span: _Span) -> str:
        """Note the cut, and return what stands in its place."""
        source, text = self.source, self.text[span.start : span.end]
        first = self.line(span.start)
        if _LIST_START.match(span.inner) or _LIST_END.match(span.inner):
            return ""
        source.cuts.append(Cut(source.number(first), span.kind, text))
        if not source.gm:
            return ""
        shown = _MARK.sub("", _EXACT.sub("", text))
        if "\n" not in shown:
            return SHOWN_START + shown.strip() + SHOWN_END
        lines = enumerate(shown.split("\n"), first)
        source.marked.update(source.number(number) for number, line in lines if line.strip())
        return shown
