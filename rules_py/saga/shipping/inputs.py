"""The inputs that the passenger and freight calculators share."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules_py import Input
from rules_py.saga.ships.topics import Hyperdrive, Sublight
from rules_py.saga.skill_inputs import bonus_in, total_of

_PEOPLE = Input(least=0, most=10**18, help="Spacefaring people only.")
_MORE = "Helpers and the real arrival time"

Gather = Annotated[int, bonus_in("Gather Information")]
Check = Annotated[int | None, total_of("Gather Information")]
PeopleHere = Annotated[int, replace(_PEOPLE, label="Population here")]
PeopleThere = Annotated[int, replace(_PEOPLE, label="Population there")]
BaseHours = Annotated[
    Fraction, Input("Base time", unit="hours", least=Fraction(1, 100), most=10**6)
]
SameSystem = Annotated[bool, Input("In the same system")]
Days = Annotated[int, Input("Days of looking", least=1, most=30)]
Helpers = Annotated[int, Input("Helpers who succeed", least=0, most=10, group=_MORE)]
ActualHours = Annotated[
    Fraction | None,
    Input("Real time taken", unit="hours", least=0, blank="as planned", group=_MORE),
]
BetweenStars = Annotated[Hyperdrive, Input(when=lambda inputs: not inputs["same_system"])]
InSystem = Annotated[Sublight, Input(when=lambda inputs: inputs["same_system"])]
