"""What a character may choose: ability scores, Jedi levels, and the lore that was lost."""

from rules_py import Choice, Rule
from rules_py.core.words import slug

_MENTORS = "forum/the-force#mentors"
_LOST = "forum/the-force#lost-powers"

POINTS = Rule(
    "forum.characters.points", 30, "Points to spend on abilities", "forum/characters#abilities"
)
SELF_TAUGHT_LEVEL = Rule(
    "forum.characters.self_taught_level", 7, "Level at which a Jedi needs no mentor", _MENTORS
)
LOST_POWERS: Rule[tuple[str, ...]] = Rule(
    "forum.characters.lost_powers", ("Rebuke", "Sever Force"), "Lost powers", _LOST
)
LOST_TALENTS: Rule[tuple[str, ...]] = Rule(
    "forum.characters.lost_talents",
    (
        "Battle Meditation",
        "Dark Side Scourge",
        "Dark Side Sense",
        "Force Haze",
        "Resist the Dark Side",
    ),
    "Lost talents",
    _LOST,
)


class Calling(Choice):
    """A class that is handed down from teacher to student."""

    JEDI = "jedi"
    JEDI_KNIGHT = "jedi-knight", "Jedi Knight"
    SITH_APPRENTICE = "sith-apprentice", "Sith Apprentice"


def needs_mentor(calling: Calling, heroic_level: int, levels_in_it: int) -> bool:
    """Whether the next level takes a teacher. Both levels are those held before it."""
    if calling is Calling.JEDI:
        return heroic_level < SELF_TAUGHT_LEVEL.value
    return not levels_in_it


def lost_lore() -> tuple[str, ...]:
    """The powers and talents that must be learned from someone who still knows them."""
    return *LOST_POWERS.value, *LOST_TALENTS.value


def is_lost(name: str) -> bool:
    """Whether a power or talent is among them."""
    return slug(name) in map(slug, lost_lore())
