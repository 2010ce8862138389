"""The way between two worlds, on the map."""

from fractions import Fraction
from typing import Annotated

from rules_py import Block, Input, Note, Result, Value, calculator, calculator_link, show
from rules_py.core.words import listed
from rules_py.saga.galaxy import inputs
from rules_py.saga.galaxy.chart import FUEL_PORTS, OBSCURE_REACH, chart, exactly
from rules_py.saga.galaxy.course import Course, Way, plot_course, usual_ends
from rules_py.saga.galaxy.star_map import NO_GALAXY, star_map
from rules_py.saga.galaxy.tank import Tank, fuel_stops
from rules_py.saga.hyperspace.travel import Jump
from rules_py.saga.ships.sizes import COST_MODIFIER, Size
from rules_py.saga.ships.topics import Hyperdrive, ShipSize

_SHIP = Input(group="Your ship")


@calculator("Route and star map", page="saga/routes")
def route(
    origin: inputs.Start = "",
    destination: inputs.End = "",
    way: Annotated[Way, Input("Course")] = Way.FASTEST,
    avoid: inputs.Avoid = (),
    hyperdrive: Annotated[Hyperdrive, _SHIP] = Fraction(2),
    size: Annotated[ShipSize, _SHIP] = Size.COLOSSAL,
    tank: Annotated[inputs.TankSize, _SHIP] = Fraction(2000),
) -> Result:
    """The way between two worlds: the fastest, along the lanes, or within the tank's range."""
    origin, destination = usual_ends(origin, destination)
    if not (origin and destination):
        return Result([NO_GALAXY])
    lasts = float(tank / COST_MODIFIER.value[size])
    full = Tank(lasts, lasts)
    course = plot_course(origin, destination, way, avoid, full if way is Way.RANGE else None)
    jump = Jump(course.legs, hyperdrive, size)
    off_lane = sum(p.leg.parsecs for p in course.passages if p.lane is None)
    straight = exactly(chart().parsecs(course.path[0], course.path[-1]))
    ends = {"origin": origin, "destination": destination}
    plan = {"way": way, "avoid": ", ".join(avoid)} if avoid or way is not Way.FASTEST else {}
    return Result(
        [
            Value("parsecs", "Distance", course.parsecs, "pc", lead=True),
            Value("base_hours", "Base time", course.base_hours, "h", lead=True),
            Value("hours", "Your time", jump.hours, "h", lead=True),
            star_map(course),
            *_notes(course, way, full),
            calculator_link("Plan this voyage", "voyage", **ends, **plan),
            calculator_link("Plot the jump", "hyperspace", **ends),
            *([course.table()] if course.passages else []),
            Value("course", "Course", course.title),
            Value("legs", "Legs", len(course.passages)),
            Value("off_lane_parsecs", "Off the lanes", off_lane, "pc"),
            Value("straight_parsecs", "Straight line", straight, "pc"),
            Value("fuel_liters", "Fuel", jump.fuel_liters, "L"),
            Value("fuel_cost", "Fuel cost", jump.fuel_cost, "cr"),
        ],
        working=[*course.working(), *jump.working()[len(course.legs) :]],
    )


def _notes(course: Course, way: Way, tank: Tank) -> list[Block]:
    known, notes = chart(), list[Block]()
    if not course.passages:
        notes.append(Note("Both are in one system, so there is no jump.", rule="saga/realspace"))
    if way is Way.LANES and any(passage.lane is None for passage in course.passages):
        text = (
            "No lanes join these worlds all the way. This course leaves them as little as it can."
        )
        notes.append(Note(text, rule=OBSCURE_REACH))
    stops = fuel_stops(known, course.path, tank)
    if stops is None:
        text = f"The tank lasts {show(tank.full, 1)} base hours, and would run dry on this course."
        notes.append(Note(f"{text} Choose “Within range”.", "warning", FUEL_PORTS))
    elif stops:
        names = listed(known.galaxy.names[stop] for stop in stops)
        notes.append(Note(f"Fill the tank at {names}.", rule=FUEL_PORTS))
    return notes
