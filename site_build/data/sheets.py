"""Finds a table's headings and rows in CSV with any separator, or in YAML or JSON."""

import csv
import io
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from rules_py.core.words import slug
from site_build.data.documents import Unreadable, is_document, read_document
from site_build.data.files import File

MOST_ROWS = 100_000
_MOST_TITLE_ROWS = 50
_SECRET = ("secret", "secrets", "is-secret", "hidden", "private", "gm", "gm-only", "dm-only")

Pairs = list[tuple[str, Any]]
"""A row's cells, each with its heading."""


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


class Sheet(NamedTuple):
    """A table's rows under the file's own headings."""

    rows: list[tuple[int, Pairs]]
    separator: str = ","
    header_line: int = 0
    headings: Sequence[str] = ()


def read_sheet(file: File, columns: Columns) -> Sheet:
    """A file's rows, or `Unreadable`."""
    if is_document(file):
        return Sheet(list(_listed(read_document(file), columns)))
    return _separated(file.text, columns)


@lru_cache(maxsize=1024)
def _squeezed(heading: str) -> str:
    return slug(heading[:100]).replace("-", "")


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


def _listed(data: Any, columns: Columns) -> Iterator[tuple[int, Pairs]]:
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


def _by_name(data: dict[str, Any], columns: Columns) -> Iterator[tuple[int, Pairs]]:
    """Rows written as `NAME: {cells}`, or as `NAME: [items]` for the second column."""
    for name, row in data.items():
        cells = row if isinstance(row, dict) else {columns.fields[:2][-1]: row}
        named = any(columns.field_of(key) == columns.fields[0] for key in cells)
        first = [] if named else [(columns.fields[0], name)]
        yield getattr(row, "line", 1), [*first, *cells.items()]
