"""Adding imported worlds and lanes to the GM's tables, around what the GM has typed."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from rules_py.core.words import slug
from rules_py.general.worlds import REGIONS, square_at
from site_build.data.documents import Unreadable, is_document
from site_build.data.figures import decimal_marks
from site_build.data.files import File
from site_build.data.sheets import Columns, read_sheet
from site_build.data.tables import Row
from site_build.galaxy.cells import WORLD_COLUMNS, is_unknown
from site_build.galaxy.entries import LaneEntry, WorldEntry, in_square, is_starters, starter_lanes
from site_build.galaxy.report import Report

_POSITION = ("grid", "x", "y")


class Spreadsheet:
    """A CSV file to be changed cell by cell. Its title, own columns and separator are kept."""

    def __init__(self, file: File, columns: Columns) -> None:
        if is_document(file):
            raise Unreadable("An import can add only to a CSV file. Save this one as CSV first.")
        sheet = read_sheet(file, columns)
        self._separator = sheet.separator
        self._title = re.split(r"\r\n|\r|\n", file.text)[: max(0, sheet.header_line - 1)]
        self._headings = list(sheet.headings)
        self.rows = {line: [cell for _, cell in pairs] for line, pairs in sheet.rows}
        self._places = {
            columns.field_of(h): at for at, h in reversed(list(enumerate(self._headings)))
        }
        numbers = [self._places[f] for f in columns.fractional if f in self._places]
        marks = decimal_marks(
            row[at] for row in self.rows.values() for at in numbers if at < len(row)
        )
        self._mark = marks.pop() if len(marks) == 1 else "," if self._separator == ";" else "."
        self._last = max(self.rows, default=0)

    def new_row(self, like: int = 0) -> int:
        """The line of a new row, which is empty or a copy."""
        self._last += 1
        self.rows[self._last] = list(self.rows.get(like, ()))
        return self._last

    def set(self, line: int, field: str, value: str | float) -> None:
        """Write a cell, adding its column if need be."""
        if field not in self._places:
            self._places[field] = len(self._headings)
            self._headings.append(field)
        if isinstance(value, str):
            text = f"'{value}" if value.startswith(("=", "+", "-", "@")) else value
        else:
            text = f"{value:.2f}".rstrip("0").rstrip(".").replace(".", self._mark)
        row = self.rows[line]
        row += [""] * (len(self._headings) - len(row))
        row[self._places[field]] = text

    def text(self) -> str:
        """The whole file."""
        out = io.StringIO()
        out.writelines(f"{line}\n" for line in self._title)
        rows = (row + [""] * (len(self._headings) - len(row)) for row in self.rows.values())
        writer = csv.writer(out, delimiter=self._separator, lineterminator="\n")
        writer.writerows([self._headings, *rows])
        return out.getvalue()


def merge_worlds(
    sheet: Spreadsheet,
    rows: Iterable[Row],
    own: Mapping[str, WorldEntry],
    imported: Mapping[str, WorldEntry],
    report: Report,
) -> set[str]:
    """Add new worlds and fill in blanks. Gives the slugs of all the worlds that have a position."""
    filled = {slug(str(row.cells.get("name"))): row for row in reversed(list(rows))}
    placed = {key for key, entry in own.items() if entry.place}
    for key, world in imported.items():
        cells = _written(world)
        position = {field: cells.pop(field) for field in _POSITION if field in cells}
        if key in own:
            line = filled[key].line
            typed = {field for field, cell in filled[key].cells.items() if not is_unknown(cell)}
            cells = {field: cell for field, cell in cells.items() if field not in typed}
            position = _new_position(own[key], world, position, report)
            cells.pop("secret", None)  # whether the GM's own world is secret is for the GM to say
        elif position:
            line = sheet.new_row()
            report.add("Added", world.name)
        else:
            report.add("Skipped, with no position", world.name)
            continue
        for field, cell in (cells | position).items():
            sheet.set(line, field, cell)
        if position:
            placed.add(key)
        if "population" not in world.values and "population" not in own.get(key, world).values:
            report.add("No population, so calculators will ask for it", world.name)
    return placed


def _new_position(
    own: WorldEntry, world: WorldEntry, position: dict[str, Any], report: Report
) -> dict[str, Any]:
    if not world.place or own.place == world.place:
        return {}
    if not own.place:
        return position
    if is_starters(own, *_POSITION):
        if "x" not in world.values and in_square(own.place, world.place, edge=0):
            return {}  # ours is the finer
        report.add("Starter positions replaced", own.name)
        return dict.fromkeys(_POSITION, "") | position
    if "x" in world.values and "x" not in own.values and in_square(world.place, own.place, edge=0):
        report.add("Given coordinates within your square", own.name)
        return {"x": position["x"], "y": position["y"]}
    report.add("Your own positions kept", own.name)
    return {}


def _written(world: WorldEntry) -> dict[str, Any]:
    values = world.values
    goods = (
        f"{name}: {quality} {category} {code}" + (f" at {price}" if price else "")
        for name, category, quality, code, price in values.get("special_goods", ())
    )
    cells = values | {
        "name": world.name,
        "region": REGIONS.get(values.get("region", ""), values.get("region")),
        "grid": (place := values.get("grid") or world.place) and square_at(*place),
        "population": str(values.get("population", "")),
        "trade_code": "-".join(f"{part:02}" for part in values.get("trade_code", ())),
        "special_goods": "; ".join(goods),
        "secret": "yes" * world.secret,
    }
    return {
        f: cells[f] for f in (*WORLD_COLUMNS.fields, "secret") if cells.get(f) not in (None, "")
    }


def merge_lanes(
    sheet: Spreadsheet,
    own: list[LaneEntry],
    imported: Iterable[LaneEntry],
    placed: set[str],
    report: Report,
) -> None:
    """Add lanes. One replaces the stops of the starter lane of its name, but never the GM's own."""
    named = {slug(lane.name): lane for lane in own if lane.name}
    unnamed = {tuple(lane.content[2]) for lane in own if not lane.name}
    replaced: set[str] = set()
    for lane in imported:
        for stop in lane.stops:
            if slug(stop) not in placed:
                report.add("Lane stops skipped, as they are not on the map", stop)
        stops = [stop for stop in lane.stops if slug(stop) in placed]
        label = lane.name or " to ".join(lane.stops[:1] + lane.stops[-1:]) or "a lane with no name"
        cells = {
            "quality": lane.quality,
            "worlds": " > ".join(stops),
            "secret": "yes" * lane.secret,
        }
        twin = named.get(_our_spelling(lane.name))
        if len(stops) < 2:
            report.add("Lanes skipped, with under two worlds", label)
            continue
        if twin and twin.content in starter_lanes() and len(twin.lines) == 1:
            # A list may give one lane in several pieces.
            line = sheet.new_row(like=twin.lines[0]) if twin.name in replaced else twin.lines[0]
            replaced.add(twin.name)
            report.add("Starter lanes replaced", twin.name)
        elif twin or (not lane.name and tuple(map(slug, stops)) in unnamed):
            report.add("Lanes already in your table, and kept", label)
            continue
        else:
            line, cells = sheet.new_row(), {"name": lane.name} | cells
            report.add("Lanes added", label)
        for field, cell in cells.items():
            if cell:
                sheet.set(line, field, cell)


def _our_spelling(name: str) -> str:
    """Fans misspell the great lanes, or leave off a word."""
    key, ours = slug(name).removeprefix("the-"), [lane[0] for lane in starter_lanes()]
    close = get_close_matches(key, ours, 1, 0.92)
    close += [other for other in ours if other == f"{key}-trade-route"]
    return close[0] if close else slug(name)
