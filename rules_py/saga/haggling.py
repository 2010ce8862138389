"""Talking a price up or down."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rules_py import Choice, Origin, Rule


class Attitude(Choice):
    """How the other side feels about you."""

    HELPFUL = "helpful"
    FRIENDLY = "friendly"
    INDIFFERENT = "indifferent"
    UNFRIENDLY = "unfriendly"
    HOSTILE = "hostile"


_PAGE = "saga/haggling#the-check"
WILL_BONUS = Rule(
    "saga.haggling.will_bonus",
    dict(zip(Attitude, (0, 2, 5, 10, 20), strict=True)),
    "Will bonus against haggling",
    "saga/haggling#attitude",
    by="Attitude",
    unit="added to Will",
    origin=Origin.PROJECT_DEFAULT,
    origins={Attitude.HELPFUL: Origin.SOURCE},
)
PER_POINT = Rule(
    "saga.haggling.per_point",
    Fraction(1),
    "Share of the base price for each point",
    _PAGE,
    unit="%",
)
OPENING_OFFER = Rule(
    "saga.haggling.opening_offer",
    Fraction(50),
    "A buyer's opening offer",
    _PAGE,
    unit="%",
    origin=Origin.BASE_GAME,
)


class Deal(NamedTuple):
    """An item on the counter. `opening` is a percentage of its base price."""

    base_price: int
    opening: Fraction
    selling: bool
    common: bool

    def percent(self, margin: int) -> Fraction:
        """The share of the base price that is agreed, after beating Will by a margin."""
        swing = max(margin, 0) * PER_POINT.value
        if not self.selling:
            return max(self.opening - swing, Fraction(0))
        asked = self.opening + swing
        return min(asked, max(self.opening, Fraction(100))) if self.common else asked

    def price(self, margin: int) -> int:
        """The agreed price, with any part of a credit going to the other side."""
        exact = self.base_price * self.percent(margin) / 100
        return floor(exact) if self.selling else ceil(exact)
