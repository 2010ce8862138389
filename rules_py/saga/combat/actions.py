"""The action phase: each thing that a crew can do, checked first and then rolled.

An `..._by` function finds who would do it, or refuses. The board shows only what one allows.
"""

from dataclasses import replace
from fractions import Fraction

from rules_py import Dice, Origin, Refusal, Roll, Rule, Step, counted
from rules_py.saga.combat.crew import Role, roles_of
from rules_py.saga.combat.fight import Fight
from rules_py.saga.combat.gunnery import ATTACK, attack_parts_aboard, line_to
from rules_py.saga.combat.harm import TRACK, hit_on, step_up, suffer
from rules_py.saga.combat.orders import ORDERS, Actor, Order, actor
from rules_py.saga.combat.piloting import check_text, pilot_bonus, try_pilot
from rules_py.saga.combat.shots import Shot
from rules_py.saga.combat.vessel import Vessel, Weapon
from rules_py.saga.damage import DamageType
from rules_py.saga.ships.effects import mended_from
from rules_py.saga.ships.faults import WEAK_WEAPON, Broken, Fault
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.sizes import Size
from rules_py.saga.ships.systems import SYSTEM_DAMAGE, Place

_MENDING, _FLYING = "saga/crew-actions#keeping-it-together", "saga/crew-actions#flying"
RECHARGE = Rule(
    "saga.combat.recharge", 5, "Shield rating recharged", _MENDING, origin=Origin.PROJECT_DEFAULT
)
COLLISION = Rule(
    "saga.combat.collision",
    {size: Roll(f"{dice}d10x2") for size, dice in zip(Size, (3, 4, 6, 9, 12, 15), strict=True)},
    "Damage dealt in a collision",
    "saga/crew-actions#ramming",
    by="Size",
    unit="damage",
    origin=Origin.PROJECT_DEFAULT,
)
_WORKS_IN = {Place.ENGINE_ROOM: Role.ENGINEER, Place.COMPUTER_ROOM: Role.OPERATOR}


def fire_order(weapon: Weapon) -> Order:
    """The order that fires a weapon."""
    return Order.FIRE_TURRET if weapon.turret else Order.FIRE_FIXED


def fired_by(fight: Fight, weapon: Weapon) -> Actor:
    """Who would fire one of the acting ship's weapons."""
    by = actor(fight, fire_order(weapon))
    if not by.ship.works(weapon):
        raise Refusal(f"{weapon.name} is disabled.", rule=SYSTEM_DAMAGE)
    if weapon.fired:
        raise Refusal(f"{weapon.name} has fired this round.", rule=ATTACK)
    return by


def aimed(by: Actor, weapon: Weapon, target: Vessel) -> tuple[Shot, dict[str, int]]:
    """A shot, and what its bonus adds up from."""
    if target is by.ship or not target.present:
        raise Refusal("Choose another ship in the fight as the target.", rule=ATTACK)
    parts = attack_parts_aboard(by.ship, by.hand, line_to(by.ship, weapon, target))
    weak = Fault(Broken.WEAPON_DAMAGED, weapon.name) in by.ship.faults
    power = WEAK_WEAPON.value / 100 if weak else Fraction(1)
    return Shot(sum(parts.values()), weapon.damage, weapon.kind is Kind.ION, target, power), parts


def fire(fight: Fight, weapon: Weapon, target: int, dice: Dice) -> Fight:
    """Attack with one of the acting ship's weapons."""
    by = fired_by(fight, weapon)
    shot, _ = aimed(by, weapon, fight.ships[target])
    ship, complete = by.paying(fire_order(weapon))
    if not complete:
        return _working(fight, by, ship, fire_order(weapon))
    ship = ship.with_weapon(ship.weapons.index(weapon), replace(weapon, fired=True))
    fired = shot.fire(dice, reroll=fight.reroll)
    fight = fight.with_ship(by.at, ship).with_ship(target, fired.target)
    return fight.noting(f"{_who(by)} fires {weapon.name} at {shot.target.name}", *fired.told)


def rammed_by(fight: Fight, target: Vessel) -> Actor:
    """Who would ram a ship, which must share a hex with theirs."""
    by = actor(fight, Order.RAM)
    touching = any(place in target.hexes for place in by.ship.hexes)
    if target is by.ship or not (touching and target.present and by.ship.steers):
        raise Refusal("A ship under way can ram another in its own hex.", rule=COLLISION)
    return by


def ram(fight: Fight, at: int, dice: Dice) -> Fight:
    """A Pilot check against Reflex. Each ship then takes the damage of the other's size."""
    target = fight.ships[at]
    by = rammed_by(fight, target)
    ship, complete = by.paying(Order.RAM)
    if not complete:
        return _working(fight, by, ship, Order.RAM)
    face, bonus = dice.die(20, "Pilot, to ram"), pilot_bonus(ship)
    fight = fight.with_ship(by.at, replace(ship, aided=False)).noting(
        check_text(f"{ship.name} rams {target.name}", face, bonus, target.reflex)
    )
    if face + bonus >= target.reflex:
        for struck, other in ((at, ship), (by.at, target)):
            victim = fight.ships[struck]
            amount, working = dice.roll(COLLISION.value[other.build.size], "collision")
            after, told = suffer(victim, hit_on(victim, amount, DamageType.BLUDGEONING))
            fight = fight.with_ship(struck, after).noting(f"{victim.name} takes {working}", *told)
    return fight


