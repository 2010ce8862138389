"""What a bad jump leaves on a ship's record."""

from rules_py import Dice
from rules_py.saga.condition import TRACK_STEPS
from rules_py.saga.hyperspace.flight import Flight
from rules_py.saga.ships.buying import fault_on
from rules_py.saga.ships.effects import LASTING
from rules_py.saga.ships.faults import Broken, Fault
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.systems import Damage


def after_flight(ship: Ship, flight: Flight, dice: Dice) -> Ship:
    """System damage that cannot apply strains the frame. The foot of the track disables it."""
    bottomed = ship.lasting_steps + flight.steps_down >= TRACK_STEPS
    strain = Fault(Broken.STRAIN)
    ship = ship.with_drive(flight.drive).damaged(flight.hp_lost, *[strain] * flight.lasting_steps)
    for row in flight.systems:
        if row in LASTING and row is not Damage.HYPERDRIVE_DISABLED:
            fault = fault_on(ship, LASTING[row], dice) if ship.can_break(LASTING[row]) else strain
            ship = ship.damaged(0, fault if ship.can_take(fault) else strain)
    return ship.damaged(knocked_out=bottomed and not ship.disabled)
