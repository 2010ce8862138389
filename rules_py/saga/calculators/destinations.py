"""Every destination from one port, by profit a day."""

from collections import Counter
from fractions import Fraction
from heapq import nlargest
from typing import Annotated, Any

from rules_py import (
    Block,
    Input,
    Note,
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
)
from rules_py.core.inputs import Field
from rules_py.core.result import Cell
from rules_py.general.worlds import galaxy
from rules_py.saga.galaxy import inputs as places
from rules_py.saga.galaxy.chart import FUEL_PORTS
from rules_py.saga.galaxy.course import usual_ends
from rules_py.saga.galaxy.star_map import NO_GALAXY, star_map
from rules_py.saga.hyperspace.astrogation import DataAge, Plot
from rules_py.saga.shipping.demand import LEAST_POPULATION
from rules_py.saga.ships.record import party_ship
from rules_py.saga.ships.sizes import Size
from rules_py.saga.trade import inputs as trade
from rules_py.saga.trade.dealing import purse_of
from rules_py.saga.trade.prices import Trader
from rules_py.saga.voyage import inputs as v
from rules_py.saga.voyage import report
from rules_py.saga.voyage.forecast import Forecast, Prospect
from rules_py.saga.voyage.trips import trips_from
from rules_py.saga.voyage.venture import Business, Freighter, Venture, stake_of

_RINGED = 5


@calculator("Where next?", page="saga/voyages")
def destinations(
    records: Records,
    origin: places.Start = "",
    origin_population: v.PeopleHere = None,
    assumed_population: v.PeopleAssumed = None,
    purse: trade.Purse = None,
    most_days: Annotated[
        int | None, Input("Longest trip", unit="days", least=1, blank="any")
    ] = None,
    shown: Annotated[int, Input("Worlds listed", least=1, most=200)] = 15,
    passengers: v.Passengers = True,
    freight: v.Freight = True,
    selling: v.Selling = True,
    luxury: v.Luxury = False,
    stake: v.Stake = None,
    port_days: v.PortDays = 1,
    hyperdrive: v.Hyperdrive = Fraction(2),
    size: v.ShipSize = Size.COLOSSAL,
    hold: v.Hold = Fraction(100),
    berths: v.Berths = 6,
    crew: v.Crew = 2,
    tank: v.Liters = Fraction(2000),
    use_computer: trade.UseComputer = 8,
    pilot: trade.Pilot = 5,
    gather_information: trade.Gather = 8,
    persuasion: trade.Persuasion = 8,
    galactic_lore: trade.Lore = 8,
    helpers: trade.Helpers = 0,
    avoid: v.Avoid = (),
    data_age: v.OwnData = DataAge.MONTH,
    holonet: v.HoloNet = False,
    cautious: v.Cautious = False,
) -> Result:
    """Every world that the ship can reach from here, ranked by profit a day."""
    given = dict(locals())
    if not (origin := usual_ends(origin, "")[0]):
        return Result([NO_GALAXY])
    if origin in avoid:
        raise Refusal("A course cannot avoid one of its own ends.", field="avoid")
    if not (passengers or freight):  # then no population matters
        assumed_population = 0
    start = galaxy().world(origin)
    figures = (origin_population, start.population, assumed_population)
    if (people := next((n for n in figures if n is not None), None)) is None:
        here = star_map(marked=[galaxy().numbers[origin]], caption=f"{origin} is ringed.")
        return Result([*report.asking_for_people(origin, "origin_population"), here])
    ship, credits_ = party_ship(records), purse_of(records, purse)
    venture = Venture(
        records,
        start,
        people,
        Freighter(ship, hyperdrive, size, hold, berths, crew, tank, pilot),
        Plot(use_computer, ship.navigator, data_age, holonet, cautious),
        Trader(persuasion, gather_information, galactic_lore, helpers),
        Business(passengers, luxury, freight, stake_of(credits_, stake), selling, False, port_days),
    )
    forecast, trips = Forecast(venture), list(trips_from(venture, avoid, assumed_population))
    prospects = [forecast.of(trip) for trip in trips if not isinstance(trip, str)]
    prospects = [
        p for p in prospects if most_days is None or report.days_of(venture, p) <= most_days
    ]

    def daily(prospect: Prospect) -> float:
        return round(prospect.profit / report.days_of(venture, prospect), 4)

    def row(prospect: Prospect) -> list[Cell]:
        world = prospect.trip.world
        inputs = _changed(given) | {"origin": origin, "destination": world.name}
        for end, known, people in (
            ("origin", venture.origin, venture.people),
            ("destination", world, prospect.trip.people),
        ):
            if known.population is None and (passengers or freight):
                inputs[f"{end}_population"] = people
        cargo = prospect.purchase.good.name.removesuffix(" goods") if prospect.purchase else "—"
        days = report.days_of(venture, prospect)
        return [
            calculator_link(world.name, "voyage", **inputs),
            round(daily(prospect)),
            round(prospect.profit),
            days,
            cargo,
        ]

    best = nlargest(shown, prospects, key=daily)
    blocks: list[Block] = [Value("origin", "From", origin, lead=True)]
    if best:
        blocks += [
            Value("best", "Best", best[0].trip.world.name, lead=True),
            Value("profit_per_day", "A day", round(daily(best[0])), "cr", lead=True),
            Table("", ("To", "A day", "Profit", "Days", "Cargo"), list(map(row, best)), [0]),
        ]
    ringed = [
        galaxy().numbers[name] for name in (origin, *(p.trip.world.name for p in best[:_RINGED]))
    ]
    blocks += [
        *_left_out(Counter(trip for trip in trips if isinstance(trip, str))),
        star_map(marked=ringed, caption=f"{origin} and the best destinations are ringed."),
        Value("ranked", "Worlds ranked", len(prospects)),
    ]
    how = (
        f"Each trip takes the fastest course, stakes up to {show(venture.business.stake)} "
        f"credits on cargo and ends with {counted(port_days, 'day')} in port"
    )
    return Result(blocks, working=[Step(how, "saga/voyages#where-next")])


def _changed(given: dict[str, Any]) -> dict[str, object]:
    """The inputs that the voyage planner shares, where they are not the usual ones."""
    return {
        field.name: field.spell(given[field.name])
        for field in destinations.fields
        if field.name not in ("most_days", "shown", "assumed_population")
        and given[field.name] != _usual(field, given["records"])
    }


def _usual(field: Field, records: Records) -> object:
    offered = (o.value for o in records.offered(field.about.topic) if not o.whose)
    return next(offered, field.default)


def _left_out(reasons: Counter[str]) -> list[Block]:
    notes: list[Block] = []
    if unknown := reasons["population"]:
        text = f"{counted(unknown, 'world')} left out, with no known population. Assume one?"
        notes += [Note(text, "warning", LEAST_POPULATION), *v.guesses_at("assumed_population")]
    if far := reasons["range"]:
        text = (
            f"Left out, as the tank would run dry on the fastest course: {counted(far, 'world')}."
        )
        notes.append(Note(text, rule=FUEL_PORTS))
    return notes
