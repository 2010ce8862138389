"""One voyage, planned and flown."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Dice,
    Input,
    Note,
    Part,
    Records,
    Result,
    Step,
    calculator,
    calculator_link,
)
from rules_py.general.worlds import galaxy
from rules_py.saga.galaxy import inputs as places
from rules_py.saga.galaxy.course import Way, plot_course, usual_ends
from rules_py.saga.galaxy.star_map import NO_GALAXY, star_map
from rules_py.saga.hyperspace.astrogation import DataAge, Plot
from rules_py.saga.ships.record import party_ship
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import Size
from rules_py.saga.trade import inputs as trade
from rules_py.saga.trade.dealing import elsewhere, purse_of
from rules_py.saga.trade.log import LOG
from rules_py.saga.trade.prices import Trader
from rules_py.saga.voyage import report
from rules_py.saga.voyage import venture as v
from rules_py.saga.voyage.forecast import Forecast
from rules_py.saga.voyage.trips import trip_along

_COURSE = Input(group="Plotting the jump")


@calculator("Voyage planner", page="saga/voyages")
def voyage(
    dice: Dice,
    records: Records,
    origin: places.Start = "",
    destination: places.End = "",
    purse: trade.Purse = None,
    passengers: v.Passengers = True,
    freight: v.Freight = True,
    selling: v.Selling = True,
    luxury: v.Luxury = False,
    illegal: v.Contraband = False,
    stake: v.Stake = None,
    port_days: v.PortDays = 1,
    hyperdrive: v.Hyperdrive = Fraction(2),
    size: v.ShipSize = Size.COLOSSAL,
    hold: v.Hold = Fraction(100),
    berths: v.Berths = 6,
    crew: v.Crew = 2,
    tank: v.Liters = Fraction(2000),
    use_computer: trade.UseComputer = 8,
    gather_information: trade.Gather = 8,
    persuasion: trade.Persuasion = 8,
    galactic_lore: trade.Lore = 8,
    helpers: trade.Helpers = 0,
    way: Annotated[Way, Input("Course"), _COURSE] = Way.FASTEST,
    avoid: Annotated[places.Avoid, _COURSE] = (),
    data_age: v.OwnData = DataAge.MONTH,
    holonet: v.HoloNet = False,
    cautious: v.Cautious = False,
    origin_population: Annotated[v.People, Input("Population here", blank="the world's")] = None,
    destination_population: Annotated[
        v.People, Input("Population there", blank="the world's")
    ] = None,
) -> Result:
    """A whole trip's profit, its spread and its risks. Fly it, and the books keep themselves."""
    origin, destination = usual_ends(origin, destination)
    if not (origin and destination):
        return Result([NO_GALAXY])
    start, end, ship = galaxy().world(origin), galaxy().world(destination), party_ship(records)
    here = start.population if origin_population is None else origin_population
    there = end.population if destination_population is None else destination_population
    credits_ = purse_of(records, purse)
    venture = v.Venture(
        records,
        start,
        here or 0,
        v.Freighter(ship, hyperdrive, size, hold, berths, crew, tank),
        Plot(use_computer, ship.navigator, data_age, holonet, cautious),
        Trader(persuasion, gather_information, galactic_lore, helpers),
        v.Business(
            passengers,
            luxury,
            freight,
            credits_ // 2 if stake is None else stake,
            selling,
            illegal,
            port_days,
        ),
    )
    course = plot_course(origin, destination, way, avoid, venture.tank)
    opening = [*_last_voyage(records), star_map(course)]
    if origin == destination:
        return Result([*opening, Note(f"The ship starts from {origin}. Choose where to go.")])
    unknown = [world.name for world, people in ((start, here), (end, there)) if people is None]
    if unknown and (passengers or freight):
        return Result([*opening, report.asking_for_people(unknown), course.table()])

    forecast = Forecast(venture)
    prospect = forecast.of(trip_along(course, there or 0))

    def flown() -> Records:
        from rules_py.saga.voyage.flying import fly_voyage  # planning does not need it

        return fly_voyage(venture, course, prospect, credits_, dice)

    done = {"origin": destination, "purse": "", "destination_population": ""}
    done["origin_population"] = (
        "" if destination_population is None else str(destination_population)
    )
    hindrances = [*elsewhere(records, start, "origin"), *_grounded(ship, prospect.trip.same_system)]
    return Result(
        [
            *opening,
            *report.plan(venture, course, prospect, credits_),
            *(hindrances or [Action("fly", f"Fly to {destination}", flown, done)]),
            calculator_link("Days in transit", "transit", days=min(prospect.terms.days, 1000)),
            *report.accounts(venture, prospect, forecast.spread(prospect)),
            *([Part("The course", [course.table()], folded=True)] if course.passages else []),
        ],
        working=[*course.working(), *report.working(venture, prospect)],
    )


def _last_voyage(records: Records) -> Iterator[Block]:
    if story := records[LOG].last_voyage:
        yield Note(f"Last voyage: {story[0]}", "good" if "Arrives" in story[0] else "warning")
        links = (
            calculator_link("The books", "books"),
            calculator_link("Market", "market"),
            calculator_link("Where next?", "destinations"),
        )
        yield Part("What happened", [*map(Step, story[1:]), *links], folded=True)


def _grounded(ship: Ship, same_system: bool) -> Iterator[Block]:
    if ship.destroyed or ship.disabled or not (same_system or ship.hyperdrive):
        yield Note(f"{ship.name} cannot make this trip until it is repaired.", "warning")
        yield calculator_link("The ship", "ship")
