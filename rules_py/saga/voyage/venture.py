"""A crew ready to leave: its ship, skills and means, and the inputs that describe them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from rules_py import Input, Records
from rules_py.general.worlds import World
from rules_py.saga.galaxy.chart import sells_fuel
from rules_py.saga.galaxy.inputs import TankSize
from rules_py.saga.galaxy.tank import Tank
from rules_py.saga.hyperspace.astrogation import DataAge, Plot
from rules_py.saga.hyperspace.flight import Aboard
from rules_py.saga.hyperspace.travel import Jump, Leg, Route
from rules_py.saga.ships import topics
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import Size
from rules_py.saga.trade.prices import Trader

_SHIP = Input(group="Your ship")
_JUMP = "Plotting the jump"
_WORK = "What to carry"

Hyperdrive = Annotated[topics.Hyperdrive, _SHIP]
ShipSize = Annotated[topics.ShipSize, _SHIP]
Hold = Annotated[topics.Hold, _SHIP]
Berths = Annotated[topics.Berths, _SHIP]
Liters = Annotated[TankSize, _SHIP]
Crew = Annotated[int, Input("Organic crew", least=0, most=10**6, topic="saga.ship.crew"), _SHIP]
OwnData = Annotated[DataAge, Input("Age of your own data", group=_JUMP)]
HoloNet = Annotated[bool, Input("HoloNet link", group=_JUMP)]
Cautious = Annotated[bool, Input("Cautious route", group=_JUMP)]
Passengers = Annotated[bool, Input("Passengers", group=_WORK)]
Luxury = Annotated[bool, Input("Luxury cabins", group=_WORK)]
Freight = Annotated[bool, Input("Freight", group=_WORK)]
Selling = Annotated[bool, Input("Sell cargo on arrival", group=_WORK)]
Contraband = Annotated[bool, Input("Cargo is illegal there, and in demand", group=_WORK)]
Stake = Annotated[
    int | None,
    Input(
        "Most to spend on cargo",
        unit="credits",
        least=0,
        most=10**15,
        blank="half the purse",
        group=_WORK,
    ),
]
PortDays = Annotated[int, Input("Days in port there", least=0, most=365, group=_WORK)]
People = Annotated[int | None, Input(least=0, most=10**18, group="Populations")]


class Business(NamedTuple):
    """What the crew means to carry."""

    passengers: bool
    luxury: bool
    freight: bool
    stake: int
    selling: bool
    illegal: bool
    port_days: int


class Freighter(NamedTuple):
    """The ship as it is planned with, which may be a what-if on the ship in the records."""

    ship: Ship
    hyperdrive: Fraction
    size: Size
    hold: Fraction
    berths: int | None
    crew: int
    tank: Fraction

    @property
    def aboard(self) -> Aboard:
        """What a mishap needs to know."""
        ship = self.ship
        return Aboard(
            ship.max_hp, ship.hp, ship.damage_reduction, ship.threshold, ship.lasting_steps
        )

    @property
    def drive_price(self) -> Fraction:
        """What a wrecked drive would cost to replace."""
        drive = self.ship.fitted(Kind.BACKUP if self.ship.on_backup else Kind.HYPERDRIVE)
        return Fraction(drive.price if drive else 0)

    def rates(self, cautious: bool, same_system: bool = False) -> tuple[Fraction, Fraction]:
        """The hours and the liters that one base hour takes."""
        leg = Leg(Fraction(1), Route.MAJOR)
        if same_system:
            hop = Jump([leg], Fraction(1, max(1, self.ship.speed_now)), self.size)
        else:
            hop = Jump([leg], self.hyperdrive, self.size, cautious, self.ship.on_backup)
        return hop.hours / hop.base_hours, hop.fuel_liters / hop.base_hours


@dataclass(frozen=True)
class Venture:
    """All that a voyage depends on but its destination."""

    records: Records
    origin: World
    people: int
    freighter: Freighter
    plot: Plot
    trader: Trader
    business: Business

    @property
    def tank(self) -> Tank:
        """How long the fuel lasts. The ship can fill up before it leaves, if fuel is on sale."""
        freighter = self.freighter
        thirst = freighter.rates(self.plot.cautious)[1]
        aboard = (
            freighter.tank if sells_fuel(self.origin) else min(freighter.tank, freighter.ship.fuel)
        )
        return Tank(float(freighter.tank / thirst), float(aboard / thirst))
