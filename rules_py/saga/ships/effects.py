"""Each lasting fault: its row of the system damage table, what it does and where it is mended."""

from rules_py import show
from rules_py.saga.ships.faults import PENALTY, SLOW_DRIVE, WEAK_WEAPON, Broken
from rules_py.saga.ships.systems import SYSTEM_DAMAGE, Damage, Place

LASTING = {Damage(broken.value): broken for broken in Broken if broken.value in list(Damage)}
"""The rows that leave a fault behind."""

_PENALIZES = {
    Broken.SHIELDS_DAMAGED: "shield rating",
    Broken.ENGINE_DAMAGED: "top speed",
    Broken.CONTROLS_DAMAGED: "to Pilot",
    Broken.TARGETING_DAMAGED: "to attacks",
    Broken.ARMOR_DAMAGED: "Reflex",
    Broken.SENSORS_DAMAGED: "to Perception and sensors",
    Broken.SENSORS_DISABLED: "to Perception",
}


def effect_of(broken: Broken) -> str:
    """What a fault does, where its name does not say."""
    if what := _PENALIZES.get(broken):
        return f"{show(-PENALTY.value[broken])} {what}"
    match broken:
        case Broken.HYPERDRIVE_DAMAGED:
            return f"jumps take ×{show(SLOW_DRIVE.value)}"
        case Broken.WEAPON_DAMAGED:
            return f"{show(WEAK_WEAPON.value)}% damage"
        case Broken.ENGINE_FIRE:
            return f"{SYSTEM_DAMAGE.value[Damage.ENGINE_FIRE].roll} damage every round"
    return {
        Broken.REACTOR_LEAK: "radiation every round",
        Broken.CLIMATE_DAMAGED: "heat or cold every hour",
        Broken.NAVICOMPUTER_DAMAGED: "harder plots, no second check",
        Broken.STRAIN: "one step down",
    }.get(broken, "")


def mended_from(broken: Broken) -> Place:
    """Where a mechanic must be. A drive is in the same place however badly it is broken."""
    like = Broken.HYPERDRIVE_DISABLED if broken is Broken.HYPERDRIVE_DAMAGED else broken
    places = (SYSTEM_DAMAGE.value[row].mended_from for row in LASTING if LASTING[row] is like)
    return next(places, None) or Place.OUTSIDE
