import subprocess
import sys
from itertools import pairwise
from math import dist, inf
from random import Random

import pytest

from rules_py import Refusal
from rules_py.general.worlds import World
from rules_py.saga.galaxy.chart import chart
from rules_py.saga.galaxy.course import Way, plot_course
from rules_py.saga.galaxy.search import way_between, ways_from
from rules_py.saga.galaxy.tank import Tank, fuel_stops
from tests.galaxies import TRADE_LANE, campaign_of, port
from tests.support import ask

SPEEDS = {"super-hyperroute": 100, "major": 50, "minor": 20, "obscure": 10, "uncharted": 5}


def random_galaxy(seed, size):
    dice = Random(seed)
    width, snap = dice.choice([1500, 6000, 20_000]), dice.choice([1, 1, 500])
    worlds = [
        World(
            f"W{n}",
            *(dice.randrange(width) // snap * snap for _ in "xy"),
            spaceport=dice.choice("AXX"),
        )
        for n in range(size)
    ]
    lanes = []
    for number in range(dice.randrange(size // 5)):
        start = dice.choice(worlds)
        near = sorted(worlds, key=lambda world: dist(world[1:3], start[1:3]))[:15]
        stops = [world.name for world in dice.sample(near, 4)]
        lanes.append((f"L{number}", dice.choice(list(SPEEDS)), *stops))
    return worlds, lanes


def hours_between(worlds, lanes, speeds=SPEEDS, weight=1):
    """The rules, written out for every pair of worlds."""
    numbers = {world.name: at for at, world in enumerate(worlds)}
    apart = [[dist(a[1:3], b[1:3]) or 500 for b in worlds] for a in worlds]
    hours = [
        [weight * d / speeds["obscure" if d <= 1000 else "uncharted"] for d in row] for row in apart
    ]
    joined = set()
    for _, quality, *stops in lanes:
        for a, b in pairwise(numbers[stop] for stop in stops):
            on_lane = apart[a][b] / speeds[quality]
            hours[a][b] = hours[b][a] = min(on_lane, hours[a][b]) if (a, b) in joined else on_lane
            joined |= {(a, b), (b, a)}
    return hours


def oracle(hours, start, avoid=()):
    best, left = {start: 0}, set(range(len(hours))) - set(avoid)
    while left:
        left.remove(here := min(left, key=lambda n: best.get(n, inf)))
        for other in left:
            best[other] = min(best.get(other, inf), best[here] + hours[here][other])
    return best


@pytest.mark.parametrize("seed", range(40))
def test_the_search_agrees_with_plain_dijkstra(seed):
    worlds, lanes = random_galaxy(seed, 130)
    avoid = frozenset(range(5, 5 + seed % 7))
    speeds, house_rules = SPEEDS, {}
    if seed % 5 == 0:  # a house rule that makes long jumps the quicker
        speeds, house_rules = (
            SPEEDS | {"uncharted": 15},
            {"saga.hyperspace.speed": {"uncharted": 15}},
        )
    weight = 1000 if seed % 4 == 1 else 1
    hours = hours_between(worlds, lanes, speeds, weight)
    expected = oracle(hours, 0, avoid)
    with campaign_of(worlds, lanes, house_rules=house_rules).in_play():
        for end in range(20, 130, 11):
            path = way_between(chart(), 0, end, avoid, weight)
            assert (path[0], path[-1], avoid.intersection(path)) == (0, end, set())
            assert sum(hours[a][b] for a, b in pairwise(path)) == pytest.approx(expected[end])
        if weight == 1:
            ways = ways_from(chart(), (0,), avoid)
            assert {n: ways.cost[n] for n in ways.order} == pytest.approx(expected)
            course = plot_course("W0", "W99", avoid=[f"W{n}" for n in avoid])
            assert float(course.base_hours) == pytest.approx(expected[99])


@pytest.mark.parametrize("seed", range(30))
def test_a_course_in_range_is_the_best_chain_of_tankfuls(seed):
    worlds, lanes = random_galaxy(seed, 30)
    hours = hours_between(worlds, lanes)
    stops = [0, 1, *(n for n in range(2, 30) if worlds[n].spaceport == "A")]
    direct = [oracle(hours, stop) for stop in stops]
    tank = direct[0][1] * 0.7
    tankfuls = [[row[stop] if row[stop] <= tank else inf for stop in stops] for row in direct]
    expected = oracle(tankfuls, 0)[1]
    with campaign_of(worlds, lanes).in_play():
        if expected == inf:
            with pytest.raises(Refusal, match="cannot reach"):
                plot_course("W0", "W1", Way.RANGE, tank=Tank(tank, tank))
            return
        course = plot_course("W0", "W1", Way.RANGE, tank=Tank(tank, tank))
        assert float(course.base_hours) == pytest.approx(expected)
        assert fuel_stops(chart(), course.path, Tank(tank, tank))


@pytest.mark.parametrize(("parsecs", "base_hours"), [(1000, 100), (1001, 200.2)])
def test_a_jump_off_the_lanes_is_obscure_up_to_a_thousand_parsecs(parsecs, base_hours):
    with campaign_of([port("A", 0, 0), port("B", 0, parsecs)]).in_play():
        values = ask("route", origin="a", destination="b").values
    assert (values["parsecs"], float(values["base_hours"])) == (parsecs, base_hours)


def test_keeping_to_lanes_and_avoiding_a_world_change_the_course():
    worlds = [port("A", 0, 0), port("B", 600, 0), port("Far", 300, 400)]
    with campaign_of(worlds, [("Slow Way", "obscure", "A", "Far", "B")]).in_play():

        def flown(**inputs):
            values = ask("route", origin="A", destination="B", **inputs).values
            return values["base_hours"], values["legs"], values["off_lane_parsecs"]

        assert flown() == (60, 1, 600)
        assert flown(way="lanes") == (100, 1, 0)
        assert flown(way="lanes", avoid="far") == (60, 1, 600)


def test_worlds_stand_in_for_numbers():
    with TRADE_LANE.in_play():
        worlds = {"origin": "Farm", "destination": "City"}
        jump = ask("hyperspace", **worlds).values
        fares = ask("passengers", **worlds, check=15).values
        assert (jump["base_hours"], jump["fuel_cost"]) == (24, 600)
        assert (fares["count"], fares["fare"], fares["total"]) == (6, 120, 1152)
        assert ask("freight", **worlds, check=15).values["rate"] == 12
        assert ask("passengers", origin="Farm", destination="Moon").values["pay_percent"] == 150


def test_a_missing_population_or_position_is_asked_for():
    with TRADE_LANE.in_play():
        with pytest.raises(Refusal, match="population of Rock") as refused:
            ask("passengers", origin="Farm", destination="Rock")
        assert refused.value.field == "destination_population"
        typed = ask("passengers", origin="Farm", destination="Rock", destination_population=10**6)
        assert typed.values["fare"] == 5 * (24 + 60)
        with pytest.raises(Refusal, match="not on the map"):
            ask("route", origin="Farm", destination="Rumor")


def test_blank_worlds_load_no_galaxy_code():
    script = (
        "import sys; from tests.support import ask\n"
        "for name in ('hyperspace', 'passengers', 'freight'): ask(name)\n"
        "print([m for m in sys.modules if 'galaxy' in m or m.endswith('.worlds')])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
