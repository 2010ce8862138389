"""The five classes, and what a character starts with."""

from dataclasses import dataclass
from fractions import Fraction

from rules_py import Choice, Origin, Roll, Rule


class BaseClass(Choice):
    """A class that a character may start in."""

    NOBLE = "noble"
    SCOUNDREL = "scoundrel"
    SCOUT = "scout"
    SOLDIER = "soldier"
    TECH_SPECIALIST = "tech-specialist", "Tech Specialist"


class Nature(Choice):
    """What sort of being a character is."""

    ORGANIC = "organic"
    PRIMITIVE = "primitive", "Organic, primitive"
    DROID = "droid"


@dataclass(frozen=True)
class Features:
    """A class's numbers. `attack` is the base attack for each level."""

    hit_die: int
    attack: Fraction
    reflex: int
    fortitude: int
    will: int
    trained_skills: int
    credits: int


_PAGE, _START = "saga/classes#the-five-classes", "saga/characters#starting-out"
_BOOK, _OURS, _SOURCE = Origin.BASE_GAME, Origin.PROJECT_DEFAULT, Origin.SOURCE
_MOST = Fraction(3, 4)
CLASSES = Rule(
    "saga.characters.classes",
    {
        BaseClass.NOBLE: Features(6, _MOST, 1, 0, 2, 6, 400),
        BaseClass.SCOUNDREL: Features(6, _MOST, 2, 0, 1, 5, 250),
        BaseClass.SCOUT: Features(8, _MOST, 2, 1, 0, 4, 250),
        BaseClass.SOLDIER: Features(8, Fraction(1), 1, 2, 0, 3, 250),
        BaseClass.TECH_SPECIALIST: Features(6, _MOST, 1, 0, 2, 5, 250),
    },
    "The classes",
    _PAGE,
    by="Class",
    headings={"attack": "Attack a level", "credits": "Credits multiple"},
    origin=_BOOK,
    origins={
        BaseClass.TECH_SPECIALIST: _OURS,
        "soldier.hit_die": _OURS,
        "scoundrel.trained_skills": _SOURCE,
        "scout.trained_skills": _SOURCE,
    },
)

_EVERY_CLASS = "Initiative, Perception, Pilot, Tactics"
_LEARNED = "Galactic Lore, Sciences"
_SKILLS = {
    BaseClass.NOBLE: f"{_LEARNED}, Deception, Gather Information, Perform, Persuasion, Ride, "
    "Treat Injury, Use Computer",
    BaseClass.SCOUNDREL: f"{_LEARNED}, Acrobatics, Deception, Gamble, Gather Information, "
    "Mechanics, Persuasion, Stealth, Use Computer",
    BaseClass.SCOUT: f"{_LEARNED}, Athletics, Endurance, Mechanics, Ride, Stealth, Survival",
    BaseClass.SOLDIER: "Athletics, Endurance, Mechanics, Treat Injury, Use Computer",
}
CLASS_SKILLS = Rule(
    "saga.characters.class_skills",
    {key: tuple(sorted(f"{_EVERY_CLASS}, {own}".split(", "))) for key, own in _SKILLS.items()}
    | {
        BaseClass.TECH_SPECIALIST: (
            "Craft", "Galactic Lore", "Mechanics", "Perception", "Pilot", "Sciences", "Tactics",
            "Treat Injury", "Use Computer",
        )
    },
    "Class skills",
    "saga/classes#class-skills",
    by="Class",
    unit="skills",
    origin=_BOOK,
    origins={BaseClass.TECH_SPECIALIST: _OURS},
)  # fmt: skip

_SIDEARMS = ("Weapon Proficiency (Simple)", "Weapon Proficiency (Pistols)")
_RIFLES = (*_SIDEARMS, "Weapon Proficiency (Rifles)")
STARTING_FEATS = Rule(
    "saga.characters.starting_feats",
    {
        BaseClass.NOBLE: ("Linguist", *_SIDEARMS),
        BaseClass.SCOUNDREL: ("Point Blank Shot", *_SIDEARMS),
        BaseClass.SCOUT: ("Shake It Off", *_RIFLES),
        BaseClass.SOLDIER: ("Armor Proficiency (Light)", "Armor Proficiency (Medium)", *_RIFLES),
        BaseClass.TECH_SPECIALIST: ("Tech Specialist", *_SIDEARMS),
    },
    "Starting feats",
    "saga/classes#starting-feats",
    by="Class",
    unit="feats",
    origin=_BOOK,
    origins={BaseClass.TECH_SPECIALIST: _OURS},
)
CREDITS_ROLL = Rule(
    "saga.characters.credits_roll", Roll("3d4"), "Roll for starting credits", _START, origin=_BOOK
)
KIT = Rule(
    "saga.characters.kit",
    {
        Nature.ORGANIC: ("short-range comlink", "basic datapad", "average clothing"),
        Nature.PRIMITIVE: ("average clothing", "knife"),
        Nature.DROID: ("short-range comlink",),
    },
    "Free starting kit",
    _START,
    by="Character",
    unit="kit",
)
FORCE_POINTS = Rule(
    "saga.characters.force_points", 0, "Force Points at the start", "saga/the-force#force-points"
)
