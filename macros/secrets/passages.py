"""Cuts secret callouts and sections out of a note's blocks."""

import re
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from macros import limits
from macros.blocks import Block, walk
from macros.secrets import elements, markers
from macros.secrets.comments import cut_comments
from macros.secrets.markers import Match
from macros.secrets.source import Cut, Source

_PROSE = ("paragraph", "html", "indented", "formula")
_HEADING = re.compile(r"^[\s>]*(#{1,6})(.*)|<h([1-6])\b(.*)", re.IGNORECASE)


class PublicPart(NamedTuple):
    """A note without its secrets; or, for the GM, with them marked."""

    blocks: list[Block]
    source: Source
    text: str
    """The Markdown of the blocks that remain."""


def public_part(text: str, first_line: int = 1, *, gm: bool = False) -> PublicPart:
    if sum(map(text.count, "\n|<")) > limits.NOTE_PIECES:
        raise limits.TooLarge
    source = Source(text, list(range(first_line, first_line + text.count("\n") + 1)), gm)
    blocks = cut_comments(source)
    pruner = _Pruner(source)
    blocks = pruner.prune(blocks, "page")
    lines = pruner.lines
    for first, end, kind in pruner.cuts:
        cut = "\n".join([*lines[first:end], *pruner.ids.get(first, ())])
        source.cuts.append(Cut(source.number(first), kind, cut))
    gone = {line for first, end, _ in pruner.cuts for line in range(first, end)}
    kept = "\n".join(line for n, line in enumerate(lines) if n not in gone) if gone else source.text
    return PublicPart(blocks, source, kept)


def public_value(value: Any) -> Any:
    """A YAML value without comments, and without entries that are marked or named as secret."""
    if isinstance(value, str):
        if "%%" in value or elements.may_be_in(value) or markers.may_be_in(value):
            return public_part(value).text.strip()
        return value
    if isinstance(value, list):
        return [public_value(item) for item in value if not _is_secret_entry(item)]
    if isinstance(value, dict):
        return {
            key: public_value(item)
            for key, item in value.items()
            if not (markers.is_secret_key(key) or _is_secret_entry(item))
        }
    return value


def _is_secret_entry(entry: Any) -> bool:
    """A trait called `GM Notes`, or one that says `secret: true`."""
    if not isinstance(entry, dict):
        return False
    name = str(entry.get("name", ""))
    flagged = any(
        markers.is_secret_name(key) and str(value).lower() in ("true", "yes", "on")
        for key, value in entry.items()
    )
    named = name.lower().strip(" :.") in ("secret", "secrets", "gm", "dm")
    marked = markers.may_be_in(name) and (markers.heading(name) or markers.holds_callout(name))
    return flagged or named or bool(marked)


@dataclass
class _Section:
    """A secret that runs to the next heading of this level or above."""

    level: int
    underlined: bool = False


