"""What a ship costs to keep for a month."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Choice,
    Input,
    Note,
    Part,
    Records,
    Refusal,
    Result,
    Step,
    Table,
    Value,
    calculator,
    calculator_link,
    counted,
    show,
    signed,
)
from rules_py.general.books import BOOKS, Posting, post
from rules_py.saga.calendar import MONTH_DAYS
from rules_py.saga.condition import TRACK_STEPS, penalty
from rules_py.saga.hyperspace.astrogation import DATA_PRICE
from rules_py.saga.ships import jobs
from rules_py.saga.ships.loans import DEBTS, INSTALLMENT, pay_month
from rules_py.saga.ships.ports import DOCKING_FEE, STORAGE_DAYS, Port, docking_fee, storage_fee
from rules_py.saga.ships.prices import FUEL_PRICE, UPKEEP
from rules_py.saga.ships.procedures import EFFORT, MAINTENANCE_PRICE, Work
from rules_py.saga.ships.record import party_ship, save_ship, saved_ship
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import COST_MODIFIER, Size
from rules_py.saga.ships.topics import ShipSize

Line = tuple[str, int, Step]


class Service(Choice):
    """Who does the month's maintenance."""

    SHOP = "shop", "At a shop"
    HAND = "hand", "By hand"
    SKIP = "skip", "Skip it"


def _in_use(label: str, most: int, unit: str = "", help_: str = "") -> Input:
    return Input(
        label, unit=unit, help=help_, least=0, most=most, when=lambda inputs: not inputs["stored"]
    )


@calculator("Running costs", page="saga/running-costs")
def running_costs(
    records: Records,
    size: ShipSize = Size.COLOSSAL,
    port: Annotated[Port, Input("Usual spaceport")] = Port.B,
    stored: Annotated[bool, Input("In storage")] = False,
    people: Annotated[int, _in_use("People aboard", 10**6, help_="Not droids.")] = 4,
    base_hours: Annotated[Fraction, _in_use("Base time flown", 10**5, "hours")] = Fraction(120),
    days_docked: Annotated[int, _in_use("Days in port", 1000)] = 10,
    charts: Annotated[int, _in_use("Charts bought", 1000)] = 1,
    maintenance: Annotated[Service, _in_use("Maintenance", 1)] = Service.SHOP,
    loan: Annotated[
        int, Input("Loan payment", unit="credits", least=0, most=10**15, topic="saga.ship.loan")
    ] = 0,
) -> Result:
    """A month of fuel, upkeep, maintenance, docking and loan, and the income that breaks even."""
    days, ship = MONTH_DAYS.value, party_ship(records)
    if stored:
        lines = [_storage(port, size)]
    else:
        if days_docked > days:
            raise Refusal(f"A month has {days} days.", field="days_docked", rule=MONTH_DAYS)
        lines = list(_flying(size, port, people, base_hours, days_docked, charts))
        if maintenance is not Service.SKIP:
            lines.append(_maintenance(size, maintenance, ship))
    bills = [Posting(what, -cost) for what, cost, _ in lines]
    if loan:
        lines.append(("Loan", loan, Step(f"Loan: {show(loan)}", INSTALLMENT)))
    total = sum(cost for _, cost, _ in lines)
    blocks: list[Block] = [
        Value("monthly", "A month", total, "cr", lead=True),
        Value("daily", "Break even, a day", Fraction(total, days), "cr", lead=True),
        *(Value(what.lower(), what, cost, "cr") for what, cost, _ in lines),
    ]
    if not stored:
        if base_hours:
            hourly = total / base_hours
            blocks.append(Value("hourly", "Break even, a base hour", hourly, "cr"))
        blocks += _endurance(ship, size, people)
        if maintenance is Service.SKIP:
            blocks += _neglect(ship)
    if saved_ship(records):
        after = ship if stored else ship.used_for(days)
        if not stored and maintenance is not Service.SKIP:
            after = jobs.service(after).after
        blocks += _living(records, after, bills, loan)
    return Result(blocks, working=[step for _, _, step in lines])


def _line(what: str, sum_: str, cost: Fraction, rule: str) -> Line:
    return what, ceil(cost), Step(f"{what}: {sum_} = {show(ceil(cost))}", rule)


