"""Feats, talents, species and prestige classes: names and modifiers that the table supplies."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, TypeVar

from rules_py import Input, Refusal
from rules_py.core.campaign import per_campaign
from rules_py.core.dataset import Dataset
from rules_py.core.words import slug
from rules_py.saga.characters.abilities import Ability
from rules_py.saga.characters.classes import BaseClass
from rules_py.saga.skills.names import skill_named

FORCE_SENSITIVITY = "Force Sensitivity"
DEFENSES = ("reflex", "fortitude", "will")

_HELP = "saga/characters#feats-talents-and-species"
_NUMBERS = (
    *DEFENSES, "defenses", "hit-points", "hit-points-per-level", "threshold", "melee", "ranged",
    "speed", "trained-skills", "feats",
)  # fmt: skip
_TARGETS = (
    {name: name for name in (*_NUMBERS, *Ability)}
    | {ability.short.lower(): ability for ability in Ability}
    | {f"{name}-defense": name for name in DEFENSES}
    | {"ref": "reflex", "fort": "fortitude", "defences": "defenses", "hp": "hit-points"}
    | {"hp-per-level": "hit-points-per-level", "damage-threshold": "threshold"}
)
_AMOUNT = re.compile(r"([-+−–]) ?(\d{1,3})(?!\d)")


@lru_cache(maxsize=512)
def read_modifiers(text: str) -> tuple[tuple[str, int], ...]:
    """What `DEX +2, +1 Reflex; Craft (Droid) +5` changes, as slugs and amounts."""
    changes = []
    for item in filter(str.strip, re.split("[,;]", text)):
        amounts, name = _AMOUNT.findall(item), slug(_AMOUNT.sub(" ", item)).removeprefix("to-")
        skill = skill_named(name)
        target = slug(str(skill)) if skill else _TARGETS.get(name)
        if len(amounts) != 1 or not target:
            raise Refusal(
                f"“{item.strip()[:40]}” is not a modifier such as DEX +2, Reflex +1 or Pilot +5.",
                rule=_HELP,
            )
        sign, digits = amounts[0]
        changes.append((str(target), int(digits) if sign == "+" else -int(digits)))
    return tuple(changes)


@dataclass(frozen=True)
class Trait:
    """A feat, a species or anything else, and the numbers that it changes."""

    name: Annotated[str, Input("From", blank="Feat, species, gear")] = ""
    modifiers: Annotated[str, Input(blank="DEX +2, Pilot +5")] = ""

    def __post_init__(self) -> None:
        read_modifiers(self.modifiers)


@dataclass(frozen=True)
class Talent(Trait):
    """A talent, and the classes whose trees hold it. With none named, any class may take it."""

    classes: tuple[str, ...] = ()


_Bonus = Annotated[int, Input(least=0, most=10)]


@dataclass(frozen=True)
class Prestige:
    """A prestige class. With no class skills named, it keeps those of the first class."""

    name: str = ""
    hit_die: Annotated[int, Input(least=1, most=20)] = 8
    full_attack: Annotated[bool, Input("+1 attack every level")] = False
    reflex: _Bonus = 0
    fortitude: _Bonus = 0
    will: _Bonus = 0
    class_skills: Annotated[tuple[str, ...], Input(blank="as first class", longest=30)] = ()

    def __post_init__(self) -> None:
        if slug(self.name) in (*BaseClass, "jedi"):
            message = f"{self.name} is not a prestige class."
            raise Refusal(message, rule="saga/classes#the-five-classes")
        for name in self.class_skills:
            if not skill_named(name):
                raise Refusal(f"There is no skill called “{name[:40]}”.")


T = TypeVar("T", bound=Trait | Prestige)

FEATS = Dataset(__name__, "feats", Trait, also={"feat": "name"})
TALENTS = Dataset(__name__, "talents", Talent, also={"talent": "name", "class": "classes"})
SPECIES = Dataset(__name__, "species", Trait, also={"species": "name"})
PRESTIGE_CLASSES = Dataset(__name__, "prestige-classes", Prestige, also={"class": "name"})


def listed_in(dataset: Dataset[T], name: str) -> T | None:
    """The GM's row of a name. A blank name does not download the list."""
    return _by_name(dataset).get(slug(name)) if name else None


@per_campaign
def _by_name(dataset: Dataset[T]) -> dict[str, T]:
    return {slug(row.name): row for row in dataset.rows}
