"""Paying for a ship, and entering it in the party's records."""

from dataclasses import replace
from typing import NamedTuple

from rules_py import Choice, Records
from rules_py.general.books import BOOKS, Posting, post
from rules_py.saga.calendar import MONTH_DAYS
from rules_py.saga.ships.loans import DEBTS, Lender, Loan, borrow, with_loans
from rules_py.saga.ships.record import save_ship, saved_ship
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


def bought(records: Records, ship: Ship, settlement: Settlement) -> Records:
    """The records with a new ship. Cargo and passengers move over from the old one."""
    if old := saved_ship(records):
        ship = replace(
            ship,
            cargo=old.cargo,
            passengers=old.passengers,
            parts=old.parts,
            captains_license=ship.captains_license or old.captains_license,
        )
    if settlement.cash:
        records = post(records, Posting(f"Bought {ship.name}", -settlement.cash))
    if settlement.loan:
        records = borrowed(records, replace(settlement.loan, ship=ship.name))
    return save_ship(records, ship)


def borrowed(records: Records, loan: Loan) -> Records:
    """The records with one more loan, first due in a month."""
    due = replace(loan, due_day=records[BOOKS].day + MONTH_DAYS.value)
    return with_loans(records, [*records[DEBTS].loans, due])
