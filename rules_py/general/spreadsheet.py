"""Rows as CSV for a player's spreadsheet, in which text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence


def spreadsheet(headings: Sequence[str], rows: Iterable[Sequence[str | int]]) -> str:
    """An apostrophe stops text that opens with a sign or digit becoming a formula or a date."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    writer.writerows(
        [f"'{cell}" if isinstance(cell, str) and not cell[:1].isalpha() else cell for cell in row]
        for row in rows
    )
    return sheet.getvalue()
