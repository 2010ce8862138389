"""Writes a note's public blocks as a draft of its page."""

import re
from collections.abc import Callable, Iterable
from html import escape
from itertools import groupby

from macros import limits
from macros.blocks import Block, walk
from macros.boxes import callout_html, callout_style, table_html, tabs_html
from macros.code import code_html
from macros.dice import table_die
from macros.fences import fence_html
from macros.formulas import formula_html
from macros.inline import inline_html
from macros.markup import plain_text, slug
from macros.media import media_kind
from macros.notation import without_targets
from macros.raw_html import clean_html
from macros.secrets.passages import PublicPart
from macros.secrets.source import SHOWN_END, SHOWN_START
from macros.slots import Draft, Embed, Item, Link, Sheet, Title

_TASK = re.compile(r"\[(.)\](?:\s+|$)")
_HEADING_ID = re.compile(r" \{:? *#([\w-]+) *\}$")
# Every page has a contents list already, and on a phone columns would be stacked anyway.
_LAYOUT_MARK = re.compile(
    r"\[TOC\]|(?:---|===) *(?:(?:start|end)-multi-column|column-break|end-column).*"
)
_LINK_OR_TAG = re.compile(
    r"\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\](?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\])?|(?<!\S)#\S+"
    r"|</?\w+(?: [^<>=]*=[^<>]*)?/?>|&nbsp;|:[\w-]+:"
)


def draft_page(
    part: PublicPart, *, strict_line_breaks: bool = False, trusted: bool = False
) -> Draft:
    """`trusted` pages are our own, and their raw HTML is kept as it is."""
    source = part.source
    sheet = Sheet(strict_line_breaks, source.gm, warnings=list(source.warnings), cuts=source.cuts)
    for block in walk(part.blocks):
        if block.kind == "definition":
            sheet.references.setdefault(
                " ".join(block.info.lower().split()), (block.text, block.mark)
            )
        elif block.kind == "footnote":
            sheet.footnotes.setdefault(block.info.lower(), block)
    writer = _Writer(part, sheet)
    html = writer.blocks(part.blocks) + writer.footnotes()
    html = html.replace(SHOWN_START, '<span class="secret">').replace(SHOWN_END, "</span>")
    if sheet.has_raw_html and not trusted:
        html = clean_html(html, sheet, source.text, source.number(0))
    return sheet.finish(html)


def draft_value(text: str) -> Draft:
    """The Markdown in a property's value."""
    sheet = Sheet()
    html = inline_html(text, 1, sheet)
    return sheet.finish(clean_html(html, sheet, text, 1) if sheet.has_raw_html else html)


def _has_words(texts: Iterable[str]) -> bool:
    """Whether there is more to read than links, tags and ornament."""
    return any(re.search(r"[^\W_]", _LINK_OR_TAG.sub("", text)) for text in texts)


