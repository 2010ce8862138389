"""The maneuver phase: who moves when, how fast, and whether the pilot pulls it off."""

from dataclasses import replace
from typing import NamedTuple

from rules_py import Dice, Origin, Refusal, Rule, Step, show, signed
from rules_py.saga.combat.crew import Hand
from rules_py.saga.combat.fight import Fight, Phase, Plan
from rules_py.saga.combat.harm import step_down
from rules_py.saga.combat.hexes import HEADINGS, SIDES
from rules_py.saga.combat.maneuvers import Maneuver, dc_of, landing, name_of
from rules_py.saga.combat.vessel import EDGE, FASTEST, Stance, Vessel
from rules_py.saga.ships.faults import Broken

ORDER, _SPEED = "saga/starship-combat#order-of-moving", "saga/starship-combat#speed"
_CHECKS, _AFTER = "saga/starship-combat#pilot-checks", "saga/starship-combat#after-moving"
SPEED_STEP = Rule("saga.combat.speed_step", 1, "Change of speed that needs no check", _SPEED)
SPEED_DC = Rule("saga.combat.speed_dc", 20, "Pilot DC of a sharper change of speed", _SPEED)
STRAIN_BY = Rule(
    "saga.combat.strain_by", 5, "Miss that costs a step down the track", _CHECKS, positive=True
)
DRIFT = Rule(
    "saga.combat.drift", 1, "Speed that a hulk loses each round", "saga/condition-track#ships"
)
BOOST = Rule(
    "saga.combat.boost",
    1,
    "Speed gained by Increase Speed",
    "saga/crew-actions#flying",
    origin=Origin.PROJECT_DEFAULT,
    most=FASTEST,
)
AID = Rule(
    "saga.combat.aid", 2, "A copilot's aid", "saga/crew-actions#flying", origin=Origin.BASE_GAME
)
TAKEN = 10


class Tried(NamedTuple):
    """A Pilot check, and the ship after it."""

    ship: Vessel
    passed: bool
    told: list[Step]


def pilot_bonus(ship: Vessel, hand: Hand | None = None) -> int:
    """All that a Pilot check aboard adds to the die. It is the pilot's, unless another is named."""
    aid = AID.value if ship.aided and not hand else 0
    return (hand or ship.helm).pilot + ship.agility - ship.loss(Broken.CONTROLS_DAMAGED) + aid


def check_text(what: str, face: int, bonus: int, dc: int) -> str:
    """A check as the log tells it."""
    verdict = "succeeds" if face + bonus >= dc else "fails"
    return f"{what}: {face} {signed(bonus)} = {show(face + bonus)} against {dc}, {verdict}"


def try_pilot(ship: Vessel, what: str, dc: int, dice: Dice, *, take_ten: bool = False) -> Tried:
    """A check that strains the ship if it fails badly. It uses up the copilot's aid."""
    if take_ten:
        _allow_ten(ship)
    face, bonus = TAKEN if take_ten else dice.die(20, f"Pilot, {ship.name}"), pilot_bonus(ship)
    told = [Step(check_text(f"{ship.name}, {what}", face, bonus, dc), _CHECKS)]
    ship = replace(ship, aided=False)
    if (short := dc - face - bonus) >= STRAIN_BY.value:
        ship, strain = step_down(ship, f"Missed by {short}")
        told += strain
    return Tried(ship, short <= 0, told)


def open_maneuvers(fight: Fight, dice: Dice) -> Fight:
    """Ships that nobody steers fly on, and every other pilot rolls for the order of moving."""
    fight = replace(fight, phase=Phase.MANEUVER, plans=(), just_moved=())
    results = []
    for at, ship in fight.present():
        if not ship.steers:
            fight = _coast(fight, at)
            continue
        order = dice.die(20, f"order of moving, {ship.name}") + pilot_bonus(ship)
        fight = fight.with_ship(at, replace(ship, order=order, leap=None, aided=False))
        results.append((order, at))
    rolled = ", ".join(f"{fight.ships[at].name} on {show(order)}" for order, at in sorted(results))
    return fight.noting(f"Pilot checks, lowest moving first: {rolled}") if results else fight


def waiting(fight: Fight) -> list[int]:
    """The ships that have yet to move, in order."""
    if fight.phase is not Phase.MANEUVER:
        return []
    rolled = [(ship.order, at) for at, ship in fight.present() if ship.order is not None]
    return [at for _, at in sorted(rolled)]


def moving_together(fight: Fight) -> list[int]:
    """The next to move, with any who tied."""
    queue = waiting(fight)
    return [at for at in queue if fight.ships[at].order == fight.ships[queue[0]].order]


def mover(fight: Fight) -> int | None:
    """The ship whose pilot must choose now."""
    planned = [plan.ship for plan in fight.plans]
    return next((at for at in moving_together(fight) if at not in planned), None)


def fastest(ship: Vessel) -> int:
    """Its maximum speed this round."""
    return ship.top_speed + (BOOST.value if ship.boosted else 0)


def speeds(ship: Vessel) -> range:
    """The speeds that its pilot may choose. A ship can always slow to its maximum."""
    top, step = fastest(ship), SPEED_STEP.value
    if ship.leap:
        return range(top + 1)
    return range(max(0, min(ship.speed - step, top)), min(ship.speed + step, top) + 1)


