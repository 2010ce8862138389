"""What levels bring, and the experience and study that earn them."""

from fractions import Fraction
from math import floor

from rules_py import Origin, Rule
from rules_py.core.numbers import Number

TOP_LEVEL = 20

_BOOK = Origin.BASE_GAME
_START, _NUMBERS = "saga/characters#starting-out", "saga/characters#working-out-the-sheet"
_LEVEL, _XP = "saga/levelling#gaining-a-level", "saga/levelling#experience"
_STUDY, _BONUS = "saga/levelling#feats-by-study", "saga/skills#your-bonus"
STARTING_LEVEL = Rule(
    "saga.characters.starting_level", 2, "Starting level", _START, least=1, most=TOP_LEVEL
)
LATE_LEVELS = Rule(
    "saga.characters.late_levels",
    1,
    "Levels that a latecomer is behind",
    "saga/characters#joining-late",
)
FIRST_HIT_DICE = Rule(
    "saga.characters.first_hit_dice", 3, "Full hit dice at level 1", _NUMBERS, origin=_BOOK
)
BASE_DEFENSE = Rule(
    "saga.characters.base_defense", 10, "Base of each defense", _NUMBERS, origin=_BOOK
)
SPEED = Rule("saga.characters.speed", 6, "Speed", _NUMBERS, unit="squares", origin=_BOOK)
TRAINED = Rule("saga.characters.trained", 5, "Bonus for training", _BONUS, origin=_BOOK)
FOCUS = Rule("saga.characters.focus", 5, "Bonus for Skill Focus", _BONUS, origin=_BOOK)
LEVELS_A_POINT = Rule(
    "saga.characters.levels_a_point", 2, "Levels for each +1 to class skills", _BONUS, positive=True
)
RAISE_EVERY = Rule(
    "saga.characters.raise_every", 4, "Levels between ability increases", _LEVEL, positive=True
)
XP = Rule(
    "saga.characters.xp",
    {level: 500 * level * (level - 1) for level in range(1, TOP_LEVEL + 1)},
    "Experience for each level",
    _XP,
    by="Level",
    unit="XP",
    origin=_BOOK,
)
ABSENT_SHARE = Rule(
    "saga.characters.absent_share",
    Fraction(50),
    "An absent player's share of flat XP",
    _XP,
    unit="%",
)
SESSIONS_A_LEVEL = Rule(
    "saga.characters.sessions_a_level", {"least": 3, "most": 4}, "Sessions for each level", _XP
)
STUDY_DAYS = Rule("saga.characters.study_days", 30, "Days to learn a feat", _STUDY)


def joining_level(party_average: Number) -> int:
    """The level at which a latecomer or a replacement starts."""
    return max(STARTING_LEVEL.value, floor(party_average) - LATE_LEVELS.value)


def level_for(xp: int) -> int:
    """The highest level that some experience reaches."""
    return max((level for level, needed in XP.value.items() if needed <= xp), default=1)


def flat_award(xp: int, *, absent: bool) -> int:
    """One character's part of an award for enemies or obstacles."""
    return floor(xp * ABSENT_SHARE.value / 100) if absent else xp


def average_roll(hit_die: int) -> int:
    """What a player may take in place of rolling."""
    return (hit_die + 1) // 2


def study_days(intelligence_modifier: int) -> int:
    """The full days of practice that one feat takes."""
    return max(1, STUDY_DAYS.value - intelligence_modifier)