class _Writer:
    def __init__(self, part: PublicPart, sheet: Sheet) -> None:
        self.source, self.sheet = part.source, sheet
        self.anchors: dict[str, int] = {}
        self.tab_sets = 0
        self.in_secret = self.in_card = False

    def inline(self, text: str, start: int) -> str:
        number = self.source.number
        return inline_html(text, number(start), self.sheet, lambda row: number(start + row))

    def blocks(self, blocks: list[Block]) -> str:
        """Sibling blocks, with each heading's section marked so that it can be embedded."""
        sections: list[tuple[int, str, list[str]]] = [(0, "", [])]

        def close(level: int) -> None:
            while sections[-1][0] >= level:
                _, anchor, pieces = sections.pop()
                sections[-1][2].append(self.sheet.around((anchor,), "".join(pieces)))

        for tabbed, group in groupby(blocks, lambda block: block.kind == "tab"):
            if tabbed:
                sections[-1][2].append(self.tabs(list(group)))
                continue
            for block in group:
                html = self.block(block)
                if block.kind == "heading":
                    close(block.level)
                    sections.append((block.level, block.info, []))
                sections[-1][2].append(html)
        close(1)
        return "".join(sections[0][2])

    def is_secret(self, block: Block) -> bool:
        """Whether to mark a block for the GM. Only a GM's build still has such blocks."""
        if not self.source.gm or self.in_secret:
            return False
        if block.secret:
            return True
        lines = self.source.numbers[block.start : block.start + 1 if block.children else block.end]
        return not self.source.marked.isdisjoint(lines)

    def block(self, block: Block) -> str:
        secret = self.is_secret(block)
        self.in_secret |= secret
        if block.kind in ("quote", "callout") and block.children and not block.id:
            block.id, block.children[-1].id = block.children[-1].id, ""  # it names the whole box
        html = _WRITERS[block.kind](self, block)
        if block.id:
            anchor = "^" + block.id.lower()
            html = f'<div id="{anchor}" class="named">{self.sheet.around((anchor,), html)}</div>'
        if secret:
            self.in_secret = False
            return f'<div class="secret">{html}</div>' if html else ""
        return html

    def paragraph(self, block: Block) -> str:
        if _LAYOUT_MARK.fullmatch(block.text):
            return ""
        before = len(self.sheet.marked)
        if self.source.number(block.start) in self.source.generated and not block.tight:
            html = "".join(self.listed(block, *row) for row in enumerate(block.text.split("\n")))
        else:
            html = self.inline(block.text, block.start)
        if block.tight or not html:
            return html + "\n"
        added = self.sheet.marked[before:]
        if any(isinstance(slot, Embed) and not media_kind(slot.target) for slot in added):
            return f'<div class="paragraph">{html}</div>\n'  # a paragraph cannot hold a note
        return f"<p>{html}</p>\n"

    def listed(self, block: Block, row: int, text: str) -> str:
        """One line of a generated list that has no bullets."""
        before = len(self.sheet.marked)
        html = "<br>\n" * bool(row) + self.inline(text, block.start + row)
        return self.droppable(block, [text], self.links_since(before), html)

    def heading(self, block: Block) -> str:
        chosen = _HEADING_ID.search(block.text)
        html = self.inline(block.text[: chosen.start()] if chosen else block.text, block.start)
        text = plain_text(html)
        stem = anchor = chosen[1] if chosen else slug(text) or "section"
        while anchor in self.anchors:
            self.anchors[stem] += 1
            anchor = f"{stem}-{self.anchors[stem]}"
        self.anchors[anchor], block.info = 0, anchor
        html = self.sheet.around(Title(block.level, anchor, text, self.in_card), html)
        return f'<h{block.level} id="{anchor}">{html}</h{block.level}>\n'

    def listing(self, block: Block) -> str:
        if not block.children:
            return ""
        number = block.children[0].info
        tag = "ol" if number else "ul"
        start = f' start="{int(number)}"' if number and int(number) != 1 else ""
        return f"<{tag}{start}>\n{''.join(map(self.item, block.children))}</{tag}>\n"

    def item(self, block: Block) -> str:
        if not block.children:
            return ""
        first, box, classes = block.children[0], "", ["secret"] * self.is_secret(block)
        if first.kind == "paragraph" and (task := _TASK.match(first.text)):
            first.text, done = first.text[task.end() :], task[1] != " "
            state = 'checked aria-label="Done"' if done else 'aria-label="To do"'
            box = (
                f'<label class="task-list-control"><input type="checkbox" disabled {state}>'
                '<span class="task-list-indicator"></span></label> '
            )
            classes.append("task-list-item")
        before = len(self.sheet.marked)
        own = first.kind == "paragraph"
        html = self.block(first) if own else ""
        links = self.links_since(before)
        html += self.blocks(block.children[own:])
        html = f"<p>{box}{html[3:]}" if html.startswith("<p>") else box + html
        attributes = f' class="{" ".join(classes)}"' if classes else ""
        if block.id:
            anchor = "^" + block.id.lower()
            attributes, html = f'{attributes} id="{anchor}"', self.sheet.around((anchor,), html)
        return self.droppable(block, [first.text], links, f"<li{attributes}>{html}</li>\n")

    def links_since(self, before: int) -> int:
        return sum(isinstance(slot, Link | Embed) for slot in self.sheet.marked[before:])

    def droppable(self, block: Block, texts: list[str], links: int, html: str) -> str:
        generated = self.source.number(block.start) in self.source.generated
        if not (generated or (links and not _has_words(texts))):
            return html
        under = walk(block.children[1:]) if block.kind == "item" else ()
        return self.sheet.around(Item(links, generated, _has_words(b.text for b in under)), html)

    def table(self, block: Block) -> str:
        head, *rows = block.children
        die = table_die(block)
        roll = f' data-roll="{escape(die)}"' if die else ""
        titled = any(cell.text for cell in head.children)
        header = f"<thead>{self.row(head, 'th')}</thead>" if titled else ""
        body = "".join(self.row(row, "td") for row in rows)
        return table_html(header, body, roll)

    def row(self, block: Block, tag: str) -> str:
        before = len(self.sheet.marked)
        html = '<tr class="secret">' if self.is_secret(block) else "<tr>"
        for cell in block.children:
            style = f' style="{cell.info}"' if cell.info else ""
            html += f"<{tag}{style}>{self.inline(cell.text, block.start)}</{tag}>"
        if block.text:
            message = f"Left out, as the table has no column for it: “{block.text[:40]}”."
            self.sheet.warn(self.source.number(block.start), message)
        texts = [cell.text for cell in block.children]
        return self.droppable(block, texts, self.links_since(before), html + "</tr>\n")

    def quote(self, block: Block) -> str:
        body = self.blocks(block.children)
        return f"<blockquote>\n{body}</blockquote>\n" if body else ""

    def callout(self, block: Block) -> str:
        title = self.inline(block.text, block.start)
        outer = self.in_card
        self.in_card |= callout_style(block.info) == "infobox"
        body, self.in_card = self.blocks(block.children), outer
        return callout_html(block.info, block.mark, title, body)

    def tabs(self, blocks: list[Block]) -> str:
        self.tab_sets += 1
        group, tabs = self.tab_sets, []
        for tab in blocks:
            title, body = self.inline(tab.text, tab.start), self.blocks(tab.children)
            tabs.append((title, f'<div class="secret">{body}</div>' if tab.secret else body))
        return tabs_html(group, tabs)

    def html(self, block: Block) -> str:
        if "%%" in block.text or "<!--" in block.text:  # backticks mean nothing in HTML
            self.sheet.warn(self.source.number(block.start), "Left out, as it holds a comment.")
            return ""
        self.sheet.has_raw_html = True
        return without_targets(block.text) + "\n"

    def too_deep(self, block: Block) -> str:
        message = f"Left out: nested more than {limits.NESTING} deep."
        self.sheet.warn(self.source.number(block.start), message)
        return ""

    def footnotes(self) -> str:
        """Only those that public text cites: one cited by a secret is part of the secret."""
        sheet, items = self.sheet, list[str]()
        while len(items) < len(sheet.cited):
            for label, number in list(sheet.cited.items())[len(items) :]:
                note = sheet.footnotes[label]
                body = f"<p>{note}</p>" if isinstance(note, str) else self.blocks(note.children)
                back = f'<a class="footnote-backref" href="#fnref:{number}" aria-label="Back">↩</a>'
                body = re.sub(r"(?=(?:</p>\s*)?\Z)", f" {back}", body, count=1)
                items.append(f'<li id="fn:{number}">{sheet.around((f"fn:{number}",), body)}</li>')
        return f'<div class="footnote"><hr><ol>{"".join(items)}</ol></div>' if items else ""


_WRITERS: dict[str, Callable[[_Writer, Block], str]] = {
    "paragraph": _Writer.paragraph,
    "heading": _Writer.heading,
    "list": _Writer.listing,
    "table": _Writer.table,
    "quote": _Writer.quote,
    "callout": _Writer.callout,
    "html": _Writer.html,
    "too_deep": _Writer.too_deep,
    "fence": lambda w, block: fence_html(block, w.source.number(block.start), w.sheet),
    "indented": lambda _, block: code_html(without_targets(block.text)),
    "formula": lambda w, block: formula_html(block.text, w.sheet, block=True),
    "rule": lambda *_: "<hr>\n",
    "definition": lambda *_: "",
    "footnote": lambda *_: "",
}
