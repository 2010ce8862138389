"""Exact averages of what a stronghold rolls."""

from fractions import Fraction

from rules_py.core.campaign import per_campaign
from rules_py.core.dice import OPERATORS, Pool, Roll, Term
from rules_py.core.odds import D20, mean
from rules_py.strongholds import resources


@per_campaign
def mean_harvest(usual: int, level: int) -> Fraction:
    """A farm's or mine's crates in a month."""
    table = resources.HARVEST.value
    crates = sum(row.faces * resources.harvested(usual, month) for month, row in table.items())
    faces = sum(row.faces for row in table.values())
    extra = level * mean_roll(resources.LEVEL_CRATES.value) if level else 0
    return Fraction(crates, max(faces, 1)) + extra


@per_campaign
def mean_gathered(modifier: int) -> Fraction:
    """One unit's crates in a week: d20 + modifier + d100, on the gathering table."""
    crates = {total: resources.gathered(total + modifier) for total in range(2, 121)}
    return Fraction(sum(crates[a + b] for a in D20 for b in range(1, 101)), 2000)


def mean_roll(roll: Roll) -> Fraction:
    """Any roll's average."""
    if (simple := _linear_mean(roll.term)) is not None:
        return simple
    from rules_py.core.roll_odds import odds_of  # only a roll that drops dice loads icepool

    return mean(odds_of(roll))


def _linear_mean(term: Term) -> Fraction | None:
    """The mean of an expression that drops no dice and does not divide."""
    if isinstance(term, int):
        return Fraction(term)
    if isinstance(term, Pool):
        return Fraction(term.number * (term.sides + 1), 2) if term.keep == term.number else None
    left, right = _linear_mean(term.left), _linear_mean(term.right)
    if left is None or right is None or term.sign == "/":
        return None
    return Fraction(OPERATORS[term.sign](left, right))
