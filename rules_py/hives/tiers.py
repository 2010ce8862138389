"""The tiers of proficiency, and the bonus that each one gives."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Annotated

from rules_py import Choice, Input, Origin, Rule


class Tier(Choice):
    """Lowest first."""

    UNTRAINED = "untrained"
    TRAINED = "trained"
    PROFICIENT = "proficient"
    EXPERTISE = "expertise"
    MASTERY = "mastery"
    HIGH_MASTERY = "high-mastery"
    GRAND_MASTERY = "grand-mastery"


@dataclass(frozen=True)
class Perks:
    """What a tier gives."""

    times: Fraction
    advantage: bool = False
    rerolls: int = 0
    weapons: bool = False


TIERS = Rule(
    "hives.tiers.perks",
    {
        Tier.UNTRAINED: Perks(Fraction(0), weapons=True),
        Tier.TRAINED: Perks(Fraction(1, 2), weapons=True),
        Tier.PROFICIENT: Perks(Fraction(1), weapons=True),
        Tier.EXPERTISE: Perks(Fraction(2)),
        Tier.MASTERY: Perks(Fraction(2), advantage=True),
        Tier.HIGH_MASTERY: Perks(Fraction(2), advantage=True, rerolls=1),
        Tier.GRAND_MASTERY: Perks(Fraction(2), advantage=True, rerolls=2),
    },
    "Tiers of proficiency",
    "hives/checks#tiers",
    by="Tier",
    headings={
        "times": "Proficiency bonus ×",
        "rerolls": "Dice you may reroll",
        "weapons": "Open to weapons",
    },
    most=10,
)
PROFICIENCY = Rule(
    "hives.tiers.proficiency_bonus",
    {1: 2, 5: 3, 9: 4, 13: 5, 17: 6},
    "Proficiency bonus",
    "hives/checks#tiers",
    by="From level",
    unit="bonus",
    origin=Origin.BASE_GAME,
    most=100,
)

Level = Annotated[int, Input("Level", least=1, most=20)]
OwnProficiency = Annotated[
    int | None, Input("Proficiency bonus", least=0, most=20, blank="by level")
]


def proficiency_bonus(level: int, own: int | None = None) -> int:
    """The bonus at a level, unless the creature has one of its own."""
    if own is not None:
        return own
    return PROFICIENCY.value[max(start for start in PROFICIENCY.value if start <= level)]


def tier_bonus(tier: Tier, proficiency: int) -> int:
    """What a tier adds to a roll, rounded down."""
    return floor(TIERS.value[tier].times * proficiency)
