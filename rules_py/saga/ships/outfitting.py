"""From the catalogue to the ship: what an emplacement costs there, and whether it fits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import TypeVar

from rules_py import Choice, Origin, Refusal, Roll, Rule, counted
from rules_py.core.campaign import per_campaign
from rules_py.core.dataset import Dataset
from rules_py.core.dice import Pool, Sum, Term
from rules_py.core.errors import RulesError
from rules_py.core.words import listed, slug
from rules_py.saga.ships.emplacements import ACCESSORIES, DEFENSES, MOVEMENT, WEAPONS
from rules_py.saga.ships.fittings import Availability, Fitting, Kind
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import COST_MODIFIER, Size

T = TypeVar("T")

MOST_FITTINGS = 200
POINTS = "saga/emplacements#points-and-size"
_OPTIONS = "saga/emplacements#weapon-options"
_SIZES = list(Size)


class Option(Choice):
    """A way of mounting an emplacement."""

    TURRET = "turret"
    DOUBLE = "double"
    QUAD = "quad"
    AUTOBLASTER = "autoblaster"
    ENHANCED = "enhanced"
    ADVANCED = "advanced"
    LINKED = "linked"
    FOUR_LINKED = "four-linked", "Four-linked"
    BACKUP = "backup"


@dataclass(frozen=True)
class Upgrade:
    """What an option does to a weapon."""

    points: int
    price: Fraction
    dice: int


UPGRADES = Rule(
    "saga.ships.weapon_options",
    {
        Option.TURRET: Upgrade(1, Fraction(1), 0),
        Option.DOUBLE: Upgrade(0, Fraction(3), 1),
        Option.QUAD: Upgrade(1, Fraction(5), 2),
        Option.AUTOBLASTER: Upgrade(0, Fraction(2), 0),
        Option.ENHANCED: Upgrade(1, Fraction(2), 1),
        Option.ADVANCED: Upgrade(2, Fraction(5), 2),
        Option.LINKED: Upgrade(1, Fraction(2), 1),
        Option.FOUR_LINKED: Upgrade(2, Fraction(4), 2),
    },
    "Weapon options",
    _OPTIONS,
    by="Option",
    origin=Origin.BASE_GAME,
    origins={"turret": Origin.PROJECT_DEFAULT},
    headings={"points": "Extra points", "price": "Price ×", "dice": "Extra dice"},
    most=100,
)
FIGHTER_DRIVE = Rule(
    "saga.ships.fighter_drive",
    {"points": 2, "price": 5},
    "A hyperdrive added to a starfighter",
    "saga/emplacements#movement",
    origin=Origin.BASE_GAME,
)
_RIVALS = (
    (Option.DOUBLE, Option.QUAD, Option.AUTOBLASTER),
    (Option.ENHANCED, Option.ADVANCED),
    (Option.LINKED, Option.FOUR_LINKED),
)


@dataclass(frozen=True)
class Emplacement:
    """A line of the catalogue, and a row of a campaign's `data/emplacements` file."""

    name: str
    points: int
    price: int
    availability: Availability = Availability.COMMON
    kind: Kind = Kind.OTHER
    rating: Fraction | None = None
    damage: Roll | None = None
    smallest: Size | None = None
    largest: Size | None = None
    scaled: bool = False

    def __post_init__(self) -> None:
        if not all(0 <= number <= 10**12 for number in (self.points, self.price, self.rating or 0)):
            raise RulesError("Points, price and rating run from 0 to a trillion.")
        if self.kind.is_weapon != (self.damage is not None):
            raise RulesError(
                "A weapon needs both damage and a kind: cannon, ion, missile or turbolaser."
            )
        if not (self.rating or self.kind.is_weapon or self.kind in (Kind.NAVICOMPUTER, Kind.OTHER)):
            raise RulesError(f"An emplacement of the kind {self.kind} needs a rating.")


OWN_EMPLACEMENTS = Dataset(
    __name__,
    "emplacements",
    Emplacement,
    {"emplacement": "name", "ep": "points", "cost": "price", "type": "kind"},
)


@per_campaign
def stock_emplacements() -> Mapping[str, Emplacement]:
    """The rulebook's emplacements, by name."""
    tables = (WEAPONS.value, MOVEMENT.value, DEFENSES.value, ACCESSORIES.value)
    return {name: Emplacement(name, **vars(row)) for rows in tables for name, row in rows.items()}


@per_campaign
def emplacements() -> Mapping[str, Emplacement]:
    """The GM's emplacements and then the rulebook's. One of the GM's replaces its namesake."""
    return own_first({row.name: row for row in OWN_EMPLACEMENTS.rows}, stock_emplacements())


def own_first(own: Mapping[str, T], stock: Mapping[str, T]) -> dict[str, T]:
    """A GM's rows, then the stock rows whose names they have not taken."""
    taken = {slug(name) for name in own}
    return {**own, **{name: row for name, row in stock.items() if slug(name) not in taken}}


