"""The inputs that every kind of trading shares."""

from typing import Annotated

from rules_py import Input
from rules_py.general.books import MOST_CREDITS
from rules_py.saga.skill_inputs import bonus_in

_SKILLS = "The crew's skills"

Persuasion = Annotated[int, bonus_in("Persuasion", group=_SKILLS)]
Gather = Annotated[int, bonus_in("Gather Information", group=_SKILLS)]
Lore = Annotated[int, bonus_in("Galactic Lore", group=_SKILLS)]
UseComputer = Annotated[int, bonus_in("Use Computer", group=_SKILLS)]
Pilot = Annotated[int, bonus_in("Pilot", group=_SKILLS)]
Helpers = Annotated[int, Input("Helpers who succeed", least=0, most=10, group=_SKILLS)]
Illegal = Annotated[bool, Input("Illegal and in demand")]
Purse = Annotated[
    int | None,
    Input("Purse", unit="credits", least=0, most=MOST_CREDITS, blank="as in the books"),
    Input(topic="general.books.purse"),
]
