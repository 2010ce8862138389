"""Choosing, fitting out and paying for a ship."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Choice,
    Dice,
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
    show,
)
from rules_py.core.result import Cell
from rules_py.core.words import listed
from rules_py.saga.ships import jobs
from rules_py.saga.ships.buying import (
    BUDGETS,
    Budget,
    Condition,
    as_sold,
    budgets_for,
    price_of,
    price_step,
)
from rules_py.saga.ships.fittings import Availability, Fitting
from rules_py.saga.ships.law import (
    CAPTAINS_LICENSE,
    PERMIT,
    SHIPS_LICENSE,
    offenses,
    permit_price,
    unpermitted,
    with_permits,
)
from rules_py.saga.ships.law_tables import by_locale
from rules_py.saga.ships.order import Extra, Fitted, fit_out
from rules_py.saga.ships.outfitting import emplacements
from rules_py.saga.ships.record import saved_ship
from rules_py.saga.ships.sale import Payment, Settlement, bought, settle
from rules_py.saga.ships.sheet import past, sheet
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import Size
from rules_py.saga.ships.stock import USUAL_HULL, Hull, built, hulls, stock_ship

OWN_HULL = "Type one in"
_PAPERS = "Papers and repairs"


class Permits(Choice):
    """Which permits to buy."""

    ALL = "all"
    CIVILIAN = "civilian", "All but military"
    NONE = "none"


def _own(label: str, least: int | Fraction = 0, most: int = 10**6, blank: str = "") -> Input:
    return Input(
        label, least=least, most=most, blank=blank, when=lambda inputs: inputs["hull"] == OWN_HULL
    )


def _on_budget(label: str) -> Input:
    return Input(label, least=1, most=20, when=lambda inputs: inputs["payment"] is Payment.BUDGET)


@calculator("Shipyard", page="saga/buying-a-ship")
def shipyard(
    dice: Dice,
    records: Records,
    hull: Annotated[str, Input(options=lambda _: [*hulls(), OWN_HULL])] = USUAL_HULL,
    condition: Condition = Condition.USED,
    name: Annotated[str, Input("Its name", longest=60, blank="Unnamed")] = "",
    base_price: Annotated[
        int | None, Input("Used price", unit="credits", least=0, most=10**12, blank="as listed")
    ] = None,
    size: Annotated[Size, _own("Size")] = Size.COLOSSAL,
    hp: Annotated[int, _own("Hit points", 1)] = 120,
    sr: Annotated[int, _own("Shield rating", most=1000)] = 15,
    dr: Annotated[int, _own("Damage reduction", most=1000)] = 15,
    armor: Annotated[int, _own("Armor", most=100)] = 12,
    strength: Annotated[int, _own("Strength", most=1000)] = 40,
    dexterity: Annotated[int, _own("Dexterity", most=100)] = 10,
    intelligence: Annotated[int, _own("Intelligence", most=100)] = 12,
    speed: Annotated[int, _own("Speed", most=20)] = 2,
    hyperdrive: Annotated[Fraction | None, _own("Hyperdrive", Fraction(1, 10), 100, "none")] = None,
    backup: Annotated[Fraction | None, _own("Backup drive", Fraction(1, 10), 100, "none")] = None,
    cargo: Annotated[Fraction, _own("Cargo, in tons", most=10**9)] = Fraction(80),
    passengers: Annotated[int, _own("Passengers")] = 6,
    crew: Annotated[int, _own("Crew")] = 2,
    points: Annotated[int, _own("Free points", most=1000)] = 8,
    payment: Annotated[Payment, Input("Paid from")] = Payment.BUDGET,
    party: Annotated[int, _on_budget("Characters")] = 4,
    budget: Annotated[Budget, _on_budget("Budget")] = Budget.MEDIUM,
    add: Annotated[tuple[Extra, ...], Input("Emplacements to add", longest=30)] = (),
    without: Annotated[
        tuple[str, ...], Input("Leave out", blank="nothing", help="Or use the buttons below.")
    ] = (),
    permits: Annotated[Permits, Input(group=_PAPERS)] = Permits.ALL,
    ships_license: Annotated[bool, Input("Ship’s license", group=_PAPERS)] = True,
    captains_license: Annotated[bool, Input("Captain’s license", group=_PAPERS)] = True,
    trained_pilot: Annotated[
        bool,
        Input("Trained in Pilot", group=_PAPERS, when=lambda inputs: inputs["captains_license"]),
    ] = True,
    repair: Annotated[bool, Input("Have the yard repair it", group=_PAPERS)] = False,
) -> Result:
    """Pick a hull, fit it out, roll what is wrong with it, and buy it as the party's ship."""
    if hull == OWN_HULL:
        fighting = (sr, dr, armor, strength, dexterity, intelligence, speed, points)
        carrying = (cargo, passengers, crew, None, hyperdrive, backup)
        bare = built(Hull("Custom hull", size, hp, None, *fighting, *carrying), emplacements())
    else:
        bare = stock_ship(hull)
    base = bare.base_price if base_price is None else base_price
    if not base and base_price is None and payment is not Payment.NONE:
        raise Refusal(f"{bare.model} has no listed price. Type one in.", field="base_price")
    if not trained_pilot:
        message = "Only someone trained in Pilot can hold a captain’s license."
        raise Refusal(message, field="trained_pilot", rule=CAPTAINS_LICENSE)

    order = fit_out(replace(bare, name=name or bare.name, base_price=base), add, without)
    costed = (base, order.added_price, order.removed_price, condition)
    price = price_of(*costed)
    ship, papers = _with_papers(order.ship, permits, ships_license, captains_license)
    ship = as_sold(ship, condition, dice)
    overhaul = jobs.overhaul(ship)
    repairs = ceil(sum(quote.credits for p in overhaul.procedures if (quote := p.at_shop())))
    if repair:
        ship = overhaul.after
    extras = sum(cost for _, cost in papers) + repairs * repair
    allowances = budgets_for(party, budget)
    settlement = settle(price, extras, payment, allowances[0])

    bill: list[Sequence[Cell]] = [(f"{ship.model}, {condition.label.lower()}", price), *papers]
    if repair and repairs:
        bill.append(("Repairs", repairs))
    blocks: list[Block] = [
        Value("total", "Total", price + extras, "cr", lead=True),
        Value("from_purse", "From purse", settlement.cash, "cr", lead=True),
        Value("free_points", "Free EP", ship.free_points, lead=True),
        Value("price", "The ship alone", price, "cr"),
        *[Value("repairs", "Repairs at a shop", repairs, "cr")] * bool(repairs),
        *_paying(payment, price, price + extras, allowances, settlement),
        *_buying(records, ship, settlement),
        sheet(ship),
        Part("Emplacements", [_emplacements(order)]),
        Part("The bill", [Table("", ("For", "Credits"), bill)], folded=True),
        *_law(ship),
        *past(ship),
    ]
    if payment is Payment.BUDGET:
        blocks.append(Part("What the budget buys", [_affordable(allowances[0])], folded=True))
    return Result(blocks, working=[price_step(*costed), *_permit_steps(ship)])