def _storage(port: Port, size: Size) -> Line:
    if (fee := storage_fee(port, size)) is None:
        raise Refusal("Only ports of class A, B or C store ships.", field="port", rule=STORAGE_DAYS)
    daily = show(docking_fee(port, size))
    return _line("Storage", f"{STORAGE_DAYS.value} × {daily} a day", fee, STORAGE_DAYS.page)


def _flying(
    size: Size, port: Port, people: int, hours: Fraction, docked: int, charts: int
) -> Iterator[Line]:
    modifier, days, fee = COST_MODIFIER.value[size], MONTH_DAYS.value, docking_fee(port, size)
    fuel, upkeep = FUEL_PRICE.value, UPKEEP.value
    burned = f"{show(hours)} hours × cost modifier {show(modifier)} × {show(fuel)} a liter"
    yield _line("Fuel", burned, hours * modifier * fuel, FUEL_PRICE.page)
    eaten = f"{show(people)} aboard × {days} days × {show(upkeep)}"
    yield _line("Upkeep", eaten, people * days * upkeep, UPKEEP.page)
    yield _line("Docking", f"{docked} days × {show(fee)}", docked * fee, DOCKING_FEE.page)
    if charts:
        price = DATA_PRICE.value
        yield _line("Charts", f"{charts} × {show(price)}", charts * price, DATA_PRICE.page)


def _maintenance(size: Size, who: Service, ship: Ship) -> Line:
    modifier, effort = COST_MODIFIER.value[size], EFFORT.value[Work.MAINTENANCE]
    price, page = MAINTENANCE_PRICE.value, MAINTENANCE_PRICE.page
    if who is Service.SHOP and ship.warranty_days:
        return _line("Maintenance", "under warranty", Fraction(0), page)
    each = (effort.shop_hours or 0) if who is Service.SHOP else effort.hand_hours
    sum_ = f"{show(modifier * each)} hours of work, and {show(modifier)} × {show(price)}"
    return _line("Maintenance", sum_, modifier * price, page)


def _endurance(ship: Ship, size: Size, people: int) -> Iterator[Block]:
    """Only for the ship that we know: another size has another tank."""
    if size is not ship.size:
        return
    yield Value(
        "tank_hours", "A full tank lasts", Fraction(ship.tank, ship.cost_modifier), "base h"
    )
    if people:
        lasting = floor(Fraction(ship.stores_days * max(ship.crew, 1), people))
        yield Value("stores_days", "Stores last", lasting, "days")


def _neglect(ship: Ship) -> Iterator[Block]:
    rows = []
    for month in range(1, max(TRACK_STEPS - ship.lasting_steps, 1) + 1):
        steps = ship.used_for(month * MONTH_DAYS.value).lasting_steps
        rows.append((month, steps, signed(penalty(steps)) if steps < TRACK_STEPS else "Disabled"))
    yield Note("Skipping saves nothing: each step takes a service of its own to undo.", "warning")
    yield Table("Without maintenance", ("Months", "Steps down", "Penalty"), rows)


def _living(records: Records, after: Ship, bills: list[Posting], loan: int) -> Iterator[Block]:
    """The month first covers days that have passed unpaid, and moves the date for the rest."""
    month, books, debts = MONTH_DAYS.value, records[BOOKS], records[DEBTS]
    days = max(month - books.unbilled_days, 0)
    due = [each for each in debts.loans if each.due_day <= books.day + days]
    if not debts.loans:
        bills = [*bills, Posting("Loan", -loan)]

    def live() -> Records:
        if debts.loans and loan != debts.monthly:
            raise Refusal(
                f"Our loans take {show(debts.monthly)} credits this month. Reset the form."
            )
        return save_ship(post(pay_month(records, due), *bills, days=days, billed=month), after)

    notes = ["For a month that you do not play out. A voyage enters its own fuel and upkeep."]
    if books.unbilled_days:
        notes.append(f"It starts with days gone by unpaid: {show(books.unbilled_days)} so far.")
    if len(due) < len(debts.loans):
        notes.append("A loan that is paid ahead is left out.")
    cost = sum(each.due for each in due) - sum(bill.credits for bill in bills)
    passing = f", and let {counted(days, 'day')} pass" if days else ""
    yield Part(
        "Enter it in the books",
        [
            Note(" ".join(notes)),
            Action("live", f"Pay {counted(cost, 'credit')}{passing}", live),
            *([calculator_link("Pay only the loan", "financing")] if debts.loans else []),
        ],
    )
