"""The odds of an amount of credits. These are forecasts, so floats serve, and are far quicker."""

from collections.abc import Iterable
from itertools import product
from math import ceil, floor, log10, prod, sqrt

from rules_py import Chart, Dice, Roll, show
from rules_py.core.campaign import per_campaign
from rules_py.core.dice import pools

Spread = list[tuple[float, float]]
"""Amounts, each with its chance."""

TRIES = 360
_KEPT = 48
_MOST_BARS = 14


@per_campaign
def totals_of(roll: Roll) -> list[int]:
    """`TRIES` equally likely totals: every way for the dice to fall, if those divide evenly."""
    sides = [pool.sides for pool in pools(roll.term) for _ in range(pool.number)]
    if TRIES % prod(sides):
        dice = Dice(0) if len(sides) * TRIES < 100_000 else None
        return [(dice or Dice(seed)).roll(roll).total for seed in range(TRIES)]
    falls = product(*(range(1, side + 1) for side in sides))
    return [Dice(0, faces).roll(roll).total for faces in falls] * (TRIES // prod(sides))


def average(spread: Spread) -> float:
    """The expected amount."""
    return sum([amount * chance for amount, chance in spread])


def deviation(spread: Spread) -> float:
    """The standard deviation."""
    middle = average(spread)
    return sqrt(sum([(amount - middle) ** 2 * chance for amount, chance in spread]))


def coarse(spread: Spread) -> Spread:
    """Fewer amounts with the same average: close ones become one."""
    if len(spread) <= _KEPT:
        return spread
    low = min(spread)[0]
    width = (max(spread)[0] - low) / _KEPT or 1
    sums, chances = [0.0] * (_KEPT + 1), [0.0] * (_KEPT + 1)
    for amount, chance in spread:
        at = int((amount - low) / width)
        sums[at] += amount * chance
        chances[at] += chance
    return [(total / chance, chance) for total, chance in zip(sums, chances, strict=True) if chance]


def added(spreads: Iterable[Spread]) -> Spread:
    """The sum of independent amounts."""
    total = [(0.0, 1.0)]
    for spread in spreads:
        parts = coarse(spread)
        total = [(a + b, p * q) for a, p in coarse(total) for b, q in parts]
    return total


def below(spread: Spread, share: float) -> float:
    """The amount that this share of outcomes does not pass."""
    for amount, chance in sorted(spread):
        if (share := share - chance) <= 1e-9:
            return amount
    return max(spread)[0]


def spread_chart(title: str, spread: Spread) -> Chart:
    """A histogram with round steps, one of which starts at zero."""
    low, high = below(spread, 0.001), below(spread, 0.999)
    rough = max(high - low, 10) / (_MOST_BARS - 2)
    unit = 10 ** floor(log10(rough))
    step = max(1, ceil(next(n for n in (1, 2, 5, 10) if n * unit >= rough) * unit))
    first, last = floor(low / step), floor(high / step)
    heights = [0.0] * (last - first + 1)
    for amount, chance in spread:
        heights[min(max(floor(amount / step), first), last) - first] += chance
    labels = [show(at * step) for at in range(first, last + 1)]
    series = {"Chance": [round(height, 6) for height in heights]}
    return Chart(title, f"Credits: each bar runs {show(step)} upward", labels, series, chances=True)
