"""Crew actions: what each costs, and who aboard is able to take it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_py import Choice, Origin, Refusal, Rule
from rules_py.core.words import listed
from rules_py.saga.combat.crew import Cost, Hand, Role, roles_of
from rules_py.saga.combat.fight import Fight
from rules_py.saga.combat.rounds import ROUND, turns
from rules_py.saga.combat.vessel import Vessel


class Order(Choice):
    """Something that a crew member does on their turn."""

    FIRE_FIXED = "fire-fixed", "Fire a fixed weapon"
    FIRE_TURRET = "fire-turret", "Fire a turret"
    INCREASE_SPEED = "increase-speed", "Increase Speed"
    AID = "aid", "Aid Another"
    RAM = "ram"
    RECHARGE = "recharge", "Recharge Shields"
    REROUTE = "reroute", "Reroute Power"
    JURY_RIG = "jury-rig", "Jury-Rig"
    CHANGE_STATION = "change-station"


@dataclass(frozen=True)
class Terms:
    """What an order takes."""

    actions: int
    cost: Cost
    roles: tuple[Role, ...]
    dc: int | None = None
    trained: bool = False


_OURS = (
    "increase-speed.cost",
    "increase-speed.dc",
    "ram.cost",
    "recharge.roles",
    "reroute.roles",
    "jury-rig.roles",
    "change-station.cost",
)
ORDERS = Rule(
    "saga.combat.actions",
    {
        Order.FIRE_FIXED: Terms(1, Cost.STANDARD, (Role.PILOT, Role.COPILOT)),
        Order.FIRE_TURRET: Terms(1, Cost.STANDARD, (Role.GUNNER,)),
        Order.INCREASE_SPEED: Terms(1, Cost.SWIFT, (Role.PILOT,), 20),
        Order.AID: Terms(1, Cost.STANDARD, (Role.COPILOT,), 10),
        Order.RAM: Terms(1, Cost.STANDARD, (Role.PILOT,)),
        Order.RECHARGE: Terms(3, Cost.SWIFT, (Role.OPERATOR,), 20, trained=True),
        Order.REROUTE: Terms(3, Cost.SWIFT, (Role.ENGINEER,), 20, trained=True),
        Order.JURY_RIG: Terms(1, Cost.FULL_ROUND, (Role.ENGINEER, Role.OPERATOR), 25, trained=True),
        Order.CHANGE_STATION: Terms(1, Cost.MOVE, tuple(Role)[1:]),
    },
    "Crew actions",
    "saga/crew-actions#the-actions",
    by="Action",
    origins=dict.fromkeys(_OURS, Origin.PROJECT_DEFAULT) | {"aid.dc": Origin.BASE_GAME},
    headings={"actions": "Takes", "cost": "Kind", "dc": "DC", "trained": "Trained Mechanics"},
)


class Actor(NamedTuple):
    """Someone who is able to take an order now."""

    at: int
    ship: Vessel
    seat: int

    @property
    def hand(self) -> Hand:
        """Who it is."""
        return self.ship.crew[self.seat]

    def paying(self, order: Order) -> tuple[Vessel, bool]:
        """The ship once they have spent what they can, and whether that completes the order."""
        terms, hand = ORDERS.value[order], self.hand
        progress = hand.progress if hand.task == order else 0
        while progress < terms.actions and hand.can_pay(terms.cost):
            hand, progress = hand.paying(terms.cost), progress + 1
        complete = progress >= terms.actions
        if not complete:
            hand = replace(hand, task=order.value, progress=progress)
        elif hand.task == order:
            hand = replace(hand, task="", progress=0)
        return self.ship.with_hand(self.seat, hand), complete


def actor(fight: Fight, order: Order, seats: tuple[int, ...] | None = None) -> Actor:
    """The best placed of those whose turn it is, or a refusal that says why none can act."""
    if not (queue := turns(fight)):
        raise Refusal("The crew act on their turns, in the action phase.", rule=ROUND)
    turn, terms = queue[0], ORDERS.value[order]
    ship = fight.ships[turn.ship]
    if ship.disabled and order not in (Order.JURY_RIG, Order.CHANGE_STATION):
        message = f"{ship.name} is disabled, with no engines, weapons or shields."
        raise Refusal(message, rule="saga/condition-track#ships")
    able = [
        seat
        for seat in turn.hands
        if (seats is None or seat in seats)
        and any(role in terms.roles for role in roles_of(ship.crew[seat], ship.crew))
    ]
    if not able:
        wanted = listed((role.label.lower() for role in terms.roles), "or")
        raise Refusal(
            f"That takes the {wanted}, in the right place and on their turn.", rule=ORDERS
        )
    if terms.trained and not (able := [s for s in able if ship.crew[s].mechanics is not None]):
        raise Refusal(f"{order.label} takes training in Mechanics.", rule=ORDERS)
    if not (able := [seat for seat in able if ship.crew[seat].can_pay(terms.cost)]):
        raise Refusal(f"Nobody who could do that has a {terms.cost} action left.", rule=ORDERS)

    def suits(seat: int) -> tuple[bool, bool, bool]:
        hand = ship.crew[seat]
        return hand.task == order, hand.role in terms.roles, hand.role is not Role.PILOT

    return Actor(turn.ship, ship, max(able, key=suits))
