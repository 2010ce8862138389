"""The quickest way on which a ship never runs dry. Fuel is counted in base hours."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from typing import NamedTuple

from rules_py import Refusal
from rules_py.saga.galaxy.chart import FUEL_PORTS, Chart, sells_fuel
from rules_py.saga.galaxy.search import TIE, ways_from
from rules_py.saga.hyperspace.travel import Route

_MOST_JUMPS_TRIED = 2_000_000


class Tank(NamedTuple):
    """The base hours that a full tank lasts, and those of the fuel aboard."""

    full: float
    now: float


def fuel_stops(chart: Chart, path: Sequence[int], tank: Tank) -> list[int] | None:
    """The fewest worlds of a path at which to fill up, or None if the ship would run dry."""
    stops, left = [], tank.now
    port, since = -1, 0.0
    for one, other in pairwise(path):
        if sells_fuel(chart.galaxy.worlds[one]):
            port, since = one, 0.0
        hours = chart.stretch(one, other).hours
        left, since = left - hours, since + hours
        if left < -TIE:
            if port < 0 or since > tank.full + TIE:
                return None
            stops.append(port)
            left = tank.full - since
    return stops


def path_in_range(
    chart: Chart, start: int, end: int, avoid: frozenset[int], tank: Tank
) -> list[int] | None:
    """An A* search, which may come to a world again if it then has more fuel."""
    worlds = chart.galaxy.worlds
    ports = {n for n in chart.places if n not in avoid and sells_fuel(worlds[n])}
    to_end = ways_from(chart, (end,), avoid).cost
    to_fuel = ways_from(chart, tuple(sorted({*ports, end})), avoid).cost
    if end not in ports and min(to_end[n] for n in (*ports, start)) > max(tank) + TIE:
        return None
    most_left: dict[int, float] = {}
    queued: dict[int, tuple[float, float]] = {}
    trail: list[tuple[int, int]] = []
    queue = [(to_end[start], 0.0, -(max(tank) if start in ports else tank.now), start, -1)]
    tried = 0
    while queue:
        _, hours, minus_left, world, came_from = heappop(queue)
        if (left := -minus_left) <= most_left.get(world, -inf) + TIE:
            continue
        most_left[world] = left
        trail.append((world, came_from))
        if world == end:
            return _retraced(trail)
        for other in _within(chart, world, left):
            tried += 1
            step = chart.stretch(world, other).hours
            if step + to_fuel[other] > left + TIE:  # which an avoided world always is
                continue
            arrival, then = hours + step, max(tank) if other in ports else left - step
            sooner, fuller = queued.get(other, (inf, -inf))
            if arrival < sooner - TIE or then > fuller + TIE:
                if arrival < sooner:
                    queued[other] = arrival, then
                heappush(queue, (arrival + to_end[other], arrival, -then, other, len(trail) - 1))
        if tried > _MOST_JUMPS_TRIED:
            message = "There are too many ways to try with so small a tank. Plan a part at a time."
            raise Refusal(message, field="tank", rule=FUEL_PORTS)
    return None


def _within(chart: Chart, world: int, hours: float) -> Iterator[int]:
    """The worlds that one stretch might reach in some hours."""
    yield from chart.lanes.get(world, ())
    obscure = min(chart.reach, hours / chart.pace[Route.OBSCURE])
    parsecs = max(obscure, hours / chart.pace[Route.UNCHARTED]) + 1e-3
    for patch in (chart.on_lanes, chart.off_lanes):
        yield from patch.within(chart.places[world], parsecs)


def _retraced(trail: list[tuple[int, int]]) -> list[int]:
    world, came_from = trail[-1]
    path = [world]
    while came_from >= 0:
        world, came_from = trail[came_from]
        path.append(world)
    return path[::-1]
