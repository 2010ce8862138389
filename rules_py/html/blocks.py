"""A result's blocks as HTML."""

import json
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from rules_py.core.result import (
    Action,
    Block,
    Cell,
    Chart,
    Export,
    Figure,
    Link,
    Note,
    Part,
    Step,
    Table,
    Value,
    text_of,
)
from rules_py.core.rule import Rule
from rules_py.html.chart import chart_html
from rules_py.html.markup import Child, Html, rule_address, scrolling, tag


def blocks_html(blocks: Iterable[Block], root: str) -> Iterator[Child]:
    """Blocks in order, with neighbours of one kind gathered. The form shows leads and groups."""
    shown = (
        block
        for block in blocks
        if not (
            (isinstance(block, Value) and block.lead) or (isinstance(block, Action) and block.group)
        )
    )
    for kind, run in groupby(shown, lambda b: Action if isinstance(b, Link) else type(b)):
        items = [_block(block, root) for block in run]
        if kind is Value:
            yield tag("dl", items, class_="calc-values")
        elif kind is Step:
            yield tag("ol", items, class_="calc-steps")
        elif kind is Action:
            yield tag("p", items, class_="calc-buttons")
        else:
            yield items


def value_html(value: Value) -> Html:
    """A value's tile, with its exact form for scripts."""
    exact = value.plain if isinstance(value.plain, str) else json.dumps(value.plain)
    return tag(
        "div",
        tag("dt", value.label),
        tag(
            "dd",
            tag("data", value.text, data_value=value.key, value=exact),
            value.suffix and (" ", tag("small", value.suffix)),
        ),
    )


def rule_link(rule: Rule[Any] | str, root: str) -> Child:
    """The small link that follows a line of working."""
    if not rule:
        return None
    title = None if isinstance(rule, str) else rule.label
    return " ", tag("a", "rule", href=rule_address(rule, root), title=title, class_="calc-rule")


def button_html(action: Action) -> Html:
    """A button that the page's script understands."""
    return tag(
        "button",
        action.label,
        type="button",
        data_action=action.key if action.change else None,
        data_set=json.dumps(dict(action.sets)) if action.sets else None,
    )


def _block(block: Block, root: str) -> Child:
    match block:
        case Value():
            return value_html(block)
        case Step():
            return tag("li", block.text, rule_link(block.rule, root))
        case Note():
            return tag(
                "p", block.text, rule_link(block.rule, root), class_=f"calc-note {block.tone}"
            )
        case Table():
            return _table(block, root)
        case Chart():
            return chart_html(block)
        case Figure():
            caption = tag("figcaption", block.description)
            script = block.script or None
            return tag("figure", block.drawing, caption, class_="calc-figure", data_script=script)
        case Export():
            return _export(block)
        case Part():
            inside = blocks_html(block.blocks, root)
            title = tag("summary", block.title)
            return tag(
                "details",
                title,
                inside,
                open=not block.folded,
                class_="calc-part",
                data_key=block.title,
            )
    return _cell(block, root)


def _cell(cell: Cell, root: str) -> str:
    if isinstance(cell, Link):
        return tag("a", cell.text, href=root + cell.address)
    return button_html(cell) if isinstance(cell, Action) else text_of(cell)


def _table(table: Table, root: str) -> Html:
    first: Sequence[Cell] = table.rows[0] if table.rows else ()
    numbers = {at for at, cell in enumerate(first) if type(cell) in (int, Fraction, float)}

    def row(element: str, cells: Sequence[Cell], marked: bool = False) -> Html:
        written = [
            tag(
                element if cell != "" else "td",
                _cell(cell, root),
                class_=at in numbers and "number",
            )
            for at, cell in enumerate(cells)
        ]
        return tag("tr", written, class_=marked and "marked")

    body = [row("td", cells, at in table.marked) for at, cells in enumerate(table.rows)]
    return scrolling(
        tag(
            "table",
            table.title and tag("caption", table.title),
            tag("thead", row("th", table.headings)),
            tag("tbody", body),
            class_="calc-table",
        ),
        table.title or "Table",
    )


def _export(export: Export) -> Html:
    return tag(
        "p",
        tag("span", export.label),
        tag("button", "Copy", type="button", data_command="copy-text"),
        tag("button", f"Save {export.filename}", type="button", data_command="save-text"),
        class_="calc-buttons calc-export",
        data_filename=export.filename,
        data_text=json.dumps(export.text),  # as JSON, so that HTML leaves its line endings alone
    )
