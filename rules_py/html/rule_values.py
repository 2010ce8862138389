"""Rule values as HTML, for prose and as tables, marked with who chose them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules_py.core.result import text_of
from rules_py.core.rule import Origin, Rule, below, cells, parts
from rules_py.core.words import Choice, titled
from rules_py.html.markup import Child, Html, join, origin_mark, scrolling, tag


def cell_html(rule: Rule[Any], path: str, value: Any) -> Html:
    """One value, with a mark if it is a house rule or a project default."""
    origin = rule.origin_of(path)
    name = f"{rule.name}.{path}" if path else rule.name
    shown = tag(
        "span", text_of(value), class_="rule-value", data_rule=name, title=f"{origin.label}: {name}"
    )
    if origin in (Origin.SOURCE, Origin.BASE_GAME):
        return shown
    return join([shown, origin_mark(origin)])


def _our_rows(rule: Rule[Any], path: str, table: Any) -> set[str]:
    """The paths of the rows in which every cell is a project default."""
    rows = {below(path, key): row for key, row, _ in parts(table) or ()}
    return {
        at
        for at, row in rows.items()
        if all(rule.origin_of(cell) is Origin.PROJECT_DEFAULT for cell, _, _ in cells(row, at))
    }


def table_html(rule: Rule[Any], path: str, table: Any) -> Html:
    """A table of values: a row for each key, and a column for each thing inside a row."""
    rows = parts(table) or []
    columns = list(dict.fromkeys(key for _, row, _ in rows for key, _, _ in parts(row) or ()))
    rolled = "faces" in columns and all(hasattr(row, "faces") for _, row, _ in rows)
    if rolled:
        columns.remove("faces")
    keyed = not isinstance(table, tuple)
    # Where the whole table is ours, one mark in the caption says so.
    all_ours = rule.origin is Origin.PROJECT_DEFAULT and not rule.origins
    # Likewise one mark on a row's heading, where all of its columns are ours.
    our_rows = _our_rows(rule, path, table) if keyed and columns and not all_ours else set()
    our_mark = origin_mark(Origin.PROJECT_DEFAULT)

    def shown(at: str, value: Any) -> Child:
        if (inner := parts(value)) is not None:
            return [
                ("; " if number else "", f"{_heading(rule, key)} ", shown(below(at, key), item))
                for number, (key, item, _) in enumerate(inner)
            ]
        marked = all_ours or at.rpartition(".")[0] in our_rows
        ours = rule.origin_of(at) is Origin.PROJECT_DEFAULT
        return text_of(value) if marked and ours else cell_html(rule, at, value)

    def data(at: str, value: Any) -> Html:
        return tag("td", shown(at, value), class_=type(value) in (int, Fraction) and "number")

    body, face = [], 0
    for key, row, _ in rows:
        at = below(path, key)
        line = []
        if rolled:
            mark = _house_mark(rule, below(at, "faces"))
            line.append(tag("td", _faces(face, row.faces), mark, class_="faces"))
            face += row.faces
        if keyed:
            name = _heading(rule, key, isinstance(table, Mapping))
            line.append(tag("th", name, our_mark if at in our_rows else None, scope="row"))
        inside = {column: item for column, item, _ in parts(row) or ()}
        line += [data(below(at, column), inside.get(column)) for column in columns]
        body.append(tag("tr", line, None if inside else data(at, row)))

    def heading(text: str, over: Any = None) -> Html:
        return tag("th", text, scope="col", class_=type(over) in (int, Fraction) and "number")

    first = rows[0][1] if rows else None
    headings = [heading(f"d{face}")] * rolled + [heading(rule.by or "Name")] * keyed
    if columns or rolled:
        top = {column: item for column, item, _ in parts(first) or ()}
        headings += [heading(_heading(rule, column), top.get(column)) for column in columns]
    else:
        headings.append(heading(titled(rule.unit) or "Value", first))
    return _framed(rule, headings, body, all_ours, bool(columns))


def value_at(rule: Rule[Any], path: str) -> Any:
    """The cell or inner table at a dotted path, or a `KeyError`."""
    value, at = rule.value, ""
    for step in path.split(".") if path else ():
        inside = {below(at, key): item for key, item, _ in parts(value) or ()}
        at = f"{at}.{step}" if at else step
        value = inside[at]
    return value


def names_in(rule: Rule[Any]) -> list[str]:
    """The full dotted name of each cell."""
    return [f"{rule.name}.{path}".rstrip(".") for path, _, _ in cells(rule.default)]


def _framed(
    rule: Rule[Any], headings: Sequence[Html], body: Child, all_ours: bool, unit: bool
) -> Html:
    caption = tag(
        "caption",
        rule.label,
        f" ({rule.unit})" if unit and rule.unit else None,
        origin_mark(rule.origin) if all_ours or rule.origin is Origin.BASE_GAME else None,
    )
    head = tag("thead", tag("tr", headings))
    table = tag(
        "table", caption, head, tag("tbody", body), class_="calc-table", data_rule=rule.name
    )
    return scrolling(table, rule.label)


def _heading(rule: Rule[Any], key: Any, as_given: bool = False) -> str:
    if isinstance(key, Choice) or not isinstance(key, str):
        return text_of(key)
    return rule.headings.get(key) or (key if as_given and not key.islower() else titled(key))


def _faces(before: int, faces: int) -> str:
    return f"{before + 1}–{before + faces}" if faces > 1 else str(before + 1) if faces else "—"


def _house_mark(rule: Rule[Any], path: str) -> Child:
    if (origin := rule.origin_of(path)) is Origin.HOUSE_RULE:
        return origin_mark(origin)
    return None
