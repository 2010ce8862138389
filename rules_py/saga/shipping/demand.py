"""How many passengers or freight lots a day's asking around turns up."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import log10

from rules_py import Dice, Origin, Rule, Step, show, signed
from rules_py.core.odds import D20, evenly, repeated

_PAGE = "saga/passengers#finding-passengers"
_CHECKS = "saga/passengers#trade-checks"
NATURAL_20 = Rule("saga.shipping.natural_20", 30, "What a natural 20 counts as", _CHECKS, most=100)
NATURAL_1 = Rule(
    "saga.shipping.natural_1", -10, "What a natural 1 counts as", _CHECKS, least=-100, most=100
)
AID_BONUS = Rule(
    "saga.shipping.aid_bonus", 2, "Bonus from each helper", _CHECKS, origin=Origin.BASE_GAME
)
SEARCH_HOURS = Rule("saga.shipping.search_hours", 1, "Hours to ask about one destination", _PAGE)
LEAST_POPULATION = Rule(
    "saga.shipping.least_population", 1000, "Smallest port with any trade", _PAGE, positive=True
)
SHORTEST_HOURS = Rule(
    "saga.shipping.shortest_hours", 10, "Base time counted for a short trip", _PAGE, positive=True
)
TIME_WEIGHT = Rule("saga.shipping.time_weight", 10, "Weight of the trip's length", _PAGE, most=100)
OFFSET = Rule("saga.shipping.offset", 10, "Taken off every day's count", _PAGE, least=-100)


def trade_face(face: int) -> int:
    """What a d20 counts as on a check for prices or availability."""
    return {20: NATURAL_20.value, 1: NATURAL_1.value}.get(face, face)


def floor_log10(number: Fraction) -> int:
    """Exact, where floats put a count that lands on a whole number one too low."""
    guess = len(str(number.numerator)) - len(str(number.denominator))
    return guess if number >= Fraction(10) ** guess else guess - 1


@dataclass(frozen=True)
class Run:
    """A trip between two ports, as their trade sees it. Populations are spacefaring ones."""

    origin_population: int
    destination_population: int
    base_hours: Fraction
    same_system: bool = False

    @property
    def has_trade(self) -> bool:
        """Whether both ends are large enough."""
        return min(self.origin_population, self.destination_population) >= LEAST_POPULATION.value

    @property
    def counted_hours(self) -> Fraction:
        """The base time for finding custom. Pay uses the real one."""
        shortest = Fraction(SHORTEST_HOURS.value)
        return shortest if self.same_system else max(shortest, self.base_hours)

    @cached_property
    def modifier(self) -> int:
        """What is added to the check. Checks are whole, so flooring here floors the total."""
        people = self.origin_population * self.destination_population
        return floor_log10(people / self.counted_hours**TIME_WEIGHT.value) - OFFSET.value

    def found(self, check: int) -> int:
        """The passengers or lots that one day's check finds."""
        return max(0, check + self.modifier) if self.has_trade else 0

    def odds(self, bonus: int, days: int = 1) -> dict[int, Fraction]:
        """The chance of each number found over some days."""
        return repeated(evenly(self.found(trade_face(face) + bonus) for face in D20), days)

    def search(
        self, dice: Dice, bonus: int, days: int, check: int | None = None
    ) -> tuple[list[int], list[Step]]:
        """Each day's finds, with the working. A `check` stands for the first day's roll."""
        if not self.has_trade:
            least = show(LEAST_POPULATION.value)
            return [0] * days, [
                Step(f"A port of under {least} people has no trade", LEAST_POPULATION)
            ]
        here, there, time = (
            show(log10(size))
            for size in (self.origin_population, self.destination_population, self.counted_hours)
        )
        steps = [
            Step(
                f"{here} + {there} for the populations − {TIME_WEIGHT.value} × {time} for "
                f"{show(self.counted_hours)} hours − {OFFSET.value}, rounded down = "
                f"{signed(self.modifier)}",
                TIME_WEIGHT,
            )
        ]
        finds = []
        for day in range(1, days + 1):
            if day == 1 and check is not None:
                total, how = check, f"check {show(check)}"
            else:
                face = dice.die(20, f"Gather Information, day {day}")
                total = trade_face(face) + bonus
                natural = f" (a natural {face})" if trade_face(face) != face else ""
                how = f"{show(trade_face(face))}{natural} {signed(bonus)} bonus"
            finds.append(self.found(total))
            steps.append(Step(f"Day {day}: {how} {signed(self.modifier)} finds {finds[-1]}", _PAGE))
        return finds, steps
