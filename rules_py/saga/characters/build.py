"""A character as the choices that a player made. Every number is worked out from these."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from rules_py import Choice, Input, Records
from rules_py.core.dataset import Dataset
from rules_py.saga.characters.abilities import Ability, Method
from rules_py.saga.characters.classes import BaseClass, Nature
from rules_py.saga.characters.traits import (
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

    SAME = "same", "Same as before"
    NOBLE = "noble"
    SCOUNDREL = "scoundrel"
    SCOUT = "scout"
    SOLDIER = "soldier"
    TECH_SPECIALIST = "tech-specialist", "Tech Specialist"
    PRESTIGE = "prestige", "A prestige class"
    FORCE_SENSITIVITY = "force-sensitivity", FORCE_SENSITIVITY


def suggesting(dataset: Dataset[Any], more: Callable[[], Iterator[str]] | None = None) -> Input:
    """An input that takes any name, and completes those that the GM has listed."""

    def names(_: Records) -> Iterator[str]:
        yield from (row.name for row in dataset.rows)
        yield from more() if more else ()

    return Input(options=names, search=True, any_name=True)


def _feats_that_we_apply() -> Iterator[str]:
    yield from (f"Skill {kind} ({s.label})" for kind in ("Focus", "Training") for s in Skill)
    yield from (f"Armor Proficiency ({armor.label})" for armor in Armor)
    yield "Extra Second Wind"


A_FEAT = suggesting(FEATS, _feats_that_we_apply)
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
    "New character",
    BaseClass.SCOUNDREL,
    dexterity=14,
    intelligence=13,
    wisdom=12,
    charisma=14,
    strength=10,
    constitution=10,
    trained=(Skill.DECEPTION, Skill.PERSUASION, Skill.PILOT),
    levels=(Level(),),
)
"""Where the builder starts: few enough skills that any class may take them."""
