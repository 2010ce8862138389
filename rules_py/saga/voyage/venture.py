"""A crew ready to leave: its ship, skills and means."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules_py import Records
from rules_py.general.worlds import World
from rules_py.saga.galaxy.chart import sells_fuel
from rules_py.saga.galaxy.tank import Tank
from rules_py.saga.hyperspace.astrogation import Plot
from rules_py.saga.hyperspace.flight import Aboard
from rules_py.saga.hyperspace.travel import Jump, Leg, Route
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import Size
from rules_py.saga.trade.prices import Trader


class Business(NamedTuple):
    """What the crew means to carry."""

    passengers: bool
    luxury: bool
    freight: bool
    stake: int
    selling: bool
    illegal: bool
    port_days: int


def stake_of(purse: int, most: int | None) -> int:
    """The credits to spend on cargo. Nobody lends them."""
    return max(0, purse // 2 if most is None else min(most, purse))


class Freighter(NamedTuple):
    """The ship as it is planned with, which may be a what-if on the ship in the records."""

    ship: Ship
    hyperdrive: Fraction
    size: Size
    hold: Fraction
    berths: int | None
    crew: int
    tank: Fraction
    pilot: int

    @property
    def aboard(self) -> Aboard:
        """What a mishap needs to know."""
        ship = self.ship
        return Aboard(
            ship.max_hp,
            ship.hp,
            ship.damage_reduction,
            ship.threshold,
            ship.lasting_steps,
            self.pilot,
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
        ship, full = freighter.ship, freighter.tank / thirst
        filled = 1 if sells_fuel(self.origin) or ship.fuel >= ship.tank else ship.fuel / ship.tank
        return Tank(float(full), float(full * filled))
