"""A Mechanics check that is tried until it works: its odds, its waste and the parts it saves."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_py import Dice, Refusal, Rule, Step, signed
from rules_py.core.campaign import per_campaign
from rules_py.core.numbers import Number
from rules_py.core.odds import D20
from rules_py.saga.haste import HASTE_DC

_FAILING = "saga/workshop#failing-and-trying-again"
_HOPELESS = 200
"""The widest gap between a bonus and a DC that we follow retries across."""

PART_PRICE = Rule(
    "saga.ships.part_price", Fraction(1), "Price of a part", "saga/parts#parts", unit="credits"
)
PARTS_SAVED = Rule(
    "saga.ships.parts_saved",
    Fraction(5),
    "Parts saved for each point over the DC",
    "saga/parts#saving-parts",
    unit="%",
    most=100,
)
WASTE = Rule(
    "saga.ships.waste", Fraction(50), "Time and parts lost to a failure", _FAILING, unit="%"
)
RETRY_BONUS = Rule(
    "saga.ships.retry_bonus", 2, "Bonus for each earlier failure", _FAILING, positive=True
)


class Prospects(NamedTuple):
    """How a check is likely to go."""

    first_try: Fraction
    failures: Fraction
    """The average number before the success."""
    margins: dict[int, Fraction]
    """The chance that the success, when it comes, beats the DC by so much."""


class Tries(NamedTuple):
    """How a check went."""

    failures: int
    margin: int
    log: list[Step]


class Mechanic(NamedTuple):
    """Whoever does the work, and how they go about it."""

    bonus: int
    trained: bool = True
    workers: int = 1
    haste: int = 0
    take_10: bool = False

    def dc(self, usual: int) -> int:
        """The DC at this speed."""
        return usual + self.haste * HASTE_DC.value if self.haste else usual

    @per_campaign
    def prospects(self, usual_dc: int) -> Prospects:
        """The exact odds, where each failure makes the next try easier."""
        faces: Sequence[int] = (10,) if self.take_10 else D20
        edge = self._edge(usual_dc)
        first_try = Fraction(sum(face + edge >= 0 for face in faces), len(faces))
        # Whole-number weights over one denominator, which grows with each try.
        weights: dict[int, int] = {}
        failures, reaching, ways = 0, 1, 1
        while reaching:
            margins = [face + edge for face in faces if face + edge >= 0]
            weights = {margin: weight * len(faces) for margin, weight in weights.items()}
            for margin in margins:
                weights[margin] = weights.get(margin, 0) + reaching
            reaching *= len(faces) - len(margins)
            failures = failures * len(faces) + reaching
            ways *= len(faces)
            edge += RETRY_BONUS.value
        odds = {margin: Fraction(weight, ways) for margin, weight in weights.items()}
        return Prospects(first_try, Fraction(failures, ways), odds)

    def tries(self, usual_dc: int, dice: Dice, job: str, check: int | None = None) -> Tries:
        """Roll until it works. `check` stands for the first try."""
        dc, edge = self.dc(usual_dc), self._edge(usual_dc)
        log: list[Step] = []
        while True:
            retry = len(log) * RETRY_BONUS.value
            if check is None or log:
                face = 10 if self.take_10 else dice.die(20, job)
                margin = face + edge + retry
                again = f" {signed(retry)} for trying again" if retry else ""
                made = f"{face} {signed(self.bonus)}{again} = {dc + margin}"
            else:
                margin, made = check - dc, str(check)
            verdict = "fails" if margin < 0 else f"succeeds by {margin}"
            log.append(Step(f"{job}: {made} against DC {dc} {verdict}", RETRY_BONUS))
            if margin >= 0:
                return Tries(len(log) - 1, margin, log)

    def _edge(self, usual_dc: int) -> int:
        if (edge := self.bonus - self.dc(usual_dc)) < -_HOPELESS:
            raise Refusal(f"DC {self.dc(usual_dc):,} is far beyond this mechanic.", rule=_FAILING)
        return edge


@per_campaign
def percent_saved(margin: int) -> Fraction:
    """The share of the parts that a good check leaves unused."""
    return min(Fraction(100), margin * PARTS_SAVED.value)


def parts_used(parts: Number, margin: int) -> int:
    """The parts that a success takes."""
    saved = percent_saved(margin)
    # In whole numbers, as an average works this out for every margin of every procedure.
    whole = 100 * saved.denominator
    return -(parts.numerator * (saved.numerator - whole) // (parts.denominator * whole))


def parts_wasted(parts: Number) -> int:
    """The parts that a failure spoils."""
    return ceil(parts * WASTE.value / 100)


def hours_spent(hours: Number, failures: Number) -> Fraction:
    """The time for a job and the failures before it."""
    return hours * (1 + failures * WASTE.value / 100)
