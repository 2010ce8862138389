"""From courses on the chart to trips that can be forecast."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import inf

from rules_py.saga.galaxy.chart import FUEL_PORTS, chart
from rules_py.saga.galaxy.course import Course
from rules_py.saga.galaxy.search import TIE, ways_from
from rules_py.saga.realspace import BASE_HOURS, Hop
from rules_py.saga.shipping.between import direct_time
from rules_py.saga.voyage.forecast import Trip
from rules_py.saga.voyage.hazards import NOT_ON_SALE, data_on_sale
from rules_py.saga.voyage.venture import Venture


def trip_along(course: Course, people: int) -> Trip:
    """The trip that a course makes."""
    known, worlds = chart(), course.worlds
    direct, same_system = direct_time(worlds[0].name, worlds[-1].name)
    data = 0
    for one, other in pairwise(course.path):
        stretch = known.stretch(one, other)
        if stretch.parsecs:
            ends = known.galaxy.worlds[one], known.galaxy.worlds[other]
            data = max(data, data_on_sale(stretch.route, *ends))
    base = direct if same_system else course.base_hours
    return Trip(worlds[-1], people, float(direct), float(base), data, same_system)


def trips_from(venture: Venture, avoid: Iterable[str], assumed: int | None) -> Iterator[Trip | str]:
    """The fastest trip to every other world, or `population` or `range` for why there is none."""
    known = chart()
    worlds, start = known.galaxy.worlds, known.number(venture.origin.name, "origin")
    shunned = frozenset(known.galaxy.numbers[name] for name in avoid) - {start}
    direct, ways = ways_from(known, (start,), frozenset()), ways_from(known, (start,), shunned)
    tank, ports, hop = venture.tank, FUEL_PORTS.value, float(BASE_HOURS.value[Hop.PLANET])
    # The fuel on leaving each world, and the oldest data on the way to it.
    fuel, data = {start: tank.now}, {start: 0}
    for number in ways.order[1:]:
        world, last = worlds[number], ways.before[number]
        hours = ways.cost[number] - ways.cost[last]
        left = fuel[last] - hours
        fuel[number] = -inf if left < -TIE else tank.full if world.spaceport in ports else left
        data[number] = data[last]
        if hours and data[last] != NOT_ON_SALE:
            data[number] = max(
                data[last], data_on_sale(known.stretch(last, number).route, worlds[last], world)
            )
        if (people := assumed if world.population is None else world.population) is None:
            yield "population"
        elif left < -TIE:
            yield "range"
        elif direct.cost[number]:
            yield Trip(world, people, direct.cost[number], ways.cost[number], data[number])
        elif hop:
            yield Trip(world, people, hop, hop, 0, same_system=True)
