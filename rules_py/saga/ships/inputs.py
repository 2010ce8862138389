"""The inputs that every calculator with a Mechanics check shares."""

from typing import Annotated

from rules_py import Input
from rules_py.saga.skill_inputs import bonus_in, total_of

_HOW = "Haste, training and your own roll"

Mechanics = Annotated[int, bonus_in("Mechanics")]
Haste = Annotated[int, Input("Times the work is halved", least=0, most=5, group=_HOW)]
Trained = Annotated[bool, Input("Trained in Mechanics", group=_HOW)]
TakeTen = Annotated[bool, Input("Take 10", group=_HOW)]
Check = Annotated[int | None, total_of("Mechanics"), Input(group=_HOW)]
Price = Annotated[int, Input("Base price", unit="credits", least=0, most=10**12)]
