"""The lists of worlds that fans publish, read loosely and brought into our frame."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rules_py.core.errors import RulesError
from rules_py.core.numbers import counted, show
from rules_py.core.words import slug
from rules_py.general.worlds import SQUARE
from site_build.data.files import File, Findings
from site_build.data.tables import GROUP, Row, read_sheet, rows_of
from site_build.galaxy import cells
from site_build.galaxy.entries import WorldEntry, in_square
from site_build.galaxy.frame import Anchor, Frame, fit_frame

_OURS = cells.WORLD_COLUMNS
_NAMES = ("name", "planet", "system", "label")
_AXES = ("x", "y", "sub_x", "sub_y", "longitude", "latitude")
_COLUMNS = replace(
    _OURS,
    fields=(*_OURS.fields, "planet", "label", *_AXES[2:]),
    also={
        **_OURS.also,
        **cells.spellings(
            planet="world planets world-name planet-name",
            label="title location star body",
            grid="gridsquare map-square map-coordinates map-coords galactic-grid grid-cell cell",
            coordinates="pos point xy galactic-coordinates galactic-position geometry wkt",
            x="galactic-x map-x grid-x loc-x location-x px east",
            y="galactic-y map-y grid-y loc-y location-y py north",
            sub_x="sub-grid-x offset-x x-offset fine-x",
            sub_y="sub-grid-y offset-y y-offset fine-y",
            longitude="lon lng long",
            latitude="lat",
        ),
    },
    fractional=_AXES,
    keys=_NAMES,
)


@dataclass
class Report:
    """What an import tells the GM."""

    lines: list[str] = field(default_factory=list)
    lists: dict[str, list[str]] = field(default_factory=dict)

    def add(self, heading: str, item: str) -> None:
        """Put something in the list under a heading."""
        self.lists.setdefault(heading, []).append(item)

    def text(self) -> str:
        """All of it, with the first few of each list."""
        lists = (
            f"{heading} ({len(items):,}): {', '.join(items[:8])}{', …' * (len(items) > 8)}"
            for heading, items in self.lists.items()
        )
        return "\n".join([*self.lines, *lists])


def read_fan_list(
    file: File,
    known: Mapping[str, WorldEntry],
    square: float | None,
    findings: Findings,
    report: Report,
) -> dict[str, WorldEntry]:
    """A list's worlds by slug, or `Unreadable`. Those that are `known` help to place the rest."""
    sheet = read_sheet(file, _COLUMNS)
    flat = sheet._replace(rows=[(line, list(_flattened(pairs))) for line, pairs in sheet.rows])
    worlds: dict[str, WorldEntry] = {}
    points: dict[str, complex] = {}
    for at, row in enumerate(rows_of(flat, _COLUMNS, file.name, findings), 1):
        place = f"line {row.line}" if row.line > 1 else f"row {at}"
        if not (name := _name(row)):
            report.add("Skipped, with no name", place)
        elif (key := slug(name)) in worlds:
            worlds[key].secret |= row.secret
            report.add("Skipped, as the name is repeated", f"{name} ({place})")
        else:
            values, faults = _values(row)
            for fault in faults:
                report.add("Left blank, as unreadable", f"{name} ({fault.rstrip('.')})")
            if (point := _point(row)) is not None:
                points[key] = point
            worlds[key] = WorldEntry(name, values, row.secret)
    _place(worlds, _without_placeholders(points, known), known, square, report)
    return worlds


