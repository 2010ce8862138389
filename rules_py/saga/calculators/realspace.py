"""A trip inside a system."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rules_py import Input, Result, Step, Value, calculator, show
from rules_py.saga.realspace import BASE_HOURS, HEX_FEET, Hop
from rules_py.saga.ships.prices import FUEL_PRICE
from rules_py.saga.ships.sizes import COST_MODIFIER, Size
from rules_py.saga.ships.topics import ShipSize, Sublight


@dataclass(frozen=True)
class Stretch:
    """One kind of hop, flown some number of times."""

    hop: Annotated[Hop, Input("Trip")] = Hop.MOON
    times: Annotated[int, Input(least=1, most=100)] = 1


_PLANET_TO_PLANET = (Stretch(Hop.ORBIT, 2), Stretch(Hop.PLANET))


@calculator("Realspace travel", page="saga/realspace")
def realspace(
    sublight: Sublight = 2,
    size: ShipSize = Size.COLOSSAL,
    legs: Annotated[tuple[Stretch, ...], Input(longest=30)] = _PLANET_TO_PLANET,
) -> Result:
    """Time and fuel for a trip on sublight engines."""
    each = [BASE_HOURS.value[leg.hop] * leg.times for leg in legs]
    base = sum(each, Fraction(0))
    hours = base / sublight
    modifier = COST_MODIFIER.value[size]
    liters = base * modifier
    cost = liters * FUEL_PRICE.value
    return Result(
        [
            Value("hours", "Time", hours, "h", lead=True),
            Value("fuel_cost", "Fuel", cost, "cr", lead=True),
            Value("minutes", "Time, in minutes", hours * 60),
            Value("base_hours", "Base time", base, "h"),
            Value("fuel_liters", "Fuel burned", liters, "L"),
            Value("hexes", "Top speed", sublight, "hexes a round"),
            Value("feet", "Top speed, in feet", sublight * HEX_FEET.value, "a round"),
        ],
        working=[
            *(
                Step(f"{leg.hop.label} × {leg.times} = {show(time)} base hours", BASE_HOURS)
                for leg, time in zip(legs, each, strict=True)
            ),
            Step(f"{show(base)} base hours ÷ rating {sublight} = {show(hours)} hours", BASE_HOURS),
            Step(
                f"{show(base)} base hours × cost modifier {show(modifier)} = {show(liters)} liters",
                COST_MODIFIER,
            ),
            Step(
                f"{show(liters)} liters × {show(FUEL_PRICE.value)} = {show(cost)} credits",
                FUEL_PRICE,
            ),
        ],
    )