def _with_papers(
    ship: Ship, permits: Permits, ships: bool, captains: bool
) -> tuple[Ship, list[tuple[str, int]]]:
    wanted = [
        fitting
        for fitting in unpermitted(ship)
        if permits is Permits.ALL
        or (permits is Permits.CIVILIAN and fitting.availability is not Availability.MILITARY)
    ]
    ship, cost = with_permits(ship, wanted)
    if ships and (lacking := unpermitted(ship)):
        raise Refusal(
            f"A ship’s license needs every permit, and {lacking[0].name} has none. "
            "Buy the permits, or do without the license.",
            field="ships_license",
            rule=SHIPS_LICENSE,
        )
    papers = (
        ("Permits", cost),
        ("Ship’s license", SHIPS_LICENSE.value * ships),
        ("Captain’s license", CAPTAINS_LICENSE.value * captains),
    )
    licensed = replace(ship, ships_license=ships, captains_license=captains)
    return licensed, [paper for paper in papers if paper[1]]


def _permit_steps(ship: Ship) -> Iterator[Step]:
    for fitting in ship.fittings:
        if fitting.permit:
            share = f"{show(PERMIT.value[fitting.availability])}% of {show(fitting.price)}"
            cost = show(permit_price(fitting) or 0)
            yield Step(f"{fitting.name}, {fitting.availability}: {share} = {cost} credits", PERMIT)


