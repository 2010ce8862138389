"""Turns the text of one block into HTML, with Python-Markdown's inline processors."""

import re
from collections.abc import Callable
from functools import cache
from html import escape, unescape
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.attr_list import get_attrs_and_remainder

from macros import limits
from macros.dice import dice_html
from macros.formulas import formula_html
from macros.icons import with_icons
from macros.media import external_embed, is_external, is_safe
from macros.meta_bind import as_expression
from macros.notation import ObsidianExtension
from macros.secrets.source import SHOWN_END, SHOWN_START
from macros.slots import Embed, Link, Macro, Query, Sheet, Tag
from macros.yaml_values import scalar

# Each processor is run only on text that holds its sign; most blocks need one or none.
_SIGNS = {
    "`": ("backtick",),
    "\\": ("escape",),
    "[[": ("wikilink",),
    "](": ("link", "image_link"),
    "]": ("reference", "image_reference", "short_reference", "short_image_ref"),
    "<": ("html", "autolink", "automail"),
    "&": ("entity",),
    "$": ("formula",),
    "^": ("footnote",),
    "::": ("field",),
    "#": ("tag",),
    "://": ("magic-link",),
    "www.": ("magic-link",),
    **dict.fromkeys(("*", "_", "==", "~~"), ("em_strong",)),
}
_NOT_PLAIN = re.compile(r"[\n#$%&*:<=>[\\\]^_`~]")
_MARKS = re.compile(r"[\[(*_`<~=$\\&#]")
_STASHED = re.compile("\x02(wzxhzdk:)?(\\d+)\x03")
_ATTRIBUTES = re.compile(r"\{:? *((?:[.#]|\w+=)[^{}\n]*)\}")
_FIELDS = re.compile(
    r"^[*_]*(\w[\w -]{0,60})[*_]*::(.*)"
    r"|[\[(](\w[\w -]{0,60})::((?:\[\[[^\[\]]*\]\]|[^\[\]()\n])*)[\])]",
    re.MULTILINE,
)
_CODE_MACRO = re.compile(r"(dice(?:-mod|[+-])?:|rule:|\$?= |\$?=(?=this\.|\[\[))\s*(.+)", re.DOTALL)


@cache
def _converter() -> Any:
    return Markdown(extensions=[ObsidianExtension(), "pymdownx.magiclink"])


@cache
def _processors(signs: tuple[str, ...], references: bool) -> list[Any]:
    patterns = _converter().inlinePatterns
    names = {name for sign in signs if references or sign != "]" for name in _SIGNS[sign]}
    return [patterns[name] for name in sorted(names, key=patterns.get_index_for_name)]


def inline_html(
    text: str, line: int, sheet: Sheet, lines: Callable[[int], int] | None = None
) -> str:
    """`lines` gives the file's line for each line of the text, where they are not consecutive."""
    if not _NOT_PLAIN.search(text) and "www." not in text:
        return text
    if len(text) > limits.MARKS_IN_A_LINE and len(_MARKS.findall(text)) > limits.MARKS_IN_A_LINE:
        if "\n" not in text:
            sheet.warn(line, f"Left out: a line with over {limits.MARKS_IN_A_LINE:,} marks.")
            return ""
        rows = (inline_html(row, line + n, sheet) for n, row in enumerate(text.split("\n")))
        return ("\n" if sheet.strict_line_breaks else "<br>\n").join(rows)
    if "\n" in text:
        text = re.sub(r"(?:(?<! ) {2,}|(?<!\\)\\)\n", "\x01\n", text)
    signs = tuple(filter(text.__contains__, _SIGNS))
    writer = _Writer(text, lines or line.__add__, sheet)
    html = writer.convert(signs) if signs else writer.text(text)
    # Comments are gone by now. Should one be left, the two readings of its backticks differed.
    if ("%%" in text or "<!--" in text) and _holds_comment(html):
        sheet.warn(line, "Left out, as it is unclear whether its comment marker is code.")
        return ""
    return html


