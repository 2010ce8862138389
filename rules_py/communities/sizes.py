"""How large a community is, and how many people that means."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from rules_py import Choice, Dice, Origin, Refusal, Rule, show

K = TypeVar("K")


class Size(Choice):
    """Smallest first."""

    THORP = "thorp"
    HAMLET = "hamlet"
    VILLAGE = "village"
    SMALL_TOWN = "small-town"
    LARGE_TOWN = "large-town"
    SMALL_CITY = "small-city"
    LARGE_CITY = "large-city"
    METROPOLIS = "metropolis"
    MEGALOPOLIS = "megalopolis"


@dataclass(frozen=True)
class Scale:
    """A size runs from its own `adults` to just below those of the next."""

    faces: int
    adults: int
    credit_limit: int


_SIZE, _PEOPLE = "communities/size#size", "communities/size#adults-and-children"
SIZES = Rule(
    "communities.sizes.table",
    {
        Size.THORP: Scale(5, 20, 500),
        Size.HAMLET: Scale(10, 501, 1000),
        Size.VILLAGE: Scale(15, 1001, 5000),
        Size.SMALL_TOWN: Scale(20, 5001, 20_000),
        Size.LARGE_TOWN: Scale(20, 20_001, 50_000),
        Size.SMALL_CITY: Scale(15, 50_001, 100_000),
        Size.LARGE_CITY: Scale(10, 100_001, 500_000),
        Size.METROPOLIS: Scale(4, 1_000_001, 1_000_000),
        Size.MEGALOPOLIS: Scale(1, 10_000_001, 10_000_000),
    },
    "Community sizes",
    _SIZE,
    by="Size",
    headings={"adults": "Fewest adults"},
    origins={"megalopolis.credit_limit": Origin.PROJECT_DEFAULT},
)
LARGEST_ROLLED = Rule(
    "communities.sizes.largest_rolled",
    100_000_000,
    "Most adults in a rolled megalopolis",
    _PEOPLE,
    origin=Origin.PROJECT_DEFAULT,
    most=10**15,
)
FEWEST_NONADULTS = Rule(
    "communities.sizes.fewest_nonadults", 10, "Fewest children", _PEOPLE, unit="%", most=1000
)
MOST_NONADULTS = Rule(
    "communities.sizes.most_nonadults", 40, "Most children", _PEOPLE, unit="%", most=1000
)


class Population(NamedTuple):
    """A community's head count."""

    size: Size
    adults: int
    nonadult_percent: int

    @property
    def nonadults(self) -> int:
        """The children, who are counted on top of the adults."""
        return self.adults * self.nonadult_percent // 100

    @property
    def total(self) -> int:
        """Everyone."""
        return self.adults + self.nonadults


def size_of(adults: int) -> Size:
    """The size that holds this many adults."""
    return next((s for s in reversed(Size) if SIZES.value[s].adults <= adults), Size.THORP)


def roll_size(dice: Dice, largest: Size = Size.MEGALOPOLIS) -> Size:
    """Roll on the table's rows up to the largest size allowed."""
    allowed = list(Size)[: list(Size).index(largest) + 1]
    return dice.pick({size: SIZES.value[size] for size in allowed}, "size")[1]


def count_heads(
    dice: Dice, size: Size | None, adults: int | None, nonadult_percent: int | None
) -> Population:
    """The population for a size or a number of adults, with whatever is not given rolled."""
    if adults is None:
        size = size or roll_size(dice)
        fewest = SIZES.value[size].adults
        larger = (row.adults - 1 for row in SIZES.value.values() if row.adults > fewest)
        most = min(larger, default=None) or LARGEST_ROLLED.value
        adults = _between(dice, max(fewest, 1), most, "adults")
    elif adults < (fewest := SIZES.value[Size.THORP].adults):
        message = f"The smallest community, a thorp, has {show(fewest)} adults."
        raise Refusal(message, field="adults", rule=SIZES)
    elif size not in (None, size_of(adults)):
        message = f"{show(adults)} adults make a {size_of(adults).label.lower()}."
        raise Refusal(f"{message} Clear the size or the adults.", field="adults", rule=SIZES)

    fewest, most = FEWEST_NONADULTS.value, MOST_NONADULTS.value
    if nonadult_percent is None:
        nonadult_percent = _between(dice, fewest, most, "children")
    elif not fewest <= nonadult_percent <= most:
        message = f"Children number from {fewest}% to {most}% of the adults."
        raise Refusal(message, field="nonadult_percent", rule=FEWEST_NONADULTS)
    return Population(size or size_of(adults), adults, nonadult_percent)


def shared_out(people: int, shares: Mapping[K, int], rest: K) -> dict[K, int]:
    """People split by shares, each rounded down. Those left over join the `rest`."""
    whole = sum(shares.values()) or 1
    split = {group: people * share // whole for group, share in shares.items()}
    split[rest] += people - sum(split.values())
    return split


def _between(dice: Dice, fewest: int, most: int, purpose: str) -> int:
    return fewest - 1 + dice.die(max(most - fewest + 1, 1), f"{purpose}, from {show(fewest)} up")
