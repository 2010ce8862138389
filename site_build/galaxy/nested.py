"""Finding the worlds in a fan's JSON, however deep they lie and whatever they are listed under."""

import re
from collections.abc import Iterator
from typing import Any

from rules_py.core.words import slug
from rules_py.general.worlds import REGIONS
from site_build.data.documents import DEEPEST
from site_build.data.sheets import Columns, Pairs
from site_build.galaxy.cells import is_square, region_of

LANE_KEY = re.compile(r"(.*-|hyper(space)?|trade)?(lanes|routes|edges|links|connections)")
_WRAPPERS = ("properties", "attributes", "fields", "data", "location", "galactic-location", "map")
NAMES = ("name", "planet", "system", "label")
_PLACES = ("grid", "x", "column", "coordinates", "position", "longitude")
_NOT_HANDED_DOWN = (*NAMES, "population", "spaceport", "trade_code", "special_goods", "")


def worlds_in(
    data: Any, columns: Columns, key: str = "", above: Pairs | None = None, depth: int = 0
) -> Iterator[Pairs]:
    """The cells of each world. It takes those that it lacks from the groups `above` it."""
    above = above or []
    if depth > DEEPEST or LANE_KEY.fullmatch(slug(key)):
        return
    if isinstance(data, dict):
        yield from _record(data, columns, key, above, depth)
    elif is_square(data) or _is_point(data):
        yield _over([("name", key), ("coordinates", data)], above, columns)
    elif isinstance(data, list):
        above = _over(_meaning(key, columns), above, columns)
        placed = _has(above, _PLACES, columns) and (is_square(key) or _lists_worlds(key, columns))
        if data and isinstance(data[0], list) and _has([(h, 1) for h in data[0]], NAMES, columns):
            headings = list(map(str, data[0]))  # a spreadsheet's rows
            data = [dict(zip(headings, r, strict=False)) for r in data[1:] if isinstance(r, list)]
        for item in data:
            if isinstance(item, dict):
                yield from worlds_in(item, columns, "", above, depth + 1)
            elif isinstance(item, str) and placed:
                yield [("name", item), *above]


def _record(
    data: dict[str, Any], columns: Columns, key: str, above: Pairs, depth: int
) -> Iterator[Pairs]:
    """A world, a system and its worlds, or only a group of them."""
    own, inner = _split(data, columns)
    placed, named = _has(own, _PLACES, columns), _has(own, NAMES, columns)
    name = next((str(cell) for head, cell in own if columns.field_of(head) in NAMES), key)
    shared = [pair for pair in own if columns.field_of(pair[0]) not in _NOT_HANDED_DOWN]
    shared = _over(_over(shared, _meaning(name, columns), columns), above, columns)
    if placed:  # what a world holds is cities and moons, unless it says otherwise
        inner = [pair for pair in inner if _lists_worlds(pair[0], columns)]
    elif not (named or _has(own, columns.fields, columns)):
        inner += [pair for pair in own if is_square(pair[1]) or _is_point(pair[1])]
    held = [
        row for pair in inner for row in worlds_in(pair[1], columns, pair[0], shared, depth + 1)
    ]
    place = [pair for pair in own if columns.field_of(pair[0]) in _PLACES]
    is_system = placed and all(pair in row for row in held for pair in place)
    described = named or _has(own, columns.fields, columns)
    if is_system or (described and depth and not any(_has(r, _PLACES, columns) for r in held)):
        yield _over(own if named else [("name", key), *own], above, columns)
        held = held if is_system else []
    yield from held


def _split(data: dict[str, Any], columns: Columns) -> tuple[Pairs, Pairs]:
    """A record's own cells, and what is nested in it."""
    own: Pairs = []
    inner: Pairs = []
    for heading, cell in data.items():
        field = columns.field_of(heading)
        if isinstance(cell, dict) and field in ("region", "sector", "system"):
            own.append((heading, cell.get("name")))
        elif isinstance(cell, dict) and field in _PLACES and "coordinates" not in cell:
            own += [pair for pair in cell.items() if not isinstance(pair[1], dict)]
        elif isinstance(cell, dict) and (field in _PLACES or slug(heading) in _WRAPPERS):
            cells, nested = _split(cell, columns)
            own, inner = own + cells, inner + nested
        elif isinstance(cell, dict | list) and field in ("", "secret", *NAMES):
            (own if _is_point(cell) else inner).append((heading, cell))
        elif cell is not None:
            own.append((heading, cell))
    return own, inner


def _meaning(group: str, columns: Columns) -> Pairs:
    """What a group's name says of the worlds in it."""
    if is_square(group):
        return [("grid", group)]
    if columns.field_of(group) == "secret":
        return [("secret", "yes")]
    if len(group) < 50 and region_of(group) in REGIONS:
        return [("region", group)]
    return [("sector", group)] if group.lower().endswith(" sector") else []


def _over(own: Pairs, above: Pairs, columns: Columns) -> Pairs:
    """Some cells, and those from above that they lack. Any mark of secrecy is kept."""
    given = {columns.field_of(heading) for heading, _ in own} - {"secret"}
    return own + [pair for pair in above if columns.field_of(pair[0]) not in given]


def _has(pairs: list[tuple[Any, Any]], fields: tuple[str, ...], columns: Columns) -> bool:
    return any(columns.field_of(str(heading)) in fields for heading, _ in pairs)


def _lists_worlds(key: str, columns: Columns) -> bool:
    return columns.field_of(key.lower().removesuffix("s")) in ("planet", "system")


def _is_point(cell: Any) -> bool:
    return (
        isinstance(cell, list)
        and len(cell) in (2, 3)
        and all(type(part) in (int, float) for part in cell)
    )
