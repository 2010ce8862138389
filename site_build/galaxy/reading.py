"""From the GM's tables and notes to the galaxy dataset, with the secret worlds left out."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules_py.core.errors import nearest
from rules_py.core.words import slug
from rules_py.general.worlds import GALAXY, REGIONS, Lane, World
from site_build.data.files import Findings, data_file
from site_build.data.tables import hand_over, read_table
from site_build.galaxy.cells import LANE_COLUMNS, WORLD_COLUMNS
from site_build.galaxy.entries import (
    LaneEntry,
    WorldEntry,
    is_starters,
    lane_entries,
    starter_file,
    starter_lanes,
    world_entries,
)
from site_build.galaxy.world_notes import apply_notes

if TYPE_CHECKING:
    from site_build.notes.model import FrontMatter

__all__ = ["GALAXY", "USED_BY", "read_galaxy"]

USED_BY = ("saga", "forum", "communities")


def read_galaxy(
    folder: Path | None, notes: "Sequence[FrontMatter]", findings: Findings, *, gm: bool = False
) -> dict[str, Any]:
    """The galaxy as plain data. A campaign with no table of worlds has the starter galaxy."""
    own_worlds = data_file(folder, "worlds", findings) if folder else None
    lanes_file = data_file(folder, "lanes", findings) if folder else None
    file = own_worlds or starter_file("worlds")
    rows = read_table(file, WORLD_COLUMNS, findings)
    worlds = world_entries(rows, file.name, findings)
    apply_notes(worlds, notes, findings, gm=gm)
    secret = {key for key, entry in worlds.items() if entry.secret}
    if secret:
        rows = [row._replace(secret=slug(str(row.cells.get("name"))) in secret) for row in rows]
    hand_over(rows, file.name, findings)

    lanes: list[LaneEntry] = []
    if lanes_file := lanes_file or (None if own_worlds else starter_file("lanes")):
        rows = read_table(lanes_file, LANE_COLUMNS, findings)
        lanes = lane_entries(rows, lanes_file.name, findings)
        hand_over([row for row in rows if row.secret], lanes_file.name, findings)
        defined_in_secret = {slug(note.name) for note in notes if note.secret}
        secret |= {
            key for lane in lanes for key in map(slug, lane.stops)
        } & defined_in_secret - worlds.keys()
        _check_stops(lanes, worlds, secret, lanes_file.name, findings)

    hidden = set() if gm else secret
    findings.secret_worlds += [entry.name for key, entry in worlds.items() if key in hidden]
    shown = {key: entry for key, entry in sorted(worlds.items()) if key not in hidden}
    unless_secret = _screen(hidden)
    _join_systems(list(shown.values()), unless_secret)
    numbers = {key: at for at, (key, entry) in enumerate(shown.items()) if entry.place}
    charted = [
        Lane(
            unless_secret(lane.name),
            lane.quality,
            [numbers[key] for key in map(slug, lane.stops) if key in numbers],
        )
        for lane in lanes
        if gm or not lane.secret
    ]
    charted = [lane for lane in charted if len(set(lane.stops)) > 1]
    findings.public += [lane.name for lane in charted]
    return {
        "worlds": [_trimmed(_world(entry, unless_secret)) for entry in shown.values()],
        "lanes": [list(lane) for lane in charted],
    }


def _check_stops(
    lanes: list[LaneEntry],
    worlds: dict[str, WorldEntry],
    secret: set[str],
    file: str,
    findings: Findings,
) -> None:
    hints = 20  # each one reads every name
    for lane in lanes:
        if lane.content in starter_lanes():  # a GM may have deleted any of its worlds
            continue
        if len(lane.stops) < 2:
            findings.fault(file, lane.lines[0], "A lane needs two worlds or more.", "warning")
        for stop in lane.stops:
            entry = worlds.get(slug(stop))
            if slug(stop) in secret or (entry and entry.place):
                continue
            message = f"{stop} has no position, so the lane passes it by."
            if not entry:
                hints -= 1
                hint = nearest(stop, (each.name for each in worlds.values())) if hints > 0 else ""
                message = f"There is no world “{stop}”, so the lane passes it by.{hint}"
            findings.fault(file, lane.lines[0], message, "warning")


def _screen(hidden: set[str]) -> Callable[[str], str]:
    """A lane or sector that is named after a secret world would give it away."""

    def unless_secret(text: str) -> str:
        words = slug(text).split("-") if hidden and text else []
        runs = ("-".join(words[a:b]) for b in range(len(words) + 1) for a in range(b))
        return text if hidden.isdisjoint(runs) else ""

    return unless_secret


def _join_systems(entries: list[WorldEntry], unless_secret: Callable[[str], str]) -> None:
    """Worlds at the same coordinates are one system, and a system places its other worlds."""
    exact = Counter(entry.place for entry in entries if "x" in entry.values)
    systems: dict[Any, list[WorldEntry]] = {}
    for entry in entries:
        if "system" in entry.values:
            systems.setdefault(slug(entry.values["system"]), []).append(entry)
        elif "x" in entry.values and exact[entry.place] > 1:
            systems.setdefault(entry.place, []).append(entry)
    by_name = {slug(entry.name): entry for entry in entries} if systems else {}
    for key, members in systems.items():
        if key in by_name and "system" not in by_name[key].values:
            members.insert(0, by_name[key])
        first = members[0]
        name = unless_secret(first.values.get("system", "")) or first.name
        place = next((member.place for member in members if member.place), None)
        for member in members:
            member.values = member.values | {"system": name}
            if place and not member.place:
                member.values["x"], member.values["y"] = place


def _world(entry: WorldEntry, unless_secret: Callable[[str], str]) -> World:
    values = entry.values
    region = values.get("region", "")
    x, y = entry.place or (None, None)
    goods: list[Any] = [
        [unless_secret(name) or f"Local {rest[0]} goods", *rest]
        for name, *rest in values.get("special_goods", ())
    ]
    return World(
        entry.name,
        x,
        y,
        region if region in REGIONS else unless_secret(region),
        unless_secret(values.get("sector", "")),
        values.get("population"),
        values.get("spaceport", ""),
        values.get("trade_code", []),
        goods,
        values.get("system", ""),
        bool(values.get("trade_code")) and is_starters(entry, "trade_code"),
        entry.note,
    )


def _trimmed(world: World) -> list[Any]:
    """Most imported worlds are little more than a name and a place."""
    row = list(world)
    while row[-1] is None or row[-1] is False or row[-1] in ("", []):
        row.pop()
    return row
