"""The lists of worlds and lanes that fans publish, read loosely."""

import json
import re
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rules_py.core.errors import RulesError
from rules_py.core.words import slug
from rules_py.general.worlds import square_at
from site_build.data.documents import is_document, read_document
from site_build.data.files import File, Findings
from site_build.data.sheets import Sheet, read_sheet
from site_build.data.tables import Row, read_table, rows_of
from site_build.galaxy import cells
from site_build.galaxy.entries import LaneEntry, WorldEntry, lane_entries
from site_build.galaxy.nested import LANE_KEY, NAMES, worlds_in
from site_build.galaxy.placing import place_worlds
from site_build.galaxy.report import Report

_OURS = cells.WORLD_COLUMNS
_AXES = ("x", "y", "z", "sub_x", "sub_y", "longitude", "latitude", "column", "row")
_COLUMNS = replace(
    _OURS,
    fields=(*_OURS.fields, "planet", "label", "position", *_AXES[2:]),
    also={
        **_OURS.also,
        **cells.spellings(
            planet="world planets world-name planet-name",
            label="title location star body",
            grid="map-square map-coordinates map-coords galactic-grid grid-cell cell map-reference",
            coordinates="point xy galactic-coordinates geometry wkt",
            position="pos galactic-position",
            x="galactic-x map-x loc-x location-x px east x-ly",
            y="galactic-y map-y loc-y location-y py north y-ly",
            z="galactic-z pos-z position-z coord-z z-coord z-coordinate",
            sub_x="sub-grid-x offset-x x-offset fine-x",
            sub_y="sub-grid-y offset-y y-offset fine-y",
            longitude="lon lng long",
            latitude="lat",
            column="col letter grid-x grid-column grid-col grid-letter",
            row="number grid-y grid-row grid-number",
        ),
    },
    fractional=_AXES,
    keys=NAMES,
)


def read_fan_list(
    file: File,
    known: Mapping[str, WorldEntry],
    square: float | None,
    findings: Findings,
    report: Report,
) -> dict[str, WorldEntry]:
    """A list's worlds by slug, or `Unreadable`. Those that are `known` help to place the rest."""
    if is_document(file):
        sheet = Sheet(list(enumerate(worlds_in(read_document(file), _COLUMNS), 1)))
    else:
        sheet = read_sheet(file, _COLUMNS)
    worlds: dict[str, WorldEntry] = {}
    rows: dict[str, Row] = {}
    for row in rows_of(sheet, _COLUMNS, file.name, findings):
        place = f"{'entry' if is_document(file) else 'line'} {row.line}"
        if not (names := _worlds_called(_name(row), known)):
            report.add("Skipped, with no name", place)
        values, faults = _values(row)
        for spelled in names:
            name = _told_apart(spelled, values, worlds.get(slug(spelled)))
            if (key := slug(name)) in worlds:
                worlds[key].secret |= row.secret
                report.add("Skipped, as the name is repeated", f"{name} ({place})")
                continue
            for fault in faults:
                report.add("Left blank, as unreadable", f"{name} ({fault.rstrip('.')})")
            worlds[key], rows[key] = WorldEntry(name, dict(values), row.secret), row
    place_worlds(worlds, rows, known, square, report)
    return worlds


def read_fan_lanes(file: File, known: Container[str], findings: Findings) -> list[LaneEntry]:
    """A list's lanes, or `Unreadable`. They may be one part of a file that has worlds too."""
    if is_document(file) and isinstance(data := read_document(file), dict):
        parts = [part for key, part in data.items() if LANE_KEY.fullmatch(slug(key))]
        file = File(json.dumps(parts[0]), f"{Path(file.name).stem}.json") if parts else file
    rows = read_table(file, cells.LANE_COLUMNS, findings)
    lanes = lane_entries(rows, file.name, findings, strict=False)
    for lane in lanes:
        lane.stops = [name for stop in lane.stops for name in _worlds_called(stop, known)[:1]]
    return lanes


def _name(row: Row) -> str:
    for column in NAMES:
        with suppress(RulesError):
            name = cells.text_of(row.cells.get(column, ""))
            if name == "Null" or (name and not cells.is_unknown(name)):  # Null is a world
                return name
    return ""


def _worlds_called(name: str, known: Container[str]) -> list[str]:
    """A list may give `Kuat system` for Kuat, or two of our worlds as one."""
    if slug(name) in known:
        return [name]
    bare = re.sub(r"(?i)\s+(system|\(planet\))$|/legends$", "", name)
    parts = re.split(r"\s*[&/]\s*", bare)
    if any(slug(part) in known for part in parts):
        return sorted(filter(slug, parts), key=lambda part: slug(part) not in known)
    return [bare] if slug(bare) else []


def _told_apart(name: str, values: dict[str, Any], first: WorldEntry | None) -> str:
    """Two worlds may differ only by an apostrophe, which our names ignore."""
    if first and first.name.casefold() != name.casefold():
        square = values.get("grid")
        if square and square != first.values.get("grid", square):
            return f"{name} ({square_at(*square)})"
    return name


def _values(row: Row) -> tuple[dict[str, Any], list[str]]:
    given = {key: cell for key, cell in row.cells.items() if key not in ("x", "y", "system")}
    both = f"{given.get('column')}-{given.get('row')}"
    for other in (given.pop("coordinates", None), given.get("position"), given.get("label"), both):
        if "grid" not in given and cells.is_square(other):
            given["grid"] = other
    return cells.read_world(given)
