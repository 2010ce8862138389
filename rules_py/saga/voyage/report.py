"""A voyage's forecast, set out for the crew."""

from collections.abc import Iterator

from rules_py import Action, Block, Note, Step, Table, Value, counted, show, signed
from rules_py.core.words import listed
from rules_py.saga.galaxy.chart import FUEL_PORTS, chart, sells_fuel
from rules_py.saga.galaxy.course import Course
from rules_py.saga.galaxy.tank import fuel_stops
from rules_py.saga.hyperspace.astrogation import DATA_PRICE
from rules_py.saga.hyperspace.mishaps import HULL_LOSS, hull_lost
from rules_py.saga.shipping import pay
from rules_py.saga.shipping.demand import LEAST_POPULATION, TIME_WEIGHT
from rules_py.saga.ships.prices import FUEL_PRICE
from rules_py.saga.voyage.forecast import Prospect
from rules_py.saga.voyage.inputs import guesses_at
from rules_py.saga.voyage.spread import Spread, below, deviation, spread_chart
from rules_py.saga.voyage.venture import Venture

_PAGE = "saga/voyages#the-forecast"


def asking_for_people(name: str, field: str) -> list[Block]:
    """A missing population is never taken for zero."""
    text = f"How many spacefarers live on {name}? Passengers and freight depend on it."
    neither = Action("neither", "Carry neither", sets={"passengers": "false", "freight": "false"})
    return [Note(text, "warning", LEAST_POPULATION), *guesses_at(field), neither]


def days_of(venture: Venture, prospect: Prospect) -> int:
    """The days under way and in port."""
    return prospect.terms.days + venture.business.port_days


def plan(venture: Venture, course: Course, prospect: Prospect, purse: int) -> Iterator[Block]:
    """What the crew would do, and what it should know before it does."""
    destination = prospect.trip.world
    deal = ""
    if purchase := prospect.purchase:
        most, about = ("", "") if len(purchase.deals) == 1 else ("up to ", "about ")
        deal = (
            f" Buy {most}{show(purchase.tons, 3)} t of {purchase.good.name.lower()} for "
            f"{about}{show(purchase.cost, 0)} of your {show(purse)} credits, to sell there."
        )
    stay = f", and {days} in port" if (days := venture.business.port_days) else ""
    days = prospect.terms.days
    yield Note(f"{course.title} takes {counted(days, 'day')}{stay}.{deal}", rule=_PAGE)
    if stops := course.passages and fuel_stops(chart(), course.path, venture.tank):
        names = listed(chart().galaxy.names[stop] for stop in stops)
        yield Note(f"Fill the tank at {names}.", rule=FUEL_PORTS)
    if not destination.spaceport:
        text = f"{destination.name} has no spaceport class: no fuel or docking fee is counted on."
        yield Note(text, "warning", FUEL_PORTS)
    elif not sells_fuel(destination):
        yield Note(f"{destination.name} sells no fuel.", "warning", FUEL_PORTS)
    plot, ship = prospect.plot, venture.freighter.ship
    worst_miss = 0 if prospect.trip.same_system else plot.dc - plot.bonus - 1
    if worst_miss > 0 and hull_lost(worst_miss, ship.max_hp) >= ship.hp:
        text = f"A mishap could destroy {ship.name}, and the profit does not count that loss."
        yield Note(text, "warning", HULL_LOSS)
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
    yield Value("spread", "Spread", round(deviation(spread)), lead=True)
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
    yield Value("bad_trip", "Worst tenth, under", round(below(spread, 0.1)), "cr")
    yield Value("good_trip", "Best tenth, over", round(below(spread, 0.9)), "cr")
    yield Value("mishap_risk", "Mishap, with restarts", risk, "chance")
    yield Value("hours", "Time under way", round(trip.base_hours * float(pace), 1), "h")
    yield Value("fuel_liters", "Fuel burned", round(trip.base_hours * float(thirst), 1), "L")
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
    if (purchase := prospect.purchase) and purchase.worth:
        percent = show(purchase.cost / purchase.worth, 1)
        yield Step(
            f"Best use of the stake: {purchase.good.name.lower()} at {percent}% of the base price",
            "saga/voyages#cargo",
        )
    if (venture.origin.ours or trip.world.ours) and prospect.cargo:
        yield Step(
            "The starter galaxy's trade codes are project defaults", "saga/trade#trade-codes"
        )
    yield Step(
        f"Fuel is {show(FUEL_PRICE.value)} credits a liter, from the tank or not", FUEL_PRICE
    )
    if not trip.same_system:
        if prospect.fees[0]:
            yield Step("Fresh data is on sale for this course, and lowers the risk", DATA_PRICE)
        yield from prospect.plot.working()
