"""Building an item from spare parts, in one go or in stages."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_py import Rule

_PAGE = "saga/craft#in-one-go"
_HANDMADE = "saga/craft#handmade-items"
BLOCK_PARTS = Rule("saga.craft.block_parts", 10, "Parts in a block of work", _PAGE, positive=True)
BLOCK_MINUTES = Rule(
    "saga.craft.block_minutes", 10, "Time for a block of work", _PAGE, unit="minutes", positive=True
)
MAKER_BONUS = Rule("saga.craft.maker_bonus", 1, "Bonus for using what you made", _HANDMADE)
MAKER_MECHANICS = Rule(
    "saga.craft.maker_mechanics", 5, "Mechanics bonus on what you made", _HANDMADE
)
SYNERGY = Rule("saga.craft.synergy", 2, "Mechanics bonus from Craft training or focus", _HANDMADE)


class Work(NamedTuple):
    """What some crafting took, and the credits' worth that it built."""

    parts: int
    minutes: int
    progress: int


def in_one_go(price: int, check: int) -> Work:
    """A whole item from one check, which must be above zero."""
    blocks = Fraction(price, check)
    return Work(ceil(blocks * BLOCK_PARTS.value), ceil(blocks * BLOCK_MINUTES.value), price)


def one_stage(left: int, check: int, minutes: int, parts: int) -> Work:
    """A sitting: whole blocks, until the time or the parts run out or the item is finished."""
    if check <= 0:
        return Work(0, minutes, 0)
    blocks = min(
        minutes // BLOCK_MINUTES.value, parts // BLOCK_PARTS.value, ceil(Fraction(left, check))
    )
    return Work(blocks * BLOCK_PARTS.value, blocks * BLOCK_MINUTES.value, min(left, blocks * check))


def mechanics_bonus(*, focus: bool, handmade: bool) -> int:
    """What someone trained in a Craft adds to Mechanics on items of that kind."""
    return SYNERGY.value * (1 + focus) + MAKER_MECHANICS.value * handmade
