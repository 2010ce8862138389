"""The party's ship in the records, and what it fills in on other calculators."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from rules_py import Records
from rules_py.core.numbers import Number
from rules_py.core.records import Offer, Section
from rules_py.saga.condition import TRACK_STEPS
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.ship import Ship


@dataclass(frozen=True)
class Hangar:
    """The ship that the party flies, once it has one."""

    ship: Ship | None = None
    number: int = 0
    """How many ships it has bought. A fight knows the party's ship by this, not by its name."""


def _summary(hangar: Hangar) -> str:
    if not (ship := hangar.ship):
        return "No ship"
    state = "destroyed" if ship.destroyed else f"{ship.hp} of {ship.max_hp} hit points"
    return f"{ship.name}, {state}"


def _offers(hangar: Hangar) -> Iterator[Offer]:
    if not (ship := hangar.ship) or ship.destroyed:
        return
    yield Offer("saga.ship.size", ship.size)
    yield Offer("saga.ship.navigator", ship.navigator)
    yield Offer("saga.ship.backup", ship.on_backup)
    yield Offer("saga.ship.parts", min(max(ship.parts, 0), 10**9))
    drive = ship.fitted(Kind.BACKUP if ship.on_backup else Kind.HYPERDRIVE)
    numbers: dict[str, tuple[Number | None, Number, Number]] = {
        "hyperdrive": (ship.hyperdrive, Fraction(1, 10), 100),
        "drive_price": (drive.price if drive else None, 0, 10**9),
        "sublight": (ship.speed_now, 1, 100),
        "max_hp": (ship.max_hp, 1, 10**6),
        "hp_down": (ship.hp_lost, 0, 10**6 - 1),
        "damage_reduction": (ship.damage_reduction, 0, 10**6),
        "threshold": (ship.threshold, 0, 10**6),
        "condition": (ship.lasting_steps, 0, TRACK_STEPS - 1),
        "free_hold": (ship.free_hold, 0, 10**9),
        "berths": (ship.berths, 0, 10**9),
        "crew": (ship.crew, 0, 10**6),
        "tank": (ship.tank, 0, 10**9),
        "fuel": (ship.fuel, 0, 10**9),
    }
    for topic, (value, least, most) in numbers.items():
        if value is not None:
            yield Offer(f"saga.ship.{topic}", min(max(value, least), most))


def _emptied(records: Records) -> Records:
    from rules_py.saga.ships.cargo import losing_cargo  # which imports this module

    return losing_cargo(records)


HANGAR = Section(
    "saga.ships.record",
    "Ship",
    Hangar(),
    calculator="ship",
    summary=_summary,
    offers=_offers,
    before_clearing=_emptied,
)


def saved_ship(records: Records) -> Ship | None:
    """The party's ship, if it has one."""
    return records[HANGAR].ship


def party_ship(records: Records) -> Ship:
    """The party's ship or, until it has one, a stock freighter with a full tank."""
    if ship := saved_ship(records):
        return ship
    from rules_py.saga.ships.stock import usual_ship  # the catalogues are large

    return usual_ship()


def save_ship(records: Records, ship: Ship | None) -> Records:
    """The records with this as the party's ship."""
    return records.with_(HANGAR, replace(records[HANGAR], ship=ship))


def fault_labels(records: Records) -> list[str]:
    """What is wrong with the party's ship, for an input to choose from."""
    return list(dict.fromkeys(fault.label for fault in party_ship(records).faults))
