"""The quickest way from one world to another, or to every other.

A ship may jump between any two worlds, so Dijkstra's search would try millions of jumps. This one
rides the lanes first, which leaves few jumps that could still help. It finds those a patch at a
time, and repeats from each world that has gained until none does.
"""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import inf
from operator import itemgetter
from typing import NamedTuple

from rules_py.saga.galaxy.chart import Chart
from rules_py.saga.galaxy.patches import Patch
from rules_py.saga.hyperspace.travel import Route

TIE = 1e-7
"""Times this close are equal, so that rounding never adds a needless stop."""

_BATCH = 300

_Source = tuple[float, complex, float, int]
"""A world to jump from: its cost, its place, the least cost of a useful jump, and its number."""


class Ways(NamedTuple):
    """The best ways from some worlds, by each world's number."""

    cost: Sequence[float]
    """In base hours."""
    before: Sequence[int]
    order: Sequence[int]
    """The worlds reached, each after the one before it."""


@lru_cache(maxsize=4)
def ways_from(chart: Chart, starts: tuple[int, ...], avoid: frozenset[int]) -> Ways:
    """The best way to every world from the nearest of `starts`."""
    search = _Search(chart, avoid, 1, None)
    search.run(starts)
    cost = [inf if hours < 0 else hours for hours in search.cost]
    after: dict[int, list[int]] = {}
    for world, last in enumerate(search.before):
        after.setdefault(last, []).append(world)
    order = list(starts)
    for world in order:
        order += after.get(world, ())
    return Ways(cost, search.before, order)


@lru_cache(maxsize=4)
def way_between(
    chart: Chart, start: int, end: int, avoid: frozenset[int], weight: int
) -> tuple[int, ...]:
    """The worlds along the best way. An hour off the lanes counts `weight` times."""
    # The nearer its end is to a lane, the sooner a search can rule out the rest of the galaxy.
    first, last = sorted((start, end), key=lambda world: (-chart.to_lanes(world), world))
    search = _Search(chart, avoid, weight, last)
    search.run([first])
    path = [last]
    while path[-1] != first:
        path.append(search.before[path[-1]])
    return tuple(path if last == start else reversed(path))


class _Jumps(NamedTuple):
    """One kind of jump, and the worlds that have yet to try it."""

    into: tuple[Patch, ...]
    pace: float
    shortest: float
    longest: float
    waiting: dict[int, None]


