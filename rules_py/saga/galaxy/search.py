"""The quickest way from one world to every other.

A ship may jump between any two worlds, so Dijkstra's search would try millions of jumps. This
one tries a world's jumps a patch at a time, and only into patches that they could reach sooner
than we already can.
"""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from rules_py.saga.galaxy.chart import Chart
from rules_py.saga.hyperspace.travel import Route

TIE = 1e-7
"""Times this close are equal, so that rounding never adds a needless stop."""


class Ways(NamedTuple):
    """The best ways from some worlds, by each world's number."""

    cost: Sequence[float]
    """Base hours, with those off the lanes weighted."""
    before: Sequence[int]
    order: Sequence[int]
    """The worlds reached, each after the one before it."""

    def path(self, to: int) -> list[int]:
        """The worlds along the way, both ends included."""
        path = [to]
        while self.before[path[-1]] >= 0:
            path.append(self.before[path[-1]])
        return path[::-1]


@lru_cache(maxsize=6)
def ways_from(
    chart: Chart, starts: tuple[int, ...], avoid: frozenset[int] = frozenset(), weight: int = 1
) -> Ways:
    """The best ways from the nearest of `starts`. An hour off the lanes counts `weight` times."""
    return _Search(chart, avoid, weight).run(starts)


class _Search:
    def __init__(self, chart: Chart, avoid: frozenset[int], weight: int) -> None:
        self.chart = chart
        self.near = chart.pace[Route.OBSCURE] * weight
        self.far = chart.pace[Route.UNCHARTED] * weight
        self.fastest = min(self.near, self.far)
        self.cost = [inf] * len(chart.galaxy.worlds)
        self.before = [-1] * len(self.cost)
        self.by_jump = [False] * len(self.cost)
        self.open = [
            {n: chart.places[n] for n in patch.worlds if n not in avoid} for patch in chart.patches
        ]
        self.worst = [inf if worlds else -inf for worlds in self.open]
        """For each patch, a cost that none of its open worlds is above."""
        self.done: list[list[int]] = [[] for _ in chart.patches]
        self.in_sight: list[list[int]] = [[] for _ in chart.patches]
        """For each patch, those that its worlds try jumps into."""
        self.looked = [0] * len(chart.patches)
        self.queue: list[tuple[float, int]] = []
        """Worlds by number, and as `~number` the patches that are due to look farther."""

    def run(self, starts: Sequence[int]) -> Ways:
        cost, queue, patch_of = self.cost, self.queue, self.chart.patch_of
        for start in starts:
            cost[start] = 0.0
            queue.append((0.0, start))
        order = []
        while queue:
            now, world = heappop(queue)
            if world < 0:
                self._look_farther(~world, now)
                continue
            patch = patch_of[world]
            if self.open[patch].pop(world, None) is None:
                continue
            order.append(world)
            if not self.open[patch]:
                self.worst[patch] = -inf
            self._follow_lanes(world, now)
            self.done[patch].append(world)
            if len(self.done[patch]) == 1:
                self._look_farther(patch, now)
            else:
                self._jump(world, self.in_sight[patch])
        return Ways(cost, self.before, order)

    def _follow_lanes(self, world: int, now: float) -> None:
        cost = self.cost
        for other, stretch in self.chart.lanes.get(world, {}).items():
            arrival = now + stretch.hours
            if arrival < cost[other] - TIE and other in self.open[self.chart.patch_of[other]]:
                cost[other], self.before[other], self.by_jump[other] = arrival, world, False
                heappush(self.queue, (arrival, other))

    def _look_farther(self, patch: int, now: float) -> None:
        """Bring into sight the patches that a jump from this one could have reached by now."""
        around, began = self.chart.around(patch), self.cost[self.done[patch][0]]
        reach, worst, far = self.chart.reach, self.worst, self.far
        fresh = []
        for at in range(self.looked[patch], len(around)):
            apart, other = around[at]
            if worst[other] == -inf:
                continue
            if apart > reach and (due := began + apart * far) > now:
                self.looked[patch] = at
                heappush(self.queue, (due, ~patch))
                break
            fresh.append(other)
        self.in_sight[patch] += fresh
        for world in self.done[patch] if fresh else ():
            self._jump(world, fresh)

    def _jump(self, world: int, patches: list[int]) -> None:
        chart, cost, worst = self.chart, self.cost, self.worst
        near, far, reach, fastest = self.near, self.far, chart.reach, self.fastest
        now, here = cost[world], chart.places[world]
        floor = self._floor(world)
        joined = chart.lanes.get(world, ())
        for patch in [patch for patch in patches if worst[patch] > floor]:
            _, middle, radius = chart.patches[patch]
            apart = abs(middle - here) - radius
            if now + apart * (far if apart > reach else fastest) >= worst[patch]:
                continue
            for other, place in self.open[patch].items():
                apart = abs(place - here) or chart.parsecs(world, other)
                arrival = now + apart * (near if apart <= reach else far)
                if arrival < cost[other] - TIE and other not in joined:
                    cost[other], self.before[other], self.by_jump[other] = arrival, world, True
                    heappush(self.queue, (arrival, other))
            worst[patch] = max(map(cost.__getitem__, self.open[patch]))

    def _floor(self, world: int) -> float:
        """A cost that no useful jump from a world can beat.

        After one jump, a second helps only beyond the reach of a single obscure jump, or where
        that jump is not a plain straight line: along a slow lane, or within one square.
        """
        chart, last = self.chart, self.before[world]
        if not self.by_jump[world] or self.far < self.near or last in chart.sharing:
            return self.cost[world]
        for stretch in chart.lanes.get(last, {}).values():
            if stretch.hours > stretch.parsecs * self.near:
                return self.cost[world]
        return max(self.cost[world], self.cost[last] + chart.reach * self.near)
