"""Choosing the finest of a fan's coordinates, and putting the worlds on our map by them."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from statistics import median

from rules_py.core.errors import RulesError
from rules_py.core.numbers import counted, show
from rules_py.general.worlds import SQUARE
from site_build.data.tables import Row
from site_build.galaxy import cells
from site_build.galaxy.entries import WorldEntry, in_square
from site_build.galaxy.frame import Anchor, Frame, fit_frame
from site_build.galaxy.report import Report

Points = dict[str, complex]
"""By each world's slug."""

_READINGS = (
    ("x", "y"),
    ("coordinates",),
    ("position",),
    ("longitude", "latitude"),
    ("column", "row"),
)
_UPRIGHT = ("x", "z")
"""The plane of a model in which y is height."""


def place_worlds(
    worlds: dict[str, WorldEntry],
    rows: Mapping[str, Row],
    known: Mapping[str, WorldEntry],
    square: float | None,
    report: Report,
) -> None:
    """Give coordinates to the worlds whose rows have them. Those `known` help to place the rest."""
    squares = {k: complex(*w.values["grid"]) for k, w in worlds.items() if "grid" in w.values}
    landmarks = {k: complex(*place) for k in worlds if k in known and (place := known[k].place)}
    readings = {columns: _points(rows, columns, landmarks) for columns in (*_READINGS, _UPRIGHT)}
    finest = max(len(set(readings[columns].values())) for columns in _READINGS)
    fine = [
        c for c, points in readings.items() if points and len({*points.values()}) > finest * 0.8
    ]
    if not fine:
        return
    fits = ((c, _fitted(readings[c], squares, landmarks, square, report)) for c in fine)
    columns, frame = next((fit for fit in fits if fit[1]), (fine[0], None))
    points = readings[columns]
    if frame := frame or _assumed(points, squares, landmarks, square, report):
        for key, row in rows.items():
            if key not in points and any(column in row.cells for column in columns):
                report.add("Coordinates left out, as unreadable or a placeholder", worlds[key].name)
        _place(worlds, points, squares, frame, report)


def _points(rows: Mapping[str, Row], columns: tuple[str, ...], landmarks: Points) -> Points:
    """The positions under some columns, in the file's own units."""
    points = {}
    for key, row in rows.items():
        given = [row.cells.get(column) for column in columns]
        with suppress(RulesError):
            pair = cells.pair_of(given if given[1:] else given[0] or "")
            finer = (cells.figure_of(row.cells.get(column, 0)) for column in ("sub_x", "sub_y"))
            points[key] = complex(*map(cells.figure_of, pair)) + complex(*finer)
    if Counter(points.values())[0] < 4:
        return points
    # Some lists put every world that they cannot place at zero.
    return {key: point for key, point in points.items() if point or landmarks.get(key) == 0}


def _fitted(
    points: Points, squares: Points, landmarks: Points, square: float | None, report: Report
) -> Frame | None:
    for places, source in (
        (squares, "its grid squares"),
        (landmarks, "worlds already on your map"),
    ):
        anchors = [Anchor(point, places[key]) for key, point in points.items() if key in places]
        frame = fit_frame(anchors, roughly=places is landmarks and not squares)
        if frame and (square is None or abs(frame.square / square - 1) < 0.02):
            report.lines.append(
                f"A square is {show(frame.square)} of the file's units, going by {source}: "
                f"{frame.agreeing(anchors):,} of {counted(len(anchors), 'world')} agree."
            )
            return frame
    return None


def _assumed(
    points: Points, squares: Points, landmarks: Points, square: float | None, report: Report
) -> Frame | None:
    """The frame for a file that does not show its own."""
    if square is None and points.keys() <= squares.keys():
        anchors = [Anchor(point, squares[key]) for key, point in points.items()]
        if Frame().agreeing(anchors) == len(anchors):
            return Frame()
        report.lines.append(
            "The coordinates do not match the grid squares, which are used instead."
        )
        return None
    if square is None:
        report.lines.append(
            "Nothing shows the file's scale, so its coordinates are taken as parsecs. If they are "
            "not, undo this import and give --square-width."
        )
    scale = SQUARE / (square or SQUARE)
    gaps = [near - points[k] * scale for k, near in (landmarks | squares).items() if k in points]
    gap = complex(median(g.real for g in gaps), median(g.imag for g in gaps)) if gaps else 0
    return Frame(scale, scale * 1j, gap if abs(gap) > SQUARE else 0)


def _place(
    worlds: dict[str, WorldEntry], points: Points, squares: Points, frame: Frame, report: Report
) -> None:
    # Coordinates that only count squares are no finer than the squares.
    steps = (point / frame.square for point in points.values())
    if all(step.real % 1 == step.imag % 1 == 0 for step in steps):
        points = {key: point for key, point in points.items() if key not in squares}
    for key, point in points.items():
        place, world = frame(point), worlds[key]
        x, y = round(place.real, 2) + 0.0, round(place.imag, 2) + 0.0
        if max(abs(x), abs(y)) > cells.FARTHEST:
            report.add("Coordinates too far out to use", world.name)
        elif key in squares and abs(place - squares[key]) > 2 * SQUARE:
            report.add("Placed by square, as the coordinates are far from it", world.name)
        else:
            world.values |= {"x": x, "y": y}
            if key in squares and not in_square((x, y), world.values["grid"]):
                del world.values["grid"]
