"""Buying a ship: its price, what a cheap one comes with, and a new party's budget."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import TypeVar

from rules_py import Choice, Dice, Origin, Rule, Step, show
from rules_py.saga.calendar import MONTH_DAYS
from rules_py.saga.ships.faults import Broken, Fault
from rules_py.saga.ships.ship import Ship

K = TypeVar("K")


class Condition(Choice):
    """The state that a ship is sold in."""

    NEW = "new"
    USED = "used"
    HEAVILY_USED = "heavily-used"
    JUNKER = "junker"


@dataclass(frozen=True)
class Wear:
    """What a condition means for a ship."""

    price: Fraction
    hp: int = 100
    quirks: int = 0
    damaged_systems: int = 0
    hooks: int = 0
    stolen: int = 0


@dataclass(frozen=True)
class Row:
    """A row of a table that is rolled on."""

    faces: int = 1


class Quirk(Choice):
    """A harmless nuisance."""

    UNSAFE = "unsafe", "Looks as if it should not fly"
    PAINT = "paint", "Loud paintwork"
    STAINS = "stains", "Old bloodstains that no scrubbing lifts"
    CLIMATE = "climate", "Always too warm or too chilly"
    FLICKER = "flicker", "Cabin lights that stutter"
    COLOR = "color", "Oddly colored cabin lights"
    SMELL = "smell", "A smell all of its own"
    PESTS = "pests", "Vermin in the ducts"
    CEILINGS = "ceilings", "Medium creatures have to stoop"
    ALIEN = "alien", "Furnished for a species that is not humanoid"
    LANGUAGE = "language", "Nothing aboard speaks Basic"
    ATTITUDE = "attitude", "A surly computer"


class Hook(Choice):
    """Something that the last owner left behind."""

    TRANSPONDER = "transponder", "A false transponder, over a code that is listed as stolen"
    BANNED = "banned", "A log that shows bans from several ports"
    DATA = "data", "Secret files buried in the computer"
    COMPARTMENT = "compartment", "A smuggler’s hiding place, perhaps not empty"
    SWOOP = "swoop", "A swoop bike that does not run"
    DROID = "droid", "A broken droid"
    EXOTIC = "exotic", "A rare weapon or suit of armor"
    CORPSE = "corpse", "A long-dead body"


class Budget(Choice):
    """How well off a new party starts."""

    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


@dataclass(frozen=True)
class Allowance:
    """The budgets for parties of some sizes."""

    fewest: int
    most: int
    low: int
    medium: int
    high: int


_PAGE = "saga/buying-a-ship"
WEAR = Rule(
    "saga.ships.conditions",
    {
        Condition.NEW: Wear(Fraction(5, 2)),
        Condition.USED: Wear(Fraction(1)),
        Condition.HEAVILY_USED: Wear(Fraction(3, 4), 75, 2, 1, 1, stolen=10),
        Condition.JUNKER: Wear(Fraction(1, 2), 50, 3, 3, 1, stolen=25),
    },
    "The four conditions",
    f"{_PAGE}#condition",
    by="Condition",
    origins={"stolen": Origin.PROJECT_DEFAULT},
    headings={"price": "Price ×", "hp": "Hit points %", "stolen": "Stolen %"},
    most=100,
)
TRADE_IN = Rule(
    "saga.ships.trade_in",
    Fraction(50),
    "Refund for an emplacement left out",
    f"{_PAGE}#price",
    unit="%",
    most=100,
)
WARRANTY_MONTHS = Rule(
    "saga.ships.warranty_months",
    12,
    "Free maintenance on a new ship",
    f"{_PAGE}#condition",
    unit="months",
    origin=Origin.PROJECT_DEFAULT,
)
FUEL_AT_SALE = Rule(
    "saga.ships.fuel_at_sale",
    Fraction(25),
    "Fuel in a ship when it is sold",
    f"{_PAGE}#condition",
    unit="% of the tank",
    origin=Origin.PROJECT_DEFAULT,
    most=100,
)
QUIRKS = Rule(
    "saga.ships.quirks", dict.fromkeys(Quirk, Row()), "Quirks", f"{_PAGE}#quirks", by="Quirk"
)
STARTING_DAMAGE = Rule(
    "saga.ships.starting_damage",
    dict.fromkeys(
        (
            Broken.ENGINE_DAMAGED,
            Broken.CONTROLS_DAMAGED,
            Broken.HYPERDRIVE_DAMAGED,
            Broken.SHIELDS_DAMAGED,
            Broken.ARMOR_DAMAGED,
            Broken.WEAPON_DAMAGED,
            Broken.TARGETING_DAMAGED,
            Broken.NAVICOMPUTER_DAMAGED,
            Broken.SENSORS_DAMAGED,
            Broken.GRAVITY_FAILURE,
        ),
        Row(),
    ),
    "Damage that comes with the ship",
    f"{_PAGE}#damaged-systems",
    by="Damage",
)
HOOKS = Rule(
    "saga.ships.hooks",
    dict.fromkeys(Hook, Row()) | {Hook.COMPARTMENT: Row(2), Hook.DROID: Row(2)},
    "Hooks",
    f"{_PAGE}#hooks",
    by="Found aboard",
)
BUDGETS = Rule(
    "saga.ships.budgets",
    {
        "small": Allowance(2, 3, 30_000, 45_000, 60_000),
        "medium": Allowance(3, 4, 40_000, 55_000, 75_000),
        "large": Allowance(4, 6, 50_000, 70_000, 90_000),
    },
    "A new party's budget for its ship",
    f"{_PAGE}#party-budgets",
    by="Party",
    unit="credits",
    headings={"fewest": "From", "most": "To"},
)


def price_of(base: int, added: int, removed: int, condition: Condition) -> int:
    """The condition multiplies last, once the emplacements are counted."""
    fitted = base + added - removed * TRADE_IN.value / 100
    return max(0, ceil(fitted * WEAR.value[condition].price))


def price_step(base: int, added: int, removed: int, condition: Condition) -> Step:
    """The working of `price_of`."""
    more = f" + {show(added)} added" if added else ""
    less = f" − {show(TRADE_IN.value)}% of {show(removed)} taken out" if removed else ""
    fitted = f"({show(base)}{more}{less})" if more or less else show(base)
    times = f"{show(WEAR.value[condition].price)} for {condition.label.lower()}"
    price = show(price_of(base, added, removed, condition))
    return Step(f"{fitted} × {times} = {price} credits", TRADE_IN)


def budgets_for(party: int, level: Budget) -> list[int]:
    """The budget of each row that a party falls in, ours first. Outside them, the nearest's."""
    rows = list(BUDGETS.value.values())
    within = [row for row in rows if row.fewest <= party <= row.most]
    closest = min(rows, key=lambda row: min(abs(row.fewest - party), abs(row.most - party)))
    return [getattr(row, level) for row in within or [closest]]