def _flattened(pairs: list[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """JSON nests: GeoJSON has `properties` and a `geometry`, and others have a `location`."""
    for heading, cell in pairs:
        if not isinstance(cell, dict):
            yield heading, cell
        elif _COLUMNS.field_of(heading) in ("region", "sector", "system"):
            yield heading, cell.get("name")
        elif _COLUMNS.field_of(heading) in ("", "coordinates", "label"):
            yield from ((key, inner) for key, inner in cell.items() if not isinstance(inner, dict))


def _name(row: Row) -> str:
    for column in _NAMES:
        with suppress(RulesError):
            if not cells.is_unknown(name := cells.text_of(row.cells.get(column, ""))) and slug(
                name
            ):
                return name
    return ""


def _values(row: Row) -> tuple[dict[str, Any], list[str]]:
    given = {key: cell for key, cell in row.cells.items() if key not in ("x", "y", "system")}
    for other in (row.others.get(GROUP), given.pop("coordinates", None)):
        if "grid" not in given and cells.is_square(other):
            given["grid"] = other
    return cells.read_world(given)


def _point(row: Row) -> complex | None:
    """The finest position that a row gives, in the file's own units."""
    given = row.cells
    pairs = [
        [given.get("x"), given.get("y")],
        given.get("coordinates"),
        [given.get("longitude"), given.get("latitude")],
    ]
    for pair in pairs:
        with suppress(RulesError):
            point = complex(*map(cells.figure_of, cells.pair_of(pair or "")))
            return point + complex(*(cells.figure_of(given.get(fine, 0)) for fine in _AXES[2:4]))
    return None


def _without_placeholders(
    points: dict[str, complex], known: Mapping[str, WorldEntry]
) -> dict[str, complex]:
    """Some lists put every world that they cannot place at zero."""
    if Counter(points.values())[0] < 4:
        return points
    return {k: p for k, p in points.items() if p or (k in known and known[k].place == (0, 0))}


def _place(
    worlds: dict[str, WorldEntry],
    points: dict[str, complex],
    known: Mapping[str, WorldEntry],
    square: float | None,
    report: Report,
) -> None:
    squares = {key: world.values["grid"] for key, world in worlds.items() if "grid" in world.values}
    frame = _frame(points, squares, known, square, report) if points else None
    if frame is None:
        return
    # Coordinates that only count squares are no finer than the squares.
    steps = (point / frame.square for point in points.values())
    if all(step.real % 1 == step.imag % 1 == 0 for step in steps):
        points = {key: point for key, point in points.items() if key not in squares}
    for key, point in points.items():
        place = frame(point)
        x, y = round(place.real, 2) + 0.0, round(place.imag, 2) + 0.0
        if max(abs(x), abs(y)) > cells.FARTHEST:
            report.add("Coordinates too far out to use", worlds[key].name)
        elif key in squares and abs(place - complex(*squares[key])) > 2 * SQUARE:
            report.add("Placed by square, as the coordinates are far from it", worlds[key].name)
        else:
            worlds[key].values |= {"x": x, "y": y}
            if key in squares and not in_square((x, y), squares[key]):
                del worlds[key].values["grid"]


def _frame(
    points: dict[str, complex],
    squares: dict[str, tuple[float, float]],
    known: Mapping[str, WorldEntry],
    square: float | None,
    report: Report,
) -> Frame | None:
    by_name = {key: place for key in points if key in known and (place := known[key].place)}
    for places, source in ((squares, "its grid squares"), (by_name, "worlds already on your map")):
        anchors = [
            Anchor(point, complex(*places[key])) for key, point in points.items() if key in places
        ]
        frame = fit_frame(anchors)
        if frame and (square is None or abs(frame.square / square - 1) < 0.02):
            report.lines.append(
                f"A square is {show(frame.square)} of the file's units, going by {source}: "
                f"{frame.agreeing(anchors):,} of {counted(len(anchors), 'world')} agree."
            )
            return frame
    if square is None and points.keys() <= squares.keys():
        if all(in_square((p.real, p.imag), squares[key]) for key, p in points.items()):
            return Frame()
        report.lines.append(
            "The coordinates do not match the grid squares, so the squares are used."
        )
        return None
    if square is None:
        report.lines.append(
            "Nothing shows the file's scale, so its coordinates are taken as parsecs. If they are "
            "not, undo this import and give --square-width."
        )
    scale = SQUARE / (square or SQUARE)
    return Frame(scale, scale * 1j)
