"""A loan on a ship, month by month, and the loans that the party has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Chart,
    Input,
    Note,
    Part,
    Records,
    Result,
    Step,
    Table,
    Value,
    calculator,
    counted,
    show,
)
from rules_py.core.result import MOST_BARS
from rules_py.general.books import BOOKS, Posting, post
from rules_py.saga.ships.loans import (
    DEBTS,
    DOWN_PAYMENT,
    INSTALLMENT,
    SHARK_INTEREST,
    TERM,
    Lender,
    Loan,
    Terms,
    borrow,
    pay_month,
    schedule,
    with_loans,
)


@calculator("Financing a ship", page="saga/buying-a-ship")
def financing(
    records: Records,
    price: Annotated[int, Input("Price", unit="credits", least=1, most=10**12)] = 25_000,
    lender: Lender = Lender.BANK,
    payment: Annotated[
        int | None,
        Input(
            "Each month",
            unit="credits",
            least=0,
            most=10**12,
            blank="enough to end it",
            when=lambda inputs: inputs["lender"] is Lender.SHARK,
        ),
    ] = None,
) -> Result:
    """The down payment, the monthly payment and the schedule, from a bank or a loan shark."""
    terms = borrow(price, lender, payment)
    months = schedule(terms.loan)
    left = months[-1].after_payment().balance if months else 0
    paid = terms.down + sum(loan.due for loan in months)
    blocks: list[Block] = [
        Value("down", "Down", terms.down, "cr", lead=True),
        Value("monthly", "Each month", terms.loan.payment, "cr", lead=True),
    ]
    if left:
        still = f"After {counted(len(months), 'month')} you would still owe {show(left)} credits."
        interest = f"The first month’s interest alone is {show(terms.loan.interest)}."
        blocks.append(Note(f"{still} {interest}", "warning", SHARK_INTEREST))
    else:
        blocks += [
            Value("months", "Months", len(months), lead=True),
            Value("total", "Paid in all", paid, "cr"),
            Value("cost_of_credit", "More than cash", paid - price, "cr"),
        ]
    blocks += [*_ours(records), *_schedule(months)]
    return Result(blocks, working=_working(price, terms))


def _schedule(months: Sequence[Loan]) -> Iterator[Block]:
    if not months:
        return
    balances = [months[0].balance, *(loan.after_payment().balance for loan in months)]
    shown = range(0, len(balances), len(months) // MOST_BARS + (len(months) % MOST_BARS > 0))
    owed = {"Owed": [balances[at] for at in shown]}
    yield Chart("Still owed", "Month", [str(at) for at in shown], owed, kind="lines")
    rows = [(at, loan.due, loan.interest, balances[at]) for at, loan in enumerate(months, 1)]
    table = Table("", ("Month", "Payment", "Interest added", "Then owed"), rows)
    yield Part("Schedule", [table], folded=True)


def _working(price: int, terms: Terms) -> list[Step]:
    loan = terms.loan
    if loan.lender is Lender.SHARK:
        rate = f"{show(SHARK_INTEREST.value)}% of what is owed"
        return [Step(f"Nothing down. Each month adds {rate}, then you pay.", SHARK_INTEREST)]
    share = f"{show(INSTALLMENT.value)}% of the other {show(price - terms.down)}"
    return [
        Step(
            f"{show(DOWN_PAYMENT.value)}% of {show(price)} = {show(terms.down)} down", DOWN_PAYMENT
        ),
        Step(f"{share} = {show(loan.payment)} a month", INSTALLMENT),
        Step(f"{TERM.value} payments come to {show(loan.balance)}", TERM),
    ]


def _ours(records: Records) -> Iterator[Block]:
    debts, today = records[DEBTS], records[BOOKS].day
    if not debts.loans:
        return

    def pay_off(at: int, loan: Loan) -> Action:
        def change() -> Records:
            paid = post(records, Posting(f"Paid off {loan.ship}", -loan.balance))
            loans = list(debts.loans)
            loans[at] = replace(loan, balance=0)
            return with_loans(paid, loans)

        return Action(f"pay-off-{at + 1}", "Pay off", change)

    rows = [
        (f"{loan.ship}, {loan.lender.label.lower()}", loan.balance, loan.due_day, pay_off(at, loan))
        for at, loan in enumerate(debts.loans)
    ]
    late = [at for at, loan in enumerate(debts.loans) if loan.due_day < today]
    blocks: list[Block] = [Table("", ("Loan", "Owed", "Due on day", ""), rows, late)]
    if late:
        blocks.append(Note(f"It is day {show(today)}, so a payment is overdue.", "warning"))
    label = f"Pay a month: {show(debts.monthly)} credits"
    yield Part(
        "Our loans", [*blocks, Action("pay", label, lambda: pay_month(records, debts.loans))]
    )
