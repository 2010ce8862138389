"""The inputs that routes and voyages share."""

from fractions import Fraction
from typing import Annotated

from rules_py import Input
from rules_py.general.world_input import a_world

Start = Annotated[str, a_world("From", blank="type or tap", topic="saga.trade.location")]
End = Annotated[str, a_world("To", blank="type or tap")]
Avoid = Annotated[tuple[str, ...], a_world("Avoiding", blank="no worlds"), Input(longest=50)]
TankSize = Annotated[Fraction, Input("Tank", unit="liters", least=0, topic="saga.ship.tank")]
