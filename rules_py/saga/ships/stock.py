"""The hulls on sale in this campaign, and the ship that each is as it leaves the yard."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from rules_py import Rule, show
from rules_py.core.campaign import consult, consulting, in_play, per_campaign
from rules_py.core.dataset import Dataset
from rules_py.core.errors import RulesError, nearest
from rules_py.core.plain import from_plain
from rules_py.core.words import slug
from rules_py.saga.calendar import MONTH_DAYS
from rules_py.saga.ships.fittings import Fitting, Kind
from rules_py.saga.ships.hulls import ARMAMENT, ASTROMECH_SHIPS, CAPACITY, STATISTICS, TANK
from rules_py.saga.ships.outfitting import (
    MOST_FITTINGS,
    Emplacement,
    Option,
    emplacements,
    fitting_for,
    named_apart,
    own_first,
    stock_emplacements,
)
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import Size

T = TypeVar("T")

USUAL_HULL = "YT-1300"
STORES_MONTHS = Rule(
    "saga.ships.stores_months",
    3,
    "Stores on most freighters",
    "saga/running-costs#upkeep",
    unit="months",
)


@dataclass(frozen=True)
class Hull:
    """A model of ship, and a row of a campaign's `data/ships` file."""

    name: str
    size: Size
    hp: int
    price: int | None = None
    sr: int = 0
    dr: int = 10
    armor: int = 0
    strength: int = 40
    dexterity: int = 10
    intelligence: int = 10
    speed: int = 2
    points: int = 0
    cargo: Fraction = Fraction(0)
    passengers: int = 0
    crew: int = 1
    stores: int | None = None
    hyperdrive: Fraction | None = None
    backup: Fraction | None = None
    astromech: bool = False
    tank: int | None = None
    weapons: tuple[str, ...] = ()
    """Each is an emplacement's name and its options: `Light ion cannon + linked + turret`."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            least = 1 if name == "hp" else 0
            most = 10**12 if name in ("price", "cargo", "tank") else 10**6
            if type(value) in (int, Fraction) and not least <= value <= most:
                raise RulesError(f"{name} runs from {least} to {show(most)}.")
        if len(self.weapons) > MOST_FITTINGS // 2:
            raise RulesError(f"A hull has at most {MOST_FITTINGS // 2} weapons.")


OWN_HULLS = Dataset(
    __name__,
    "ships",
    Hull,
    {
        "ship": "name",
        "model": "name",
        "hit points": "hp",
        "cost": "price",
        "used price": "price",
        "shields": "sr",
        "armour": "armor",
        "str": "strength",
        "dex": "dexterity",
        "int": "intelligence",
        "ep": "points",
        "free points": "points",
        "cargo tons": "cargo",
        "days of stores": "stores",
    },
    check=lambda hull: built(hull, emplacements()),
)


@per_campaign
def stock_hulls() -> Mapping[str, Hull]:
    """The rulebook's hulls, by name."""
    return {
        name: Hull(
            name,
            **vars(statistics),
            **vars(CAPACITY.value[name]),
            astromech=name in ASTROMECH_SHIPS.value,
            weapons=ARMAMENT.value[name],
        )
        for name, statistics in STATISTICS.value.items()
    }


@per_campaign
def hulls() -> Mapping[str, Hull]:
    """The GM's hulls and then the rulebook's. One of the GM's replaces its namesake."""
    return own_first({row.name: row for row in OWN_HULLS.rows}, stock_hulls())


@per_campaign
def stock_ship(name: str) -> Ship:
    """A ship of one of `hulls()`, undamaged and with a full tank."""
    if not (hull := _by_slug(hulls()).get(slug(name))):
        raise RulesError(f"There is no hull called “{name}”.{nearest(name, hulls())}")
    return built(hull, emplacements())


@per_campaign
def usual_ship() -> Ship:
    """The ship that we assume until the party has one. It needs none of the campaign's data."""
    with uncited():
        return built(stock_hulls()[USUAL_HULL], stock_emplacements())


@contextmanager
def uncited() -> Iterator[None]:
    """Building any ship reads every catalogue. A result need name only those with house rules."""
    with consulting() as read:
        yield
    for rule in read:
        if rule.name in in_play().house_rules:
            consult(rule)


def built(hull: Hull, catalogue: Mapping[str, Emplacement]) -> Ship:
    """A hull with its drives, shields, navicomputer and weapons as emplacements."""
    parts = [
        _rated(Kind.SUBLIGHT, "Speed {} sublight drive", hull.speed, hull.size),
        _rated(Kind.HYPERDRIVE, "Class {} hyperdrive", hull.hyperdrive, hull.size),
        _rated(Kind.HYPERDRIVE, "Class {} hyperdrive", hull.backup, hull.size, Option.BACKUP),
        _rated(Kind.SHIELDS, "SR {} shields", hull.sr, hull.size),
    ]
    if hull.hyperdrive and not hull.astromech:
        parts.append(fitting_for(stock_emplacements()["Navicomputer"], hull.size))
    parts += [_weapon(text, catalogue, hull.size) for text in hull.weapons if text.strip()]
    fittings: list[Fitting] = []
    for part in filter(None, parts):
        fittings.append(named_apart(part, fittings))
    tank = TANK.value[hull.size] if hull.tank is None else hull.tank
    return Ship(
        name=hull.name,
        model=hull.name,
        size=hull.size,
        hull_hp=hull.hp,
        damage_reduction=hull.dr,
        hull_armor=hull.armor,
        strength=hull.strength,
        hull_dexterity=hull.dexterity,
        intelligence=hull.intelligence,
        hull_cargo=hull.cargo,
        hull_berths=hull.passengers,
        crew=hull.crew,
        astromech=hull.astromech,
        stores_days=STORES_MONTHS.value * MONTH_DAYS.value if hull.stores is None else hull.stores,
        tank=tank,
        base_price=hull.price or 0,
        points=hull.points + sum(fitting.points for fitting in fittings),
        fittings=tuple(fittings),
        fuel=Fraction(tank),
    )


def _rated(
    kind: Kind, name: str, rating: Fraction | int | None, size: Size, *options: Option
) -> Fitting | None:
    """A built-in system, at the points and price of the catalogue's nearest."""
    like = [item for item in stock_emplacements().values() if item.kind is kind]
    if not (rating and like):
        return None
    closest = min(like, key=lambda item: abs(Fraction(item.rating or 0) - rating))
    item = replace(closest, name=name.format(show(rating)), rating=Fraction(rating))
    return fitting_for(item, size, options)


def _weapon(text: str, catalogue: Mapping[str, Emplacement], size: Size) -> Fitting:
    name, *options = re.split(r"\+(?!\d)", text)  # a name may hold a bonus, such as `+2`
    if not (item := catalogue.get(name.strip()) or _by_slug(catalogue).get(slug(name))):
        raise RulesError(f"There is no emplacement “{name.strip()}”.{nearest(name, catalogue)}")
    return fitting_for(item, size, from_plain(tuple[Option, ...], options))


def _by_slug(rows: Mapping[str, T]) -> dict[str, T]:
    return {slug(name): row for name, row in rows.items()}
