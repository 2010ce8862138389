"""The stock hulls, as the base game lists them."""

from dataclasses import dataclass
from fractions import Fraction

from rules_py import Origin, Rule
from rules_py.saga.ships.sizes import Size

F = Fraction


@dataclass(frozen=True)
class Statistics:
    """What a hull brings to a fight."""

    size: Size
    hp: int
    sr: int
    dr: int
    armor: int
    strength: int
    dexterity: int
    intelligence: int
    speed: int


@dataclass(frozen=True)
class Capacity:
    """What a hull costs used, and what it carries."""

    price: int | None
    points: int
    cargo: Fraction
    passengers: int
    crew: int
    stores: int
    hyperdrive: Fraction | None
    backup: Fraction | None


STATISTICS = Rule(
    "saga.ships.statistics",
    {
        "YT-1300": Statistics(Size.COLOSSAL, 120, 0, 15, 12, 42, 10, 14, 2),
        "YT-2000": Statistics(Size.COLOSSAL, 180, 30, 15, 15, 44, 16, 14, 3),
        "YT-2400": Statistics(Size.COLOSSAL, 120, 30, 15, 15, 44, 18, 14, 3),
        "Ghtroc 720": Statistics(Size.COLOSSAL, 110, 15, 15, 12, 40, 14, 13, 2),
        "Barloz freighter": Statistics(Size.COLOSSAL, 180, 15, 15, 13, 50, 14, 12, 3),
        "Dynamic freighter": Statistics(Size.COLOSSAL, 110, 0, 15, 12, 40, 10, 16, 2),
        "Gozanti cruiser": Statistics(Size.COLOSSAL, 180, 15, 15, 14, 48, 14, 14, 1),
        "Baudo star yacht": Statistics(Size.COLOSSAL, 60, 15, 15, 11, 34, 14, 14, 5),
        "Citadel cruiser": Statistics(Size.COLOSSAL, 120, 30, 15, 14, 42, 12, 12, 3),
        "Firespray-31": Statistics(Size.COLOSSAL, 150, 30, 15, 13, 46, 14, 14, 3),
        "X-wing": Statistics(Size.GARGANTUAN, 120, 15, 10, 7, 42, 22, 16, 4),
        "Y-wing": Statistics(Size.GARGANTUAN, 120, 25, 10, 7, 42, 18, 16, 4),
        "A-wing": Statistics(Size.HUGE, 80, 15, 10, 3, 36, 26, 16, 6),
        "B-wing": Statistics(Size.GARGANTUAN, 90, 30, 10, 6, 38, 15, 18, 3),
        "Z-95 Headhunter": Statistics(Size.GARGANTUAN, 120, 15, 10, 7, 42, 14, 12, 4),
        "ARC-170": Statistics(Size.GARGANTUAN, 150, 25, 10, 8, 46, 18, 14, 4),
        "TIE fighter": Statistics(Size.HUGE, 60, 0, 10, 3, 34, 18, 14, 5),
        "TIE interceptor": Statistics(Size.HUGE, 90, 0, 10, 3, 38, 24, 16, 5),
        "Action VI transport": Statistics(Size.FRIGATE, 600, 0, 15, 12, 62, 10, 12, 1),
        "CR90 corvette": Statistics(Size.FRIGATE, 800, 100, 15, 12, 66, 18, 18, 3),
        "Imperial I Star Destroyer": Statistics(Size.CRUISER, 2100, 150, 20, 16, 102, 14, 20, 3),
    },
    "Stock ships in a fight",
    "saga/stock-ships#in-a-fight",
    by="Ship",
    origin=Origin.BASE_GAME,
    headings={
        "hp": "HP",
        "sr": "SR",
        "dr": "DR",
        "strength": "Str",
        "dexterity": "Dex",
        "intelligence": "Int",
    },
)
_OURS = (
    "Barloz freighter.points",
    "Gozanti cruiser.points",
    "Firespray-31.price",
    "X-wing.points",
    "Y-wing.points",
    "A-wing.points",
    "B-wing.points",
    "Z-95 Headhunter.points",
    "ARC-170.points",
    "TIE fighter.points",
    "TIE interceptor.points",
    "CR90 corvette.points",
    "Imperial I Star Destroyer.points",
)
CAPACITY = Rule(
    "saga.ships.capacity",
    {
        "YT-1300": Capacity(25_000, 10, F(100), 6, 2, 60, F(2), F(12)),
        "YT-2000": Capacity(45_000, 10, F(115), 7, 4, 90, F(2), F(12)),
        "YT-2400": Capacity(32_000, 10, F(150), 6, 3, 60, F(2), F(12)),
        "Ghtroc 720": Capacity(23_000, 3, F(135), 10, 2, 60, F(2), F(15)),
        "Barloz freighter": Capacity(17_500, 5, F(85), 4, 2, 60, F(2), F(12)),
        "Dynamic freighter": Capacity(30_000, 6, F(60), 6, 2, 60, F(3), None),
        "Gozanti cruiser": Capacity(50_000, 5, F(75), 12, 12, 30, F(3), F(12)),
        "Baudo star yacht": Capacity(250_000, 2, F(35), 8, 1, 30, F(2), F(7)),
        "Citadel cruiser": Capacity(120_000, 3, F(50), 14, 3, 180, F(2), None),
        "Firespray-31": Capacity(48_000, 3, F(70), 6, 1, 30, F(3), F(15)),
        "X-wing": Capacity(65_000, 1, F(110, 1000), 0, 1, 7, F(1), None),
        "Y-wing": Capacity(60_000, 1, F(110, 1000), 0, 2, 7, F(1), None),
        "A-wing": Capacity(70_000, 1, F(40, 1000), 0, 1, 7, F(1), None),
        "B-wing": Capacity(120_000, 1, F(45, 1000), 0, 1, 7, F(2), None),
        "Z-95 Headhunter": Capacity(45_000, 1, F(85, 1000), 0, 1, 1, None, None),
        "ARC-170": Capacity(70_000, 1, F(110, 1000), 0, 3, 5, F(3, 2), None),
        "TIE fighter": Capacity(25_000, 1, F(65, 1000), 0, 1, 2, None, None),
        "TIE interceptor": Capacity(50_000, 1, F(75, 1000), 0, 1, 2, None, None),
        "Action VI transport": Capacity(500_000, 3, F(90000), 0, 8, 90, F(3), None),
        "CR90 corvette": Capacity(1_500_000, 5, F(3000), 600, 30, 360, F(2), None),
        "Imperial I Star Destroyer": Capacity(None, 5, F(36000), 9700, 37085, 2160, F(2), F(8)),
    },
    "Stock ships at work",
    "saga/stock-ships#price-and-capacity",
    by="Ship",
    origin=Origin.BASE_GAME,
    origins=dict.fromkeys(_OURS, Origin.PROJECT_DEFAULT),
    headings={
        "price": "Used price",
        "points": "Free points",
        "cargo": "Cargo tons",
        "stores": "Days of stores",
    },
)

