"""A GM's table as people really save it: CSV with any separator, or a YAML or JSON list."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import Any, NamedTuple

from rules_py.core.errors import nearest
from rules_py.core.words import slug
from site_build.data.documents import Unreadable, is_document, read_document
from site_build.data.figures import decimal_marks, settled
from site_build.data.files import File, Findings

MOST_ROWS = 100_000
_MOST_TITLE_ROWS = 50
_SECRET = ("secret", "secrets", "is-secret", "hidden", "private", "gm", "gm-only", "dm-only")
_AS_TEXT = re.compile(r"^'(?=[-+=@\d])")
"""The apostrophe that stops a spreadsheet from seeing a formula or a date."""
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_UNIT = re.compile(r"(?i)(?<=\d) ?(cr|credits?|tons?|pc|parsecs?)\.?$")
_SUMS = ("total", "totals", "sum", "grand-total")
_NOT_SECRET = ("", "no", "n", "false", "off", "0", "public")


@dataclass(frozen=True)
class Columns:
    """What a kind of table holds. Its first field names a row."""

    fields: tuple[str, ...]
    also: Mapping[str, str]
    """Other headings, and the field that each means."""
    whole: Collection[str] = ()
    fractional: Collection[str] = ()
    keys: Collection[str] = ()
    """Fields that may stand in for the first."""

    def names_a_row(self, heading: str) -> bool:
        """Whether a heading is one that no table of this kind can do without."""
        return self.field_of(heading) in (self.fields[0], *self.keys)

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        spellings = dict.fromkeys(_SECRET, "secret") | {**self.also} | {f: f for f in self.fields}
        return {_squeezed(spelling): field for spelling, field in spellings.items()}

    def field_of(self, heading: str) -> str:
        """The field under a heading, `secret`, or nothing. A unit in brackets is passed over."""
        bare = heading.partition("(")[0].partition("[")[0]
        known = self._by_spelling
        return known.get(_squeezed(heading)) or known.get(_squeezed(bare), "")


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


class Sheet(NamedTuple):
    """A table's rows under the file's own headings."""

    rows: list[tuple[int, list[tuple[str, Any]]]]
    separator: str = ","
    header_line: int = 0
    headings: Sequence[str] = ()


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
    rows = _rows(sheet, columns, file, findings)
    if rows and slug(str(rows[-1].cells.get(columns.fields[0]))) in _SUMS:
        rows.pop()
    _settle_numbers(rows, columns, sheet.separator, file, findings)
    return rows


def read_sheet(file: File, columns: Columns) -> Sheet:
    """A file's rows, or `Unreadable`."""
    if is_document(file):
        return Sheet(list(_listed(read_document(file), columns)))
    return _separated(file.text, columns)


def hand_over(rows: list[Row], file: str, findings: Findings) -> None:
    """Tell the leak scan what is secret and what is not."""
    findings.secrets += [(file, row.line, row.text) for row in rows if row.secret]
    findings.public += [row._replace(others={}).text for row in rows if not row.secret]


@lru_cache(maxsize=1024)
def _squeezed(heading: str) -> str:
    return slug(heading[:100]).replace("-", "")


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _texts(item)
    else:
        yield str(data)


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in lines:
            if any(tidy := [cell.strip() for cell in cells]):
                yield start, tidy
            start = lines.line_num + 1
    except csv.Error:
        raise Unreadable("A quotation mark is never closed, or this is not CSV.", start) from None


def _separated(text: str, columns: Columns) -> Sheet:
    # The header is the row, under any separator, that names the most of our columns.
    best, separator, header_line, headings = 0, "", 0, [""]
    for mark in ",;\t|":
        for line, cells in islice(_lines(text[:100_000], mark), _MOST_TITLE_ROWS):
            named = {columns.field_of(cell) for cell in cells[:200] if cell} - {""}
            if named & {columns.fields[0], *columns.keys} and len(named) > best:
                best, separator, header_line, headings = len(named), mark, line, cells
    if not best:
        if text.strip(" \r\n\t,;"):
            wanted = ", ".join(columns.fields[:4]).replace("_", " ")
            raise Unreadable(f"No row of headings has “{columns.fields[0]}”. Expected {wanted}…")
        return Sheet([])
    rows = []
    for line, cells in islice(_lines(text, separator), MOST_ROWS + _MOST_TITLE_ROWS + 1):
        if line <= header_line or cells == headings:
            continue
        # Shifted cells could move a row's secret mark out of its column.
        if any(cells[len(headings) :]):
            message = f"This row has more cells than there are headings. Quote any “{separator}”."
            raise Unreadable(message, line)
        if any(cell.count(separator) >= len(headings) > 2 and "\n" in cell for cell in cells):
            raise Unreadable("A quotation mark here is never closed.", line)
        rows.append((line, list(zip(headings, cells, strict=False))))
    return Sheet(rows, separator, header_line, headings)


def _listed(data: Any, columns: Columns) -> Iterator[tuple[int, list[tuple[str, Any]]]]:
    if isinstance(data, dict):
        groups = {
            key: item
            for key, item in data.items()
            if isinstance(item, list) and item and isinstance(item[0], dict)
        }
        if groups and all(_is_group(key, columns) for key in groups):
            hiding = [pair for pair in data.items() if columns.field_of(pair[0]) == "secret"]
            for key, rows in groups.items():
                marks = [pair for pair in hiding if pair[0] == key or pair[0] not in groups]
                for line, pairs in _listed(rows, columns):
                    yield line, [*pairs, *((mark, str(value)[:9]) for mark, value in marks)]
            return
        if not any(map(columns.names_a_row, data)):
            yield from _by_name(data, columns)
            return
    for row in data if isinstance(data, list) else [data]:
        if isinstance(row, dict):
            yield getattr(row, "line", 1), list(row.items())
        elif row is not None:
            raise Unreadable(f"Expected a list of rows, each with a “{columns.fields[0]}”.")


def _is_group(key: str, columns: Columns) -> bool:
    """Whether a list is rows of the table, as against a cell of one row."""
    return columns.field_of(key) in ("", "secret", columns.fields[0])


def _by_name(data: dict[str, Any], columns: Columns) -> Iterator[tuple[int, list[tuple[str, Any]]]]:
    """Rows written as `NAME: {cells}`, or as `NAME: [items]` for the second column."""
    for name, row in data.items():
        cells = row if isinstance(row, dict) else {columns.fields[:2][-1]: row}
        named = any(columns.field_of(key) == columns.fields[0] for key in cells)
        first = [] if named else [(columns.fields[0], name)]
        yield getattr(row, "line", 1), [*first, *cells.items()]


def _rows(sheet: Sheet, columns: Columns, file: str, findings: Findings) -> list[Row]:
    fields: dict[str, str] = {}
    rows = []
    for line, pairs in sheet.rows:
        row = Row(line, {}, {})
        for heading, typed in pairs:
            if heading not in fields:
                fields[heading] = columns.field_of(heading)
                if not fields[heading] and len(fields) < 200:
                    _check_heading(heading, columns, file, line, findings)
            cell = _tidied(typed) if isinstance(typed, str) else typed
            if cell in (None, "", "-", "—", []):
                continue
            if not (field := fields[heading]):
                row.others[heading] = cell
            elif field == "secret":  # anything but a plain no hides the row
                row = row._replace(secret=row.secret or str(cell).lower() not in _NOT_SECRET)
            elif row.cells.setdefault(field, cell) != cell:
                row.others[heading] = cell
                message = f"Two columns give the {field}, and they differ. The first is used."
                findings.fault(file, line, message, "warning")
        if row.cells:
            rows.append(row)
    return rows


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
