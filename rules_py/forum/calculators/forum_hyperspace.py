"""A jump's time under the forum rules."""

from fractions import Fraction
from typing import Annotated

from rules_py import Chart, Dice, Input, Refusal, Result, Step, Value, calculator, counted, show
from rules_py.core.odds import mean
from rules_py.core.result import MOST_BARS
from rules_py.core.roll_odds import odds_of
from rules_py.forum.hyperspace import (
    BORDER_DAYS,
    COUNTS_AS,
    HOURS_IN_A_DAY,
    LANE_TIME,
    RING,
    WITHIN,
    Region,
    Trip,
)
from rules_py.general.world_input import a_world
from rules_py.saga.ships.topics import Hyperdrive

_MAJOR_LANES = ("major", "super-hyperroute")


@calculator("Hyperspace by regions", page="forum/hyperspace")
def forum_hyperspace(
    dice: Dice,
    origin: Annotated[str, a_world("From world", blank="any")] = "",
    destination: Annotated[str, a_world("To world", blank="any")] = "",
    origin_region: Annotated[
        Region, Input("From region", when=lambda inputs: not inputs["origin"])
    ] = Region.CORE,
    destination_region: Annotated[
        Region, Input("To region", when=lambda inputs: not inputs["destination"])
    ] = Region.OUTER_RIM,
    hyperdrive: Hyperdrive = Fraction(2),
    major_lane: Annotated[bool | None, Input("On a major lane", blank="If charted")] = None,
) -> Result:
    """How long a jump takes from one region or world to another: the range, and a roll."""
    lane = _lane_between(origin, destination) if origin and destination else ""
    trip = Trip(
        _region_of(origin, "origin") if origin else origin_region,
        _region_of(destination, "destination") if destination else destination_region,
        hyperdrive,
        bool(lane) if major_lane is None else major_lane,
    )
    odds, rolled = odds_of(trip.roll), dice.roll(trip.roll, "hours")
    hours, direct = trip.hours(rolled.total), trip._replace(major_lane=False).hours(rolled.total)
    days, rest = divmod(hours, HOURS_IN_A_DAY)
    crossing = f"{trip.origin.label} to {trip.destination.label}"
    waits = f" + {counted(trip.borders * BORDER_DAYS.value, 'day')}" if trip.borders else ""
    working = [
        Step(f"{crossing} crosses {counted(trip.borders, 'border')}", RING),
        Step(
            f"{trip.roll} rolls {rolled.total}, × class {show(hyperdrive)}{waits} = "
            f"{show(direct)} hours",
            WITHIN,
        ),
    ]
    if trip.major_lane:
        along = f"{lane or 'A major lane'} takes {show(LANE_TIME.value)}% of that"
        working.append(Step(f"{along}: {show(hours)} hours", LANE_TIME))
    labels = [show(trip.hours(total)) for total in odds]
    chances = {"Chance": list(odds.values())}
    marked = list(odds).index(rolled.total)
    chart = Chart("How long it may take", "Hours", labels, chances, chances=True, marked=marked)
    return Result(
        [
            Value("hours", "Rolled", hours, "h", lead=True),
            Value("min_hours", "Least", trip.hours(min(odds)), "h", lead=True),
            Value("max_hours", "Most", trip.hours(max(odds)), "h", lead=True),
            Value("mean_hours", "On average", trip.hours(mean(odds)), "h"),
            Value("duration", "Rolled, in days", f"{days} d {show(rest)} h"),
            Value("borders", "Borders crossed", trip.borders),
            *([chart] if len(odds) <= MOST_BARS else []),
        ],
        working=working,
    )


def _region_of(name: str, field: str) -> Region:
    from rules_py.general.worlds import galaxy  # a trip by regions needs no galaxy

    world = galaxy().world(name, field)
    ring = next((region for region in Region if region == world.region), None)
    if region := ring or COUNTS_AS.value.get(world.region_name):
        return region
    message = f"We cannot place {name} in a region. Clear the world and pick its region."
    raise Refusal(message, field=field, rule=RING)


def _lane_between(origin: str, destination: str) -> str:
    from rules_py.general.worlds import galaxy

    known = galaxy()
    ends = {known.numbers.get(origin), known.numbers.get(destination)}
    major = (lane for lane in known.lanes if lane.quality in _MAJOR_LANES)
    return next((lane.name or "A major lane" for lane in major if ends <= set(lane.stops)), "")
