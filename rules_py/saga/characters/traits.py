"""Feats, talents, species and prestige classes: names and modifiers that the table supplies."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, TypeVar

from rules_py import Input, Refusal
from rules_py.core.campaign import per_campaign
from rules_py.core.dataset import Dataset
from rules_py.core.numbers import read_number
from rules_py.core.words import slug
from rules_py.saga.characters.abilities import Ability
from rules_py.saga.characters.classes import BaseClass
from rules_py.saga.skills.names import skill_named

FORCE_SENSITIVITY = "Force Sensitivity"
EXTRA_SECOND_WIND = "Extra Second Wind"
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
_AMOUNT = re.compile(r"([-+−–] ?\d{1,3})(?!\d)")
_FILLER = {"and", "to", "on", "bonus", "penalty", "species", "check", "checks"}
_NOTHING = ("", "none", "n-a", "0")

Change = tuple[str, int]
"""The slug of a number on the sheet, and what is added to it."""


@lru_cache(maxsize=512)
def read_modifiers(text: str) -> tuple[Change, ...]:
    """What `DEX +2 CON -2`, `+1 to Reflex` or `Craft (Droid) +5` changes."""
    if slug(text) in _NOTHING:
        return ()
    pieces = _AMOUNT.split(text)
    targets = [_target(words) for words in pieces[::2]]
    # The amounts all follow their names or all lead them, which leaves one end empty.
    spare = targets.pop(0 if targets[0] == "" else -1)
    if spare != "" or not targets or not all(targets):
        raise Refusal(
            f"“{text.strip()[:40]}” is not a modifier such as DEX +2, Reflex +1 or Pilot +5.",
            rule=_HELP,
        )
    amounts = [int(read_number(amount)) for amount in pieces[1::2]]
    return tuple(zip(map(str, targets), amounts, strict=True))


def _target(words: str) -> str | None:
    """The number that some words name: empty if they say nothing, None if there is no such."""
    name = "-".join(word for word in slug(words).split("-") if word not in _FILLER)
    skill = skill_named(name)
    return slug(str(skill)) if skill else name and _TARGETS.get(name)


@dataclass(frozen=True)
class Trait:
    """A feat, a piece of gear or anything else, and the numbers that it changes."""

    name: Annotated[str, Input("From", blank="Feat, gear…")] = ""
    modifiers: Annotated[tuple[str, ...], Input(blank="DEX +2", longest=30)] = ()

    def __post_init__(self) -> None:
        self.changes()

    def changes(self) -> list[Change]:
        """All that it adds."""
        # A table's cell is split at its line ends or semicolons, which can leave commas.
        return [
            c for text in self.modifiers for one in text.split(",") for c in read_modifiers(one)
        ]


@dataclass(frozen=True)
class Species(Trait):
    """A species, whose table may have a column for each ability."""

    strength: int = 0
    dexterity: int = 0
    constitution: int = 0
    intelligence: int = 0
    wisdom: int = 0
    charisma: int = 0

    def changes(self) -> list[Change]:
        """All that it adds."""
        return [*((key, n) for key in Ability if (n := getattr(self, key))), *super().changes()]


@dataclass(frozen=True)
class Talent(Trait):
    """A talent, and the classes whose trees hold it. With none named, any class may take it."""

    classes: tuple[str, ...] = ()

    def is_open_to(self, career: str) -> bool:
        """Whether a level in a class may take it."""
        named = {slug(name) for text in self.classes for name in re.split(r"[/,&]| or ", text)} - {
            ""
        }
        return not named or not named.isdisjoint((slug(career), "any", "all"))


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

_ALSO = dict.fromkeys(
    ("modifier", "bonus", "bonuses", "adjustments", "ability modifiers", "ability adjustments"),
    "modifiers",
)


def _check_named(row: Trait | Prestige) -> None:
    if not slug(row.name):
        raise Refusal("This row has no name.")


def _list(file: str, row: type[T], also: dict[str, str]) -> Dataset[T]:
    return Dataset(__name__, file, row, also, _check_named)


FEATS = _list("feats", Trait, _ALSO | {"feat": "name"})
TALENTS = _list("talents", Talent, _ALSO | {"talent": "name", "class": "classes"})
SPECIES = _list(
    "species",
    Species,
    _ALSO | {"species": "name"} | {ability.short.lower(): ability.value for ability in Ability},
)
PRESTIGE_CLASSES = _list("prestige-classes", Prestige, {"class": "name"})


def listed_in(dataset: Dataset[T], name: str) -> T | None:
    """The GM's row of a name. A blank name does not download the list."""
    return _by_name(dataset).get(slug(name)) if name else None


@per_campaign
def _by_name(dataset: Dataset[T]) -> dict[str, T]:
    return {slug(row.name): row for row in dataset.rows}
