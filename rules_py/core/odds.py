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


def mean(odds: Mapping[N, Fraction], worth: Callable[[N], Number] = lambda n: n) -> Fraction:
    """The average outcome, or the average of what each is worth."""
    ways, counts = as_counts(odds)
    return Fraction(sum(worth(outcome) * count for outcome, count in counts.items()), ways)


def check_chance(bonus: int, dc: int) -> Fraction:
    """The chance that d20 + bonus meets a DC, where a natural 1 or 20 means nothing special."""
    return Fraction(sum(face + bonus >= dc for face in D20), len(D20))


def repeated(odds: Mapping[int, Fraction], times: int) -> dict[int, Fraction]:
    """The odds of the sum of several independent tries."""
    (ways, counts), least = as_counts(odds), min(odds)
    # With the counts as the digits of one long number, its power has the sums' counts as digits.
    every = ways**times
    width = every.bit_length() // 8 + 1
    number = sum(count << 8 * width * (outcome - least) for outcome, count in counts.items())
    digits = (number**times).to_bytes(width * ((max(odds) - least) * times + 1), "little")
    sums = (
        int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width)
    )
    return {total: Fraction(n, every) for total, n in enumerate(sums, least * times) if n}


def as_counts(odds: Mapping[T, Fraction]) -> tuple[int, dict[T, int]]:
    """Odds over one denominator, since adding whole numbers is far quicker."""
    ways = lcm(*(share.denominator for share in odds.values()))
    return ways, {key: share.numerator * (ways // share.denominator) for key, share in odds.items()}
