"""The class and level of every adult, worked down from the best of each class."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_py import Choice, Dice, Origin, Roll, Rule, Step, show, signed
from rules_py.communities.eras import Times
from rules_py.communities.sizes import Population, Size, shared_out


class Heroic(Choice):
    """The classes that heroes take."""

    FRINGER = "fringer"
    NOBLE = "noble"
    SCOUNDREL = "scoundrel"
    SCOUT = "scout"
    SOLDIER = "soldier"
    FORCE_ADEPT = "force-adept"
    JEDI_CONSULAR = "jedi-consular"
    JEDI_GUARDIAN = "jedi-guardian"


class Ordinary(Choice):
    """The non-heroic classes."""

    DIPLOMAT = "diplomat"
    EXPERT = "expert"
    THUG = "thug"
    COMMONER = "commoner"


Class = Heroic | Ordinary
JEDI = (Heroic.JEDI_CONSULAR, Heroic.JEDI_GUARDIAN)


@dataclass(frozen=True)
class Talent:
    """The rolls that a size makes for each class."""

    rolls: int
    modifier: int


_BEST, _JEDI = "communities/residents#the-best-of-each-class", "communities/residents#jedi"
LADDERS = "communities/residents#everyone-else"
_DICE: dict[Class, str] = {
    Heroic.FRINGER: "1d6",
    Heroic.NOBLE: "1d4",
    Heroic.SCOUNDREL: "1d8",
    Heroic.SCOUT: "1d6",
    Heroic.SOLDIER: "1d8",
    Heroic.FORCE_ADEPT: "1d4",
    Heroic.JEDI_CONSULAR: "1d3",
    Heroic.JEDI_GUARDIAN: "1d3",
    Ordinary.DIPLOMAT: "1d4",
    Ordinary.EXPERT: "3d4",
    Ordinary.THUG: "2d4",
    Ordinary.COMMONER: "4d4",
}
CLASS_DICE = Rule(
    "communities.residents.dice",
    {kind: Roll(text) for kind, text in _DICE.items()},
    "Highest level by class",
    _BEST,
    by="Class",
    unit="dice",
    origin=Origin.PROJECT_DEFAULT,
)
COMMON_DICE = Rule(
    "communities.residents.common_dice", Roll("1d8"), "Dice of a class that is common here", _BEST
)
BY_SIZE = Rule(
    "communities.residents.by_size",
    dict(
        zip(
            Size,
            map(Talent, (1, 1, 1, 1, 1, 2, 3, 4, 5), (-3, -2, -1, 0, 3, 6, 9, 12, 15)),
            strict=True,
        )
    ),
    "Community modifiers",
    _BEST,
    by="Size",
    headings={"rolls": "Rolls for each class"},
    origin=Origin.PROJECT_DEFAULT,
    most=20,
)
HIGHEST_LEVEL = Rule(
    "communities.residents.highest_level", 20, "Highest level", _BEST, positive=True, most=100
)
FIRST_LEVEL = Rule(
    "communities.residents.first_level",
    {Ordinary.THUG: 5, Ordinary.EXPERT: 3, Ordinary.DIPLOMAT: 1, Ordinary.COMMONER: 91},
    "Everyone else, at level 1",
    LADDERS,
    by="Class",
    unit="percent",
)
KNIGHT_LEVEL = Rule(
    "communities.residents.knight_level", 7, "Level that ends a Padawan's training", _JEDI
)


class Residents(NamedTuple):
    """Every adult."""

    levels: Mapping[Class, Mapping[int, int]]
    """How many of each class are of each level, highest first."""
    working: tuple[Step, ...]

    def number(self, kind: Class) -> int:
        """How many there are of a class."""
        return sum(self.levels[kind].values())

    def level(self, kind: Class, rank: int = 1) -> int:
        """The level of the best of a class, or of the second best and so on. Nobody is 0."""
        return next((at for at, n in self.levels[kind].items() if (rank := rank - n) <= 0), 0)

    @property
    def padawans(self) -> int:
        """The Jedi still in training. The highest Jedi is their teacher, and never one of them."""
        jedi = [at for kind in JEDI for at, n in self.levels[kind].items() for _ in range(n)]
        return sum(level < KNIGHT_LEVEL.value for level in sorted(jedi)[:-1])

    def emperors_adepts(self, times: Times) -> int:
        """The Force adepts who serve the Emperor."""
        return ceil(Fraction(self.number(Heroic.FORCE_ADEPT) * times.emperors_adepts, 100))


def ladder(kind: Class, top: int) -> Iterator[tuple[int, int]]:
    """Each level, and how many have it, from one highest-level local down."""
    if kind in JEDI:
        second = top // 2
        third = second // 2 if second > KNIGHT_LEVEL.value else 0
        yield from ((level, 1) for level in (top, second, third) if level > 0)
        return
    level, number = top, 1
    while level > 1:
        yield level, number
        level, number = 1 if level == 3 else (level + 1) // 2, number * 2
    if level == 1 and isinstance(kind, Heroic):
        yield level, number


def roll_residents(
    dice: Dice, people: Population, times: Times, common: Collection[Heroic] = ()
) -> Residents:
    """Roll the best of each class, and account for every other adult."""
    rungs, working = [], []
    talent = BY_SIZE.value[people.size]
    by_era: dict[Class, int] = dict.fromkeys(JEDI, times.jedi_levels)
    by_era[Heroic.FORCE_ADEPT] = times.adept_levels
    # Jedi come last, so that an era without them leaves the other classes their dice.
    for kind in sorted(CLASS_DICE.value, key=lambda kind: kind in JEDI):
        if kind in JEDI and not times.jedi:
            continue
        roll = COMMON_DICE.value if kind in common else CLASS_DICE.value[kind]
        modifier = talent.modifier + by_era.get(kind, 0)
        totals = [dice.roll(roll, kind.label).total + modifier for _ in range(talent.rolls)]
        for total in totals:
            rungs += [(*rung, kind) for rung in ladder(kind, min(total, HIGHEST_LEVEL.value))]
        working.append(
            Step(f"{kind.label}, {roll} {signed(modifier)}: {', '.join(map(show, totals))}")
        )

    levels: dict[Class, Counter[int]] = {kind: Counter() for kind in CLASS_DICE.value}
    left = people.adults
    for level, number, kind in sorted(rungs, key=lambda rung: -rung[0]):
        if placed := min(number, left):
            levels[kind][level] += placed
            left -= placed
    for kind, number in shared_out(left, FIRST_LEVEL.value, Ordinary.COMMONER).items():
        if number:
            levels[kind][1] += number
    if sum(number for _, number, _ in rungs) > people.adults:
        working.append(Step("Too few adults live here for the lowest levels to be filled", LADDERS))
    return Residents(levels, tuple(working))
