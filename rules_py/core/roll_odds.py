"""Exact odds of a dice expression. Importing this loads icepool, so only its users do."""

from fractions import Fraction
from functools import lru_cache

import icepool

from rules_py.core.dice import OPERATORS, Pool, Roll, Sum, Term
from rules_py.core.errors import Refusal

MOST_WORK = 1_000_000
"""Roughly, the pairs of outcomes that we will combine: a second or two on a phone."""


def die_of(roll: Roll) -> "icepool.Die[int]":
    """A roll as an icepool die, or a refusal if its odds are too much work."""
    if _size(roll.term)[2] > MOST_WORK:
        raise Refusal(f"{roll} has too many outcomes to work out its exact odds.")
    return _die(roll.term)


def odds_of(roll: Roll) -> dict[int, Fraction]:
    """The chance of each total, lowest first."""
    die = die_of(roll)
    ways = die.denominator()
    return {total: Fraction(count, ways) for total, count in die.items()}


def _size(term: Term) -> tuple[int, int, int]:
    """Upper bounds on the number of totals, the size of a total, and the work."""
    if isinstance(term, int):
        return 1, term, 0
    if isinstance(term, Pool):
        totals = term.keep * (term.sides - 1) + 1
        pairs = totals * term.sides * term.number
        work = pairs // 2 if term.keep == term.number else pairs * (term.keep + term.number) // 2
        return totals, term.keep * term.sides, 50 * totals + (work if term.number > 1 else 0)
    (left, left_top, left_work), (right, right_top, right_work) = map(
        _size, (term.left, term.right)
    )
    top = left_top * right_top if term.sign == "*" else left_top + right_top
    totals = min(left * right, 2 * top + 1)
    return totals, top, left_work + right_work + left * right + 10 * totals


@lru_cache(maxsize=256)
def _die(term: Term) -> "icepool.Die[int]":
    if isinstance(term, Sum):
        combined: icepool.Die[int] = OPERATORS[term.sign](_die(term.left), _die(term.right))
        return combined
    if isinstance(term, int) or not term.keep:
        return icepool.Die([term if isinstance(term, int) else 0])
    die = icepool.d(term.sides)
    if term.keep == term.number:
        return term.number @ die
    return (die.highest if term.highest else die.lowest)(term.number, term.keep)
