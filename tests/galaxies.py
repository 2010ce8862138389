"""Small galaxies for tests."""

from rules_py.core.campaign import Campaign
from rules_py.general.worlds import GALAXY, World


def campaign_of(worlds, lanes=(), **more):
    """`lanes` are a name, a quality and the names of the stops."""
    numbers = {world.name: at for at, world in enumerate(worlds)}
    charted = [
        [name, quality, [numbers[stop] for stop in stops]] for name, quality, *stops in lanes
    ]
    return Campaign(data={GALAXY: {"worlds": [list(w) for w in worlds], "lanes": charted}}, **more)


def port(name, x, y, population=10**9, code=(50, 50, 50), **more):
    return World(name, x, y, "core", "", population, more.pop("spaceport", "A"), code, **more)


BACTA = ("Bacta", "agricultural", "superior", 25, None)
TRADE_LANE = campaign_of(
    [
        port("Farm", 0, 0, code=(25, 55, 70), special_goods=[BACTA], system="Farm"),
        port("City", 1200, 0, 10**6, (80, 70, 40), spaceport="B"),
        port("Moon", 0, 0, 10**4, (25, 55, 70), system="Farm"),
        port("Rock", 1200, 600, None, (), spaceport=""),
        port("Mine", 3000, 0, 10**8, (65, 25, 65)),
        World("Rumor"),
    ],
    [("Grain Run", "major", "Farm", "City", "Mine")],
)
