"""One voyage, planned and flown."""

from collections.abc import Iterator

from rules_py import (
    Action,
    Block,
    Dice,
    Note,
    Part,
    Records,
    Result,
    Step,
    Value,
    calculator,
    calculator_link,
)
from rules_py.general.books import BOOKS
from rules_py.general.worlds import World, galaxy
from rules_py.saga.galaxy import inputs as places
from rules_py.saga.galaxy.course import Way, plot_course, usual_ends
from rules_py.saga.galaxy.star_map import NO_GALAXY, star_map
from rules_py.saga.ships.record import party_ship
from rules_py.saga.ships.ship import Ship
from rules_py.saga.trade.dealing import elsewhere, purse_of
from rules_py.saga.trade.log import LOG
from rules_py.saga.voyage import inputs as v
from rules_py.saga.voyage import report
from rules_py.saga.voyage.forecast import Forecast
from rules_py.saga.voyage.trips import trip_along


@calculator("Voyage planner", page="saga/voyages")
def voyage(
    dice: Dice,
    records: Records,
    *,
    origin: places.Start = "",
    destination: places.End = "",
    origin_population: v.PeopleHere = None,
    destination_population: v.PeopleThere = None,
    plan: v.Plan,
    illegal: v.Contraband = False,
    way: v.Course = Way.FASTEST,
) -> Result:
    """A whole trip's profit, its spread and its risks. Fly it, and the books keep themselves."""
    origin, destination = usual_ends(origin, destination)
    if not (origin and destination):
        return Result([NO_GALAXY])
    start, end, ship = galaxy().world(origin), galaxy().world(destination), party_ship(records)
    here = start.population if origin_population is None else origin_population
    there = end.population if destination_population is None else destination_population
    credits_ = purse_of(records, plan.purse)
    venture = plan.venture(records, start, here or 0, illegal=illegal)
    course = plot_course(origin, destination, way, plan.avoid, venture.tank)
    if origin == destination:
        return Result([*_in_port(records, start, credits_), star_map(course)])
    for world, people, end_ in ((start, here, "origin"), (end, there, "destination")):
        if people is None and plan.needs_people:
            asking = report.asking_for_people(world.name, f"{end_}_population")
            return Result([star_map(course), *asking, course.table()])

    forecast = Forecast(venture)
    prospect = forecast.of(trip_along(course, there or 0))

    carried = "" if destination_population is None else str(destination_population)
    done = {"purse": "", "origin_population": carried, "destination_population": ""}

    def flown() -> Records:
        from rules_py.saga.voyage.flying import fly_voyage  # planning does not need it

        after = fly_voyage(venture, course, prospect, credits_, dice)
        done["origin"] = after[LOG].location  # only the dice know where the ship ends up
        if done["origin"] != destination:
            done.update(origin_population="", destination_population=carried)
        return after

    hindrances = [*elsewhere(records, start, "origin"), *_grounded(ship, prospect.trip.same_system)]
    return Result(
        [
            *_last_voyage(records, folded=True),
            star_map(course),
            *report.plan(venture, course, prospect, credits_),
            *(hindrances or [Action("fly", f"Fly to {destination}", flown, done)]),
            calculator_link("Days in transit", "transit", days=min(prospect.terms.days, 1000)),
            *report.accounts(venture, prospect, forecast.spread(prospect)),
            *([Part("The course", [course.table()], folded=True)] if course.passages else []),
        ],
        working=[*course.working(), *report.working(venture, prospect)],
    )


def _in_port(records: Records, world: World, purse: int) -> Iterator[Block]:
    yield Value("location", "At", records[LOG].location or "—", lead=True)
    yield Value("day", "Day", records[BOOKS].day, lead=True)
    yield Value("purse", "Purse", purse, "cr", lead=True)
    yield from elsewhere(records, world, "origin")  # as after an undo
    yield from _last_voyage(records, folded=False)
    yield calculator_link("Where next?", "destinations", origin=world.name)
    yield calculator_link("Market", "market", world=world.name)
    yield calculator_link("The books", "books")


def _last_voyage(records: Records, *, folded: bool) -> Iterator[Block]:
    """How it went. Good news gives way to the next plan."""
    if story := records[LOG].last_voyage:
        arrived = ". Arrives " in story[0]
        heading = Note(story[0], "good" if arrived else "warning")
        steps = list(map(Step, story[1:]))
        if arrived and folded:
            yield Part("The last voyage", [heading, *steps], folded=True)
        else:
            yield from (heading, Part("What happened", steps, folded=folded))


def _grounded(ship: Ship, same_system: bool) -> Iterator[Block]:
    if ship.destroyed or ship.disabled or not (same_system or ship.hyperdrive):
        yield Note(f"{ship.name} cannot make this trip until it is repaired.", "warning")
        yield calculator_link("The ship", "ship")
