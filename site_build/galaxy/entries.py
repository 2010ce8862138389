"""Worlds and lanes as the GM's tables give them, secrets and all."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from rules_py.core.errors import RulesError
from rules_py.core.words import slug
from rules_py.general.worlds import REGIONS, SQUARE
from site_build.data.files import File, Findings
from site_build.data.tables import Row, read_table
from site_build.galaxy import cells

STARTER = Path(__file__).parents[1] / "starter" / "data"
_NUMBERED_STOP = re.compile(r"(?:stop|world|planet|system|waypoint)\W*_?\d+", re.IGNORECASE)
_EDGE = SQUARE // 10
"""How far outside its square a world may lie, as maps disagree about those on a border."""


@dataclass
class WorldEntry:
    """A world's values by column."""

    name: str
    values: dict[str, Any]
    secret: bool = False
    note: str = ""

    @property
    def place(self) -> tuple[float, float] | None:
        """The finest position given."""
        values = self.values
        return (values["x"], values["y"]) if "x" in values else values.get("grid")


@dataclass
class LaneEntry:
    """A lane, and the lines that give it."""

    name: str
    quality: str
    stops: list[str]
    lines: list[int]
    secret: bool = False

    @property
    def content(self) -> tuple[str, str, list[str]]:
        """What makes two lanes the same."""
        return slug(self.name), self.quality, [slug(stop) for stop in self.stops]


def in_square(place: tuple[float, float], middle: tuple[float, float], edge: int = _EDGE) -> bool:
    """Whether a point is in the square with this middle, or on its border."""
    return max(abs(place[0] - middle[0]), abs(place[1] - middle[1])) <= SQUARE / 2 + edge


def world_entries(rows: Iterable[Row], file: str, findings: Findings) -> dict[str, WorldEntry]:
    """The worlds of a table, by the slug of their names."""
    worlds: dict[str, WorldEntry] = {}
    for row in rows:
        try:
            name = cells.text_of(row.cells.get("name", ""))
        except RulesError as error:
            findings.fault(file, row.line, f"name: {error}")
            continue
        if not slug(name):
            findings.fault(file, row.line, "This row has no name, so it is left out.", "warning")
            continue
        if len(row.cells) == 1 and cells.region_of(name) in REGIONS:  # a heading over its worlds
            continue
        values, faults = cells.read_world(row.cells)
        for fault in faults:
            findings.fault(file, row.line, f"{name}: {fault}")
        entry = WorldEntry(name, values, row.secret)
        if (first := worlds.setdefault(slug(name), entry)) is not entry:
            first.secret |= row.secret
            findings.fault(file, row.line, f"{name} is listed twice. The first is used.", "warning")
        elif (
            "x" in values
            and "grid" in values
            and not in_square((values["x"], values["y"]), values["grid"])
        ):
            message = (
                f"{name}: x and y lie outside its square. They are used; clear them to move it."
            )
            findings.fault(file, row.line, message, "warning")
    return worlds


def lane_entries(
    rows: Iterable[Row], file: str, findings: Findings, *, strict: bool = True
) -> list[LaneEntry]:
    """The lanes of a table: a row for each lane, for each stretch, or for each stop."""
    lanes: list[LaneEntry] = []
    by_stop: dict[str, LaneEntry] = {}
    name, numbers = "", {}
    for row in rows:
        try:
            lane = _lane(row, strict)
        except RulesError as error:
            findings.fault(file, row.line, str(error))
            continue
        if len(lane.stops) != 1:
            lanes.append(lane)
            continue
        name = lane.name or name  # a spreadsheet names a lane only on its first row
        with suppress(RulesError):
            numbers[row.line] = cells.figure_of(row.cells.get("order", ""))
        if (first := by_stop.setdefault(slug(name), lane)) is lane:
            lanes.append(lane)
        else:
            first.stops += lane.stops
            first.lines += lane.lines
            first.secret |= lane.secret
    for lane in by_stop.values():  # a spreadsheet may have been sorted by another column
        if all(line in numbers for line in lane.lines):
            ordered = sorted(zip(lane.lines, lane.stops, strict=True), key=lambda s: numbers[s[0]])
            lane.stops = [stop for _, stop in ordered]
    return lanes


def _lane(row: Row, strict: bool) -> LaneEntry:
    given = dict(row.cells)
    if "route" in given:  # people head a lane's name, its quality and its stops so
        given.setdefault(_meaning_of_route(given), given["route"])
    ends = [[cells.text_of(given[end])] if end in given else [] for end in ("start", "end")]
    spread = [cell for heading, cell in row.others.items() if _NUMBERED_STOP.fullmatch(heading)]
    stops = [*ends[0], *cells.stops_of(given.get("worlds", "")), *cells.stops_of(spread), *ends[1]]
    quality = ""
    with suppress(*([] if strict else [RulesError])):  # a fan's list may class lanes its own way
        quality = cells.quality_of(given["quality"]) if "quality" in given else ""
    return LaneEntry(cells.text_of(given.get("name", "")), quality, stops, [row.line], row.secret)


def _meaning_of_route(given: dict[str, Any]) -> str:
    if "worlds" not in given and "start" not in given:
        return "worlds"
    try:
        cells.quality_of(given["route"])
    except RulesError:
        return "name"
    return "quality"


def starter_file(name: str) -> File:
    """`worlds` or `lanes` of the starter galaxy."""
    return File((STARTER / f"{name}.csv").read_text(encoding="utf-8"), f"data/{name}.csv")


@cache
def starter_worlds() -> dict[str, WorldEntry]:
    """The starter galaxy's worlds, to tell its values from the GM's."""
    file, findings = starter_file("worlds"), Findings()
    return world_entries(read_table(file, cells.WORLD_COLUMNS, findings), file.name, findings)


@cache
def starter_lanes() -> list[tuple[str, str, list[str]]]:
    """The content of each lane of the starter galaxy."""
    file, findings = starter_file("lanes"), Findings()
    rows = read_table(file, cells.LANE_COLUMNS, findings)
    return [lane.content for lane in lane_entries(rows, file.name, findings)]


def is_starters(entry: WorldEntry, *columns: str) -> bool:
    """Whether a world still has the starter galaxy's values in these columns."""
    ours = starter_worlds().get(slug(entry.name))
    return ours is not None and all(entry.values.get(c) == ours.values.get(c) for c in columns)
