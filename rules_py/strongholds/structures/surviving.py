"""The seventeen stat blocks that the source gives in full."""

from fractions import Fraction
from functools import partial

from rules_py import Origin
from rules_py.strongholds.kinds import Rank, Resource
from rules_py.strongholds.structures.structure import Group, Service, stat_block

_utility = partial(stat_block, origin=Origin.SOURCE, group=Group.UTILITY)
_general = partial(stat_block, origin=Origin.SOURCE, group=Group.GENERAL)
_suite = partial(stat_block, origin=Origin.SOURCE, group=Group.SUITE)
_production = partial(stat_block, origin=Origin.SOURCE, group=Group.PRODUCTION, ours="crates")
_ONE = Fraction(1)

# fmt: off
TEMPERATURE_CONTROL = _utility(
    "Temperature Control", tier=1, credits=3500, premium=1, work=4000, width=10, depth=10,
    upkeep=450, power=2, staff=1, rank=Rank.TRAINED, service=Service.CLIMATE, unique=True,
    upgrades=True, level_upkeep=100, level_power=1, level_squares=4,
)
REFRESHER = _utility(
    "Refresher", credits=750, work=1000, width=5, depth=10, upkeep=50, refreshers=1,
)
UTILITY_RELAY = _utility(
    "Utility Relay", tier=1, credits=500, basic=1, work=500, width=5, depth=5, upkeep=50,
    capacity=50, capacity_of="feet of reach",
)
UTILITY_PIPES = _utility(
    "Utility Pipes", credits=100, work=100, width=1, depth=10, buried=True, upkeep=5,
)
HYPERCOMM_RELAY = _utility(
    "Hypercomm Relay", tier=1, credits=1500, premium=1, work=2000, width=5, depth=5, upkeep=100,
    power=1, unique=True,
)
CAFETERIA = _utility(
    "Cafeteria", tier=4, credits=15_000, work=10_000, width=60, depth=100, upkeep=750, power=2,
    staff=2, rank=Rank.UNTRAINED, diners=100, storage=15,
)
CAMERA_BOOTH = _utility(
    "Camera Booth", tier=2, credits=5000, premium=1, work=5000, width=25, depth=25, upkeep=400,
    power=2, staff=1, rank=Rank.GREEN, specialty="Perception", capacity=25, capacity_of="cameras",
    unique=True, upgrades=True, level_upkeep=100, level_staff=_ONE, level_squares=4,
    level_capacity=20,
)
ORBITAL_SENSORS = _utility(
    "Orbital Sensors", tier=1, credits=5000, basic=1, work=4000, width=20, depth=25, upkeep=300,
    power=1, staff=1, rank=Rank.TRAINED, capacity=10, capacity_of="miles of range", unique=True,
    dc=15, upgrades=True, level_upkeep=100, level_staff=_ONE, level_capacity=100,
    ours="level_capacity",
)
WORKSHOP = _general(
    "Workshop", tier=1, credits=4500, work=6000, width=30, depth=30, upkeep=250, power=1,
)
LARGE_LIVING_QUARTERS = _suite(
    "Large Living Quarters", tier=4, credits=25_000, work=20_000, width=50, depth=50, upkeep=1400,
    power=2, beds=10, own_refreshers=True,
)
PRISON_BLOCK = _suite(
    "Prison Block", tier=4, credits=8000, premium=1, reinforced=2, work=6000, width=20, depth=30,
    upkeep=600, power=2, staff=1, rank=Rank.GUARD, capacity=20, capacity_of="prisoners", dc=20,
    upgrades=True, level_upkeep=100, level_staff=Fraction(1, 2), level_squares=8, level_capacity=10,
)
MEDIUM_GARAGE = _suite(
    "Medium Garage", tier=3, credits=7500, work=6000, width=40, depth=60, upkeep=300, power=2,
    capacity=10, capacity_of="Huge vehicles, or twice as many Large",
)
LARGE_GARAGE = _suite(
    "Large Garage", tier=5, credits=17_500, work=15_000, width=40, depth=60, upkeep=750, power=3,
    capacity=10, capacity_of="Gargantuan vehicles, or twice as many Huge",
)
FOOD_FARM = _production(
    "Food Farm", credits=4000, sample=True, work=3000, width=20, depth=25, upkeep=400, staff=1,
    rank=Rank.UNTRAINED, produces=Resource.FOOD, crates=13, upgrades=True, level_upkeep=100,
    level_staff=_ONE, level_squares=16,
)
EXOTIC_FARM = _production(
    "Exotic Farm", tier=1, credits=4500, sample=True, work=3500, width=25, depth=25, upkeep=400,
    staff=1, rank=Rank.TRAINED, produces=Resource.EXOTICS, crates=6, upgrades=True,
    level_upkeep=100, level_staff=_ONE, level_squares=16,
)
EXOTIC_MINE = _production(
    "Exotic Mine", tier=3, credits=6500, basic=2, work=6000, width=30, depth=30, upkeep=650,
    power=2, staff=1, rank=Rank.TRAINED, produces=Resource.EXOTICS, crates=14, upgrades=True,
    level_upkeep=150, level_staff=_ONE,
)
LUXURY_MINE = _production(
    "Luxury Mine", tier=3, credits=8500, basic=2, work=8000, width=30, depth=30, upkeep=1250,
    power=2, staff=1, rank=Rank.SKILLED, specialty="Mining tools", produces=Resource.LUXURIES,
    crates=10, upgrades=True, level_upkeep=150, level_staff=_ONE,
)
# fmt: on

FULL_NAMES = {
    "Refresher Rooms": REFRESHER,
    "Security Camera Booth": CAMERA_BOOTH,
    "Orbital Sensor Suite": ORBITAL_SENSORS,
    "Farm (Food resource)": FOOD_FARM,
    "Farm (Exotic resource)": EXOTIC_FARM,
    "Mine (Exotic Materials)": EXOTIC_MINE,
    "Mineshaft (Luxury Materials)": LUXURY_MINE,
}
"""What the source calls those whose names we shortened."""
