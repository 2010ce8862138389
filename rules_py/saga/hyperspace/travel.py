"""How long a jump takes and how much fuel it burns."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rules_py import Choice, Input, Rule, Step, show
from rules_py.saga.ships.prices import FUEL_PRICE
from rules_py.saga.ships.sizes import COST_MODIFIER, Size


class Route(Choice):
    """How well a stretch of hyperspace is charted."""

    SUPER_HYPERROUTE = "super-hyperroute", "Super-hyperroute"
    MAJOR = "major", "Major hyperlane"
    MINOR = "minor", "Minor hyperlane"
    OBSCURE = "obscure", "Obscure route"
    UNCHARTED = "uncharted", "Uncharted route"


_TIME = "saga/hyperspace#travel-time"
SPEED = Rule(
    "saga.hyperspace.speed",
    {
        Route.SUPER_HYPERROUTE: Fraction(100),
        Route.MAJOR: Fraction(50),
        Route.MINOR: Fraction(20),
        Route.OBSCURE: Fraction(10),
        Route.UNCHARTED: Fraction(5),
    },
    "Speed by route",
    _TIME,
    by="Route",
    unit="parsecs an hour",
    positive=True,
)
SQUARE_PARSECS = Rule(
    "saga.hyperspace.square_parsecs",
    1000,
    "Width of a map square",
    _TIME,
    unit="parsecs",
    positive=True,
)
ROUGH_DAYS = Rule(
    "saga.hyperspace.rough_days", Fraction(1), "Rough time for a map square", _TIME, unit="days"
)
CAUTION_FACTOR = Rule(
    "saga.hyperspace.caution_factor",
    Fraction(2),
    "Time and fuel on a cautious route",
    "saga/hyperspace#is-caution-worth-it",
    least=1,
)

Parsecs = Annotated[Fraction, Input("Distance", unit="parsecs", least=0, most=10**6)]


@dataclass(frozen=True)
class Leg:
    """A stretch of one quality."""

    parsecs: Parsecs = Fraction(500)
    route: Route = Route.MINOR

    @property
    def base_hours(self) -> Fraction:
        """The time with a class 1 hyperdrive."""
        return self.parsecs / SPEED.value[self.route]


@dataclass(frozen=True)
class Jump:
    """A ship's trip along some legs."""

    legs: Sequence[Leg]
    hyperdrive: Fraction
    size: Size
    cautious: bool = False
    backup: bool = False

    @property
    def base_hours(self) -> Fraction:
        """The time with a class 1 hyperdrive on the direct route. Fares follow this."""
        return sum((leg.base_hours for leg in self.legs), Fraction(0))

    @property
    def hours(self) -> Fraction:
        """The time that this ship takes."""
        return self.base_hours * self.hyperdrive * self._caution

    @property
    def fuel_liters(self) -> Fraction:
        """Only a backup drive's class changes the fuel."""
        thirst = self.hyperdrive if self.backup else 1
        return self.base_hours * COST_MODIFIER.value[self.size] * thirst * self._caution

    @property
    def fuel_cost(self) -> Fraction:
        """The price of that fuel."""
        return self.fuel_liters * FUEL_PRICE.value

    @property
    def _caution(self) -> Fraction:
        return CAUTION_FACTOR.value if self.cautious else Fraction(1)

    def working(self) -> list[Step]:
        """From parsecs to hours, liters and credits."""
        base = show(self.base_hours)
        caution = f" × {show(self._caution)} for caution" if self.cautious else ""
        backup = f" × {show(self.hyperdrive)} for the backup drive" if self.backup else ""
        liters = show(self.fuel_liters)
        return [
            *(
                Step(
                    f"{leg.route.label}: {show(leg.parsecs)} parsecs ÷ "
                    f"{show(SPEED.value[leg.route])} an hour = {show(leg.base_hours)} base hours",
                    SPEED,
                )
                for leg in self.legs
            ),
            Step(
                f"{base} base hours × class {show(self.hyperdrive)}{caution} = "
                f"{show(self.hours)} hours",
                _TIME,
            ),
            Step(
                f"{base} base hours × cost modifier {show(COST_MODIFIER.value[self.size])}"
                f"{backup}{caution} = {liters} liters",
                COST_MODIFIER,
            ),
            Step(
                f"{liters} liters × {show(FUEL_PRICE.value)} = {show(self.fuel_cost)} credits",
                FUEL_PRICE,
            ),
        ]
