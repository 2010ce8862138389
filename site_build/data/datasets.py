"""From a GM's table to the checked rows of a `Dataset`."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Any, get_origin

from rules_py.core.dataset import Dataset
from rules_py.core.errors import RulesError
from rules_py.core.inputs import Field
from rules_py.core.numbers import show
from rules_py.core.plain import field_types, reader, to_plain, unwrap
from rules_py.core.words import slug
from site_build.data.files import Findings, data_file
from site_build.data.sheets import Columns
from site_build.data.tables import Row, hand_over, read_table


def read_dataset(
    dataset: Dataset[Any], folder: Path, findings: Findings, *, gm: bool = False
) -> list[Any] | None:
    """A dataset's rows as plain data, less the secret ones, or None if it has no file."""
    if not (file := data_file(folder, slug(dataset.file), findings)):
        return None
    types = field_types(dataset.row)
    kinds = {name: unwrap(kind)[0] for name, kind in types.items()}
    columns = Columns(
        tuple(kinds),
        dataset.also,
        whole=[name for name, kind in kinds.items() if kind is int],
        fractional=[name for name, kind in kinds.items() if kind in (Fraction, float)],
    )
    rows = read_table(file, columns, findings)
    hand_over(rows, file.name, findings)
    bounded = [
        Field.of(name, annotation, None)
        for name, annotation in types.items()
        if name in (*columns.whole, *columns.fractional) and unwrap(annotation)[2]
    ]
    kept = []
    for row in rows:
        shown = gm or not row.secret
        try:
            value = reader(dataset.row)(_typed(row, types))
            _check_bounds(value, bounded)
            if dataset.check and shown:
                dataset.check(value)
        except RulesError as error:
            name = row.cells.get(columns.fields[0])
            findings.fault(file.name, row.line, f"{name}: {error}" if name else str(error))
        else:
            if shown:
                kept.append(to_plain(value))
    return kept


def _typed(row: Row, types: dict[str, Any]) -> dict[str, Any]:
    """A spreadsheet has a list in one cell, a cross for a yes, and words for no figure."""
    cells = dict(row.cells)
    for name, cell in cells.items():
        kind, optional, _ = unwrap(types[name])
        if optional and kind in (int, Fraction, float) and str(cell).lower() in ("none", "n/a"):
            cells[name] = None
        elif isinstance(cell, str) and get_origin(kind) in (tuple, frozenset):
            items = re.split(r"[;\n]" if re.search(r"[;\n]", cell) else ",", cell)
            cells[name] = [item.strip() for item in items if item.strip()]
        elif kind is bool and cell in ("x", "X", "✓", "✔"):
            cells[name] = True
    return cells


def _check_bounds(row: Any, fields: list[Field]) -> None:
    for field in fields:
        number = getattr(row, field.name)
        if number is not None and not field.about.least <= number <= field.about.most:
            raise RulesError(f"{field.name}: expected {field.accepts}, found {show(number)}.")
