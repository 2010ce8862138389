"""Feeling the dark side in others, and looking for those who serve it."""

from fractions import Fraction

from rules_py import Choice, Origin, Rule
from rules_py.core.odds import D20


class Taint(Choice):
    """How much of a hold the dark side has."""

    CLEAN = "clean"
    TAINTED = "tainted"
    DEEPLY_TAINTED = "deeply-tainted"
    DARK = "dark"


SHROUD = Rule(
    "forum.sensing.shroud",
    10,
    "Penalty to seek the dark side under the Empire",
    "forum/the-force#the-shroud",
)
USUAL_DC = Rule(
    "forum.sensing.usual_dc",
    15,
    "DC to sense someone",
    "forum/the-force#sensing-the-dark-side",
    origin=Origin.PROJECT_DEFAULT,
)


def taint_of(score: int, wisdom: int) -> Taint:
    """What a Dark Side Score feels like to someone else."""
    if score >= wisdom:
        return Taint.DARK
    if score <= 0:
        return Taint.CLEAN
    return Taint.TAINTED if 2 * score <= wisdom else Taint.DEEPLY_TAINTED


def senses(total: int, dc: int | None, opposed: int | None) -> bool:
    """Meet the DC, if there is one, and beat whoever hides."""
    return (dc is None or total >= dc) and (opposed is None or total > opposed)


def sensing_chance(bonus: int, dc: int | None, hiding: int | None) -> Fraction:
    """The chance of `senses`, from the two bonuses."""
    theirs = [None] if hiding is None else [face + hiding for face in D20]
    wins = sum(senses(face + bonus, dc, opposed) for face in D20 for opposed in theirs)
    return Fraction(wins, len(D20) * len(theirs))
