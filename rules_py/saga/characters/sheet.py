"""A character's numbers, each with the parts that add up to it.

Nothing here refuses, so a saved character still has numbers after a house rule changes.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import floor

from rules_py import counted, signed
from rules_py.core.words import slug
from rules_py.saga.characters import advancement
from rules_py.saga.characters.abilities import Ability, modifier
from rules_py.saga.characters.build import Character
from rules_py.saga.characters.careers import base_career, careers_of
from rules_py.saga.characters.classes import CLASSES, STARTING_FEATS, Nature
from rules_py.saga.characters.traits import (
    DEFENSES,
    FEATS,
    FORCE_SENSITIVITY,
    SPECIES,
    TALENTS,
    listed_in,
)
from rules_py.saga.injuries import force_penalty
from rules_py.saga.personal_combat import ARMOR_PENALTY, HAMPERED_SKILLS
from rules_py.saga.skills.names import KEY_ABILITY, Skill, SkillName, skill_named

Term = tuple[int, str]
USE_THE_FORCE = SkillName(Skill.USE_THE_FORCE.label)


class Tally:
    """A number with its reasons. Terms of zero are left out."""

    def __init__(self, *terms: Term) -> None:
        self.terms = [term for term in terms if term[0]]
        self.total = sum(amount for amount, _ in terms)

    def __str__(self) -> str:
        return ", ".join(f"{signed(amount)} {why}" for amount, why in self.terms) or "nothing adds"


class Sheet:
    """Everything that follows from a character's choices."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.droid = character.nature is Nature.DROID
        self.first = base_career(character.first_class)
        self.careers = careers_of(character)
        self.class_levels = Counter(filter(None, self.careers))
        self.force_sensitive = None in self.careers

    @property
    def classes(self) -> str:
        """Such as `Scout 3, Soldier 2`."""
        names = [f"{career.name} {count}" for career, count in self.class_levels.items()]
        return ", ".join(names + ["Force-sensitive"] * self.force_sensitive)

    @cached_property
    def feats(self) -> list[str]:
        """Every feat, in the order gained."""
        feats = [*STARTING_FEATS.value[self.character.first_class], *self.character.feats]
        for level, career in zip(self.character.levels, self.careers[1:], strict=True):
            feats += [level.feat if career else FORCE_SENSITIVITY, level.studied]
        return [feat for feat in feats if feat]

    @cached_property
    def talents(self) -> list[str]:
        """Every talent, in the order gained."""
        later = zip(self.character.levels, self.careers[1:], strict=True)
        names = [self.character.talent, *(level.talent for level, career in later if career)]
        return [name for name in names if name]

    def has_feat(self, name: str) -> bool:
        """Whether the character has a feat, however it was spelled."""
        return slug(name) in (slug(feat).replace("armour", "armor") for feat in self.feats)

    @cached_property
    def _modifiers(self) -> dict[str, list[Term]]:
        own = self.character.traits
        replaced = {slug(trait.name) for trait in own}
        listed = [
            listed_in(SPECIES, self.character.species),
            *(listed_in(FEATS, name) for name in self.feats),
            *(listed_in(TALENTS, name) for name in self.talents),
        ]
        terms: dict[str, list[Term]] = {}
        for trait in [*(t for t in listed if t and slug(t.name) not in replaced), *own]:
            for target, amount in trait.changes():
                terms.setdefault(target, []).append((amount, trait.name or "other"))
        return terms

    def extras(self, *targets: str) -> list[Term]:
        """What feats, talents, species and gear add to some numbers."""
        return [term for target in targets for term in self._modifiers.get(target, ())]

    @cached_property
    def scores(self) -> dict[Ability, Tally]:
        """The ability scores. A droid has no Constitution."""
        raised = [key for each in self.character.increases for key in (each.first, each.second)]
        return {
            ability: Tally(
                (getattr(self.character, ability), "chosen"),
                (raised.count(ability), "levels"),
                *self.extras(ability),
            )
            for ability in Ability
            if not (self.droid and ability is Ability.CONSTITUTION)
        }

    def modifier(self, ability: Ability) -> int:
        """An ability's modifier, which is zero for one that the character lacks."""
        return modifier(self.scores[ability].total) if ability in self.scores else 0

    def _ability(self, ability: Ability) -> Term:
        return self.modifier(ability), ability.short

    @cached_property
    def hit_points(self) -> Tally:
        """Full hit points. Every level in a class gives at least one."""
        hardy = self.modifier(Ability.CONSTITUTION)
        dice = [(advancement.FIRST_HIT_DICE.value * self.first.hit_die, 1)]
        for number, level in enumerate(self.character.levels, 2):
            if career := self.careers[number - 1]:
                dice.append((level.hit_roll or advancement.average_roll(career.hit_die), number))
        return Tally(
            *((max(1, roll + hardy), f"at level {number}") for roll, number in dice),
            *((each * len(dice), why) for each, why in self.extras("hit-points-per-level")),
            *self.extras("hit-points"),
        )

    @cached_property
    def armor_untrained(self) -> bool:
        """Whether the character wears armor without its proficiency."""
        armor = self.character.armor
        return armor is not None and not self.has_feat(f"Armor Proficiency ({armor})")

    def defense(self, name: str) -> Tally:
        """Only the first class and prestige classes give a bonus, and only the best counts."""
        worn, at = self.character, DEFENSES.index(name)
        giving = [self.first, *(career for career in self.class_levels if career.prestige)]
        best = max(giving, key=lambda career: career.defenses[at])
        hardy = Ability.STRENGTH if self.droid else Ability.CONSTITUTION
        ability, armor = self._ability((Ability.DEXTERITY, hardy, Ability.WISDOM)[at]), 0
        if worn.armor and name == "reflex":
            armor = worn.armor_reflex
            if worn.armor_dexterity is not None and worn.armor_dexterity < ability[0]:
                ability = worn.armor_dexterity, "DEX in armor"
        elif worn.armor and name == "fortitude" and not self.armor_untrained:
            armor = worn.armor_fortitude
        return Tally(
            (advancement.BASE_DEFENSE.value, "base"),
            (best.defenses[at], best.name),
            ability,
            (armor, "armor"),
            *self.extras(name, "defenses"),
        )

    @cached_property
    def numbers(self) -> dict[str, Tally]:
        """The numbers at the head of the sheet, by their public keys."""
        defenses = {name: self.defense(name) for name in DEFENSES}
        levels = self.class_levels.items()
        attack = Tally(*((floor(c.attack * count), f"{c.name} {count}") for c, count in levels))
        base = attack.total, "base attack"
        return {
            "hit_points": self.hit_points,
            **defenses,
            "threshold": Tally(
                (defenses["fortitude"].total, "Fortitude"), *self.extras("threshold")
            ),
            "base_attack": attack,
            "melee": Tally(base, self._ability(Ability.STRENGTH), *self.extras("melee")),
            "ranged": Tally(base, self._ability(Ability.DEXTERITY), *self.extras("ranged")),
            "speed": Tally((advancement.SPEED.value, "base"), *self.extras("speed")),
        }

    @property
    def skills_allowed(self) -> int:
        """How many skills may be trained without a feat."""
        by_class = CLASSES.value[self.character.first_class].trained_skills
        extra = Tally(*self.extras("trained-skills")).total
        return max(1, by_class + self.modifier(Ability.INTELLIGENCE)) + extra

    @cached_property
    def chosen_skills(self) -> list[SkillName]:
        """The skills trained without a feat."""
        names = map(skill_named, (*self.character.trained, *self.character.subskills))
        return list(dict.fromkeys(filter(None, names)))

    @cached_property
    def trained(self) -> list[SkillName]:
        """Every trained skill."""
        return [*self.chosen_skills, *self._skills_of("skill-training")]

    @cached_property
    def focused(self) -> list[SkillName]:
        """The skills with Skill Focus."""
        return list(self._skills_of("skill-focus"))

    def _skills_of(self, kind: str) -> Iterator[SkillName]:
        for feat in map(slug, self.feats):
            if feat.startswith(kind) and (name := skill_named(feat.removeprefix(kind))):
                yield name

    def skill(self, name: SkillName) -> Tally:
        """A skill's bonus."""
        keys = tuple(dict.fromkeys((slug(name.skill), slug(str(name)))))
        levels = sum(
            count
            for career, count in self.class_levels.items()
            if name == USE_THE_FORCE or not career.skills.isdisjoint(keys)
        )
        terms = [
            self._ability(KEY_ABILITY.value[name.skill]),
            (advancement.TRAINED.value * (name in self.trained), "trained"),
            (advancement.FOCUS.value * (name in self.focused), "focus"),
            (levels // advancement.LEVELS_A_POINT.value, f"for {counted(levels, 'class level')}"),
            *self.extras(*keys),
        ]
        armor = self.character.armor
        if armor and self.armor_untrained and keys[0] in map(slug, HAMPERED_SKILLS.value):
            terms.append((-ARMOR_PENALTY.value[armor], "armor"))
        if name == USE_THE_FORCE:
            terms.append((-force_penalty(self.character.prostheses), "prostheses"))
        return Tally(*terms)

    @cached_property
    def skills(self) -> dict[SkillName, Tally]:
        """Every plain skill that the character can use, and each trained subskill."""
        names = {SkillName(skill.label) for skill in Skill}.union(self.trained)
        if not self.force_sensitive:
            names.remove(USE_THE_FORCE)
        return {name: self.skill(name) for name in sorted(names)}