def allow(ship: Vessel, maneuver: Maneuver, speed: int) -> int | None:
    """A maneuver's DC, if any, or a refusal if the ship cannot fly it now."""
    if speed > fastest(ship):
        raise Refusal(f"{ship.name} has a maximum speed of {fastest(ship)}.", rule=_SPEED)
    if speed not in speeds(ship):
        message = f"Going from speed {ship.speed} to {speed} takes a DC {SPEED_DC.value} check"
        failed = ", which the pilot has failed." if ship.leap is False else " first."
        raise Refusal(message + failed, rule=SPEED_DC)
    return dc_of(maneuver, speed)


def change_speed(fight: Fight, dice: Dice, *, take_ten: bool = False) -> Fight:
    """The pilot who is choosing tries to open up every speed, which can be tried once."""
    at = _the_mover(fight)
    if fight.ships[at].leap is not None:
        raise Refusal("A pilot tries a sharp change of speed once a round.", rule=SPEED_DC)
    tried = try_pilot(fight.ships[at], "changing speed", SPEED_DC.value, dice, take_ten=take_ten)
    fight = fight.with_ship(at, replace(tried.ship, leap=tried.passed)).noting(*tried.told)
    return settle(replace(fight, just_moved=()), dice)


def fly(
    fight: Fight, maneuver: Maneuver, speed: int, dice: Dice, *, take_ten: bool = False
) -> Fight:
    """The pilot who is choosing commits to a maneuver."""
    at = _the_mover(fight)
    if allow(fight.ships[at], maneuver, speed) is not None and take_ten:
        _allow_ten(fight.ships[at])
    plans = (*fight.plans, Plan(at, maneuver, speed, take_ten))
    return settle(replace(fight, plans=plans, just_moved=()), dice)


def settle(fight: Fight, dice: Dice) -> Fight:
    """Move whoever can no longer steer, and all of a tie once the last of them has chosen."""
    for at in waiting(fight):
        if not fight.ships[at].steers:
            fight = _coast(fight, at)
    plans = tuple(plan for plan in fight.plans if plan.ship in waiting(fight))
    fight = replace(fight, plans=plans)
    tied = [fight.ships[plan.ship].order for plan in plans]
    if not plans or ((at_ := mover(fight)) is not None and fight.ships[at_].order in tied):
        return fight
    for plan in plans:
        fight = _resolve(fight, plan, dice)
    return replace(fight, plans=(), just_moved=tuple(plan.ship for plan in plans))


def fly_defensively(fight: Fight, at: int, defensive: bool) -> Fight:
    """A pilot who has just moved chooses whether to weave."""
    ship = _just_moved(fight, at)
    text = f"{ship.name} {'flies' if defensive else 'does not fly'} defensively"
    return fight.with_ship(at, replace(ship, defensive=defensive)).noting(text)


def face_turret(fight: Fight, at: int, weapon: int, facing: int) -> Fight:
    """A gunner whose ship has just moved points a turret for the round."""
    ship = _just_moved(fight, at)
    turret = replace(ship.weapons[weapon], facing=facing % SIDES)
    if not turret.turret:
        raise Refusal(f"{turret.name} is fixed, and fires forward.", rule=_AFTER)
    text = f"{ship.name} points {turret.name} {HEADINGS[(ship.heading + facing) % SIDES]}"
    return fight.with_ship(at, ship.with_weapon(weapon, turret)).noting(text)


def _allow_ten(ship: Vessel) -> None:
    if not ship.helm.trained_pilot:
        raise Refusal(f"Only a trained pilot can take {TAKEN}.", rule=_CHECKS)


def _the_mover(fight: Fight) -> int:
    if (at := mover(fight)) is None:
        raise Refusal("No ship is waiting to move.", rule=ORDER)
    return at


def _just_moved(fight: Fight, at: int) -> Vessel:
    if fight.phase is not Phase.MANEUVER or at not in fight.just_moved:
        raise Refusal("That is chosen straight after a ship moves, for the round.", rule=_AFTER)
    return fight.ships[at]


def _resolve(fight: Fight, plan: Plan, dice: Dice) -> Fight:
    ship, maneuver = fight.ships[plan.ship], plan.maneuver
    name = name_of(maneuver, plan.speed).lower()
    if (dc := dc_of(maneuver, plan.speed)) is None:
        fight = fight.noting(f"{ship.name}: {name}")
    else:
        ship, passed, told = try_pilot(ship, name, dc, dice, take_ten=plan.take_ten)
        fight = fight.noting(*told)
        if not passed:
            fight, maneuver = fight.noting(f"{ship.name} flies straight on"), Maneuver.STRAIGHT
    return _move(fight, plan.ship, ship, maneuver, plan.speed)


def _coast(fight: Fight, at: int) -> Fight:
    ship = fight.ships[at]
    speed = max(0, ship.speed - DRIFT.value) if ship.disabled else ship.speed
    speed = 0 if ship.stance is Stance.IMMOBILE else speed
    if speed:
        verb = "drifts" if ship.disabled else "careers"
        fight = fight.noting(f"{ship.name} {verb} straight on at speed {speed}")
    elif ship.speed:
        fight = fight.noting(f"{ship.name} comes to a stop")
    return _move(fight, at, ship, Maneuver.STRAIGHT, speed)


def _move(fight: Fight, at: int, ship: Vessel, maneuver: Maneuver, speed: int) -> Fight:
    end, heading = landing(ship.hex, ship.heading, maneuver, speed)
    ship = replace(ship, speed=speed, order=None, boosted=False, defensive=False)
    if max(map(abs, end)) > EDGE:
        return fight.with_ship(at, replace(ship, away=True)).noting(f"{ship.name} leaves the board")
    return fight.with_ship(at, replace(ship, place=(end.q, end.r), heading=heading))
