"""What each kind of fenced block becomes."""

import json
import re
from html import escape

from macros.blocks import Block
from macros.code import DATA_FENCES, code_html, is_language
from macros.inline import inline_html
from macros.notation import without_targets
from macros.secrets import markers
from macros.secrets.passages import public_part, public_value
from macros.secrets.source import SHOWN_END, SHOWN_START, Cut
from macros.slots import Macro, Query, Sheet
from macros.statblock import statblock_html
from macros.yaml_values import BadYaml, read_mapping, strings_in

DIAGRAM = '<pre class="diagram"'

# Their source is a program or a map's settings, and may name what players should not know.
_PLUGINS = frozenset({
    "base", "button", "calendarium", "ccard", "chart", "datacorejs", "datacorejsx", "datacoretsx",
    "dataviewjs", "encounter", "encounter-table", "folder-overview", "folderv", "js-engine",
    "leaflet", "mapview", "meta-bind", "meta-bind-button", "meta-bind-embed", "meta-bind-js-view",
    "query", "tasks", "zoommap",
})  # fmt: skip
_LAYOUT = ("column-settings", "table-of-contents", "toc")
_DIAGRAM_COMMENT = re.compile(r"^[ \t]*%%(?!\{).*\n?|(?<!\})%%(?!\{).*", re.MULTILINE)
_SHOWN = re.compile(f"{SHOWN_START}.*?{SHOWN_END}")


def fence_html(block: Block, line: int, sheet: Sheet) -> str:
    if block.unclosed:
        sheet.warn(line, "This fence is never closed.")
    if block.info in _PLUGINS:
        sheet.warn(line, f"Left out: `{block.info}` blocks work only in Obsidian.")
        return ""
    if block.info in _LAYOUT:
        return ""
    if block.info == "mermaid":
        return _diagram(block.text, line, sheet)
    if block.info not in DATA_FENCES:
        known = is_language(block.info)
        return code_html(block.text, block.info) if known else _as_typed(block.text, line, sheet)
    text = _SHOWN.sub("", block.text)
    comments = "".join(f"<p>{escape(comment)}</p>" for comment in _SHOWN.findall(block.text))
    if block.info == "dataview":
        return sheet.put(Query(text, line, False)) + comments
    if block.info == "statblock":
        return _statblock(text, line, sheet) + comments
    return _macro(block.info, text, line, sheet) + comments


def _as_typed(text: str, line: int, sheet: Sheet) -> str:
    """A plugin's block. In Obsidian it is not code, so the secrets in it are secrets."""
    part = public_part(text, line + 1)
    sheet.cuts += part.source.cuts
    sheet.warnings += part.source.warnings
    if sheet.gm and part.source.cuts:
        return f'<div class="secret">{code_html(text)}</div>'
    return code_html(without_targets(part.text))


def _diagram(text: str, line: int, sheet: Sheet) -> str:
    """The source, which the page draws. Mermaid's comments are not in the drawing, so they go."""
    if comments := "\n".join(map(str.strip, _DIAGRAM_COMMENT.findall(text))):
        sheet.cuts.append(Cut(line, "a comment in a diagram", comments))
    source = escape(_DIAGRAM_COMMENT.sub("", text), quote=False)
    aside = f'<div class="secret">{code_html(comments)}</div>' if sheet.gm and comments else ""
    return f'{DIAGRAM} tabindex="0" data-pagefind-ignore>{source}</pre>\n{aside}'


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
    names = re.findall(r"^[ \t-]*+(?:name:\W*+)?([\w' -]+)", text, re.MULTILINE)
    doubtful = any(map(markers.is_secret_name, names)) or markers.holds_callout(text)
    hidden = doubtful and not sheet.gm
    outcome = "left out" if hidden else "shown as typed"
    sheet.warn(line + 1 + error.line, f"This stat block is {outcome}. It is not YAML: {error}.")
    return "" if hidden else code_html(without_targets(re.sub(r"(?m)(?<!\S)#.*", "", text)))


def _macro(kind: str, text: str, line: int, sheet: Sheet) -> str:
    try:
        values = read_mapping(text)
    except BadYaml as error:
        sheet.warn(line + 1 + error.line, f"Left out: this {kind} block is not YAML: {error}.")
        return ""
    name = values.pop("name", None)
    return sheet.put(Macro(kind, str(name or ""), line, json.dumps(values)))