def _holds_comment(html: str) -> bool:
    return bool(re.search(r"%%|(?:<|&lt;)!--", re.sub(r"(?s)<code>.*?</code>", "", html)))


class _Writer:
    """Writes out the tree that Python-Markdown makes, putting slots where links are."""

    def __init__(self, source: str, lines: Callable[[int], int], sheet: Sheet) -> None:
        self.source, self.lines, self.sheet = source, lines, sheet
        self.position = self.row = self.depth = 0
        self.raw: list[str] = []

    def convert(self, signs: tuple[str, ...]) -> str:
        converter, sheet = _converter(), self.sheet
        if "::" in signs:
            for field in _FIELDS.finditer(re.sub("`[^`]*`", "", self.source)):
                value = (field[2] or field[4] or "").strip("\x01 ")
                sheet.fields.append(((field[1] or field[3]).strip(), scalar(value)))
        converter.htmlStash.reset()
        converter.delimiters.reset()
        converter.references = sheet.references
        root = Element("div")
        SubElement(root, "p").text = self.source
        processor = converter.treeprocessors["inline"]
        processor.inlinePatterns = _processors(signs, bool(sheet.references))
        try:
            processor.run(root)
            self.raw = converter.htmlStash.rawHtmlBlocks
            return self.inside(root[0])
        except RecursionError:
            sheet.warn(self.lines(0), "Left out: its links or emphasis are nested too deeply.")
            return ""

    def text(self, text: str | None) -> str:
        if not text:
            return ""
        html = escape(text, quote=False)
        if "\n" in html:
            html = html.replace("\x01", "<br>" if self.sheet.strict_line_breaks else "")
            html = html if self.sheet.strict_line_breaks else html.replace("\n", "<br>\n")
        if html.count(":") > 1:
            html = with_icons(html, self.sheet)
        return _STASHED.sub(self._unstash, html) if "\x02" in html else html

    def _unstash(self, match: re.Match[str]) -> str:
        if not match[1]:
            return escape(chr(int(match[2])))
        raw = self.raw[int(match[2])]
        self.sheet.has_raw_html |= raw[0] == "<" and raw not in ("<br>", "<br/>", "<br />")
        return raw

    def value(self, element: Element, name: str) -> str:
        """An attribute as plain text."""
        value = element.get(name, "")
        if "\x02" in value:
            value = _STASHED.sub(lambda m: "" if m[1] else chr(int(m[2])), value)
        return re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), value)

    def typed(self, text: str | None) -> str:
        """Text that is not Markdown, with any HTML back in it as it was written."""
        text = re.sub(f"[\x01{SHOWN_START}{SHOWN_END}]", "", text or "")
        return _STASHED.sub(lambda m: self.raw[int(m[2])] if m[1] else chr(int(m[2])), text)

    def line(self, written: str) -> int:
        found = self.source.find(written, self.position)
        if found >= 0:
            self.row += self.source.count("\n", self.position, found)
            self.position = found + 1
        return self.lines(self.row)

    def inside(self, parent: Element) -> str:
        pieces = [self.text(parent.text)]
        for element in parent:
            if handler := _HANDLERS.get(element.tag):
                pieces.append(handler(self, element))
            else:
                pieces.append(f"<{element.tag}>{self.inside(element)}</{element.tag}>")
            pieces.append(self.text(element.tail))
        return "".join(pieces)

    def attributes(self, element: Element) -> dict[str, str]:
        """MkDocs's `{ .md-button }` or `{ width=200 }`, straight after a link or image."""
        if not (match := _ATTRIBUTES.match(element.tail or "")):
            return {}
        element.tail = (element.tail or "")[match.end() :]
        pairs = [(name, value or "") for name, value in get_attrs_and_remainder(match[1])[0]]
        sizes = {name: value for name, value in pairs if name in ("width", "height", "align")}
        return {"class": " ".join(value for name, value in pairs if name == "."), **sizes}

    def link(self, element: Element) -> str:
        href, title = self.value(element, "href"), self.value(element, "title")
        href = f"https://{href}" if href.startswith("www.") else href
        classes = self.attributes(element).get("class", "")
        line, inner = self.line(href), self.inside(element)
        if not is_external(href):
            return self.sheet.around(Link(href, line, False, False, classes, title), inner)
        if not is_safe(href):
            self.sheet.warn(line, f"Players cannot follow a link to {href.partition(':')[0]}:")
            return f'<span class="missing">{inner}</span>'
        tip = f' title="{escape(title)}"' if title else ""
        classes = escape(f"external {classes}".strip())
        return f'<a class="{classes}" href="{escape(href)}"{tip}>{inner}</a>'

    def wikilink(self, element: Element) -> str:
        target, label = self.typed(element.get("target")), element.get("label")
        name = target.partition("#")[0].rpartition("/")[2].removesuffix(".md")
        link = Link(target, self.line(target), True, not label)
        return self.sheet.around(link, self.text(label) or escape(name, quote=False))

    def embed(self, element: Element) -> str:
        target, label = self.typed(element.get("target")), self.typed(element.get("label"))
        return self.sheet.put(Embed(target, self.line(target), True, label))

    def image(self, element: Element) -> str:
        source, label = self.value(element, "src"), self.value(element, "alt")
        extra = "".join(f' {k}="{escape(v)}"' for k, v in self.attributes(element).items() if v)
        if is_external(source) and is_safe(source):
            return external_embed(source, label, extra)
        name = unquote(source).rpartition("/")[2] if is_external(source) else source
        return self.sheet.put(Embed(name, self.line(source), False, label, extra))

    def code(self, element: Element) -> str:
        html = _STASHED.sub("", element.text or "").replace("\x01", "")
        # Doubled backticks show a macro as code, which is how the guide writes about them.
        code = unescape(html)
        macro, bound = _CODE_MACRO.fullmatch(code), as_expression(code)
        if (not macro and bound is None) or f"`` {code} ``" in self.source:
            return f"<code>{html}</code>"
        if not macro:
            return self.sheet.put(Query(bound, self.line(code), True)) if bound else ""
        kind, text, line = macro[1].strip(), macro[2].strip(), self.line(macro[0])
        if kind == "rule:":
            return self.sheet.put(Macro("rule", text, line))
        if kind == "=":
            return self.sheet.put(Query(text, line, True))
        if kind == "$=":
            self.sheet.warn(line, "Left out: Dataview's JavaScript runs only in Obsidian.")
            return ""
        return dice_html(text, line, self.sheet)

    def tag(self, element: Element) -> str:
        name = (element.text or "").strip("/")
        self.sheet.tags.append(name)
        return self.sheet.put(Tag(name))

    def formula(self, element: Element) -> str:
        return formula_html(self.typed(element.text), self.sheet, block=element.tag == "equation")

    def footnote(self, element: Element) -> str:
        sheet, label = self.sheet, self.typed(element.get("label")).lower()
        if not label:
            label = f" {len(sheet.footnotes)}"
            sheet.footnotes[label] = self.inside(element)
        if label not in sheet.footnotes:
            return escape(f"[^{self.typed(element.get('label'))}]")
        first = label not in sheet.cited
        number = sheet.cited.setdefault(label, len(sheet.cited) + 1)
        link = Link(f"#fn:{number}", self.lines(0), True, classes="footnote-ref")
        anchor = f' id="fnref:{number}"' if first else ""
        return f"<sup{anchor}>{sheet.around(link, str(number))}</sup>"

    def field(self, element: Element) -> str:
        key = element.get("shown")
        name = f"<b>{escape(key)}</b> " if key else ""
        return f'<span class="field">{name}{self.inside(element)}</span>'


_HANDLERS: dict[str, Callable[[_Writer, Element], str]] = {
    "a": _Writer.link,
    "wikilink": _Writer.wikilink,
    "embed": _Writer.embed,
    "img": _Writer.image,
    "code": _Writer.code,
    "tag": _Writer.tag,
    "formula": _Writer.formula,
    "equation": _Writer.formula,
    "footnote": _Writer.footnote,
    "field": _Writer.field,
}