def _paying(
    payment: Payment, price: int, total: int, allowances: Sequence[int], settlement: Settlement
) -> Iterator[Block]:
    if payment is Payment.BUDGET:
        budget, *others = allowances
        yield Value("budget", "Budget", budget, "cr")
        yield Value("budget_left", "Budget left", budget - total, "cr")
        if total > budget:
            over = (
                f"That is {show(total - budget)} credits over. Savings must make it up, not a loan."
            )
            yield Note(over, "warning", BUDGETS)
        if others:
            other = listed(map(show, others), "or")
            yield Note(f"The GM may allow a party of this size {other} instead.", rule=BUDGETS)
    if loan := settlement.loan:
        yield Value("monthly", "Monthly payment", loan.payment, "cr")
        yield Value("owed", "Owed", loan.balance, "cr")
        yield calculator_link("See the schedule", "financing", price=price, lender=loan.lender)


def _buying(records: Records, ship: Ship, settlement: Settlement) -> Iterator[Block]:
    old = saved_ship(records)
    label = f"Make it our ship, in place of {old.name}" if old else "Make it our ship"
    yield Action("buy", label, lambda: bought(records, ship, settlement))
    if old:
        yield calculator_link(f"Open the sheet of {old.name}", "ship")


def _emplacements(order: Fitted) -> Table:
    def toggle(label: str, fittings: Sequence[Fitting]) -> Action:
        names = (re.sub("[,;]", "", fitting.name) for fitting in fittings)
        return Action("", label, sets={"without": ", ".join(names)})

    def row(fitting: Fitting, last: Cell) -> Sequence[Cell]:
        return f"{fitting.name}, {fitting.points} EP", fitting.price, last

    out = order.left_out
    kept = order.ship.fittings[: len(order.ship.fittings) - len(order.added)]
    rows = [
        *(row(f, toggle("Drop", [*out, f])) for f in kept),
        *(row(f, "Added") for f in order.added),
        *(row(f, "Traded in") for f in order.displaced),
        *(row(f, toggle("Keep", [other for other in out if other is not f])) for f in out),
    ]
    added = range(len(kept), len(order.ship.fittings))
    return Table("", ("Emplacement", "Price", ""), rows, added)


def _law(ship: Ship) -> Iterator[Block]:
    if any(f.permit and f.availability is Availability.MILITARY for f in ship.fittings):
        yield Note("Military permits seldom go to civilians. Ask the GM.", "warning", PERMIT)
    if found := offenses(ship):
        listing = Table("", ("Offense", "Severity"), found)
        yield Part("If it is inspected", [listing, by_locale(found)])


def _affordable(budget: int) -> Table:
    def choose(hull: Hull, condition: Condition) -> Cell:
        if (price := price_of(hull.price or 0, 0, 0, condition)) > budget:
            return None
        inputs = {"hull": hull.name, "condition": condition.value, "base_price": "", "without": ""}
        return Action("", show(price), sets=inputs)

    for_sale = sorted((hull for hull in hulls().values() if hull.price), key=lambda h: h.price or 0)
    rows = [(hull.name, *(choose(hull, each) for each in Condition)) for hull in for_sale]
    headings = ("Hull", *(each.label for each in Condition))
    return Table("Before papers and repairs", headings, [row for row in rows if any(row[1:])])
