"""Choosing, fitting out and paying for a ship."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Dice,
    Input,
    Note,
    Part,
    Records,
    Refusal,
    Result,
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
from rules_py.saga.ships.law import (
    CAPTAINS_LICENSE,
)
from rules_py.saga.ships.order import Extra, fit_out
from rules_py.saga.ships.outfitting import emplacements
from rules_py.saga.ships.papers import Permits, inspection, permit_steps, with_papers
from rules_py.saga.ships.procedures import Bill
from rules_py.saga.ships.record import saved_ship
from rules_py.saga.ships.sale import Payment, Settlement, bought, moved_into, settle
from rules_py.saga.ships.sheet import past, sheet
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import Size
from rules_py.saga.ships.stock import USUAL_HULL, Hull, built, hulls, stock_ship
from rules_py.saga.ships.yard_tables import aboard, affordable

OWN_HULL = "Type one in"
_PAPERS = "Papers and repairs"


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
        tuple[str, ...],
        Input("Leave out", blank="nothing", help="Or press Drop, under Emplacements."),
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
        own = Hull(
            "Custom hull", size, hp, sr=sr, dr=dr, armor=armor, strength=strength,
            dexterity=dexterity, intelligence=intelligence, speed=speed, points=points,
            cargo=cargo, passengers=passengers, crew=crew, hyperdrive=hyperdrive, backup=backup,
        )  # fmt: skip
        bare = built(own, emplacements())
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
    ship, papers = with_papers(order.ship, permits, ships_license, captains_license)
    ship = as_sold(ship, condition, dice)
    overhaul = jobs.overhaul(ship)
    repairs = ceil((overhaul.at_shop() or Bill()).credits)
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
        *_buying(records, ship, settlement, dice),
        Part("Emplacements", [aboard(order)]),
        sheet(ship),
        Part("The bill", [Table("", ("For", "Credits"), bill)], folded=True),
        *inspection(ship),
        *past(ship),
    ]
    if payment is Payment.BUDGET:
        blocks.append(Part("What the budget buys", [affordable(allowances[0])], folded=True))
    return Result(blocks, working=[price_step(*costed), *permit_steps(ship)])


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


def _buying(records: Records, ship: Ship, settlement: Settlement, dice: Dice) -> Iterator[Block]:
    old = saved_ship(records)
    if old == moved_into(ship, old):
        yield Note(f"{ship.name} is the party’s ship.", "good")
    else:
        label = f"Make it our ship, in place of {old.name}" if old else "Make it our ship"
        # With new dice, the page would go on to show another ship than the one just bought.
        same_dice = {"seed": str(dice.seed), "rolls": " ".join(map(str, dice.typed))}
        yield Action("buy", label, lambda: bought(records, ship, settlement), same_dice)
    if old:
        yield calculator_link(f"The sheet of {old.name}", "ship")