class _Pruner:
    """Walks the blocks in reading order, remembering whether a secret is still running."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.lines = source.text.split("\n")
        self.cuts: list[tuple[int, int, str]] = []
        self.ids: dict[int, list[str]] = {}  # by a cut's first line; one may stand below its end
        self.comment_lines = {cut.line for cut in source.cuts}
        self.section: _Section | None = None
        self.touching = -1  # a block that starts on this line continues the secret above it
        self.takes_next = False
        self.level = 6

    def prune(self, blocks: list[Block], parent: str) -> list[Block]:
        kept: list[Block] = []
        rest_is_secret = False
        for block in blocks:
            if rest_is_secret or self._continues(block):
                self._hide(block, kept, None)
            elif kind := self._opens_secret(block):
                self._hide(block, kept, kind)
            elif (tail := self._split_at_marker(block, parent, kept)) is not None:
                self._hide(tail, kept, "a passage with a secret's marker")
                self.touching = self._end(tail)
                rest_is_secret = parent in ("quote", "callout", "item", "footnote")
            else:
                self._descend(block)
                kept.append(block)
        return kept

    def _descend(self, block: Block) -> None:
        if block.kind == "heading":
            self.level = max(block.level, 2)
        if not block.children or block.kind == "row":
            return
        block.children = self.prune(block.children, block.kind)
        if block.kind not in ("list", "item"):
            self.section, self.takes_next = None, False
        if block.fenced:
            self.touching = -1

    def _hide(self, block: Block, kept: list[Block], kind: str | None) -> None:
        if kind:
            self.cuts.append((block.start, block.end, kind))
        else:
            first, end, kind = self.cuts.pop()
            self.cuts.append((first, max(end, block.end), kind))
        if block.id:
            self.ids.setdefault(self.cuts[-1][0], []).append(f"^{block.id}")
        if self.source.gm:
            block.secret = True
            kept.append(block)
        # A section that begins inside a hidden list goes on after it.
        for inner in walk(block.children) if block.kind in ("list", "item") else ():
            if inner.kind == "heading" and markers.heading(inner.text) and not self.section:
                self.section = _Section(inner.level)

    def _end(self, block: Block) -> int:
        end = min(block.end, len(self.lines))
        while end > block.start + 1 and not self.lines[end - 1].strip():
            end -= 1
        return end

    def _continues(self, block: Block) -> bool:
        hashed = block.kind == "heading" and block.mark.startswith("#")
        if section := self.section:
            # A `---` under a secret line makes it a heading, which was probably not meant.
            ends = hashed or (block.kind == "heading" and section.underlined)
            if not (ends and block.level <= section.level):
                return True
            self.section = None
        follows, self.takes_next = self.takes_next or block.start == self.touching, False
        if not follows:
            return False
        boxed = block.kind == "callout" and not self.lines[block.start].lstrip().startswith(">")
        if hashed or boxed or block.kind in ("rule", "item", "row", "tab"):
            self.touching = -1
            return False
        self.source.warn(block.start, "Hidden as part of the secret above. A blank line ends one.")
        if not self._opens_secret(block):
            self._split_at_marker(replace(block), "page", [])
        self.touching = self._end(block)
        return True

    def _opens_secret(self, block: Block) -> str | None:
        if block.kind == "heading":
            hashed = block.mark.startswith("#")
            if match := markers.heading(block.text) or (hashed and self._stray(block.text)):
                self._warn_if_near(match, block, "the heading GM Notes")
                self.section = _Section(block.level, not hashed)
                return "a GM Notes section"
        elif block.kind in ("callout", "tab", "quote", "fence"):
            if match := self._box_marker(block):
                self._warn_if_near(match, block, "[!secret]")
                self._after_box(block)
                return "a secret callout"
        elif block.kind in ("table", "row") and block.children:
            cells = block.children[0].children if block.kind == "table" else block.children
            texts = [cell.text for cell in cells if markers.may_be_in(cell.text)]
            if any(self._stray(text) or markers.label(text) is not None for text in texts):
                self._warn_if_near(Match.NEAR, block, "[!secret]")
                return f"a {block.kind} with a secret's marker"
        return None

    def _box_marker(self, block: Block) -> Match | None:
        if block.kind == "quote":
            first = block.children[0] if block.children else block
            opening = f"[{first.info}]" if first.kind == "definition" else first.text
            return Match.NEAR if markers.opens_like_callout(opening.partition("\n")[0]) else None
        if block.kind == "fence":
            return Match.NEAR if markers.is_secret_name(block.info) else None
        titled = markers.heading(block.text) or self._stray(block.text)
        # A quotation's title names who speaks, who may be the GM.
        named = block.info not in ("quote", "cite") and markers.is_secret_name(block.text)
        return markers.callout(block.info) or (Match.NEAR if titled or named else None)

    def _after_box(self, block: Block) -> None:
        if block.unclosed or any(inner.unclosed for inner in walk(block.children)):
            self.source.warn(
                block.start, "A fence here is never closed, so what follows is hidden."
            )
            self.section = _Section(0) if block.fenced else None
        if not block.fenced:
            self.touching = self._end(block)
            line = self.source.number(block.start)
            commented = not self.comment_lines.isdisjoint((line, line + 1))
            self.takes_next = not (block.children or block.text or commented)

    def _stray(self, text: str) -> Match | None:
        held = markers.holds_callout(text) or markers.holds_field(text) or markers.holds_aside(text)
        return Match.NEAR if held else None

    def _warn_if_near(self, match: Match, block: Block, marker: str) -> None:
        if match is Match.NEAR:
            self.source.warn(block.start, f"This looks like {marker}, so it is hidden.")

    def _split_at_marker(self, block: Block, parent: str, kept: list[Block]) -> Block | None:
        """Keep a leaf's lines up to a marker that is out of place, and return the others."""
        underlined = block.kind == "heading" and not block.mark.startswith("#")
        if not (block.kind in _PROSE or block.unclosed or underlined):
            return None
        if not markers.may_be_in(block.text):
            return None
        lines = block.text.split("\n")
        for count, line in enumerate(lines):
            if not self._is_marker(line, block, parent):
                continue
            start = block.start + count + block.fenced
            self.source.warn(start, "This looks like a secret's marker, so what follows is hidden.")
            if count:
                kept.append(replace(block, end=start, text="\n".join(lines[:count]), id=""))
            return replace(block, start=start, text="\n".join(lines[count:]))
        return None

    def _is_marker(self, line: str, block: Block, parent: str) -> bool:
        heading = _HEADING.search(line)
        if heading and markers.heading((heading[2] or heading[4] or "").split(">", 1)[-1]):
            self.section = _Section(len(heading[1]) if heading[1] else int(heading[3]))
            return True
        rest = markers.label(line)
        if rest is None and not self._stray(line):
            return False
        if line.lstrip("> \t").startswith(("```", "~~~")):  # what should close it may open another
            self.section = _Section(0)
        # Nothing says where these end, so they run to the next heading.
        elif block.kind != "paragraph" or (rest == "" and parent != "item"):
            self.section = _Section(self.level)
        self.takes_next = not re.sub(r"\[[^\]]*\]|\W", "", line) and parent == "page"
        return True
