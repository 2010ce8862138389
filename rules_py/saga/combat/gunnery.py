"""Hitting a ship: the line of fire from one to another, and the attack bonus."""

from collections.abc import Mapping

from rules_py import Origin, Rule, signed
from rules_py.saga.combat.crew import Hand
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.combat.ranges import Line, arc, bearing_of, line_of_fire
from rules_py.saga.combat.vessel import DEFENSIVE, Vessel, Weapon
from rules_py.saga.condition import penalty
from rules_py.saga.ships.faults import Broken

ATTACK = "saga/starship-attacks#the-attack-roll"


CRITICAL = Rule(
    "saga.combat.critical",
    2,
    "Damage of a critical hit",
    ATTACK,
    unit="×",
    origin=Origin.BASE_GAME,
    most=100,
)


def muzzle(ship: Vessel, weapon: Weapon) -> tuple[Hex, int]:
    """Where a weapon's arc starts, and the way that it points."""
    return ship.hex.step(ship.heading, weapon.mount), ship.heading + weapon.facing


def best_line(ship: Vessel, weapon: Weapon, target: Vessel) -> Line | None:
    """The easiest shot at any hex of a target, if there is one."""
    covered, start = arc(weapon.kind), muzzle(ship, weapon)
    lines = (covered.get(place.seen_from(*start)) for place in target.hexes)
    return max(filter(None, lines), key=lambda line: line.net, default=None)


def line_to(ship: Vessel, weapon: Weapon, target: Vessel) -> Line:
    """As `best_line`, but a refusal says why there is no shot."""
    way = target.hex.seen_from(*muzzle(ship, weapon))
    return best_line(ship, weapon, target) or line_of_fire(
        weapon.kind, way.distance, bearing_of(way)
    )


def attack_parts(base_attack: int, intelligence: int, line: Line) -> dict[str, int]:
    """What any attack bonus adds up from."""
    return {
        "base attack": base_attack,
        "ship's Intelligence": intelligence,
        f"{line.band} range": line.range,
        "dead ahead": line.ahead,
    }


def attack_parts_aboard(ship: Vessel, gunner: Hand, line: Line) -> dict[str, int]:
    """The same, with all that ails the ship."""
    return attack_parts(gunner.attack, ship.build.intelligence, line) | {
        "targeting computer": -ship.loss(Broken.TARGETING_DAMAGED),
        "condition": penalty(ship.condition),
        "defensive": DEFENSIVE.value["attack"] if ship.defensive else 0,
    }


def added_up(parts: Mapping[str, int]) -> str:
    """`+2 base attack, −5 medium range`, leaving out what adds nothing."""
    shown = [f"{signed(amount)} {name}" for name, amount in parts.items() if amount]
    return ", ".join(shown) or "no modifiers"
