"""Cargo that is lost with a ship, or to a hit on its hold."""

from fractions import Fraction
from math import floor

from rules_py import Records
from rules_py.saga.ships.record import saved_ship
from rules_py.saga.ships.ship import KILOS_IN_A_TON


def losing_cargo(records: Records, percent: int = 100) -> Records:
    """The records with a share of the cargo gone, from the ship and from the trader's log."""
    if not ((ship := saved_ship(records)) and ship.cargo):
        return records
    from rules_py.saga.trade.dealing import unload  # only a trader's ship needs the markets
    from rules_py.saga.trade.log import LOG

    for at, cargo in reversed(list(enumerate(records[LOG].cargo))):
        kilos_left = floor(cargo.tons * KILOS_IN_A_TON * (100 - percent) / 100)
        records = unload(records, at, cargo.tons - Fraction(kilos_left, KILOS_IN_A_TON))
    return records
