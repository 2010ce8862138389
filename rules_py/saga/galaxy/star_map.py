"""The star map. Python says what is where; `star-map.js` paints it and follows the pointer."""

import json
from cmath import rect
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from zlib import crc32

from rules_py import Figure, Note
from rules_py.core.campaign import per_campaign
from rules_py.general.worlds import REGIONS, SQUARE, middle_of
from rules_py.html.markup import Html, tag
from rules_py.saga.galaxy.chart import LANE_QUALITY, chart
from rules_py.saga.galaxy.course import Course
from rules_py.saga.hyperspace.travel import Route

NO_GALAXY = Note("This campaign needs two worlds on its map. The GM lists them in data/worlds.csv.")
_GOLDEN_ANGLE = 2.39996


def star_map(course: Course | None = None, marked: Sequence[int] = (), caption: str = "") -> Figure:
    """The galaxy, with a course drawn on it or some worlds ringed."""
    sky, place_of = _sky()
    known = chart()
    path = course.path if course else ()
    off_lane = [known.stretch(a, b).lane is None for a, b in pairwise(path)]
    shown = {
        "path": [place_of[number] for number in path],
        "offLane": off_lane,
        "marked": [place_of[number] for number in marked],
    }
    drawing = tag("div", sky, class_="star-map", data_shown=json.dumps(shown))
    caption = caption or (f"{course.title}." if course and course.passages else "")
    dots = " Dotted legs are off the lanes." * any(off_lane)
    return Figure(
        f"{caption}{dots} Tap a world to choose it.".strip(), drawing, script="star-map.js"
    )


@per_campaign
def _sky() -> tuple[Html, dict[int, int]]:
    """All that does not change with an answer, and each world's place in its lists."""
    known = chart()
    worlds = [known.galaxy.worlds[number] for number in known.busiest]
    place_of = {number: at for at, number in enumerate(known.busiest)}
    regions = list(dict.fromkeys([*REGIONS, *(world.region for world in worlds)]))
    region_of = {region: at for at, region in enumerate(regions)}
    seen: Counter[complex] = Counter()
    figures = []
    for number, world in zip(known.busiest, worlds, strict=True):
        place = complex(world.x or 0, world.y or 0)
        if number in known.sharing:  # fan them out, or only one could be tapped
            seen[place] += 1
            apart = 12 if world.system else SQUARE / 14
            place += rect(
                min(apart * sqrt(seen[place] - 1), SQUARE / 2.2), seen[place] * _GOLDEN_ANGLE
            )
        figures.append(f"{round(place.real)} {round(place.imag)} {region_of[world.region]}")
    qualities = list(Route)
    lanes = [
        [
            qualities.index(Route(lane.quality or LANE_QUALITY.value)),
            *(place_of[n] for n in lane.stops),
        ]
        for lane in known.galaxy.lanes
    ]
    x, y = middle_of("A", 1)
    names, places = "\n".join(world.name for world in worlds), " ".join(figures)
    canvas = tag(
        "canvas",
        role="img",
        tabindex=0,
        aria_label="Star map. The arrow keys move it, and plus and minus zoom.",
        data_names=names,
        data_places=places,
        data_peopled=sum(1 for world in worlds if world.population),
        data_regions="\n".join(REGIONS.get(region, region) for region in regions),
        data_lanes=json.dumps(lanes, separators=(",", ":")),
        data_grid=json.dumps([x - SQUARE / 2, y + SQUARE / 2, SQUARE]),
    )
    zooms = (
        ("in", "+", "Zoom in"),
        ("out", "−", "Zoom out"),
        ("fit", "⤢", "Fit the course or galaxy"),
    )
    controls = [
        tag("button", sign, type="button", data_zoom=key, aria_label=label, title=label)
        for key, sign, label in zooms
    ]
    choices = [
        tag("button", label, type="button", data_pick=name)
        for name, label in (("origin", "From here"), ("destination", "To here"))
    ]
    card = tag("p", tag("b"), tag("small"), choices, class_="star-map-card", hidden=True)
    inside = canvas, tag("p", controls, class_="star-map-zoom"), card
    return tag("div", inside, data_same=crc32(f"{names}{places}{lanes}".encode())), place_of
