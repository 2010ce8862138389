"""Every destination from one port, by profit a day."""

from collections import Counter
from heapq import nlargest
from typing import Annotated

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
from rules_py.saga.shipping.demand import LEAST_POPULATION
from rules_py.saga.voyage import inputs as v
from rules_py.saga.voyage import report
from rules_py.saga.voyage.forecast import Forecast, Prospect
from rules_py.saga.voyage.trips import trips_from

_RINGED = 5


@calculator("Where next?", page="saga/voyages")
def destinations(
    records: Records,
    *,
    origin: places.Start = "",
    origin_population: v.PeopleHere = None,
    assumed_population: v.PeopleAssumed = None,
    most_days: Annotated[
        int | None, Input("Longest trip", unit="days", least=1, blank="any")
    ] = None,
    shown: Annotated[int, Input("Worlds listed", least=1, most=200)] = 15,
    plan: v.Plan,
) -> Result:
    """Every world that the ship can reach from here, ranked by profit a day."""
    if not (origin := usual_ends(origin, "")[0]):
        return Result([NO_GALAXY])
    if origin in plan.avoid:
        raise Refusal("A course cannot avoid one of its own ends.", field="avoid")
    if not plan.needs_people:
        assumed_population = 0
    start = galaxy().world(origin)
    figures = (origin_population, start.population, assumed_population)
    if (people := next((n for n in figures if n is not None), None)) is None:
        here = star_map(marked=[galaxy().numbers[origin]], caption=f"{origin} is ringed.")
        return Result([*report.asking_for_people(origin, "origin_population"), here])
    venture, changed = plan.venture(records, start, people, illegal=False), _changed(plan, records)
    forecast, trips = Forecast(venture), list(trips_from(venture, plan.avoid, assumed_population))
    prospects = [forecast.of(trip) for trip in trips if not isinstance(trip, str)]
    prospects = [
        p for p in prospects if most_days is None or report.days_of(venture, p) <= most_days
    ]

    def daily(prospect: Prospect) -> float:
        return round(prospect.profit / report.days_of(venture, prospect), 4)

    def row(prospect: Prospect) -> list[Cell]:
        world = prospect.trip.world
        inputs = changed | {"origin": origin, "destination": world.name}
        for end, known, people in (
            ("origin", venture.origin, venture.people),
            ("destination", world, prospect.trip.people),
        ):
            if known.population is None and plan.needs_people:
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
        f"credits on cargo and ends with {counted(plan.port_days, 'day')} in port"
    )
    return Result(blocks, working=[Step(how, "saga/voyages#where-next")])


def _changed(plan: v.Plan, records: Records) -> dict[str, object]:
    """The inputs of a plan that are not the usual ones."""
    chosen = vars(plan)
    return {
        field.name: field.spell(chosen[field.name])
        for field in destinations.fields
        if field.name in chosen and chosen[field.name] != _usual(field, records)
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
