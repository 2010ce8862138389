"""One reading of a note's text: where its lines and its code are, and how to cut pieces out."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from macros.blocks import Block, walk
from macros.code import DATA_FENCES
from macros.markup import CODE_SPAN
from macros.secrets.source import SHOWN_END, SHOWN_START, Cut, Source

TO_THE_END = "so the rest of the page is hidden"
# Word processors turn the two hyphens into a dash.
OPENER = re.compile(r"%%|<!(?:--|[–—]|-(?= ))")
MARK = re.compile(rf"{OPENER.pattern}|(?:--|[–—])>")
EXACT_REGION = re.compile(r"<!--\s*/?(?:gm-only|spoiler)\s*-->", re.IGNORECASE)

_ITEM = re.compile(r"\s*[-*+|] ")
_EMPTY_LINE = re.compile(r"[\s>]*+(?:[-*+]\s*)?")


class Span(NamedTuple):
    """A piece of the text that is to go."""

    start: int
    end: int
    kind: str = "a comment"
    """Empty for a plugin's own marker, which is no secret."""
    inner: str = ""


class Scan:
    """Good until the source changes."""

    def __init__(self, source: Source, blocks: list[Block]) -> None:
        self.source, self.text = source, source.text
        self.lines = self.text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.last_html_closer = self.text.rfind("-->")
        self.fences: dict[int, Block] = {}
        self._rows: set[int] = set()
        for block in walk(blocks):
            if block.fenced:
                self.fences.update(dict.fromkeys(range(block.start, block.end), block))
            elif block.kind == "row":
                self._rows.add(block.start)
        self._code_edges = list(self._edges_of_code())

    def line(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def warn(self, position: int, message: str) -> None:
        self.source.warn(self.line(position), message)

    def is_code(self, position: int) -> bool:
        return bisect_right(self._code_edges, position) % 2 == 1

    @cached_property
    def has_broken_fence(self) -> bool:
        """One that is never closed, or that holds what looks like the start or end of another."""
        fences = (fence for line, fence in self.fences.items() if line == fence.start)
        return any(fence.unclosed or fence.mark in fence.text for fence in fences)

    def _edges_of_code(self) -> Iterator[int]:
        """Inline code counts only where no stray backtick could pair the others differently."""
        stray = False
        for number, line in enumerate(self.lines):
            fence, spans = self.fences.get(number), []
            if fence and fence.kind == "fence" and fence.info not in DATA_FENCES:
                spans = [] if fence.unclosed or number == fence.start else [(0, len(line))]
                stray = False
            elif not line.strip() or (fence and number in (fence.start, fence.end - 1)):
                stray = False
            elif "`" in line:
                spans = [span.span() for span in CODE_SPAN.finditer(line)]
                stray = stray or "`" in CODE_SPAN.sub("", line).replace("\\`", "")
                split = number in self._rows and any(
                    re.search(r"(?<!\\)\|", line[a:b]) for a, b in spans
                )
                spans = [] if stray or split else spans
            yield from (self.starts[number] + edge for span in spans for edge in span)

    def remove(self, spans: list[Span]) -> None:
        """Take the spans out. A line left empty goes too, so that its neighbours stay together."""
        source = self.source
        kept: list[tuple[int, str, bool]] = [(0, "", False)]
        position = 0
        for span in [*spans, Span(len(self.text), len(self.text))]:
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

    def _record(self, span: Span) -> str:
        """Note the cut, and return what stands in its place."""
        source, text = self.source, self.text[span.start : span.end]
        first = self.line(span.start)
        if span.kind:
            source.cuts.append(Cut(source.number(first), span.kind, text))
        if not span.kind:
            # A blank line, or the text after a generated list would join its last item.
            ends_list = span.start == self.starts[first] and _ITEM.match(self.lines[first - 1])
            return "\n" if ends_list else ""
        if not source.gm:
            return ""
        shown = MARK.sub("", EXACT_REGION.sub("", text))
        if "\n" not in shown:
            return SHOWN_START + shown.strip() + SHOWN_END
        lines = enumerate(shown.split("\n"), first)
        source.marked.update(source.number(number) for number, line in lines if line.strip())
        return shown