def checked_by(fight: Fight, order: Order) -> Actor:
    """Who would increase speed, aid, recharge or reroute, if there is any point in it."""
    by = actor(fight, order)
    ship = by.ship
    if order is Order.AID:
        others = tuple(at for at, hand in enumerate(ship.crew) if hand is not ship.helm)
        by = actor(fight, order, others)
    if order is Order.RECHARGE and not (ship.shields_up and ship.shields < ship.max_shields):
        raise Refusal("The shields are full, or have no power.", rule=RECHARGE)
    if order is Order.REROUTE and not (ship.steps or ship.ion_steps):
        raise Refusal("There is no step to regain: lasting steps need repairs.", rule=TRACK)
    if {Order.INCREASE_SPEED: ship.boosted, Order.AID: ship.aided}.get(order):
        raise Refusal("That has been done already, and does not add up.", rule=_FLYING)
    return by


def bonus_for(by: Actor, order: Order) -> int:
    """What they add to the die for an order with a DC."""
    if order in (Order.INCREASE_SPEED, Order.AID):
        return pilot_bonus(by.ship, by.hand if order is Order.AID else None)
    return by.hand.mechanics or 0


def attempt(fight: Fight, order: Order, dice: Dice) -> Fight:
    """Increase speed, aid the pilot, recharge the shields or reroute power."""
    by = checked_by(fight, order)
    ship, complete = by.paying(order)
    if not complete:
        return _working(fight, by, ship, order)
    if order is Order.INCREASE_SPEED:
        ship, passed, told = try_pilot(ship, order.label, ORDERS.value[order].dc or 0, dice)
        return fight.with_ship(by.at, replace(ship, boosted=passed)).noting(*told)
    passed, told = _check(by, order, order.label, dice)
    if passed and order is Order.AID:
        ship = replace(ship, aided=True)
    elif passed and order is Order.RECHARGE:
        ship = replace(ship, shields_lost=max(0, ship.shields_lost - RECHARGE.value))
        told.append(Step(f"Its shields rise to {ship.shields}"))
    elif passed:
        ship = step_up(ship)
        told.append(Step(f"It is now {counted(ship.condition, 'step')} down the track"))
    return fight.with_ship(by.at, ship).noting(*told)


def rigged_by(fight: Fight, fault: Fault) -> Actor:
    """Who would jury-rig a fault. They must be where it can be reached."""
    crew = actor(fight, Order.JURY_RIG).ship.crew
    place = mended_from(fault.broken)
    seats = tuple(
        seat
        for seat, hand in enumerate(crew)
        if (_WORKS_IN[place] in roles_of(hand, crew) if place in _WORKS_IN else hand.goes_outside)
    )
    try:
        return actor(fight, Order.JURY_RIG, seats)
    except Refusal:
        where = "outside" if place is Place.OUTSIDE else f"the {place.label.lower()}"
        raise Refusal(f"That takes a mechanic's whole turn, from {where}.", rule=_MENDING) from None


def jury_rig(fight: Fight, fault: Fault, dice: Dice) -> Fight:
    """Set one of the acting ship's faults aside until the fight ends."""
    by = rigged_by(fight, fault)
    ship, complete = by.paying(Order.JURY_RIG)
    if not complete:
        return _working(fight, by, ship, Order.JURY_RIG)
    passed, told = _check(by, Order.JURY_RIG, f"jury-rigging ({fault.label.lower()})", dice)
    if passed:
        faults = list(ship.faults)
        faults.remove(fault)
        ship = replace(ship, faults=tuple(faults), rigged=(*ship.rigged, fault))
    return fight.with_ship(by.at, ship).noting(*told)


def change_station(fight: Fight, seat: int, role: Role) -> Fight:
    """One of the acting crew, other than the pilot, goes to another station."""
    by = actor(fight, Order.CHANGE_STATION, (seat,))
    if Role.PILOT in (role, by.hand.role):
        raise Refusal("The pilot stays at the controls.", rule=ORDERS)
    ship, complete = by.paying(Order.CHANGE_STATION)
    if not complete:
        return _working(fight, by, ship, Order.CHANGE_STATION)
    ship = ship.with_hand(seat, replace(ship.crew[seat], role=role, task="", progress=0))
    return fight.with_ship(by.at, ship).noting(f"{_who(by)} takes over as {role.label.lower()}")


def _who(by: Actor) -> str:
    return f"{by.hand.name} ({by.ship.name})" if len(by.ship.crew) > 1 else by.ship.name


def _working(fight: Fight, by: Actor, ship: Vessel, order: Order) -> Fight:
    spent = f"{ship.crew[by.seat].progress} of {ORDERS.value[order].actions} actions"
    return fight.with_ship(by.at, ship).noting(f"{_who(by)} has spent {spent} on {order.label}")


def _check(by: Actor, order: Order, what: str, dice: Dice) -> tuple[bool, list[Step]]:
    face, bonus, dc = dice.die(20, order.label), bonus_for(by, order), ORDERS.value[order].dc or 0
    return face + bonus >= dc, [Step(check_text(f"{_who(by)}, {what}", face, bonus, dc))]
