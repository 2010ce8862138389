"""A hyperspace jump, from the distance to the arrival."""

from fractions import Fraction
from typing import Annotated

from rules_py import Block, Dice, Input, Note, Part, Refusal, Result, Value, calculator, show
from rules_py.general.world_input import a_world
from rules_py.saga.hyperspace.astrogation import BASE_DC, DataAge, Navigator, Plot
from rules_py.saga.hyperspace.caution import weigh_caution
from rules_py.saga.hyperspace.flight import Aboard, Flight, fly
from rules_py.saga.hyperspace.travel import Jump, Leg, Parsecs, Route
from rules_py.saga.ships.sizes import Size
from rules_py.saga.ships.topics import Hyperdrive, ShipSize
from rules_py.saga.skill_inputs import bonus_in, total_of

_MORE = "More legs, haste, backup drive"
_BY_HAND = Input(when=lambda inputs: not (inputs["origin"] or inputs["destination"]))
_ABOARD = "Ship and crew, for mishaps"


def _ship(label: str, topic: str, least: int = 0, most: int = 10**6) -> Input:
    return Input(label, least=least, most=most, group=_ABOARD, topic=f"saga.ship.{topic}")


@calculator("Hyperspace jump", page="saga/hyperspace")
def hyperspace(
    dice: Dice,
    origin: Annotated[str, a_world("From", blank="any world")] = "",
    destination: Annotated[str, a_world("To", blank="any world")] = "",
    parsecs: Annotated[Parsecs, _BY_HAND] = Fraction(1200),
    route: Annotated[Route, _BY_HAND] = Route.MAJOR,
    hyperdrive: Hyperdrive = Fraction(2),
    size: ShipSize = Size.COLOSSAL,
    navigator: Annotated[
        Navigator, Input("Plotting with", topic="saga.ship.navigator")
    ] = Navigator.NAVICOMPUTER,
    data_age: Annotated[DataAge, Input("Age of the data")] = DataAge.MONTH,
    use_computer: Annotated[int, bonus_in("Use Computer")] = 4,
    check: Annotated[int | None, total_of("Use Computer")] = None,
    holonet: Annotated[bool, Input("HoloNet link")] = False,
    cautious: Annotated[bool, Input("Cautious route")] = False,
    trained: Annotated[
        bool,
        Input("Trained in Use Computer", when=lambda inputs: inputs["navigator"].needs_training),
    ] = True,
    legs: Annotated[tuple[Leg, ...], Input("Further legs", longest=30, group=_MORE)] = (),
    haste: Annotated[int, Input("Times the check is halved", least=0, most=10, group=_MORE)] = 0,
    backup: Annotated[
        bool, Input("It is the backup drive", group=_MORE, topic="saga.ship.backup")
    ] = False,
    max_hp: Annotated[int, _ship("Full hit points", "max_hp", least=1)] = Aboard.max_hp,
    hp_down: Annotated[int, _ship("Hit points already lost", "hp_down")] = 0,
    damage_reduction: Annotated[
        int, _ship("Damage reduction", "damage_reduction")
    ] = Aboard.damage_reduction,
    threshold: Annotated[int, _ship("Damage threshold", "threshold")] = Aboard.threshold,
    condition: Annotated[int, _ship("Steps down the track", "condition", most=4)] = 0,
    drive_price: Annotated[
        Fraction, _ship("Price of a new drive", "drive_price", most=10**9)
    ] = Fraction(10_000),
    pilot: Annotated[int, bonus_in("Pilot", group=_ABOARD)] = Aboard.pilot,
    fortitude: Annotated[
        int, Input("A passenger's Fortitude", least=0, most=100, group=_ABOARD)
    ] = Aboard.fortitude,
    acrobatics: Annotated[
        int | None, bonus_in("Acrobatics", group=_ABOARD, blank="untrained")
    ] = None,
) -> Result:
    """Time, fuel, the astrogation DC and the odds of a mishap, with the jump rolled out."""
    if not trained:
        message = "Without a navicomputer, only someone trained in Use Computer can plot a jump."
        raise Refusal(message, field="trained", rule=BASE_DC)
    if hp_down >= max_hp:
        raise Refusal(
            f"A ship that has lost all {max_hp} hit points is destroyed.", field="hp_down"
        )
    first = _between(origin, destination) if origin or destination else (Leg(parsecs, route),)
    jump = Jump((*first, *legs), hyperdrive, size, cautious, backup)
    plot = Plot(use_computer, navigator, data_age, holonet, cautious, haste)
    aboard = Aboard(
        max_hp,
        max_hp - hp_down,
        damage_reduction,
        threshold,
        condition,
        pilot,
        fortitude,
        acrobatics,
    )
    return Result(
        [
            Value("hours", "Time", jump.hours, "h", lead=True),
            Value("fuel_cost", "Fuel", jump.fuel_cost, "cr", lead=True),
            Value("dc", "DC", plot.dc, lead=True),
            Value("mishap_chance", "Mishap", plot.mishap_chance, "chance", lead=True),
            Value("base_hours", "Base time", jump.base_hours, "h"),
            Value("fuel_liters", "Fuel burned", jump.fuel_liters, "L"),
            Value("plot_seconds", "Time to plot", plot.seconds, "s"),
            Value("overall_risk", "Mishap, with restarts", plot.overall_risk, "chance"),
            Part("The jump, rolled", _rolled(jump, aboard, fly(plot, aboard, dice, check))),
            Part("Is caution worth it?", weigh_caution(jump, plot, max_hp, drive_price)),
        ],
        working=[*jump.working(), *plot.working()],
    )


def _between(origin: str, destination: str) -> tuple[Leg, ...]:
    from rules_py.saga.galaxy.course import plot_course  # only those who name worlds load it

    if not (origin and destination):
        raise Refusal("Name both worlds, or neither.", field="destination" if origin else "origin")
    if not (legs := plot_course(origin, destination).legs):
        message = "Both are in one system, so there is no jump."
        raise Refusal(message, field="destination", rule="saga/realspace#travel-time")
    return legs


def _rolled(jump: Jump, aboard: Aboard, flight: Flight) -> list[Block]:
    outcome = flight.outcome(aboard)
    blocks: list[Block] = [*flight.log, Value("outcome", "Outcome", outcome)]
    if flight.mishap:
        blocks += [
            Value("hp_lost", "Hit points lost", flight.hp_lost),
            Value("drive", "Hyperdrive", flight.drive),
        ]
    if flight.detour != 1:
        blocks += [
            Value("rolled_hours", "Time, with the detour", jump.hours * flight.detour, "h"),
            Value("rolled_liters", "Fuel, with the detour", jump.fuel_liters * flight.detour, "L"),
        ]
    if outcome == "Stranded":
        parsecs = show(sum(leg.parsecs for leg in jump.legs))
        where = f"The ship drops out somewhere along its {parsecs} parsecs. The GM says where."
        blocks.append(Note(where, "warning", "saga/hyperspace#failing-the-check"))
    return blocks
