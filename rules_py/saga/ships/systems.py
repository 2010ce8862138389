"""System damage: what breaks when a ship takes a critical hit or a knock in hyperspace."""

from dataclasses import dataclass

from rules_py import Choice, Dice, Roll, Rule
from rules_py.core.dice import roll_on


class Damage(Choice):
    """A row of the system damage table."""

    TWICE = "twice", "Roll twice more"
    SHIELDS_DISABLED = "shields-disabled"
    SHIELDS_DAMAGED = "shields-damaged"
    HYPERDRIVE_DISABLED = "hyperdrive-disabled"
    WEAPON_DISABLED = "weapon-disabled"
    TARGETING_DAMAGED = "targeting-damaged", "Targeting computer damaged"
    CONTROLS_DAMAGED = "controls-damaged", "Engine controls damaged"
    ENGINE_DAMAGED = "engine-damaged"
    ENGINE_FIRE = "engine-fire"
    STATION_EXPLOSION = "station-explosion", "Crew station explosion"
    RECOIL = "recoil", "Passenger recoil"
    AIR_LEAK = "air-leak"
    REACTOR_LEAK = "reactor-leak"
    NAVICOMPUTER_DAMAGED = "navicomputer-damaged"
    SENSORS_DISABLED = "sensors-disabled", "Sensors and comms disabled"
    FUEL_LEAK = "fuel-leak"
    CRAFT_DAMAGED = "craft-damaged", "Carried craft damaged"
    CARGO_DAMAGED = "cargo-damaged"
    GRAVITY_FAILURE = "gravity-failure"
    CLIMATE_DAMAGED = "climate-damaged", "Climate control damaged"


class Place(Choice):
    """Where a mechanic must be to mend it."""

    ENGINE_ROOM = "engine-room"
    COMPUTER_ROOM = "computer-room"
    OUTSIDE = "outside"


@dataclass(frozen=True)
class Breakage:
    """One kind of system damage. The penalties of those that last are in `faults`."""

    mended_from: Place | None = None
    roll: Roll | None = None
    attack: int | None = None
    dc: int | None = None
    percent: int | None = None
    faces: int = 1


_D6 = Roll("1d6")
SYSTEM_DAMAGE = Rule(
    "saga.ships.system_damage",
    {
        Damage.TWICE: Breakage(),
        Damage.SHIELDS_DISABLED: Breakage(Place.ENGINE_ROOM),
        Damage.SHIELDS_DAMAGED: Breakage(Place.ENGINE_ROOM),
        Damage.HYPERDRIVE_DISABLED: Breakage(Place.ENGINE_ROOM),
        Damage.WEAPON_DISABLED: Breakage(Place.OUTSIDE),
        Damage.TARGETING_DAMAGED: Breakage(Place.COMPUTER_ROOM),
        Damage.CONTROLS_DAMAGED: Breakage(Place.ENGINE_ROOM),
        Damage.ENGINE_DAMAGED: Breakage(Place.ENGINE_ROOM),
        Damage.ENGINE_FIRE: Breakage(Place.ENGINE_ROOM, _D6),
        Damage.STATION_EXPLOSION: Breakage(roll=Roll("6d6")),
        Damage.RECOIL: Breakage(roll=_D6, attack=15, dc=15),
        Damage.AIR_LEAK: Breakage(Place.OUTSIDE),
        Damage.REACTOR_LEAK: Breakage(Place.ENGINE_ROOM, _D6, attack=5),
        Damage.NAVICOMPUTER_DAMAGED: Breakage(Place.COMPUTER_ROOM),
        Damage.SENSORS_DISABLED: Breakage(Place.OUTSIDE),
        Damage.FUEL_LEAK: Breakage(Place.OUTSIDE, Roll("2d6")),
        Damage.CRAFT_DAMAGED: Breakage(percent=50),
        Damage.CARGO_DAMAGED: Breakage(percent=25),
        Damage.GRAVITY_FAILURE: Breakage(Place.ENGINE_ROOM),
        Damage.CLIMATE_DAMAGED: Breakage(Place.ENGINE_ROOM, _D6, attack=5, dc=15),
    },
    "System damage",
    "saga/system-damage#the-table",
    by="Damage",
    headings={"dc": "DC", "percent": "% lost"},
    most=100,
)


def roll_system_damage(dice: Dice, sides: int = 0) -> list[tuple[int, Damage]]:
    """Each face rolled and its damage. A smaller die reads only the top of the table."""
    return list(
        roll_on(SYSTEM_DAMAGE.value, dice, "system damage", twice=Damage.TWICE, sides=sides)
    )