def as_sold(ship: Ship, condition: Condition, dice: Dice) -> Ship:
    """A ship in one condition, with its quirks, damage, hooks and past rolled."""
    wear = WEAR.value[condition]
    quirks = _different(QUIRKS.value, wear.quirks, list(Quirk), dice, "quirk")
    possible = [broken for broken in STARTING_DAMAGE.value if ship.can_break(broken)]
    damage = _different(STARTING_DAMAGE.value, wear.damaged_systems, possible, dice, "damage")
    faults = tuple(fault_on(ship, broken, dice) for broken in damage)
    hooks = _different(HOOKS.value, wear.hooks, list(Hook), dice, "hook") if wear.hooks else []
    stolen = wear.stolen > 0 and dice.die(100, "stolen") <= wear.stolen
    warranty = WARRANTY_MONTHS.value * MONTH_DAYS.value if condition is Condition.NEW else 0
    return replace(
        ship,
        bought_as=condition.label,
        hp_lost=ship.max_hp - max(1, ship.max_hp * wear.hp // 100),
        faults=faults,
        quirks=tuple(quirk.label for quirk in quirks),
        hooks=tuple(hook.label for hook in hooks),
        stolen=stolen or Hook.TRANSPONDER in hooks,
        warranty_days=warranty,
        fuel=ship.tank * FUEL_AT_SALE.value / 100,
    )


def fault_on(ship: Ship, broken: Broken, dice: Dice) -> Fault:
    """A fault, with the weapon rolled if it needs one."""
    if not broken.is_weapon:
        return Fault(broken)
    which = dice.die(len(ship.weapons), "which weapon") if len(ship.weapons) > 1 else 1
    return Fault(broken, ship.weapons[which - 1].name)


def _different(
    table: Mapping[K, Row], wanted: int, possible: list[K], dice: Dice, purpose: str
) -> list[K]:
    """Rows of a table, rerolling those that repeat or cannot apply."""
    found: list[K] = []
    while len(found) < min(wanted, sum(table[key].faces > 0 for key in possible)):
        _, key = dice.pick(table, purpose)
        if key in possible and key not in found:
            found.append(key)
    return found