def fitting_for(item: Emplacement, size: Size, options: Sequence[Option] = ()) -> Fitting:
    """An emplacement as it would be on a ship of some size, with its options."""
    options = [option for option in Option if option in options]
    _check_options(item, options)
    upgrades = [UPGRADES.value[option] for option in options if option is not Option.BACKUP]
    modifier = COST_MODIFIER.value[size]
    price = Fraction(item.price * (modifier if item.scaled else 1))
    for upgrade in upgrades:
        price *= upgrade.price
    roomy = item.kind in (Kind.CARGO_POD, Kind.BERTHS) and item.scaled
    return Fitting(
        f"{item.name} ({', '.join(options)})" if options else item.name,
        Kind.BACKUP if Option.BACKUP in options else item.kind,
        item.points + sum(upgrade.points for upgrade in upgrades),
        ceil(price),
        item.availability,
        (item.rating or Fraction(0)) * (modifier if roomy else 1),
        item.damage and _with_more_dice(item.damage, sum(upgrade.dice for upgrade in upgrades)),
        Option.TURRET in options,
    )


def to_add(item: Emplacement, size: Size, options: Sequence[Option] = ()) -> Fitting:
    """As `fitting_for`, for one that the hull was not built with, which must suit its size."""
    at = _SIZES.index(size)
    if item.smallest and at < _SIZES.index(item.smallest):
        raise Refusal(f"{item.name} needs a ship of {item.smallest.label} or more.", rule=POINTS)
    if item.largest and at > _SIZES.index(item.largest):
        raise Refusal(f"{item.name} needs a ship of {item.largest.label} or less.", rule=POINTS)
    fitting = fitting_for(item, size, options)
    if item.kind is Kind.HYPERDRIVE and size in (Size.HUGE, Size.GARGANTUAN):
        times = FIGHTER_DRIVE.value
        return replace(
            fitting, points=fitting.points * times["points"], price=fitting.price * times["price"]
        )
    return fitting


def displaced_by(fitting: Fitting, ship: Ship) -> Fitting | None:
    """What has to come out first: a ship has one set of shields, one main drive, and so on."""
    return ship.fitted(fitting.kind) if fitting.kind.is_single else None


def with_fitting(ship: Ship, fitting: Fitting) -> Ship:
    """The ship with an emplacement in it, in place of any that it displaces."""
    ship = ship.without(displaced_by(fitting, ship))
    if fitting.points > max(ship.free_points, 0):
        needs = counted(fitting.points, "emplacement point")
        largest = sorted(ship.fittings, key=lambda aboard: -aboard.points)[:3]
        room = listed((f"{aboard.name} ({aboard.points})" for aboard in largest), "or")
        raise Refusal(
            f"{fitting.name} needs {needs}, and the ship has {max(ship.free_points, 0)} free."
            + (f" Taking out {room} would free more." if largest else ""),
            rule=POINTS,
        )
    if len(ship.fittings) >= MOST_FITTINGS:
        raise Refusal(f"A ship's sheet has room for {MOST_FITTINGS} emplacements.")
    return replace(ship, fittings=(*ship.fittings, named_apart(fitting, ship.fittings)))


def named_apart(fitting: Fitting, others: Sequence[Fitting]) -> Fitting:
    """With a number after its name, if another aboard has the name."""
    taken = {other.name for other in others}
    name, number = fitting.name, 1
    while name in taken:
        number += 1
        name = f"{fitting.name} #{number}"
    return replace(fitting, name=name)


def options_for(item: Emplacement) -> tuple[Option, ...]:
    """The options that an emplacement can take."""
    if item.kind is Kind.HYPERDRIVE:
        return (Option.BACKUP,)
    if item.kind is Kind.MISSILE:
        return (Option.TURRET, Option.LINKED, Option.FOUR_LINKED)
    return tuple(o for o in Option if o is not Option.BACKUP) if item.kind.is_weapon else ()


def _check_options(item: Emplacement, options: Sequence[Option]) -> None:
    if wrong := [option for option in options if option not in options_for(item)]:
        raise Refusal(f"{item.name} cannot take the option {listed(wrong)}.", rule=UPGRADES)
    for rivals in _RIVALS:
        if sum(option in options for option in rivals) > 1:
            raise Refusal(f"A weapon takes only one of {listed(rivals)}.", rule=UPGRADES)


def _with_more_dice(damage: Roll, more: int) -> Roll:
    """Extra dice join the first pool, so that they are multiplied with it."""
    term: Term = damage.term
    while isinstance(term, Sum):
        term = term.left
    if not (more and isinstance(term, Pool)):
        return damage
    before, _, after = damage.text.lower().partition("d")
    return Roll(f"{before.rstrip('0123456789')}{term.number + more}d{after}")
