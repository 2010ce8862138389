"""Mending droids and objects, improving equipment, and stripping any of them for parts."""

from fractions import Fraction
from math import floor

from rules_py import Choice, Roll, Rule

F = Fraction


class ObjectSize(Choice):
    """The size of a thing, smallest first."""

    FINE = "fine"
    DIMINUTIVE = "diminutive"
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge", "Huge or larger"


_MENDING = "saga/parts#mending-droids-and-objects"
_UPGRADES = "saga/parts#upgrading-equipment"
_SALVAGE = "saga/parts#salvage"
REPAIR_DC = Rule("saga.ships.gear_repair_dc", 20, "DC to mend a droid or an object", _MENDING)
REPAIR_HOURS = Rule(
    "saga.ships.gear_repair_hours",
    F(1),
    "Time to mend a droid or an object",
    _MENDING,
    unit="hours",
)
REPAIR_PARTS = Rule("saga.ships.gear_repair_parts", F(5), "Parts for each hit point", _MENDING)
DROID_FACTOR = Rule("saga.ships.droid_repair_factor", 2, "Multiple for a droid's repair", _MENDING)
OBJECT_HP = Rule("saga.ships.object_repair", Roll("1d8"), "Hit points for an object", _MENDING)
LEAST_UPGRADE_PARTS = Rule(
    "saga.ships.least_upgrade_parts", 1000, "Fewest parts for upgrading equipment", _UPGRADES
)
SALVAGE_YIELD = Rule(
    "saga.ships.salvage_yield",
    dict(zip(ObjectSize, (F(1, 10), F(1, 5), F(1, 2), F(1), F(2), F(5), F(10)), strict=True)),
    "Salvage",
    _SALVAGE,
    by="Size",
    unit="% of the base price, in parts",
)
SALVAGE_SPEED = Rule(
    "saga.ships.salvage_speed",
    10,
    "Speed of salvage",
    _SALVAGE,
    unit="parts a minute",
    positive=True,
)
WEAPON_SHRINK = Rule(
    "saga.ships.weapon_shrink", 2, "Sizes by which a weapon is smaller than listed", _SALVAGE
)


def droid_hp(level: int, strength: int, margin: int) -> int:
    """What a repair gives back to a droid."""
    return DROID_FACTOR.value * (level + max(0, strength) + margin)


def true_size(listed: ObjectSize) -> ObjectSize:
    """A weapon's size as an object."""
    sizes = list(ObjectSize)
    return sizes[max(0, sizes.index(listed) - WEAPON_SHRINK.value)]


def salvaged(price: int, size: ObjectSize) -> int:
    """The parts in a thing."""
    return floor(price * SALVAGE_YIELD.value[size] / 100)
