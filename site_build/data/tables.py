"""A GM's table as rows of tidy cells, with its numbers settled and its secrets marked."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from rules_py.core.errors import nearest
from rules_py.core.words import slug
from site_build.data.documents import Unreadable
from site_build.data.figures import decimal_marks, settled
from site_build.data.files import File, Findings
from site_build.data.sheets import MOST_ROWS, Columns, Pairs, Sheet, read_sheet

_AS_TEXT = re.compile(r"^'(?=[-+=@\d])")
"""The apostrophe that stops a spreadsheet from seeing a formula or a date."""
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_UNIT = re.compile(r"(?i)(?<=\d) ?(cr|credits?|t|tons?|pc|parsecs?)\.?$")
_SUMS = ("total", "totals", "sum", "subtotal", "grand-total")
_YES = ("yes", "y", "true", "x", "✓", "✔")
_NO = ("no", "n", "false", "off", "0")
_NEARLY_SECRET = re.compile(r"[gd]m|draft|(.+-)?(secret|hidden|spoiler)s?(-(row|world|lane|ship))?")
_NEARLY_PUBLIC = re.compile(
    r"(is-|player-)?(public|publish|published|visible|revealed)"
    r"|(known|visible|shown?|revealed)-to-(the-)?(players|party)"
)


class Row(NamedTuple):
    """The cells that are filled in, by field, and those under other headings."""

    line: int
    cells: dict[str, Any]
    others: dict[str, Any]
    secret: bool = False

    @property
    def text(self) -> str:
        """All that it says, a cell to a line."""
        return "\n".join(_texts([self.cells, self.others]))


def read_table(file: File, columns: Columns, findings: Findings) -> list[Row]:
    """Every row that is not blank, secret ones too. A number in it can be read only one way."""
    try:
        return rows_of(read_sheet(file, columns), columns, file.name, findings)
    except Unreadable as fault:
        findings.fault(file.name, fault.line, str(fault))
        return []


def rows_of(sheet: Sheet, columns: Columns, file: str, findings: Findings) -> list[Row]:
    """A sheet's rows by field, or `Unreadable`."""
    if len(sheet.rows) > MOST_ROWS:
        raise Unreadable(f"It has over {MOST_ROWS:,} rows.")
    rows = list(_rows(sheet, columns, file, findings))
    _settle_numbers(rows, columns, sheet.separator, file, findings)
    return rows


def hand_over(rows: list[Row], file: str, findings: Findings) -> None:
    """Tell the leak scan what is secret and what is not."""
    findings.secrets += [(file, row.line, row.text) for row in rows if row.secret]
    findings.public += [row._replace(others={}).text for row in rows if not row.secret]


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _texts(item)
    else:
        yield str(data)


def _rows(sheet: Sheet, columns: Columns, file: str, findings: Findings) -> Iterator[Row]:
    fields: dict[str, str] = {}
    for line, pairs in sheet.rows:
        for heading, _ in pairs:
            if heading not in fields:
                fields[heading] = columns.field_of(heading)
                if not fields[heading] and len(fields) < 200:
                    _check_heading(heading, columns, file, line, findings)
        row, doubts = _row(line, pairs, fields)
        for doubt in doubts:
            findings.fault(file, line, doubt, "warning")
        if row.cells and not _is_sum(row.cells.get(columns.fields[0])):
            yield row


def _row(line: int, pairs: Pairs, fields: dict[str, str]) -> tuple[Row, list[str]]:
    cells: dict[str, Any] = {}
    others, secret, doubts = {}, False, []
    for heading, typed in pairs:
        cell = _tidied(typed) if isinstance(typed, str) else typed
        if cell in (None, "", "-", "—", []):
            continue
        if not (field := fields[heading]):
            others[heading] = cell
            if _nearly_hides(heading, str(cell).lower()):
                secret = True
                doubts.append(f"“{heading}: {cell}” looks like a secret's mark, so it is hidden.")
        elif field == "secret":  # anything but a plain no hides the row
            secret |= str(cell).lower() not in (*_NO, "public")
        elif cells.setdefault(field, cell) != cell:
            others[heading] = cell
            doubts.append(f"Two columns give the {field}, and they differ. The first is used.")
    return Row(line, cells, others, secret), doubts


def _is_sum(name: Any) -> bool:
    return isinstance(name, str) and name.lower().replace(" ", "-").rstrip(":") in _SUMS


def _nearly_hides(heading: str, word: str) -> bool:
    """A column of the GM's own, such as `Known to players`, may be meant as the secret one."""
    names = _NEARLY_SECRET if word in _YES else _NEARLY_PUBLIC if word in _NO else None
    return bool(names and names.fullmatch(slug(heading[:100].partition("(")[0])))


def _tidied(cell: str) -> str:
    return _AS_TEXT.sub("", _UNSEEN.sub("", cell).replace("\u00a0", " ").strip())


def _check_heading(
    heading: str, columns: Columns, file: str, line: int, findings: Findings
) -> None:
    """A GM may keep columns of their own, but a misspelled one must not pass unseen."""
    from difflib import get_close_matches

    known = [field for field in ("secret", *columns.fields) if len(field) > 3]
    if close := get_close_matches(slug(heading[:100]).replace("-", "_"), known, 1, 0.8):
        message = f"The column “{heading}” is not read.{nearest(close[0], close)}"
        findings.fault(file, line, message, "error" if close == ["secret"] else "warning")


def _settle_numbers(
    rows: list[Row], columns: Columns, separator: str, file: str, findings: Findings
) -> None:
    numeric = (*columns.whole, *columns.fractional)
    for row, field in product(rows, numeric):
        if isinstance(cell := row.cells.get(field), str):
            row.cells[field] = _UNIT.sub("", cell)
    typed = {
        field: [cell for row in rows if isinstance(cell := row.cells.get(field), str)]
        for field in numeric
    }
    marks = decimal_marks(cell for cells in typed.values() for cell in cells)
    for field, cells in typed.items():
        plain = settled(cells, whole=field in columns.whole, in_file=marks, separator=separator)
        for row in rows if plain else ():
            if isinstance(cell := row.cells.get(field), str) and cell in plain:
                row.cells[field] = plain[cell] or cell
                if not plain[cell]:
                    bare = cell.replace(",", "").replace(".", "")
                    message = (
                        f"{field}: “{cell}” could be thousands or a decimal. "
                        f"Write {bare}, or {cell}0 for the decimal."
                    )
                    findings.fault(file, row.line, message)
