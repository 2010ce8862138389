"""Who holds power in a community, and which of them are at odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from rules_py import Choice, Dice, Origin, Rule
from rules_py.communities.sizes import Size


class Kind(Choice):
    """Where a power center's hold comes from."""

    CONVENTIONAL = "conventional"
    NONSTANDARD = "nonstandard"
    MYSTICAL = "mystical"
    ALIEN = "alien"


@dataclass(frozen=True)
class Politics:
    """The d20 rolls that a size makes."""

    centers: int
    modifier: int


_CENTERS, _ALIEN = "communities/power#power-centers", "communities/power#alien-power"
_CONFLICTS = "communities/power#conflicts"
BY_SIZE = Rule(
    "communities.power.by_size",
    dict(zip(Size, map(Politics, (1, 1, 1, 1, 1, 2, 3, 4, 5), range(-1, 8)), strict=True)),
    "Power centers by size",
    _CENTERS,
    by="Size",
    origin=Origin.PROJECT_DEFAULT,
    most=20,
)
KINDS = Rule(
    "communities.power.kinds",
    {Kind.NONSTANDARD: 14, Kind.MYSTICAL: 19},
    "Kinds of power center",
    _CENTERS,
    by="Kind",
    unit="lowest total",
    origin=Origin.PROJECT_DEFAULT,
)
HOLDERS = Rule(
    "communities.power.holders",
    {
        Kind.CONVENTIONAL: ("Mayor", "Council", "Vassal noble", "Monarch"),
        Kind.NONSTANDARD: ("Guild", "Wealthy aristocracy", "Prestigious aristocracy", "Elders"),
        Kind.MYSTICAL: ("Temple", "Lone mystic"),
        Kind.ALIEN: ("Merchant coalition", "Warlord"),
    },
    "Who holds power",
    "communities/power#who-they-are",
    by="Kind",
    unit="one of",
)
SORTS = Rule(
    "communities.power.sorts",
    {
        "Guild": ("merchants", "artisans", "professionals", "warriors", "criminals"),
        "Mystical": ("true Force users", "pretenders", "another tradition", "dark side"),
    },
    "Guilds and mystics",
    "communities/power#who-they-are",
    by="Holder",
    unit="one of",
)
ALIEN_PERCENT = Rule(
    "communities.power.alien_percent",
    10,
    "Chance of an alien power center",
    _ALIEN,
    unit="%",
    most=100,
)
AIMS = Rule(
    "communities.power.aims",
    ("Order", "Freedom", "Profit", "Welfare", "Tradition", "Change"),
    "Aims, in opposed pairs",
    _CONFLICTS,
    origin=Origin.PROJECT_DEFAULT,
)
OPEN_PERCENT = Rule(
    "communities.power.open_percent",
    50,
    "Chance that a conflict is open",
    _CONFLICTS,
    unit="%",
    origin=Origin.PROJECT_DEFAULT,
    most=100,
)
_UNSAID = "Undecided"


class Center(NamedTuple):
    """One holder of power."""

    kind: Kind
    holder: str
    aim: str


class Conflict(NamedTuple):
    """Two power centers with opposed aims."""

    first: Center
    second: Center
    is_open: bool


def roll_centers(dice: Dice, size: Size, *, empire: bool) -> tuple[Center, ...]:
    """The local power centers, each followed by any off-world master that it has."""
    centers: list[Center] = []
    for _ in range(BY_SIZE.value[size].centers):
        total = dice.die(20, "power center") + BY_SIZE.value[size].modifier
        reached = [kind for kind, lowest in KINDS.value.items() if total >= lowest]
        kind = reached[-1] if reached else Kind.CONVENTIONAL
        centers.append(_center(dice, kind, centers))
        if kind is Kind.CONVENTIONAL and dice.die(100, "alien power") <= ALIEN_PERCENT.value:
            centers.append(_center(dice, Kind.ALIEN, centers))
    if empire and any(center.kind is Kind.CONVENTIONAL for center in centers):
        centers.append(Center(Kind.ALIEN, "Galactic Empire", next(iter(AIMS.value), _UNSAID)))
    return tuple(centers)


def roll_conflicts(dice: Dice, centers: Sequence[Center]) -> tuple[Conflict, ...]:
    """Every pair of centers whose aims are opposed."""
    opposed = [set(pair) for pair in zip(AIMS.value[::2], AIMS.value[1::2], strict=False)]
    return tuple(
        Conflict(first, second, dice.die(100, "open conflict") <= OPEN_PERCENT.value)
        for first, second in combinations(centers, 2)
        if {first.aim, second.aim} in opposed
    )


def _center(dice: Dice, kind: Kind, others: Sequence[Center]) -> Center:
    holder = _one_of(dice, HOLDERS.value[kind], "who holds it")
    if sorts := SORTS.value.get(holder) or SORTS.value.get(kind.label):
        holder += f" ({_one_of(dice, sorts, 'of what sort')})"
    # A city can have two mayors, and a conflict must say which it means.
    if alike := sum(other.holder.rstrip(" 0123456789") == holder for other in others):
        holder += f" {alike + 1}"
    return Center(kind, holder, _one_of(dice, AIMS.value, "aim"))


def _one_of(dice: Dice, options: Sequence[str], purpose: str) -> str:
    return options[dice.die(len(options), purpose) - 1] if options else _UNSAID
