"""The party's saved characters, and the bonuses that they offer to other calculators."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from rules_py import Input, Records
from rules_py.core.records import Offer, Section
from rules_py.core.words import listed, slug
from rules_py.saga.characters.advancement import TOP_LEVEL, XP
from rules_py.saga.characters.build import Character
from rules_py.saga.characters.sheet import Sheet
from rules_py.saga.skill_inputs import LEAST_BONUS, MOST_BONUS, skill_topic


@dataclass(frozen=True)
class Member:
    """A character, with what play has added and the builder does not ask for."""

    character: Character
    xp: int = 0
    study: Mapping[str, int] = field(default_factory=dict)
    """Days of practice so far, by feat."""

    @property
    def experience(self) -> int:
        """The XP held, which is never less than the level needs."""
        return max(self.xp, XP.value[min(self.character.level, TOP_LEVEL)])


@dataclass(frozen=True)
class Party:
    """The characters, in the order that they were first saved."""

    members: tuple[Member, ...] = ()

    def find(self, name: str) -> Member | None:
        """The member of a name, whatever its letter case."""
        return next((m for m in self.members if slug(m.character.name) == slug(name)), None)


def offered(bonus: int) -> int:
    """A bonus held within what skill inputs accept."""
    return min(max(bonus, LEAST_BONUS), MOST_BONUS)


def _offers(party: Party) -> Iterator[Offer]:
    for member in party.members:
        sheet, who = Sheet(member.character), member.character.name or "Nameless"
        for name, tally in sheet.skills.items():
            yield Offer(skill_topic(str(name)), offered(tally.total), who)
            if name.subskill:
                yield Offer(
                    skill_topic(name.skill), offered(tally.total), f"{who}, {name.subskill}"
                )
        numbers = {key: tally.total for key, tally in (sheet.numbers | sheet.scores).items()}
        for key, number in (numbers | {"level": member.character.level}).items():
            yield Offer(f"saga.character.{key}", number, who)
        for ability in sheet.scores:
            yield Offer(f"saga.character.{ability}_modifier", offered(sheet.modifier(ability)), who)


def names(records: Records) -> list[str]:
    """Who is saved."""
    return [member.character.name for member in records[PARTY].members]


PARTY = Section(
    "saga.characters.party",
    "Characters",
    Party(),
    calculator="character-sheet",
    summary=lambda party: listed(member.character.name for member in party.members) or "Nobody",
    offers=_offers,
)
Saved = Annotated[str, Input("Character", options=names, blank="First saved")]


def chosen(records: Records, name: str) -> Member | None:
    """The member of a name or, given none, the first."""
    party = records[PARTY]
    return party.find(name) if name else next(iter(party.members), None)


def keep(records: Records, member: Member) -> Records:
    """Save a member, in the place of any of the same name."""
    party = records[PARTY]
    old = party.find(member.character.name)
    members = tuple(member if each is old else each for each in party.members)
    return records.with_(PARTY, Party(members if old else (*members, member)))


def remove(records: Records, member: Member) -> Records:
    """Forget a member."""
    return records.with_(PARTY, Party(tuple(m for m in records[PARTY].members if m is not member)))
