"""Dice that a reader can tap, and tables that can be rolled."""

import re
from functools import lru_cache
from html import escape

from macros.blocks import Block
from macros.slots import Link, Sheet
from rules_py.core.dice import Roll
from rules_py.core.errors import RulesError
from rules_py.general.table_rows import read_row

_TABLE_LINK = re.compile(r"\d*d?\d*\[\[([^\[\]|^#]*)#?(\^[\w-]+)?[^\[\]]*\]\]")
_HEADER = re.compile(r"(?:dice:|roll\b)? *\(?(\d*d[\d%][^|()]*?)\)?(?: roll| result)?(?:\|.*)?")


@lru_cache(maxsize=1024)
def _fault(expression: str) -> str:
    try:
        Roll(expression)
    except RulesError as error:
        return str(error)
    return ""


def dice_html(text: str, line: int, sheet: Sheet) -> str:
    """Inline `dice: 2d6+1`. The Dice Roller plugin's options after a bar are ignored."""
    if table := _TABLE_LINK.match(text):
        target = table[1] + (f"#{table[2]}" if table[2] else "")
        return sheet.around(Link(target, line, True), escape(table[1].rpartition("/")[2] or "Roll"))
    expression = text.partition("|")[0].strip()
    shown = escape(expression)
    if fault := _fault(expression):
        sheet.warn(line, fault)
        return f"<code>{shown}</code>"
    return f'<button type="button" class="dice" data-dice="{shown}">{shown}</button>'


def table_die(table: Block) -> str | None:
    """The die that heads a table's first column, if the cells under it are its totals."""
    head, *cells = (row.children[0].text.strip("*_` ") for row in table.children)
    die = _HEADER.fullmatch(head.lower()) if len(head) < 100 else None
    if die and not _fault(die[1]) and any(read_row(cell).spans for cell in cells):
        return die[1]
    return None
