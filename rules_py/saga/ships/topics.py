"""Inputs that the party's saved ship fills in. Sharing them keeps every form alike."""

from fractions import Fraction
from typing import Annotated

from rules_py import Input
from rules_py.saga.ships.sizes import Size

Hyperdrive = Annotated[
    Fraction,
    Input(
        "Hyperdrive class", unit="×", least=Fraction(1, 10), most=100, topic="saga.ship.hyperdrive"
    ),
]
Sublight = Annotated[int, Input("Sublight rating", least=1, most=100, topic="saga.ship.sublight")]
ShipSize = Annotated[Size, Input("Ship size", topic="saga.ship.size")]
Hold = Annotated[Fraction, Input("Free hold", unit="tons", least=0, topic="saga.ship.free_hold")]
Berths = Annotated[
    int | None, Input("Free berths", least=0, blank="no limit", topic="saga.ship.berths")
]
