"""A character as the choices that a player made. Every number is worked out from these."""

from dataclasses import dataclass
from typing import Annotated, Any

from rules_py import Choice, Input
from rules_py.core.campaign import per_campaign
from rules_py.core.dataset import Dataset
from rules_py.saga.characters.abilities import Ability, Method
from rules_py.saga.characters.classes import BaseClass, Nature
from rules_py.saga.characters.traits import (
    EXTRA_SECOND_WIND,
    FEATS,
    FORCE_SENSITIVITY,
    PRESTIGE_CLASSES,
    TALENTS,
    Prestige,
    Trait,
)
from rules_py.saga.personal_combat import Armor
from rules_py.saga.skills.names import Skill


class Path(Choice):
    """What a level is spent on."""

    SAME = "same", "As before"
    NOBLE = "noble"
    SCOUNDREL = "scoundrel"
    SCOUT = "scout"
    SOLDIER = "soldier"
    TECH_SPECIALIST = "tech-specialist", "Tech Specialist"
    PRESTIGE = "prestige", "A prestige class"
    FORCE_SENSITIVITY = "force-sensitivity", FORCE_SENSITIVITY


def suggesting(dataset: Dataset[Any], *more: str) -> Input:
    """An input that takes any name, and completes those that the GM has listed."""
    names = per_campaign(lambda: (*(row.name for row in dataset.rows), *more))
    return Input(options=lambda _: names(), search=True, any_name=True)


A_FEAT = suggesting(
    FEATS,
    *(f"Skill {kind} ({skill.label})" for kind in ("Focus", "Training") for skill in Skill),
    *(f"Armor Proficiency ({armor.label})" for armor in Armor),
    EXTRA_SECOND_WIND,
)
IN_A_CLASS = Input(when=lambda inputs: inputs["path"] is not Path.FORCE_SENSITIVITY)
PathInput = Annotated[Path, Input("Class")]
PrestigeInput = Annotated[
    str,
    suggesting(PRESTIGE_CLASSES),
    Input("Prestige class", when=lambda inputs: inputs["path"] is Path.PRESTIGE),
]
FeatInput = Annotated[str, A_FEAT, IN_A_CLASS]
TalentInput = Annotated[str, suggesting(TALENTS), IN_A_CLASS]


@dataclass(frozen=True)
class Level:
    """One level after the first, and the feat learned by study during it."""

    path: PathInput = Path.SAME
    prestige: PrestigeInput = ""
    feat: FeatInput = ""
    talent: TalentInput = ""
    hit_roll: Annotated[
        int | None, Input("Hit die rolled", least=1, most=100, blank="average"), IN_A_CLASS
    ] = None
    studied: Annotated[str, A_FEAT, Input("Feat by study", blank="none")] = ""


@dataclass(frozen=True)
class Increase:
    """The two scores that rise at one level."""

    first: Annotated[Ability, Input("+1 to")] = Ability.DEXTERITY
    second: Annotated[Ability, Input("and +1 to")] = Ability.INTELLIGENCE


@dataclass(frozen=True)
class Character:
    """Scores are as chosen, before species and increases. The builder's inputs have these names."""

    name: str
    first_class: BaseClass
    species: str = ""
    nature: Nature = Nature.ORGANIC
    method: Method = Method.POINTS
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10
    trained: tuple[Skill, ...] = ()
    subskills: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()
    talent: str = ""
    levels: tuple[Level, ...] = ()
    increases: tuple[Increase, ...] = ()
    traits: tuple[Trait, ...] = ()
    prestige_classes: tuple[Prestige, ...] = ()
    party_level: int | None = None
    """The party's average level, if this character joined late."""
    armor: Armor | None = None
    armor_reflex: int = 0
    armor_fortitude: int = 0
    armor_dexterity: int | None = None
    prostheses: int = 0
    credits: int | None = None
    gear: str = ""
    scars: str = ""

    @property
    def level(self) -> int:
        """Every level, in a class or not."""
        return 1 + len(self.levels)


EXAMPLE = Character(
    "New hero",
    BaseClass.SCOUNDREL,
    dexterity=14,
    constitution=13,
    intelligence=12,
    charisma=14,
    trained=(Skill.DECEPTION, Skill.PERSUASION, Skill.PILOT),
    levels=(Level(),),
)
"""Where the builder starts: legal in any class, and as a droid."""
