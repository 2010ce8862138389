"""The blocks that Obsidian and MkDocs add to CommonMark, as markdown-it rules."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, paragraph
from mdit_py_plugins.footnote.index import footnote_def

from macros import limits
from macros.secrets import markers

MAX_LEVEL = 2 * limits.NESTING + 2  # a list and its item are a level each
_TOKENS_TO_A_BLOCK = 5  # a list's item

_CALLOUT = re.compile(r"\[!([^\[\]]*)\]([+-]?)(.*)")
_BLOCK_ID = re.compile(r"\^([A-Za-z0-9-]+)\s*$")
_ADMONITION = re.compile(r'(!!!|\?\?\?\+?) ?([\w-]+(?: +[\w-]+)*)(?: +"(.*)")?\s*$')
_TAB = re.compile(r'(===)[!+]{0,2} +()"(.*)"\s*$')
_MARKDOWN_FOLLOWS = re.compile(r"<(?:\w+\s[^<>]*\bmarkdown|br|hr|img)\b[^<>]*>\s*$")
"""A tag that holds nothing, or one that says so as MkDocs has it."""


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _leaf(state: StateBlock, kind: str, start: int, end: int, text: str, info: str = "") -> None:
    token = state.push(kind, "", 0)
    token.map, token.content, token.info = [start, end], text, info
    state.line = end


def _lone_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Most blocks are one line of prose, which no other rule need look at."""
    if len(state.tokens) > _TOKENS_TO_A_BLOCK * limits.NOTE_PIECES:  # this rule is tried first
        raise limits.TooLarge
    alone = start + 1 >= end or state.isEmpty(start + 1)
    lettered = state.src[state.bMarks[start] + state.tShift[start]].isalpha()
    prose = alone and lettered and not state.is_code_block(start)
    return prose and paragraph(state, start, end, silent)


def _callout_title(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.tokens or state.tokens[-1].type != "blockquote_open":
        return False
    if not (match := _CALLOUT.match(_line(state, start))):
        return False
    _leaf(state, "callout_title", start, start + 1, match[3].strip(), match[1].strip())
    state.tokens[-1].markup = match[2]
    if start + 1 < end and state.sCount[start + 1] < 0:
        state.sCount[start + 1] = 0  # a line with no `>` may follow the title
    return True


def _block_id(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    match = _BLOCK_ID.match(_line(state, start))
    if match and not silent:
        _leaf(state, "block_id", start, start + 1, match[1])
    return bool(match)


def _indented_box(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`!!! note`, `??? note` or `=== "Tab"`, holding the lines indented under it."""
    line = _line(state, start)
    if line[:3] not in ("!!!", "???", "===") or state.is_code_block(start):
        return False
    match = _ADMONITION.match(line) or _TAB.match(line)
    if not match:
        return False
    last, indent = start, state.sCount[start] + 4
    for number in range(start + 1, end):
        if not state.isEmpty(number):
            if state.sCount[number] <= state.sCount[start]:
                break
            last, indent = number, min(indent, state.sCount[number])
    # With nothing under it, `??? Who did it` is a remark, whose words must not be lost.
    if last == start and match[3] is None and " " in match[2] and not markers.callout(match[2]):
        return False
    if silent:
        return True
    token = state.push("tab_open" if match[1] == "===" else "callout_open", "", 1)
    token.map, token.info, token.content = [start, last + 1], match[2], match[3] or ""
    token.info += " no-title" * (match[3] == "")
    token.markup = {"???": "-", "???+": "+"}.get(match[1], "")
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, last + 1
    state.md.block.tokenize(state, start + 1, last + 1)
    state.blkIndent, state.lineMax = outer
    state.push("box_close", "", -1)
    state.line = last + 1
    return True


def _formula(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if _line(state, start).rstrip() != "$$":
        return False
    for number in range(start + 1, end):
        if state.isEmpty(number) or state.sCount[number] < state.blkIndent:
            break
        if _line(state, number).rstrip().endswith("$$"):
            if not silent:
                text = state.getLines(start + 1, number + 1, state.blkIndent, False)
                _leaf(state, "formula", start, number + 1, "\n" + text.rstrip()[:-2])
            return True
    return False


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = _line(state, start)
    if line.startswith("<!--"):
        return False  # to find where a comment ends, we must see the fences inside it
    if not silent and (match := _MARKDOWN_FOLLOWS.match(line)):
        _leaf(state, "html_block", start, start + 1, match[0])
        return True
    return html_block(state, start, end, silent)


def block_parser() -> MarkdownIt:
    options = {"maxNesting": MAX_LEVEL, "inline_definitions": True}
    parser = MarkdownIt("commonmark", options).enable("table")
    rules = parser.block.ruler
    breaks = ["paragraph", "reference", "blockquote"]
    rules.before("table", "lone_line", _lone_line)
    rules.before("table", "callout_title", _callout_title)
    rules.after("fence", "indented_box", _indented_box, {"alt": breaks})
    rules.after("list", "block_id", _block_id, {"alt": breaks})
    rules.after("list", "formula", _formula, {"alt": breaks})
    rules.before("reference", "footnote", footnote_def, {"alt": ["paragraph", "reference"]})
    rules.at("html_block", _html, {"alt": breaks})
    return parser
