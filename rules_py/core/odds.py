"""Exact odds of what can be counted face by face. Sums and pools of dice are in `roll_odds`."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import TypeVar

from rules_py.core.numbers import Number

T = TypeVar("T")
N = TypeVar("N", int, Fraction, Number)

D20 = range(1, 21)


def evenly(outcomes: Iterable[T]) -> dict[T, Fraction]:
    """The chance of each outcome, when every one listed is equally likely."""
    counts = Counter(outcomes)
    total = counts.total()
    return {outcome: Fraction(count, total) for outcome, count in counts.items()}


def chance(odds: Mapping[T, Fraction], happens: Callable[[T], bool]) -> Fraction:
    """The chance that something happens."""
    return sum((share for outcome, share in odds.items() if happens(outcome)), Fraction(0))


def mean(odds: Mapping[N, Fraction]) -> Fraction:
    """The average outcome."""
    return sum((outcome * share for outcome, share in odds.items()), Fraction(0))


def check_chance(bonus: int, dc: int) -> Fraction:
    """The chance that d20 + bonus meets a DC, where a natural 1 or 20 means nothing special."""
    return Fraction(sum(face + bonus >= dc for face in D20), len(D20))


def repeated(odds: Mapping[int, Fraction], times: int) -> dict[int, Fraction]:
    """The odds of the sum of several independent tries."""
    ways = lcm(*(share.denominator for share in odds.values()))
    weights = {outcome: int(share * ways) for outcome, share in odds.items()}
    totals = {0: 1}
    for _ in range(times):
        sums: dict[int, int] = {}
        for total, count in totals.items():
            for outcome, weight in weights.items():
                sums[total + outcome] = sums.get(total + outcome, 0) + count * weight
        totals = sums
    return {total: Fraction(count, ways**times) for total, count in sorted(totals.items())}
