"""What each kind of fenced block becomes."""

import json
import re
from html import escape

from macros.blocks import Block
from macros.inline import inline_html
from macros.secrets import markers
from macros.secrets.comments import DATA_FENCES
from macros.secrets.passages import public_value
from macros.secrets.source import SHOWN_END, SHOWN_START, Cut
from macros.slots import Macro, Query, Sheet
from macros.statblock import statblock_html
from macros.yaml_values import BadYaml, read_mapping, strings_in

# Their source is a program or a map's settings, and may name what players should not know.
_PLUGINS = frozenset({
    "base", "button", "calendarium", "dataviewjs", "datacorejsx", "encounter", "encounter-table",
    "folder-overview", "leaflet", "meta-bind", "meta-bind-button", "meta-bind-embed", "query",
    "tasks", "zoommap",
})  # fmt: skip
_SHOWN = re.compile(f"{SHOWN_START}.*?{SHOWN_END}")


def fence_html(block: Block, line: int, sheet: Sheet) -> str:
    if block.unclosed:
        sheet.warn(line, "This fence is never closed.")
    if block.info in _PLUGINS:
        sheet.warn(line, f"Left out: `{block.info}` blocks work only in Obsidian.")
        return ""
    if block.info not in DATA_FENCES:
        return code_html(block.text, block.info)
    text = _SHOWN.sub("", block.text)
    comments = "".join(f"<p>{escape(comment)}</p>" for comment in _SHOWN.findall(block.text))
    if block.info == "dataview":
        return sheet.put(Query(text, line, False)) + comments
    if block.info == "statblock":
        return _statblock(text, line, sheet) + comments
    return _macro(block.info, text, line, sheet) + comments


def code_html(code: str, language: str = "") -> str:
    html = escape(code, quote=False)
    if language:
        from pygments import highlight, lexers, util  # few notes need it
        from pygments.formatters.html import HtmlFormatter

        try:
            html = highlight(code, lexers.get_lexer_by_name(language), HtmlFormatter(nowrap=True))
        except util.ClassNotFound:
            html = escape(code, quote=False)
    return f'<div class="highlight"><pre tabindex="0"><code>{html}</code></pre></div>\n'


def _statblock(text: str, line: int, sheet: Sheet) -> str:
    try:
        values = read_mapping(text)
    except BadYaml as error:
        return _unread_statblock(text, line, error, sheet)
    position = 0

    def inline(value: str) -> str:
        nonlocal position
        if "[" in value or "`" in value:
            position = max(text.find(value[:40]), 0)
        return inline_html(value, line + 1 + text.count("\n", 0, position), sheet)

    public = public_value([values])
    html = statblock_html(public[0], inline) if public else ""
    if public == [values]:
        return html
    if not public:
        sheet.warn(line, "This stat block is marked as secret, so it is hidden.")
    hidden = sorted(set(strings_in(values)) - set(strings_in(public)))
    sheet.cuts.append(Cut(line, "a secret in a stat block", "\n".join(hidden)))
    return f'{html}<div class="secret">{statblock_html(values, inline)}</div>' if sheet.gm else html


def _unread_statblock(text: str, line: int, error: BadYaml, sheet: Sheet) -> str:
    """Shown as typed, less YAML's comments, unless any of it may be secret."""
    names = re.findall(r"^[\s-]*(?:name:\W*)?([\w' -]+)", text, re.MULTILINE)
    doubtful = any(map(markers.is_secret_name, names)) or markers.holds_callout(text)
    hidden = doubtful and not sheet.gm
    outcome = "left out" if hidden else "shown as typed"
    sheet.warn(line + 1 + error.line, f"This stat block is {outcome}. It is not YAML: {error}.")
    return "" if hidden else code_html(re.sub(r"(?m)(?<!\S)#.*", "", text))


def _macro(kind: str, text: str, line: int, sheet: Sheet) -> str:
    try:
        values = read_mapping(text)
    except BadYaml as error:
        sheet.warn(line + 1 + error.line, f"Left out: this {kind} block is not YAML: {error}.")
        return ""
    name = values.pop("name", None)
    return sheet.put(Macro(kind, str(name or ""), line, json.dumps(values)))
