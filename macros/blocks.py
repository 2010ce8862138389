"""A note's blocks as a tree, found by CommonMark's rules as Obsidian finds them.

Secrets are cut from this tree and the page is written from it, so the two cannot disagree
about where a block ends.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from macros import limits
from macros.block_rules import MAX_LEVEL, block_parser

_PARSER = block_parser()
_KINDS = {
    "blockquote_open": "quote",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "list_item_open": "item",
    "tr_open": "row",
    "th_open": "cell",
    "td_open": "cell",
    "footnote_reference_open": "footnote",
    "html_block": "html",
    "code_block": "indented",
    "hr": "rule",
}
_TRAILING_ID = re.compile(r"(?:\s|(?<=\]\]))\^([A-Za-z0-9-]+)$")
_LINK_WITH_BAR = re.compile(r"\[\[[^\[\]|\n]*+(?<!\\)\|[^\[\]\n]*+\]\]")
_BAR = "\x04"
_BOX_OPTION = re.compile(r"(title|collapse|icon|color): *(.*)\n|(?:\w+=.*\n){1,5}===\n")
_COLUMNS = {"col": "multi-column", "col-md": "blank"}


@dataclass(slots=True)
class Block:
    """One block, on the lines from `start` up to `end`, counted from 0."""

    kind: str
    start: int
    end: int
    text: str = ""
    """A leaf's content, the title of a callout or tab, or what a row has past its last column."""
    info: str = ""
    """A fence's language, a callout's type, an item's number, a cell's style, or a label."""
    mark: str = ""
    """A heading's `##` or underline, or a callout's `+` or `-`."""
    level: int = 0
    children: list["Block"] = field(default_factory=list)
    id: str = ""
    tight: bool = False
    fenced: bool = False
    unclosed: bool = False
    secret: bool = False


def walk(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if block.children:
            yield from walk(block.children)


def parse_blocks(text: str, first_line: int = 0, depth: int = 0) -> list[Block]:
    """The top-level blocks. What is nested past the limit becomes a `too_deep` block."""
    lines = text.split("\n")
    stack = [Block("page", 0, 0)]
    for token in _tokens(text):
        parent = stack[-1]
        if token.type == "inline":
            _fill(stack, token.content)
        elif token.tag in ("thead", "tbody"):
            continue
        elif token.type == "tr_close" and len(stack[-2].children) > 1:
            stack.pop().text = _spare_cells(lines[parent.start - first_line], len(parent.children))
        elif token.nesting < 0:
            if stack.pop().children:
                _nest_by_indent(parent, lines, first_line)
        elif token.type == "callout_title":
            parent.kind = parent.kind.replace("quote", "callout")
            parent.info, parent.text, parent.mark = token.info, token.content, token.markup
        elif token.type == "block_id":
            _name_last(parent, token, first_line)
        else:
            block = _block(token, parent, first_line, depth + token.level)
            parent.children.append(block)
            if token.nesting > 0:
                stack.append(block)
    _nest_by_indent(stack[0], lines, first_line)
    return stack[0].children


def _masked(text: str) -> str:
    """A wikilink's bar never ends a table's cell, which would show the name behind its text."""
    return _LINK_WITH_BAR.sub(lambda link: link[0].replace("|", _BAR), text)


def _spare_cells(row: str, columns: int) -> str:
    row = row.lstrip("> \t").removeprefix("|").rstrip("| \t")
    if row.count("|") < columns:
        return ""
    return "|".join(escapedSplit(_masked(row))[columns:]).replace(_BAR, "|").strip()


def _tokens(text: str) -> list[Token]:
    tokens: list[Token] = []
    barred = _masked(text)
    _PARSER.block.parse(barred if barred.endswith("\n") else barred + "\n", _PARSER, {}, tokens)
    for token in tokens if _BAR in barred else ():
        token.content = token.content.replace(_BAR, "|")
    return tokens


def _block(token: Token, parent: Block, first_line: int, depth: int) -> Block:
    kind = _KINDS.get(token.type) or token.type.removesuffix("_open")
    start, end = parent.start, parent.end
    if token.map:
        start, end = token.map[0] + first_line, token.map[1] + first_line
    block = Block(kind, start, end, token.content, token.info, token.markup, tight=token.hidden)
    if depth >= MAX_LEVEL - 2 and kind in ("list", "quote", "callout", "tab", "footnote"):
        block.kind = "too_deep"
    elif kind == "heading":
        block.level = int(token.tag[1])
    elif kind == "cell":
        block.info = str(token.attrs.get("style", ""))
    elif kind in ("footnote", "definition"):
        block.info, block.text = token.meta["label"], token.meta.get("url", "")
        block.mark = token.meta.get("title", "")
    elif kind == "fence":
        block.info = (token.info.split() or [""])[0].lower()
        block.fenced = True
        block.unclosed = token.content.count("\n") + 2 > end - start
        if block.info.startswith("ad-") or block.info in _COLUMNS:
            _open_admonition(block, depth)
    return block


def _open_admonition(block: Block, depth: int) -> None:
    """Admonition's `ad-note` fence and Columns' `col` are callouts, and hold Markdown."""
    options, position = {}, 0
    while option := _BOX_OPTION.match(block.text, position):
        options[option[1]], position = option[2], option.end()
    if depth >= limits.NESTING:
        block.kind = "too_deep"
        return
    first_line = block.start + 1 + block.text.count("\n", 0, position)
    block.children = parse_blocks(block.text[position:], first_line, depth + 4)
    block.kind, block.info = "callout", _COLUMNS.get(block.info, block.info[3:])
    block.text = options.get("title", "").strip()
    block.mark = {"none": "", "open": "+"}.get(options.get("collapse", "none").strip(), "-")


def _fill(stack: list[Block], text: str) -> None:
    block = stack[-1]
    if "^" in text and block.kind != "cell" and (named := _TRAILING_ID.search(text)):
        in_item = stack[-2].kind == "item" and len(stack[-2].children) == 1
        (stack[-2] if in_item else block).id = named[1]
        text = text[: named.start()].rstrip()
    block.text = text


def _name_last(parent: Block, token: Token, first_line: int) -> None:
    """An id on a line of its own names the block before it."""
    named = parent.children[-1] if parent.children else parent
    named.id = token.content
    if token.map and named.end == token.map[0] + first_line and not named.fenced:
        named.end += 1


def _nest_by_indent(parent: Block, lines: list[str], first_line: int) -> None:
    """Obsidian nests an item indented by two spaces under `1.`, where CommonMark needs three."""
    if not any(map(_numbered, parent.children)):
        return

    def indent(item: Block) -> int:
        line = lines[item.start - first_line].expandtabs(4)
        return len(line) - len(line.lstrip("> "))

    blocks: list[Block] = []
    for block in parent.children:
        if block.kind != "list":
            blocks.append(block)
            continue
        items, block.children = block.children, []
        for item in items:
            last = blocks[-1] if blocks else None
            into = blocks
            if last and _numbered(last) and indent(item) >= indent(last.children[-1]) + 2:
                into = last.children[-1].children
                last.end = last.children[-1].end = item.end
            if not (into and into[-1].kind == "list" and _numbered(into[-1]) == bool(item.info)):
                into.append(Block("list", item.start, item.end, id=block.id))
            into[-1].children.append(item)
            into[-1].end = item.end
    parent.children = blocks


def _numbered(block: Block) -> bool:
    return block.kind == "list" and bool(block.children and block.children[0].info)