_TORPEDOES = "Proton torpedo launcher"
ARMAMENT: Rule[dict[str, tuple[str, ...]]] = Rule(
    "saga.ships.armament",
    {
        "YT-1300": ("Medium laser cannon + turret",),
        "YT-2000": ("Medium laser cannon + double + turret",) * 2,
        "YT-2400": ("Medium laser cannon + turret",) * 2,
        "Ghtroc 720": ("Light laser cannon + double",),
        "Barloz freighter": ("Medium laser cannon + turret",),
        "Dynamic freighter": ("Light laser cannon + double + turret",),
        "Gozanti cruiser": ("Light laser cannon + quad + turret",) * 2 + (_TORPEDOES,),
        "Baudo star yacht": ("Light laser cannon + turret",),
        "Citadel cruiser": (
            "Heavy laser cannon + linked",
            "Medium ion cannon + turret",
            "Light missile launcher",
        ),
        "Firespray-31": ("Medium blaster cannon + linked",),
        "X-wing": ("Medium laser cannon + four-linked", _TORPEDOES),
        "Y-wing": (
            "Medium laser cannon + linked",
            "Light ion cannon + linked + turret",
            _TORPEDOES,
        ),
        "A-wing": ("Medium laser cannon + linked", "Light missile launcher"),
        "B-wing": ("Heavy laser cannon", "Medium ion cannon", _TORPEDOES),
        "Z-95 Headhunter": ("Light blaster cannon + linked", "Light missile launcher"),
        "ARC-170": ("Heavy laser cannon + linked", "Medium laser cannon + turret", _TORPEDOES),
        "TIE fighter": ("Light laser cannon + linked",),
        "TIE interceptor": ("Medium laser cannon + four-linked",),
        "Action VI transport": (),
        "CR90 corvette": ("Medium turbolaser + turret",) * 2,
        "Imperial I Star Destroyer": (
            ("Heavy turbolaser + turret",) * 3 + ("Heavy ion cannon + turret",) * 2
        ),
    },
    "Stock weapons",
    "saga/stock-ships#weapons",
    by="Ship",
    unit="weapons",
    origin=Origin.PROJECT_DEFAULT,
)
ASTROMECH_SHIPS = Rule(
    "saga.ships.astromech_ships",
    ("X-wing", "Y-wing", "ARC-170"),
    "Ships that plot with an astromech",
    "saga/stock-ships#price-and-capacity",
    origin=Origin.BASE_GAME,
)
TANK = Rule(
    "saga.ships.tank",
    dict(zip(Size, (400, 800, 2000, 20_000, 200_000, 2_000_000), strict=True)),
    "Fuel tanks",
    "saga/running-costs#fuel",
    by="Size",
    unit="liters",
    origin=Origin.PROJECT_DEFAULT,
    origins={"colossal": Origin.SOURCE},
)
