"""Putting a crew together, from typed bonuses and the party's saved characters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Annotated

from rules_py import Input, Records, Refusal
from rules_py.saga.combat.crew import Hand, Role
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import Size
from rules_py.saga.skill_inputs import LEAST_BONUS, MOST_BONUS


def _characters(records: Records) -> list[str]:
    if "saga.characters.party" not in records.sections:
        return []  # with none saved, the board need not download the rules for characters
    from rules_py.saga.characters.party import names

    return names(records)


def _typed(label: str, blank: str = "") -> Input:
    return Input(
        label, least=LEAST_BONUS, most=MOST_BONUS, blank=blank, when=lambda row: not row["who"]
    )


@dataclass(frozen=True)
class Member:
    """One of a crew, as the GM gives them."""

    role: Annotated[Role, Input("Station")] = Role.PILOT
    who: Annotated[str, Input("Character", options=_characters, blank="Typed in")] = ""
    name: Annotated[str, _typed("Name", "by station"), Input(longest=30)] = ""
    attack: Annotated[int, _typed("Base attack")] = 2
    pilot: Annotated[int, _typed("Pilot bonus")] = 8
    mechanics: Annotated[int | None, _typed("Mechanics bonus", "untrained")] = 8
    initiative: Annotated[int, _typed("Initiative bonus")] = 3
    trained_pilot: Annotated[bool, _typed("Trained in Pilot")] = True
    goes_outside: Annotated[bool, Input("Can work outside")] = False

    def hand(self, records: Records | None = None) -> Hand:
        """With a saved character's bonuses, if one is named."""
        typed = Hand(**{key: value for key, value in vars(self).items() if key != "who"})
        if not (self.who and records):
            return typed
        from rules_py.saga.characters.party import PARTY
        from rules_py.saga.characters.sheet import Sheet
        from rules_py.saga.skills.names import SkillName

        if not (saved := records[PARTY].find(self.who)):
            raise Refusal(f"No character called {self.who} is saved.")
        sheet = Sheet(saved.character)
        pilot, mechanics, initiative = map(SkillName, ("Pilot", "Mechanics", "Initiative"))
        return replace(
            typed,
            name=self.who,
            attack=sheet.numbers["base_attack"].total,
            pilot=sheet.skill(pilot).total,
            mechanics=sheet.skill(mechanics).total if mechanics in sheet.trained else None,
            initiative=sheet.skill(initiative).total,
            trained_pilot=pilot in sheet.trained,
        )


def rested(hand: Hand, records: Records) -> Hand:
    """Ready for another fight. A saved character brings the bonuses that they have today."""
    if hand.name in _characters(records):
        return Member(hand.role, hand.name, goes_outside=hand.goes_outside).hand(records)
    return replace(hand, count=0, left=(), done=False, task="", progress=0)


def usual_stations(ship: Ship) -> list[Hand]:
    """The stations that a ship fills besides the pilot's. Their bonuses are left blank."""
    roles = []
    if ship.crew > 1:
        roles += [Role.GUNNER for weapon in ship.weapons if weapon.turret]
        if ship.size not in (Size.HUGE, Size.GARGANTUAN):
            roles += [Role.COPILOT, Role.ENGINEER]
    droid = [Hand("Astromech", Role.ENGINEER, goes_outside=True)] if ship.astromech else []
    return [*(Hand("", role) for role in roles), *droid]


def muster(given: Sequence[Hand], stations: Sequence[Hand]) -> tuple[Hand, ...]:
    """The crew given. A nameless pilot stands for a whole crew of their like, at these stations."""
    hands = list(given) or [Member().hand()]
    if sum(hand.role is Role.PILOT for hand in hands) != 1:
        raise Refusal("A crew has exactly one pilot.", rule="saga/crew-actions#roles")
    if len(hands) == 1 and not hands[0].name:
        hands += [
            replace(hands[0], name=other.name, role=other.role, goes_outside=other.goes_outside)
            for other in stations
            if other.role is not Role.PILOT
        ]
    crew: list[Hand] = []
    for hand in hands:
        name = told_apart(hand.name or hand.role.label, [other.name for other in crew])
        crew.append(replace(hand, name=name))
    return tuple(crew)


def told_apart(name: str, taken: Sequence[str]) -> str:
    """With a number after it, if the name is taken."""
    numbered = (f"{name} {number}" for number in count(2))
    return next(n for n in numbered if n not in taken) if name in taken else name
