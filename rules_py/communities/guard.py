"""Who keeps order: the guard, the militia and their captain."""

from dataclasses import dataclass
from typing import NamedTuple

from rules_py import Choice, Dice, Origin, Rule
from rules_py.communities.residents import JEDI, Class, Heroic, Ordinary, Residents
from rules_py.communities.sizes import Population


class Candidate(Choice):
    """Who may lead the guard."""

    THUG = "thug", "Best thug"
    SECOND_SOLDIER = "second-soldier", "Second-best soldier"
    SOLDIER = "soldier", "Best soldier"
    JEDI = "jedi", "Best Jedi"


@dataclass(frozen=True)
class Odds:
    """A candidate's share of the die."""

    faces: int


_GUARDS = "communities/guard#guards-and-militia"
PEOPLE_PER_GUARD = Rule(
    "communities.guard.people_per_guard", 100, "People for each guard", _GUARDS, positive=True
)
PEOPLE_PER_MILITIA = Rule(
    "communities.guard.people_per_militia",
    20,
    "People for each member of the militia",
    _GUARDS,
    positive=True,
)
CAPTAINS = Rule(
    "communities.guard.captain",
    dict(zip(Candidate, map(Odds, (60, 20, 20, 0)), strict=True)),
    "Captain of the guard",
    "communities/guard#the-captain",
    by="Captain",
    origin=Origin.PROJECT_DEFAULT,
)


class Guard(NamedTuple):
    """A community's forces."""

    guards: int
    militia: int
    captain: Class
    level: int
    missing: Candidate | None
    """The candidate who should have been captain, if there is no such person."""


def muster(dice: Dice, people: Population, residents: Residents, wanted: Candidate | None) -> Guard:
    """The forces, under the captain who is wanted or else rolled."""
    wanted = wanted or dice.pick(CAPTAINS.value, "captain")[1]

    def best(*kinds: Class, rank: int = 1) -> tuple[Class, int] | None:
        kind = max(kinds, key=lambda kind: residents.level(kind, rank))
        return (kind, level) if (level := residents.level(kind, rank)) else None

    found = {
        Candidate.THUG: best(Ordinary.THUG),
        Candidate.SECOND_SOLDIER: best(Heroic.SOLDIER, rank=2),
        Candidate.SOLDIER: best(Heroic.SOLDIER),
        Candidate.JEDI: best(*reversed(JEDI)),
    }[wanted]
    captain = found or best(Ordinary.THUG, Heroic.SOLDIER) or best(*residents.levels)
    assert captain  # a community has adults
    return Guard(
        people.total // PEOPLE_PER_GUARD.value,
        people.total // PEOPLE_PER_MILITIA.value,
        *captain,
        None if found else wanted,
    )
