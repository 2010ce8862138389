"""Making a check, and its exact odds."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules_py import Choice, Dice, Origin, Rule, Step, signed
from rules_py.core.odds import D20, evenly


class Manner(Choice):
    """What stands for the die."""

    ROLL = "roll", "Roll the d20"
    TAKE_10 = "take-10", "Take 10"
    TAKE_20 = "take-20", "Take 20"

    @property
    def faces(self) -> Sequence[int]:
        """What the die may show, each as likely as the rest."""
        return {Manner.TAKE_10: (10,), Manner.TAKE_20: (20,)}.get(self, D20)


ABILITY_FACTOR = Rule(
    "saga.skills.ability_factor",
    2,
    "Multiple of the modifier in a pure ability check",
    "saga/skills#pure-ability-checks",
)
TAKE_20_TIME = Rule(
    "saga.skills.take_20_time",
    20,
    "Multiple of the time for taking 20",
    "saga/skills#take-10-and-take-20",
    origin=Origin.BASE_GAME,
)
AID_DC = Rule(
    "saga.skills.aid_dc",
    10,
    "DC to aid another",
    "saga/skills#aid-another",
    origin=Origin.BASE_GAME,
)


class Made(NamedTuple):
    """A check's total, and how it came about."""

    total: int
    step: Step


def make_check(
    dice: Dice, skill: str, bonus: int, total: int | None = None, manner: Manner = Manner.ROLL
) -> Made:
    """The total that the table rolled or, if there is none, one of ours."""
    if total is not None:
        return Made(total, Step(f"{skill}: {total}, rolled at the table"))
    face = dice.die(20, skill) if manner is Manner.ROLL else manner.faces[0]
    how = f"d20 shows {face}" if manner is Manner.ROLL else f"taking {face}"
    return Made(face + bonus, Step(f"{skill}: {how}, {signed(bonus)} = {face + bonus}"))


def totals(bonus: int, manner: Manner = Manner.ROLL) -> dict[int, Fraction]:
    """The chance of each total."""
    return evenly(face + bonus for face in manner.faces)


def aid_odds(bonuses: Sequence[int], each: int) -> dict[int, Fraction]:
    """The chance of each amount that helpers add, when one who makes the DC adds `each`."""
    ways = Counter({0: 1})
    for bonus in bonuses:
        aiding = sum(face + bonus >= AID_DC.value for face in D20)
        before, ways = ways, Counter()
        for added, count in before.items():
            ways[added] += count * (len(D20) - aiding)
            ways[added + each] += count * aiding
    return {added: Fraction(count, ways.total()) for added, count in ways.items()}


def success_chance(bonus: int, dc: int, manner: Manner = Manner.ROLL) -> Fraction:
    """The chance of meeting a DC."""
    return Fraction(sum(face + bonus >= dc for face in manner.faces), len(manner.faces))


def opposed_chance(bonus: int, theirs: int, manner: Manner = Manner.ROLL) -> Fraction:
    """The chance of beating a roll. A tie goes to the higher bonus, or else is rolled again."""
    matching = [face + bonus - theirs for face in manner.faces]
    pairs = len(matching) * len(D20)
    wins = sum(min(max(face - 1, 0), len(D20)) for face in matching)
    ties = sum(face in D20 for face in matching)
    if bonus == theirs:
        return Fraction(wins, pairs - ties)
    return Fraction(wins + ties * (bonus > theirs), pairs)
