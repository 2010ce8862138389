"""Telling a decimal comma from a comma between thousands, which one cell alone cannot."""

import re
from collections.abc import Iterable

_EITHER = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[-+−]?\d{1,3}([.,])\d{3}(?:\1\d{3})+")
_DECIMAL = re.compile(r"[-+−]?[\d.,' \u00a0\u202f]*([.,])\d+(?:[eE][-+]?\d+)?")
_OTHER = {".": ",", ",": "."}


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some numbers prove: `12,5` and `1.000.000` both prove a comma."""
    marks = set()
    for cell in cells:
        if len(cell) > 60 or _EITHER.fullmatch(cell):
            continue
        if grouped := _GROUPED.fullmatch(cell):
            marks.add(_OTHER[grouped[1]])
        elif decimal := _DECIMAL.fullmatch(cell):
            marks.add(decimal[1])
    return marks


def settled(cells: list[str], *, whole: bool, in_file: set[str], separator: str) -> dict[str, str]:
    """A plain spelling for each cell of a column that could be read two ways, like `1,250`.

    It is empty for a cell whose meaning nothing settles.
    """
    doubtful = {cell: found[1] for cell in cells if (found := _EITHER.fullmatch(cell))}
    if not doubtful:
        return {}
    marks = set() if whole else decimal_marks(cells) or in_file
    # A spreadsheet drops a decimal's last zeros, so a column of round figures is suspect.
    all_round = all(cell.endswith("0") for cell in doubtful)

    def spelling(cell: str, mark: str) -> str:
        if whole:
            decimal = False
        elif len(marks) == 1:
            decimal = mark in marks
        elif separator == "," or (separator != ";" and mark == "."):
            decimal = mark == "."
        elif separator == ";" and not all_round and len(set(doubtful.values())) == 1:
            decimal = True
        else:
            return ""
        return cell.replace(mark, "." if decimal else "")

    return {cell: spelling(cell, mark) for cell, mark in doubtful.items()}
