"""The stock emplacements, as the base game lists them."""

from dataclasses import dataclass
from fractions import Fraction

from rules_py import Origin, Roll, Rule
from rules_py.saga.ships.fittings import Availability, Kind
from rules_py.saga.ships.sizes import Size

F, K, S = Fraction, Kind, Size
COMMON, LICENSED, RESTRICTED, MILITARY, ILLEGAL = Availability


@dataclass(frozen=True)
class System:
    """An emplacement that is not a weapon. A scaled price is multiplied by the cost modifier."""

    points: int
    price: int
    availability: Availability
    kind: Kind = Kind.OTHER
    rating: Fraction | None = None
    smallest: Size | None = None
    largest: Size | None = None
    scaled: bool = True


@dataclass(frozen=True)
class Gun:
    """A weapon, or a shot for one. It costs the same on any ship."""

    points: int
    price: int
    availability: Availability
    kind: Kind = Kind.OTHER
    damage: Roll | None = None
    smallest: Size | None = None


_HEADINGS = {"smallest": "Smallest ship", "largest": "Largest ship", "scaled": "× cost modifier"}

MOVEMENT = Rule(
    "saga.ships.movement",
    {
        "Atmospheric thrusters": System(2, 2000, COMMON, largest=S.COLOSSAL),
        "Advanced atmospheric thrusters": System(5, 5000, COMMON, largest=S.GARGANTUAN),
        "Combat thrusters": System(1, 2000, COMMON, smallest=S.COLOSSAL, largest=S.COLOSSAL),
        "Class 0.75 hyperdrive": System(
            4, 5000, MILITARY, K.HYPERDRIVE, F(3, 4), largest=S.CRUISER
        ),
        "Class 1 hyperdrive": System(3, 3000, LICENSED, K.HYPERDRIVE, F(1), largest=S.CRUISER),
        "Class 1.5 hyperdrive": System(3, 2500, LICENSED, K.HYPERDRIVE, F(3, 2), largest=S.CRUISER),
        "Class 2 hyperdrive": System(3, 2000, COMMON, K.HYPERDRIVE, F(2)),
        "Class 3 hyperdrive": System(2, 1500, COMMON, K.HYPERDRIVE, F(3)),
        "Class 4 hyperdrive": System(2, 1000, COMMON, K.HYPERDRIVE, F(4)),
        "Class 5 hyperdrive": System(2, 500, COMMON, K.HYPERDRIVE, F(5)),
        "Class 6 hyperdrive": System(2, 400, COMMON, K.HYPERDRIVE, F(6)),
        "Class 8 hyperdrive": System(1, 300, COMMON, K.HYPERDRIVE, F(8)),
        "Class 10 hyperdrive": System(1, 200, COMMON, K.HYPERDRIVE, F(10)),
        "Class 15 hyperdrive": System(1, 100, COMMON, K.HYPERDRIVE, F(15)),
        "Maneuvering jets +2": System(2, 2000, COMMON, K.JETS, F(2)),
        "Maneuvering jets +4": System(3, 5000, COMMON, K.JETS, F(4), largest=S.COLOSSAL),
        "Maneuvering jets +6": System(4, 10_000, LICENSED, K.JETS, F(6), largest=S.GARGANTUAN),
        "Limited navicomputer": System(0, 500, COMMON, K.NAVICOMPUTER, scaled=False),
        "Navicomputer": System(1, 2000, LICENSED, K.NAVICOMPUTER, scaled=False),
        "Advanced navicomputer": System(2, 20_000, LICENSED, K.NAVICOMPUTER, scaled=False),
        "Sublight accelerator motor": System(2, 25_000, MILITARY, largest=S.GARGANTUAN),
        "Speed 1 sublight drive": System(2, 1000, COMMON, K.SUBLIGHT, F(1)),
        "Speed 2 sublight drive": System(3, 2000, COMMON, K.SUBLIGHT, F(2)),
        "Speed 3 sublight drive": System(4, 5000, LICENSED, K.SUBLIGHT, F(3), largest=S.CRUISER),
        "Speed 4 sublight drive": System(
            5, 10_000, RESTRICTED, K.SUBLIGHT, F(4), largest=S.CRUISER
        ),
        "Speed 5 sublight drive": System(6, 20_000, MILITARY, K.SUBLIGHT, F(5), largest=S.COLOSSAL),
        "Speed 6 sublight drive": System(
            7, 100_000, MILITARY, K.SUBLIGHT, F(6), largest=S.GARGANTUAN
        ),
    },
    "Drives and navigation",
    "saga/emplacements#movement",
    by="Emplacement",
    origin=Origin.BASE_GAME,
    headings=_HEADINGS,
)
DEFENSES = Rule(
    "saga.ships.defenses",
    {
        "Armor +1": System(2, 2000, LICENSED, K.ARMOR, F(1)),
        "Armor +2": System(5, 5000, RESTRICTED, K.ARMOR, F(2), smallest=S.COLOSSAL),
        "Armor +3": System(10, 10_000, MILITARY, K.ARMOR, F(3), smallest=S.FRIGATE),
        "Armor +4": System(20, 20_000, MILITARY, K.ARMOR, F(4), smallest=S.FRIGATE),
        "Jamming suite": System(1, 5000, COMMON),
        "Jamming array": System(5, 20_000, COMMON, smallest=S.COLOSSAL),
        "Regenerating shields": System(2, 5000, RESTRICTED),
        "Reinforced bulkheads +10%": System(2, 2000, COMMON, K.BULKHEADS, F(10)),
        "Reinforced bulkheads +20%": System(5, 5000, LICENSED, K.BULKHEADS, F(20)),
        "Reinforced bulkheads +30%": System(10, 10_000, RESTRICTED, K.BULKHEADS, F(30)),
        "SR 10 shields": System(1, 750, COMMON, K.SHIELDS, F(10)),
        "SR 15 shields": System(1, 1000, COMMON, K.SHIELDS, F(15)),
        "SR 20 shields": System(1, 1250, COMMON, K.SHIELDS, F(20), smallest=S.GARGANTUAN),
        "SR 25 shields": System(1, 1500, COMMON, K.SHIELDS, F(25), smallest=S.GARGANTUAN),
        "SR 30 shields": System(2, 2000, COMMON, K.SHIELDS, F(30), smallest=S.GARGANTUAN),
        "SR 35 shields": System(2, 2500, COMMON, K.SHIELDS, F(35), smallest=S.GARGANTUAN),
        "SR 40 shields": System(2, 3000, COMMON, K.SHIELDS, F(40), smallest=S.COLOSSAL),
        "SR 45 shields": System(2, 4000, COMMON, K.SHIELDS, F(45), smallest=S.COLOSSAL),
        "SR 50 shields": System(3, 5000, COMMON, K.SHIELDS, F(50), smallest=S.COLOSSAL),
        "SR 55 shields": System(3, 6000, COMMON, K.SHIELDS, F(55), smallest=S.COLOSSAL),
        "SR 60 shields": System(3, 8000, COMMON, K.SHIELDS, F(60), smallest=S.FRIGATE),
        "SR 70 shields": System(3, 10_000, COMMON, K.SHIELDS, F(70), smallest=S.FRIGATE),
        "SR 80 shields": System(4, 12_500, COMMON, K.SHIELDS, F(80), smallest=S.FRIGATE),
        "SR 90 shields": System(4, 15_000, COMMON, K.SHIELDS, F(90), smallest=S.FRIGATE),
        "SR 100 shields": System(5, 20_000, COMMON, K.SHIELDS, F(100), smallest=S.FRIGATE),
        "SR 125 shields": System(6, 25_000, COMMON, K.SHIELDS, F(125), smallest=S.FRIGATE),
        "SR 150 shields": System(7, 30_000, COMMON, K.SHIELDS, F(150), smallest=S.CRUISER),
        "SR 175 shields": System(8, 40_000, COMMON, K.SHIELDS, F(175), smallest=S.CRUISER),
        "SR 200 shields": System(10, 50_000, COMMON, K.SHIELDS, F(200), smallest=S.CRUISER),
    },
    "Shields and armor",
    "saga/emplacements#defense",
    by="Emplacement",
    origin=Origin.BASE_GAME,
    origins=dict.fromkeys(["Armor +4.smallest"], Origin.PROJECT_DEFAULT),
    headings=_HEADINGS,
)
ACCESSORIES = Rule(
    "saga.ships.accessories",
    {
        "Cargo jettison system": System(1, 1000, LICENSED),
        "Light cargo pod": System(0, 500, COMMON, K.CARGO_POD, F(1), smallest=S.GARGANTUAN),
        "Medium cargo pod": System(1, 1000, COMMON, K.CARGO_POD, F(5), smallest=S.COLOSSAL),
        "Heavy cargo pod": System(2, 1500, COMMON, K.CARGO_POD, F(10), smallest=S.FRIGATE),
        "Hibridium cloaking device": System(3, 50_000, MILITARY, smallest=S.COLOSSAL),
        "Stygium cloaking device": System(1, 100_000, MILITARY),
        "Cryogenic chambers": System(2, 500, COMMON, smallest=S.COLOSSAL),
        "Docking clamps": System(1, 2000, COMMON, smallest=S.FRIGATE),
        "Droid repair team": System(1, 5000, COMMON, smallest=S.COLOSSAL),
        "Small lifeboat": System(1, 400, COMMON, smallest=S.COLOSSAL),
        "Large lifeboat": System(2, 800, COMMON, smallest=S.FRIGATE),
        "Extended range": System(1, 100, COMMON),
        "Hangar bay": System(8, 10_000, COMMON, smallest=S.FRIGATE),
        "Concealed hangar bay": System(40, 100_000, RESTRICTED, smallest=S.FRIGATE),
        "HoloNet transceiver": System(4, 50_000, RESTRICTED, smallest=S.COLOSSAL),
        "Hypertransceiver": System(1, 2000, LICENSED),
        "Basic luxury upgrade": System(1, 10_000, COMMON),
        "Advanced luxury upgrade": System(1, 20_000, COMMON),
        "Extreme luxury upgrade": System(1, 50_000, COMMON),
        "Medical suite": System(1, 3000, COMMON, smallest=S.COLOSSAL),
        "Passenger seating": System(1, 200, COMMON),
        "Passenger quarters": System(10, 500, COMMON, K.BERTHS, F(1), smallest=S.COLOSSAL),
        "Sensor array computer +2": System(1, 5000, COMMON, K.SENSORS, F(2)),
        "Sensor array computer +4": System(2, 25_000, COMMON, K.SENSORS, F(4)),
        "Sensor array computer +6": System(3, 50_000, LICENSED, K.SENSORS, F(6)),
        "Sensor enhancement package": System(1, 15_000, COMMON),
        "Basic slave circuits": System(1, 1000, COMMON),
        "Advanced slave circuits": System(1, 4000, COMMON),
        "Recall slave circuits": System(0, 6000, MILITARY, largest=S.COLOSSAL),
        "Smuggler’s compartments": System(1, 200, ILLEGAL),
        "IFF transponder": System(0, 1000, MILITARY, scaled=False),
        "Masked transponder": System(0, 200, ILLEGAL),
        "Basic disguised transponder": System(0, 500, ILLEGAL),
        "Improved disguised transponder": System(0, 1000, ILLEGAL),
        "Superior disguised transponder": System(0, 2000, ILLEGAL),
    },
    "Accessories",
    "saga/emplacements#accessories",
    by="Emplacement",
    origin=Origin.BASE_GAME,
    origins=dict.fromkeys(
        [
            "Stygium cloaking device.price",
            "Hangar bay.price",
            "Concealed hangar bay.price",
            "Passenger quarters.rating",
        ],
        Origin.PROJECT_DEFAULT,
    ),
    headings=_HEADINGS,
)
WEAPONS = Rule(
    "saga.ships.weapons",
    {
        "Light blaster cannon": Gun(1, 1200, LICENSED, K.CANNON, damage=Roll("3d10x2")),
        "Medium blaster cannon": Gun(1, 2500, RESTRICTED, K.CANNON, damage=Roll("4d10x2")),
        "Heavy blaster cannon": Gun(2, 5500, MILITARY, K.CANNON, damage=Roll("5d10x2")),
        "Light missile launcher": Gun(2, 2000, MILITARY, K.MISSILE, damage=Roll("7d10x2")),
        "Light concussion missile": Gun(0, 500, MILITARY),
        "Medium missile launcher": Gun(5, 3500, MILITARY, K.MISSILE, damage=Roll("9d10x2")),
        "Medium concussion missile": Gun(0, 750, MILITARY),
        "Heavy missile launcher": Gun(
            20, 30_000, MILITARY, K.MISSILE, damage=Roll("9d10x5"), smallest=S.FRIGATE
        ),
        "Heavy concussion missile": Gun(0, 2000, MILITARY, smallest=S.FRIGATE),
        "Light ion cannon": Gun(1, 2000, LICENSED, K.ION, damage=Roll("3d10x2")),
        "Medium ion cannon": Gun(2, 3000, RESTRICTED, K.ION, damage=Roll("5d10x2")),
        "Heavy ion cannon": Gun(
            5, 6000, MILITARY, K.ION, damage=Roll("3d10x5"), smallest=S.FRIGATE
        ),
        "Light laser cannon": Gun(1, 1500, LICENSED, K.CANNON, damage=Roll("3d10x2")),
        "Medium laser cannon": Gun(1, 4000, RESTRICTED, K.CANNON, damage=Roll("4d10x2")),
        "Heavy laser cannon": Gun(2, 6000, MILITARY, K.CANNON, damage=Roll("5d10x2")),
        "Proton torpedo launcher": Gun(1, 2500, MILITARY, K.MISSILE, damage=Roll("9d10x2")),
        "Proton torpedo": Gun(0, 800, MILITARY),
        "Light turbolaser": Gun(
            2, 5000, MILITARY, K.TURBOLASER, damage=Roll("3d10x5"), smallest=S.FRIGATE
        ),
        "Medium turbolaser": Gun(
            5, 10_000, MILITARY, K.TURBOLASER, damage=Roll("5d10x5"), smallest=S.FRIGATE
        ),
        "Heavy turbolaser": Gun(
            10, 20_000, MILITARY, K.TURBOLASER, damage=Roll("7d10x5"), smallest=S.FRIGATE
        ),
        "Tractor beam": Gun(10, 10_000, LICENSED),
    },
    "Weapons and ammunition",
    "saga/emplacements#weapons",
    by="Emplacement",
    origin=Origin.BASE_GAME,
    headings=_HEADINGS,
)
