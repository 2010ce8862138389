"""Buying a ship on credit, and the party's debts in the records."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rules_py import Choice, Origin, Records, Rule, counted, show
from rules_py.core.records import Offer, Section
from rules_py.general.books import Posting, post
from rules_py.saga.calendar import MONTH_DAYS


class Lender(Choice):
    """Who puts up the money."""

    BANK = "bank"
    SHARK = "shark", "Loan shark"


_PAGE = "saga/buying-a-ship#financing"
_OURS = Origin.PROJECT_DEFAULT
LONGEST_SCHEDULE = 600
INSTALLMENT = Rule(
    "saga.ships.loan_payment",
    Fraction(2),
    "Monthly payment",
    _PAGE,
    unit="% of the loan",
    positive=True,
    most=100,
)
DOWN_PAYMENT = Rule(
    "saga.ships.down_payment", Fraction(10), "Down payment", _PAGE, unit="%", origin=_OURS, most=100
)
TERM = Rule(
    "saga.ships.loan_months",
    60,
    "Length of a loan",
    _PAGE,
    unit="months",
    origin=_OURS,
    positive=True,
    most=LONGEST_SCHEDULE,
)
SHARK_INTEREST = Rule(
    "saga.ships.shark_interest",
    Fraction(5),
    "A loan shark's interest",
    _PAGE,
    unit="% a month",
    origin=_OURS,
    most=100,
)


@dataclass(frozen=True)
class Loan:
    """A debt. A bank's balance is all the payments still to come; a shark's draws interest."""

    ship: str
    lender: Lender
    balance: int
    payment: int
    due_day: int = 0

    @property
    def interest(self) -> int:
        """What the month adds to it."""
        shark = self.lender is Lender.SHARK
        return floor(self.balance * SHARK_INTEREST.value / 100) if shark else 0

    @property
    def due(self) -> int:
        """The next payment."""
        return min(self.payment, self.balance + self.interest)

    def after_payment(self) -> "Loan":
        """A month on."""
        balance = self.balance + self.interest - self.due
        return replace(self, balance=balance, due_day=self.due_day + MONTH_DAYS.value)


class Terms(NamedTuple):
    """What is paid now, and what is owed."""

    down: int
    loan: Loan


def borrow(price: int, lender: Lender, payment: int | None = None) -> Terms:
    """A loan for a price. A shark takes any payment: by default, one that ends in a bank's time."""
    if lender is Lender.BANK:
        down = ceil(price * DOWN_PAYMENT.value / 100)
        monthly = ceil((price - down) * INSTALLMENT.value / 100)
        return Terms(down, Loan("", lender, monthly * TERM.value, monthly))
    if payment is None:
        rate, months = SHARK_INTEREST.value / 100, TERM.value
        payment = ceil(price * rate / (1 - (1 + rate) ** -months) if rate else price / months)
    return Terms(0, Loan("", lender, price, payment))


def schedule(loan: Loan) -> list[Loan]:
    """The loan before each payment. One that never shrinks is followed for a bank's term."""
    limit = LONGEST_SCHEDULE if loan.due > loan.interest else TERM.value
    months: list[Loan] = []
    while loan.balance > 0 and len(months) < limit:
        months.append(loan)
        loan = loan.after_payment()
    return months


@dataclass(frozen=True)
class Debts:
    """What the party owes on ships."""

    loans: tuple[Loan, ...] = ()

    @property
    def monthly(self) -> int:
        """The next payment on each, together."""
        return sum(loan.due for loan in self.loans)


DEBTS = Section(
    "saga.ships.loans",
    "Loans",
    Debts(),
    calculator="financing",
    summary=lambda debts: (
        f"{counted(len(debts.loans), 'loan')}, "
        f"{show(sum(loan.balance for loan in debts.loans))} credits owed"
    ),
    offers=lambda debts: [Offer("saga.ship.loan", min(max(debts.monthly, 0), 10**15))],
)


def with_loans(records: Records, loans: list[Loan]) -> Records:
    """The records with these debts, less any that are paid off."""
    return records.with_(DEBTS, Debts(tuple(loan for loan in loans if loan.balance > 0)))


def pay_month(records: Records, paying: Sequence[Loan]) -> Records:
    """The records after the next payment on some of the loans."""
    if not paying:
        return records
    paid = post(records, *(Posting(f"Loan on {loan.ship}", -loan.due) for loan in paying))
    loans = records[DEBTS].loans
    return with_loans(paid, [loan.after_payment() if loan in paying else loan for loan in loans])