class _Search:
    def __init__(self, chart: Chart, avoid: frozenset[int], weight: int, end: int | None) -> None:
        self.chart, self.end = chart, end
        self.near = chart.pace[Route.OBSCURE] * weight
        self.far = chart.pace[Route.UNCHARTED] * weight
        self.fastest = min(self.near, self.far)
        self.cost = [inf] * len(chart.galaxy.worlds)
        for world in avoid:
            self.cost[world] = -inf  # which nothing improves on
        self.before = [-1] * len(self.cost)
        self.floor = [0.0] * len(self.cost)
        """For each world, a cost that no useful jump from it is below."""
        self.worst: dict[int, float] = {}
        """For each patch, by its `id`, a cost that none of its worlds is above."""
        self.gained: list[int] = []

    def run(self, starts: Sequence[int]) -> None:
        chart = self.chart
        for world in starts:
            self.cost[world] = 0.0
        self.gained += starts
        # The likeliest to help come first, so that the rest are tried against better times.
        kinds = (
            _Jumps((chart.on_lanes,), self.near, -inf, chart.reach, {}),
            _Jumps((chart.off_lanes,), self.near, -inf, chart.reach, {}),
            _Jumps((chart.on_lanes, chart.off_lanes), self.far, chart.reach, inf, {}),
        )
        while True:
            if self._ride() or not self.worst:
                self._survey(chart.on_lanes)
            for kind in kinds:
                kind.waiting.update(dict.fromkeys(self.gained))
            self.gained.clear()
            if not (jumps := next((kind for kind in kinds if kind.waiting), None)):
                return
            sources = self._sources(jumps, batched=jumps is kinds[0])
            if self.end is not None:
                sources = self._toward(self.end, sources, long_way=jumps is not kinds[0])
            for patch in jumps.into if sources else ():
                self._jump(jumps, patch, sources)

    def _ride(self) -> bool:
        """Follow the lanes from the worlds that have gained, if any of them is on one."""
        cost, before, floor, lanes = self.cost, self.before, self.floor, self.chart.lanes
        queue = [(cost[world], world) for world in self.gained if world in lanes]
        if not queue:
            return False
        heapify(queue)
        while queue:
            now, world = heappop(queue)
            if now > cost[world]:
                continue
            self.gained.append(world)
            for other, stretch in lanes[world].items():
                if (arrival := now + stretch.hours) < cost[other] - TIE:
                    cost[other], before[other], floor[other] = arrival, world, 0.0
                    heappush(queue, (arrival, other))
        return True

    def _sources(self, jumps: _Jumps, *, batched: bool) -> list[_Source]:
        """Take the waiting worlds, or just the earliest: their jumps may improve the later ones."""
        cost, floor, places = self.cost, self.floor, self.chart.places
        worlds = sorted(jumps.waiting, key=cost.__getitem__)
        if batched:
            del worlds[max(_BATCH, len(worlds) // 6) :]
        for world in worlds:
            del jumps.waiting[world]
        least = jumps.shortest * jumps.pace
        return [(cost[n], places[n], max(floor[n], cost[n] + least), n) for n in worlds]

    def _toward(self, end: int, sources: list[_Source], *, long_way: bool) -> list[_Source]:
        """The sources that could still shorten the way to one world."""
        chart, there, fastest = self.chart, self.chart.places[end], self.fastest
        self._land(end, there, sources, fastest)
        limit, pace = self.cost[end] - TIE, min(chart.pace.values())
        sources = [s for s in sources if s[0] + abs(s[1] - there) * pace < limit]
        if not long_way:
            return sources
        # A way across open space ends there or on a lane, and is no shorter than a straight line.
        useful = {s[3] for s in sources if s[0] + abs(s[1] - there) * fastest < limit}

        def try_lanes(patch: Patch, sources: list[_Source]) -> None:
            middle, radius, worlds, parts = patch
            worst = min(self.worst[id(patch)], limit - (abs(middle - there) - radius) * pace)
            sources = [
                s
                for s in sources
                if s[2] < worst
                and s[3] not in useful
                and s[0] + (abs(s[1] - middle) - radius) * fastest < worst
            ]
            if sources:
                for part in parts:
                    try_lanes(part, sources)
                for world, at in worlds.items():
                    best = self.cost[world] - TIE
                    useful.update([s[3] for s in sources if s[0] + abs(s[1] - at) * fastest < best])

        try_lanes(chart.on_lanes, [(cost, at, self._beyond(n), n) for cost, at, _, n in sources])
        return [source for source in sources if source[3] in useful]

    def _beyond(self, world: int) -> float:
        """The least cost at which two jumps from a world could beat one."""
        plain = world not in self.chart.crooked
        return self.cost[world] + plain * self.chart.reach * self.fastest

    def _survey(self, patch: Patch) -> float:
        """Bring a patch's `worst` up to date."""
        costs = [self._survey(part) for part in patch.parts] or [self.cost[n] for n in patch.worlds]
        worst = self.worst[id(patch)] = max(costs, default=0)
        return worst

    def _jump(self, jumps: _Jumps, patch: Patch, sources: list[_Source]) -> float:
        """Try the jumps into a patch from the sources that could help it. Gives its `worst`."""
        middle, radius, worlds, parts = patch
        pace, worst = jumps.pace, self.worst.get(id(patch), inf)
        farthest, latest = jumps.longest + radius, worst + radius * pace
        arrivals = [
            (arrival, source)
            for source in sources
            if source[2] < worst
            and (apart := abs(source[1] - middle)) <= farthest
            and (arrival := source[0] + apart * pace) < latest
        ]
        if not arrivals:
            return worst
        first, (_, place, _, best) = min(arrivals, key=itemgetter(0))
        apart, plain_from = abs(place - middle), self.chart.crooked.get(best, -inf)
        if self.far < self.near:  # a house rule
            plain_from = max(plain_from, jumps.shortest)
        if plain_from + radius < apart <= jumps.longest - radius:
            latest = first + 2 * radius * pace  # it can reach them all, so only close rivals matter
        sources = [source for arrival, source in arrivals if arrival <= latest]
        for world, place in worlds.items():
            self._land(world, place, sources, pace)
        costs = [self._jump(jumps, part, sources) for part in parts]
        worst = self.worst[id(patch)] = max(costs or [self.cost[n] for n in worlds], default=0)
        return worst

    def _land(self, world: int, place: complex, sources: list[_Source], pace: float) -> None:
        """Take the best of some jumps to one world, if it beats the way known."""
        chart = self.chart
        best, origin = self.cost[world], -1
        to_beat = best - TIE
        for start, here, _, source in sources:
            if start + (apart := abs(here - place)) * pace < to_beat:
                apart = apart or chart.parsecs(source, world)
                arrival = start + apart * (self.near if apart <= chart.reach else self.far)
                if arrival < to_beat and world not in chart.lanes.get(source, ()):
                    best, to_beat, origin = arrival, arrival - TIE, source
        if origin >= 0:
            self.cost[world], self.before[world] = best, origin
            self.floor[world] = self._beyond(origin)
            self.gained.append(world)
