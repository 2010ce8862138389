"""A voyage's forecast, set out for the crew."""

from collections.abc import Iterator, Sequence

from rules_py import Block, Note, Step, Table, Value, counted, show, signed
from rules_py.core.words import listed
from rules_py.saga.galaxy.chart import FUEL_PORTS, chart, sells_fuel
from rules_py.saga.galaxy.course import Course
from rules_py.saga.galaxy.tank import fuel_stops
from rules_py.saga.hyperspace.astrogation import DATA_PRICE
from rules_py.saga.shipping import pay
from rules_py.saga.shipping.demand import LEAST_POPULATION, TIME_WEIGHT
from rules_py.saga.ships.ports import DOCKING_FEE
from rules_py.saga.ships.prices import FUEL_PRICE
from rules_py.saga.voyage.forecast import Prospect
from rules_py.saga.voyage.spread import Spread, below, deviation, spread_chart
from rules_py.saga.voyage.venture import Venture

_PAGE = "saga/voyages#the-forecast"


def asking_for_people(names: Sequence[str]) -> Note:
    """A missing population is never taken for zero."""
    return Note(
        f"How many spacefarers live on {listed(names)}? The GM has not said. Type it under "
        "“Populations”, or carry neither passengers nor freight.",
        "warning",
        LEAST_POPULATION,
    )


def days_of(venture: Venture, prospect: Prospect) -> int:
    """The days under way and in port."""
    return prospect.terms.days + venture.business.port_days


def plan(venture: Venture, course: Course, prospect: Prospect, purse: int) -> Iterator[Block]:
    """What the crew would do, and what it should know before it does."""
    origin, destination = venture.origin, prospect.trip.world
    deal = ""
    if purchase := prospect.purchase:
        priced = "" if len(purchase.costs) == 1 else "about "
        deal = (
            f" Buy {priced}{show(purchase.tons, 3)} t of {purchase.good.name.lower()} for "
            f"{priced}{show(purchase.cost, 0)} of your {show(purse)} credits, to sell there."
        )
    yield Note(f"{course.title} takes {counted(prospect.terms.days, 'day')}.{deal}", rule=_PAGE)
    if stops := course.passages and fuel_stops(chart(), course.path, venture.tank):
        names = listed(chart().galaxy.names[stop] for stop in stops)
        yield Note(f"Fill the tank at {names}.", rule=FUEL_PORTS)
    if not sells_fuel(destination):
        yield Note(f"{destination.name} is not known to sell fuel.", "warning", FUEL_PORTS)
    if not destination.spaceport:
        yield Note(
            f"{destination.name} has no spaceport class, so no docking fee is counted.",
            rule=DOCKING_FEE,
        )
    if (origin.ours or destination.ours) and prospect.cargo:
        yield Note("These worlds' trade codes are project defaults.", rule="saga/trade#trade-codes")
    terms = prospect.terms
    costs = terms.fuel + terms.upkeep + sum(prospect.fees) + (purchase.cost if purchase else 0)
    if costs > purse:
        text = f"The trip costs {show(costs, 0)} credits, more than the purse. It may end in debt."
        yield Note(text, "warning", "saga/voyages#flying")


def accounts(venture: Venture, prospect: Prospect, spread: Spread) -> Iterator[Block]:
    """The profit, line by line, and how far it may stray."""
    terms, trip, (data, docking) = prospect.terms, prospect.trip, prospect.fees
    lines = {
        f"Fares, {show(prospect.passengers, 1)} passengers": prospect.passengers * terms.fare,
        f"Freight, {show(prospect.tons, 1)} tons": prospect.tons * terms.rate,
        "Gain on cargo": prospect.cargo,
        "Fuel": -terms.fuel,
        "Upkeep": -terms.upkeep - prospect.passengers * terms.keep,
        "Docking": -docking,
        "Astrogation data": -data,
    }
    lines["Risk of a mishap"] = prospect.profit - sum(lines.values())
    rows = [(label, round(amount)) for label, amount in lines.items() if round(amount)]
    rows.append(("Expected profit", round(prospect.profit)))
    pace, thirst = venture.freighter.rates(venture.plot.cautious, trip.same_system)
    risk = 0 if trip.same_system else prospect.plot.overall_risk
    yield Value("profit", "Profit", round(prospect.profit), "cr", lead=True)
    yield Value("spread", "Give or take", round(deviation(spread)), lead=True)
    yield Value(
        "loss_chance",
        "Loss",
        round(sum(p for amount, p in spread if amount < 0), 3),
        "chance",
        lead=True,
    )
    yield Value("days", "Days", days_of(venture, prospect), lead=True)
    yield Table("", ("On average", "Credits"), rows, [len(rows) - 1])
    yield Value(
        "profit_per_day", "Profit a day", round(prospect.profit / days_of(venture, prospect)), "cr"
    )
    yield Value("bad_trip", "One trip in ten makes under", round(below(spread, 0.1)), "cr")
    yield Value("good_trip", "One in ten makes over", round(below(spread, 0.9)), "cr")
    yield Value("mishap_risk", "Mishap, with restarts", risk, "chance")
    yield Value("hours", "Time under way", round(trip.base_hours * float(pace), 2), "h")
    yield Value("fuel_liters", "Fuel burned", round(trip.base_hours * float(thirst), 2), "L")
    yield spread_chart("Profit", spread)


def working(venture: Venture, prospect: Prospect) -> Iterator[Step]:
    """Where each line comes from."""
    terms, trip, business = prospect.terms, prospect.trip, venture.business
    if min(venture.people, trip.people) < LEAST_POPULATION.value:
        yield Step("One end is too small to have passengers or freight", LEAST_POPULATION)
    elif business.passengers or business.freight:
        yield Step(
            f"A day's asking finds d20{signed(prospect.bonus)} passengers, and lots likewise",
            TIME_WEIGHT,
        )
        yield Step(
            f"For {show(trip.direct_hours)} base hours by the most direct course, at this ship's "
            f"speed, a passenger pays {show(terms.fare)} and a ton {show(terms.rate)} credits",
            pay.FARE_PER_HOUR,
        )
    if purchase := prospect.purchase:
        percent = show(purchase.cost / purchase.worth, 1)
        yield Step(
            f"Best use of the stake: {purchase.good.name.lower()} at {percent}% of the base price",
            "saga/voyages#cargo",
        )
    yield Step(
        f"Fuel is {show(FUEL_PRICE.value)} credits a liter, from the tank or not", FUEL_PRICE
    )
    if not trip.same_system:
        if prospect.fees[0]:
            yield Step("Fresh data is on sale for this course, and lowers the risk", DATA_PRICE)
        yield from prospect.plot.working()
