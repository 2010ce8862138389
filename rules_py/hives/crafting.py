"""Blueprints: how many a crafter knows for a tool, and how rare they may be."""

from fractions import Fraction
from math import ceil

from rules_py import Choice, Rule
from rules_py.hives.tiers import Tier


class Rarity(Choice):
    """Commonest first."""

    STANDARD = "standard"
    PREMIUM = "premium"
    PROTOTYPE = "prototype"
    ADVANCED = "advanced"
    LEGENDARY = "legendary"
    ARTIFACT = "artifact"


_KNOWN = "hives/blueprints#blueprints-known"
BLUEPRINTS_PER_LEVEL = Rule(
    "hives.crafting.blueprints_per_level",
    dict.fromkeys(Tier, Fraction(1))
    | {Tier.UNTRAINED: Fraction(0), Tier.TRAINED: Fraction(0), Tier.PROFICIENT: Fraction(1, 2)},
    "Blueprints known for one tool",
    _KNOWN,
    by="Tier",
    unit="blueprints a level",
)
SWAPS = Rule("hives.crafting.swaps", 1, "Blueprints swapped at each new level", _KNOWN)
RARITY_LEVEL = Rule(
    "hives.crafting.rarity_level",
    dict(zip(Rarity, (1, 5, 9, 13, 17, 20), strict=True)),
    "Level needed for a blueprint",
    "hives/blueprints#rarity",
    by="Rarity",
    unit="level",
)


def knows_unenhanced(tier: Tier) -> bool:
    """Whether a crafter can make every ordinary item that the tool covers."""
    return tier not in (Tier.UNTRAINED, Tier.TRAINED)


def blueprints_known(tier: Tier, level: int) -> int:
    """For one tool, rounded up."""
    return ceil(BLUEPRINTS_PER_LEVEL.value[tier] * level)


def rarest_at(level: int) -> Rarity | None:
    """The rarest blueprint that can be learned at a level."""
    return next((r for r in reversed(Rarity) if RARITY_LEVEL.value[r] <= level), None)
