"""A calculator's inputs and results as lines for a terminal."""

from collections.abc import Iterator, Sequence

from rules_py.core.calculator import Calculator
from rules_py.core.inputs import Field
from rules_py.core.result import (
    Action,
    Cell,
    Export,
    Link,
    Note,
    Part,
    Result,
    Step,
    Table,
    Value,
    text_of,
    walk,
)


def input_lines(calculator: Calculator[...]) -> Iterator[str]:
    """Each input with its default and what it accepts."""

    def line(name: str, field: Field) -> str:
        return f"  {name}={field.spell(field.default)}\n      {field.label}: {field.accepts}"

    yield f"{calculator.title}. {calculator.summary}"
    for field in calculator.fields:
        if field.columns:
            yield from (line(f"{field.name}.N.{cell.name}", cell) for cell in field.columns)
        else:
            yield line(field.name, field)


def answer_lines(result: Result, seed: str | None) -> Iterator[str]:
    """A result without its drawings and buttons."""
    closing = [Part("Working", result.working)] if result.working else []
    for block in walk([*result.blocks, *closing]):
        match block:
            case Value():
                yield f"{block.label:30} {block.text} {block.suffix}".rstrip()
            case Step():
                yield f"  - {block.text}"
            case Note():
                yield block.text
            case Part():
                yield f"\n{block.title}"
            case Export():
                yield f"\n{block.label}\n{block.text}"
            case Table():
                yield from _table(block)
    if seed:
        yield f"\nSeed {seed}"


def _table(table: Table) -> Iterator[str]:
    def texts(cells: Sequence[Cell]) -> list[str]:
        return [
            ""
            if isinstance(cell, Action)
            else cell.text
            if isinstance(cell, Link)
            else text_of(cell)
            for cell in cells
        ]

    rows = [texts(row) for row in (table.headings, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    if table.title:
        yield f"\n{table.title}"
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
