"""Base and prestige classes alike, as far as a character's numbers go."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules_py.core.campaign import per_campaign
from rules_py.core.words import slug
from rules_py.saga.characters.build import Character, Level, Path
from rules_py.saga.characters.classes import CLASS_SKILLS, CLASSES, BaseClass
from rules_py.saga.characters.traits import PRESTIGE_CLASSES, Prestige, listed_in
from rules_py.saga.skills.names import skill_named


class Career(NamedTuple):
    """A class. A prestige class that nobody has described has no name."""

    name: str
    hit_die: int
    attack: Fraction
    defenses: tuple[int, ...]
    skills: frozenset[str]
    """As slugs."""
    prestige: bool = False


@per_campaign
def base_career(base: BaseClass) -> Career:
    """One of the five."""
    own = CLASSES.value[base]
    defenses = own.reflex, own.fortitude, own.will
    return Career(base.label, own.hit_die, own.attack, defenses, _slugs(CLASS_SKILLS.value[base]))


def careers_of(character: Character) -> list[Career | None]:
    """The class of each level, from the first. Force Sensitivity is in none."""
    latest = base_career(character.first_class)
    careers: list[Career | None] = [latest]
    for level in character.levels:
        if level.path is Path.PRESTIGE:
            latest = _prestige_career(character, level)
        elif level.path not in (Path.SAME, Path.FORCE_SENSITIVITY):
            latest = base_career(BaseClass(level.path))
        careers.append(None if level.path is Path.FORCE_SENSITIVITY else latest)
    return careers


def _prestige_career(character: Character, level: Level) -> Career:
    """The player's own class of that name, or else the GM's."""
    named = (each for each in character.prestige_classes if slug(each.name) == slug(level.prestige))
    own = next(named, None) or listed_in(PRESTIGE_CLASSES, level.prestige) or Prestige()
    attack = Fraction(1) if own.full_attack else Fraction(3, 4)
    skills = _slugs(own.class_skills) or base_career(character.first_class).skills
    defenses = own.reflex, own.fortitude, own.will
    return Career(own.name, own.hit_die, attack, defenses, skills, prestige=True)


def _slugs(skills: Sequence[str]) -> frozenset[str]:
    return frozenset(slug(str(skill_named(name) or name)) for name in skills)
