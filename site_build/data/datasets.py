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
from site_build.data.tables import Columns, Row, hand_over, read_table


def read_dataset(
    dataset: Dataset[Any], folder: Path, findings: Findings, *, gm: bool = False
) -> list[Any] | None:
    """A dataset's rows as plain data, less the secret ones, or None if it has no file."""
    if not (file := data_file(folder, slug(dataset.file), findings)):
        return None
    kinds = {name: unwrap(kind)[0] for name, kind in field_types(dataset.row).items()}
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
        for name, annotation in field_types(dataset.row).items()
        if name in (*columns.whole, *columns.fractional) and unwrap(annotation)[2]
    ]
    kept = []
    for row in rows:
        try:
            value = reader(dataset.row)(_typed(row, kinds))
            _check_bounds(value, bounded)
            if dataset.check and (gm or not row.secret):
                dataset.check(value)
        except RulesError as error:
            name = row.cells.get(columns.fields[0])
            findings.fault(file.name, row.line, f"{name}: {error}" if name else str(error))
        else:
            if gm or not row.secret:
                kept.append(to_plain(value))
    return kept


def _typed(row: Row, kinds: dict[str, Any]) -> dict[str, Any]:
    """A spreadsheet has a list in one cell, and a cross for a yes."""
    cells = dict(row.cells)
    for name, cell in cells.items():
        if isinstance(cell, str) and get_origin(kinds[name]) in (tuple, frozenset):
            items = re.split(r"[;\n]" if re.search(r"[;\n]", cell) else ",", cell)
            cells[name] = [item.strip() for item in items if item.strip()]
        elif kinds[name] is bool and cell in ("x", "X", "✓", "✔"):
            cells[name] = True
    return cells


def _check_bounds(row: Any, fields: list[Field]) -> None:
    for field in fields:
        number = getattr(row, field.name)
        if number is not None and not field.about.least <= number <= field.about.most:
            raise RulesError(f"{field.name}: expected {field.accepts}, found {show(number)}.")
