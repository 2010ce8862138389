"""The limits on what an engineer fits to the item that their archetype is built around."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Annotated

from rules_py import Input, Note, Rule, counted, signed
from rules_py.core.words import slug
from rules_py.hives.crafting import Rarity

LIMITS = "hives/engineers#limits"
BONUS_CAP = Rule(
    "hives.engineers.bonus_cap",
    Fraction(1, 2),
    "Most that mods add to one bonus",
    LIMITS,
    unit="× proficiency bonus",
)
AUGMENT_CAP = Rule(
    "hives.engineers.augment_cap",
    Fraction(1, 2),
    "Most augments",
    LIMITS,
    unit="× proficiency bonus",
)
ATTUNEMENTS = Rule(
    "hives.engineers.attunements", 1, "Attunements that a chassis takes", "hives/engineers#freedoms"
)


@dataclass(frozen=True)
class Mod:
    """One modification. Its rarity is only a note: an engineer's chassis takes any."""

    name: Annotated[str, Input("Modification", longest=60)] = ""
    rarity: Rarity = Rarity.STANDARD
    adds_to: Annotated[str, Input("Adds to", blank="nothing", longest=60)] = ""
    bonus: Annotated[
        int, Input("Bonus", least=0, most=20, when=lambda mod: bool(mod["adds_to"]))
    ] = 1
    augment: Annotated[bool, Input("Augment")] = False


def bonus_cap(proficiency: int) -> int:
    """The most that all the mods together may add to any one thing."""
    return ceil(BONUS_CAP.value * proficiency)


def augment_cap(proficiency: int) -> int:
    """The most augments in the chassis."""
    return ceil(AUGMENT_CAP.value * proficiency)


def bonuses(mods: Sequence[Mod]) -> dict[str, int]:
    """Each bonus's total, under its first spelling: `Attack` and `attack rolls` are one."""
    spellings: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for mod in mods:
        if key := slug(mod.adds_to).removesuffix("s").removesuffix("-roll").removesuffix("s"):
            totals[spellings.setdefault(key, mod.adds_to)] += mod.bonus
    return dict(totals)


def breaches(mods: Sequence[Mod], proficiency: int, slots: int | None) -> Iterator[Note]:
    """Every limit that the mods break."""
    for name, total in bonuses(mods).items():
        if total > (cap := bonus_cap(proficiency)):
            text = f"The mods add {signed(total)} to {name}, and the most is {signed(cap)}."
            yield Note(text, "warning", BONUS_CAP)
    if (augments := sum(mod.augment for mod in mods)) > (cap := augment_cap(proficiency)):
        text = f"The chassis has {counted(augments, 'augment')}, and the most is {cap}."
        yield Note(text, "warning", AUGMENT_CAP)
    if slots is not None and len(mods) > slots:
        fitted = counted(len(mods), "modification")
        yield Note(f"It has {fitted}, counting augments, and room for {slots}.", "warning", LIMITS)
