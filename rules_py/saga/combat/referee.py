"""What a GM may do to any ship at any time: hazards, tractor beams and corrections."""

from dataclasses import replace

from rules_py import Dice, Refusal, Roll
from rules_py.saga.combat.breakage import break_systems
from rules_py.saga.combat.fight import Fight, Phase
from rules_py.saga.combat.harm import Change, hit_on, step_down, step_up, suffer
from rules_py.saga.combat.hexes import HEADINGS, SIDES, Hex
from rules_py.saga.combat.piloting import settle
from rules_py.saga.combat.vessel import Stance
from rules_py.saga.damage import DamageType


def place(fight: Fight, at: int, where: Hex, heading: int) -> Fight:
    """Put a ship down by hand."""
    ship = replace(fight.ships[at], place=(where.q, where.r), heading=heading % SIDES)
    fight = fight.with_ship(at, ship)
    if fight.phase is Phase.SETUP:
        return fight
    return fight.noting(f"The GM puts {ship.name} at {where}, heading {HEADINGS[ship.heading]}")


def set_speed(fight: Fight, at: int, speed: int) -> Fight:
    """Set the speed that a ship comes into the fight at."""
    ship = fight.ships[at]
    if not 0 <= speed <= ship.top_speed:
        raise Refusal(
            f"{ship.name} has a maximum speed of {ship.top_speed}.",
            rule="saga/starship-combat#speed",
        )
    return fight.with_ship(at, replace(ship, speed=speed))


def set_stance(fight: Fight, at: int, stance: Stance, dice: Dice) -> Fight:
    """Catch a ship unawares, send it out of control, hold it fast, or let it go."""
    ship = replace(fight.ships[at], stance=stance)
    return _changed(fight, at, Change(ship), f"{ship.name} is {stance.label.lower()}", dice)


def deal(fight: Fight, at: int, roll: Roll, kind: DamageType, dice: Dice) -> Fight:
    """Damage from something that is not on the board."""
    ship, (amount, working) = fight.ships[at], dice.roll(roll, "damage")
    change = suffer(ship, hit_on(ship, amount, kind))
    return _changed(fight, at, change, f"{ship.name} is hit for {working}", dice)


def sabotage(fight: Fight, at: int, dice: Dice) -> Fight:
    """System damage without a critical hit."""
    change = break_systems(fight.ships[at], dice, reroll=fight.reroll)
    return _changed(fight, at, change, f"Something breaks on {change.ship.name}", dice)


def shift(fight: Fight, at: int, dice: Dice, *, down: bool) -> Fight:
    """Move a ship one ordinary step along the condition track."""
    ship = fight.ships[at]
    if down:
        return _changed(fight, at, step_down(ship, "The GM rules"), "", dice)
    return _changed(fight, at, Change(step_up(ship)), f"{ship.name} regains a step", dice)


def _changed(fight: Fight, at: int, change: Change, headline: str, dice: Dice) -> Fight:
    fight = fight.with_ship(at, change.ship).noting(*filter(None, [headline]), *change.told)
    return settle(fight, dice)
