"""Paying for a ship, and entering it in the party's records."""

from dataclasses import replace
from typing import NamedTuple

from rules_py import Choice, Records, Refusal, show
from rules_py.general.books import BOOKS, Posting, post
from rules_py.saga.calendar import MONTH_DAYS
from rules_py.saga.ships.cargo import losing_cargo
from rules_py.saga.ships.loans import DEBTS, Lender, Loan, borrow, with_loans
from rules_py.saga.ships.record import HANGAR, Hangar, saved_ship
from rules_py.saga.ships.ship import Ship


class Payment(Choice):
    """Where the money comes from."""

    BUDGET = "budget", "Party budget"
    PURSE = "purse", "The purse"
    BANK = "bank", "Bank loan"
    SHARK = "shark", "Loan shark"
    NONE = "none", "Already ours"


class Settlement(NamedTuple):
    """What a sale takes from the purse now, and the loan that covers the rest."""

    cash: int
    loan: Loan | None = None


def settle(price: int, extras: int, payment: Payment, budget: int) -> Settlement:
    """A budget covers papers and repairs too, and its change is lost. A loan covers the ship."""
    match payment:
        case Payment.BUDGET:
            return Settlement(max(0, price + extras - budget))
        case Payment.PURSE:
            return Settlement(price + extras)
        case Payment.NONE:
            return Settlement(0)
    terms = borrow(price, Lender(payment.value))
    return Settlement(terms.down + extras, terms.loan)


def moved_into(ship: Ship, old: Ship | None) -> Ship:
    """A new ship with what the crew brings from the old one. A wreck's hold is lost."""
    if not old:
        return ship
    licensed = replace(ship, captains_license=ship.captains_license or old.captains_license)
    return licensed if old.destroyed else replace(licensed, cargo=old.cargo, parts=old.parts)


def bought(records: Records, ship: Ship, settlement: Settlement) -> Records:
    """The records with a new ship in place of any old one, whose load it must have room for."""
    old = saved_ship(records)
    ship = moved_into(ship, old)
    if old and old.destroyed:
        records = losing_cargo(records)
    elif old and ship.load > ship.hold:
        raise Refusal(
            f"{old.name} carries {show(ship.load, 3)} tons of cargo and parts, and the new hold "
            f"takes {show(ship.hold, 3)}. Sell or unload some first."
        )
    # Its running costs start today.
    price = Posting(f"Bought {ship.name}", -settlement.cash)
    records = post(records, price, billed=records[BOOKS].unbilled_days)
    if settlement.loan:
        records = borrowed(records, replace(settlement.loan, ship=ship.name))
    return records.with_(HANGAR, Hangar(ship, records[HANGAR].number + 1))


def borrowed(records: Records, loan: Loan) -> Records:
    """The records with one more loan, first due in a month."""
    due = replace(loan, due_day=records[BOOKS].day + MONTH_DAYS.value)
    return with_loans(records, [*records[DEBTS].loans, due])
