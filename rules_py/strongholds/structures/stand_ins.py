"""Our stat blocks for what the source only names, scaled from those that it gives."""

from fractions import Fraction
from functools import partial

from rules_py import Origin
from rules_py.strongholds.kinds import Rank, Resource
from rules_py.strongholds.structures.structure import Group, Service, stat_block

_ours = partial(stat_block, origin=Origin.PROJECT_DEFAULT)
_utility = partial(_ours, group=Group.UTILITY)
_general = partial(_ours, group=Group.GENERAL)
_suite = partial(_ours, group=Group.SUITE)
_security = partial(_ours, group=Group.SECURITY)
_modification = partial(_ours, group=Group.MODIFICATION)

# fmt: off
POWER_GENERATOR = _utility(
    "Power Generator", credits=3000, basic=1, work=3000, width=15, depth=15, upkeep=150,
    generates=5, upgrades=True, level_upkeep=100, level_squares=4, level_generates=5,
)
LIFE_SUPPORT = _utility(
    "Life Support", credits=4000, premium=1, work=4000, width=15, depth=15, upkeep=450, power=2,
    service=Service.AIR, unique=True,
)
MESS_HALL = _utility(
    "Mess Hall", credits=3500, work=3000, width=30, depth=40, upkeep=200, power=1, diners=30,
    storage=5,
)
CORRIDOR = _general("Corridor", credits=150, work=200, width=5, depth=10, upkeep=5)
TURBOLIFT = _general(
    "Turbolift", tier=1, credits=1500, basic=1, work=1500, width=10, depth=10, upkeep=100, power=1,
)
COMMAND_CENTER = _general(
    "Command Center", tier=2, credits=6000, premium=1, work=6000, width=30, depth=30, upkeep=450,
    power=2, staff=1, rank=Rank.TRAINED, service=Service.COMMAND, unique=True,
)
BARRACKS = _suite(
    "Barracks", credits=4000, work=4000, width=30, depth=40, upkeep=200, power=1, beds=30,
)
SMALL_LIVING_QUARTERS = _suite(
    "Small Living Quarters", credits=4500, work=4000, width=20, depth=25, upkeep=250, beds=2,
    own_refreshers=True,
)
MEDIUM_LIVING_QUARTERS = _suite(
    "Medium Living Quarters", tier=2, credits=12_000, work=10_000, width=35, depth=35, upkeep=700,
    power=1, beds=5, own_refreshers=True,
)
LUXURY_QUARTERS = _suite(
    "Luxury Quarters", tier=5, credits=20_000, work=15_000, width=40, depth=40, upkeep=1200,
    power=2, beds=4, own_refreshers=True,
)
STOREHOUSE = _suite(
    "Storehouse", credits=1500, work=1500, width=25, depth=25, upkeep=50, storage=50,
)
DROID_STORAGE = _suite(
    "Droid Storage", tier=1, credits=2000, basic=1, work=2000, width=15, depth=20, upkeep=100,
    power=1, capacity=30, capacity_of="droids",
)
SMALL_GARAGE = _suite(
    "Small Garage", tier=1, credits=3000, work=2500, width=25, depth=40, upkeep=125, power=1,
    capacity=4, capacity_of="Huge vehicles, or twice as many Large",
)
LANDING_PAD = _suite(
    "Landing Pad", credits=3000, work=3000, width=100, depth=100, upkeep=100,
    capacity=2, capacity_of="Small starships, or one Medium",
)
SMALL_HANGAR = _suite(
    "Small Hangar", tier=1, credits=8000, work=7000, width=60, depth=60, upkeep=350, power=2,
    capacity=1, capacity_of="Small starship",
)
MEDIUM_HANGAR = _suite(
    "Medium Hangar", tier=3, credits=15_000, work=12_000, width=100, depth=120, upkeep=650, power=3,
    capacity=1, capacity_of="Medium starship, or three Small",
)
LARGE_HANGAR = _suite(
    "Large Hangar", tier=5, credits=30_000, work=25_000, width=150, depth=240, upkeep=1300, power=4,
    capacity=3, capacity_of="Medium starships, or nine Small",
)
QUARRY = _ours(
    "Quarry", group=Group.PRODUCTION, credits=4000, basic=1, work=4000, width=30, depth=30,
    upkeep=300, power=1, staff=1, rank=Rank.UNTRAINED, produces=Resource.MATERIALS, crates=15,
    upgrades=True, level_upkeep=50, level_staff=Fraction(1),
)
WALL = _security(
    "Wall", credits=300, work=300, width=5, depth=25, upkeep=10, armor_class=15, toughness=14,
    hit_points=50,
)
GATE = _security(
    "Gate", credits=1200, work=1000, width=5, depth=20, upkeep=50, armor_class=15, toughness=14,
    hit_points=40,
)
WATCHTOWER = _security(
    "Watchtower", credits=1500, work=2000, width=10, depth=10, upkeep=75, staff=1, rank=Rank.GUARD,
    armor_class=14, toughness=12, hit_points=30,
)
TURRET = _security(
    "Turret", credits=3000, premium=1, work=2500, width=10, depth=10, upkeep=200, power=1, staff=1,
    rank=Rank.GUARD, armor_class=16, toughness=14, hit_points=40, capacity=3,
    capacity_of="d10 energy damage", upgrades=True, level_upkeep=100, level_capacity=1,
)
SHIELD_GENERATOR = _security(
    "Shield Generator", tier=3, credits=12_000, premium=2, reinforced=1, work=10_000, width=20,
    depth=20, upkeep=900, power=4, staff=1, rank=Rank.SEASONED, armor_class=16, toughness=16,
    hit_points=60, capacity=100, capacity_of="shield points", unique=True, upgrades=True,
    level_upkeep=200, level_power=1, level_capacity=50,
)
SECURITY_CAMERA = _modification("Security Camera", tier=1, credits=150, work=100, upkeep=5)
BLAST_DOOR = _modification("Blast Door", tier=1, credits=800, basic=1, work=500, upkeep=20, dc=20)
GUARD_POST = _modification(
    "Guard Post", tier=1, credits=500, work=500, upkeep=25, staff=1, rank=Rank.GREEN,
)
FINE_FURNISHINGS = _ours(
    "Fine Furnishings", group=Group.ROOM_UPGRADE, tier=1, credits=2000, work=1000, upkeep=100,
)
# fmt: on
