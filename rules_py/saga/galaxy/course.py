"""A course between two worlds: its legs, its length and where it takes on fuel."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rules_py import Choice, Refusal, Step, Table, counted, show
from rules_py.general.worlds import World
from rules_py.saga.galaxy.chart import FUEL_PORTS, OBSCURE_REACH, chart, exactly
from rules_py.saga.galaxy.search import way_between
from rules_py.saga.galaxy.tank import Tank, fuel_stops, path_in_range
from rules_py.saga.hyperspace.travel import SPEED, Leg, Route

_LANES_FIRST = 100_000
"""The lane hours that a ship keeping to the lanes would spend to save one hour off them."""


class Way(Choice):
    """What to look for in a course."""

    FASTEST = "fastest"
    LANES = "lanes", "Keep to lanes"
    RANGE = "range", "Within range"


class Passage(NamedTuple):
    """A leg of a course: one jump off the lanes, or a run along one lane."""

    worlds: Sequence[World]
    leg: Leg
    lane: str | None

    @property
    def by(self) -> str:
        """What the ship follows."""
        if self.lane is None:
            return f"Off the lanes, {self.leg.route}"
        return f"{self.lane} ({self.leg.route})" if self.lane else self.leg.route.label


class Course(NamedTuple):
    """The way from one world to another. Inside one system, it has no passages."""

    path: Sequence[int]
    worlds: Sequence[World]
    passages: Sequence[Passage]

    @property
    def legs(self) -> tuple[Leg, ...]:
        """Its legs, for a jump."""
        return tuple(passage.leg for passage in self.passages)

    @property
    def parsecs(self) -> Fraction:
        """The distance flown."""
        return sum((leg.parsecs for leg in self.legs), Fraction(0))

    @property
    def base_hours(self) -> Fraction:
        """The time with a class 1 hyperdrive."""
        return sum((leg.base_hours for leg in self.legs), Fraction(0))

    @property
    def title(self) -> str:
        """Its two ends."""
        return f"{self.worlds[0].name} to {self.worlds[-1].name}"

    def table(self) -> Table:
        """A row for each leg."""
        rows = [
            (p.worlds[-1].name, p.by, round(p.leg.parsecs), round(p.leg.base_hours, 1))
            for p in self.passages
        ]
        return Table(f"From {self.worlds[0].name}", ("To", "By", "Parsecs", "Base hours"), rows)

    def working(self) -> Iterator[Step]:
        """Each leg's time, and the worlds that it passes."""
        for (first, *between, last), leg, lane in self.passages:
            past = ", ".join(world.name for world in between[:6])
            more = f" and {counted(len(between) - 6, 'other')}" if len(between) > 6 else ""
            yield Step(
                f"{first.name} to {last.name}{past and ', past '}{past}{more}: "
                f"{show(leg.parsecs)} parsecs ÷ {show(SPEED.value[leg.route])} an hour = "
                f"{show(leg.base_hours)} base hours",
                OBSCURE_REACH if lane is None else SPEED,
            )


def plot_course(
    origin: str,
    destination: str,
    way: Way = Way.FASTEST,
    avoid: Iterable[str] = (),
    tank: Tank | None = None,
) -> Course:
    """The best course of a kind. Given a tank, one that would run dry gives way to one in range."""
    known = chart()
    start, end = known.number(origin, "origin"), known.number(destination, "destination")
    shunned = frozenset(known.galaxy.numbers[name] for name in avoid)
    if start in shunned or end in shunned:
        raise Refusal("A course cannot avoid one of its own ends.", field="avoid")
    if known.same_system(start, end):
        return _course([start] if start == end else [start, end])
    weight = _LANES_FIRST if way is Way.LANES else 1
    path = way_between(known, start, end, shunned, weight)
    if tank is None or fuel_stops(known, path, tank) is not None:
        return _course(path)
    if in_range := path_in_range(known, start, end, shunned, tank):
        return _course(in_range)
    low = " If the GM lets you buy some here, add it on the ship's page." * (tank.now < tank.full)
    raise Refusal(
        f"Fuel for {show(tank.now, 1)} base hours cannot reach {destination} from {origin}, even "
        f"by way of spaceports that sell more.{low}",
        field="tank",
        rule=FUEL_PORTS,
    )


def _course(path: Sequence[int]) -> Course:
    known = chart()
    worlds = known.galaxy.worlds
    runs: list[tuple[list[World], list[float], Route, str | None]] = []
    for one, other in pairwise(path):
        parsecs, route, _, lane = known.stretch(one, other)
        if not parsecs:
            continue
        if lane is None or not runs or runs[-1][2:] != (route, lane):
            runs.append(([worlds[one]], [], route, lane))
        runs[-1][0].append(worlds[other])
        runs[-1][1].append(parsecs)
    passages = [
        Passage(passed, Leg(exactly(sum(lengths)), route), lane)
        for passed, lengths, route, lane in runs
    ]
    return Course(path, [worlds[number] for number in path], passages)


def usual_ends(origin: str, destination: str) -> tuple[str, str]:
    """The worlds chosen, with the busiest ports standing in for any left blank."""
    if origin and destination:
        return origin, destination
    known = chart()
    names = known.galaxy.names
    given = (
        known.number(origin or destination, "origin" if origin else "destination")
        if origin or destination
        else None
    )
    ends = [] if given is None else [given]
    for number in known.busiest:
        if len(ends) < 2 and not (ends and known.same_system(ends[0], number)):
            ends.append(number)
        if len(ends) == 2:
            first, second = (names[end] for end in ends)
            return (second, first) if destination else (first, second)
    return origin, destination
