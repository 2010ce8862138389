"""Which species live in a community, and how many of each."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from rules_py import Choice, Origin, Refusal, Rule
from rules_py.communities.sizes import shared_out
from rules_py.core.words import slug


class Mix(Choice):
    """How much a community sees of outsiders."""

    ISOLATED = "isolated"
    MIXED = "mixed"
    INTEGRATED = "integrated"


_RANKING = "communities/species#who-ranks-where"
_COLUMNS = (95, 5, 0, 0, 0, 0, 0), (79, 9, 5, 3, 2, 1, 1), (37, 20, 18, 10, 7, 5, 3)
SHARES = Rule(
    "communities.species.shares",
    {
        rank: dict(zip(Mix, row, strict=True))
        for rank, row in enumerate(zip(*_COLUMNS, strict=True), 1)
    },
    "Species mix",
    "communities/species#the-mix",
    by="Rank",
    unit="percent",
    origin=Origin.PROJECT_DEFAULT,
    origins={Mix.ISOLATED: Origin.SOURCE},
)
RANKING = Rule(
    "communities.species.ranking",
    ("Human", "Twi'lek", "Rodian", "Duros", "Bothan", "Sullustan", "Trandoshan"),
    "The usual ranking of species",
    _RANKING,
    origin=Origin.PROJECT_DEFAULT,
)


def ranked(dominant: str = "", minorities: Sequence[str] = ()) -> list[str]:
    """The species from commonest down. Naming one moves it up, and the rest make room."""
    names: dict[str, str] = {}
    for name in (dominant, *RANKING.value[:1], *minorities, *RANKING.value):
        if name:
            names.setdefault(_key(name), name)
    return list(names.values()) or ["Other"]


def census(people: int, mix: Mix, ranking: Sequence[str], absent: Sequence[str]) -> dict[str, int]:
    """How many there are of each species. An absent one's share goes to the commonest."""
    gone = set(map(_key, absent))
    first = ranking[0]
    if _key(first) in gone:
        message = f"{first} is the dominant species here. Name another as dominant."
        raise Refusal(message, field="absent", rule=RANKING)
    shares: Counter[str] = Counter()
    for name, row in zip_longest(ranking[: len(SHARES.value)], SHARES.value.values()):
        shares[first if name is None or _key(name) in gone else name] += row[mix]
    return {name: count for name, count in shared_out(people, shares, first).items() if count}


def _key(name: str) -> str:
    """`Twileks` are `Twi'lek`."""
    return slug(name).removesuffix("s")
