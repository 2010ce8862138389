"""The round: initiative, the change from one phase to the next, and whose turn it is."""

from dataclasses import replace
from typing import NamedTuple

from rules_py import Dice, Refusal, show
from rules_py.saga.combat.breakage import smoulder
from rules_py.saga.combat.crew import WHOLE_TURN, Cost, Role
from rules_py.saga.combat.fight import Fight, Phase
from rules_py.saga.combat.piloting import open_maneuvers, waiting
from rules_py.saga.combat.vessel import Vessel

ROUND = "saga/starship-combat#the-round"


class Turn(NamedTuple):
    """Those of one ship's crew who act on the same count."""

    initiative: int
    ship: int
    hands: tuple[int, ...]


def with_initiative(ship: Vessel, dice: Dice) -> Vessel:
    """Player characters roll one by one. Any other crew acts together, on its pilot's roll."""

    def rolled(name: str, bonus: int) -> int:
        return dice.die(20, f"Initiative, {name}") + bonus + ship.agility

    if ship.players:
        counts = [rolled(hand.name, hand.initiative) for hand in ship.crew]
    else:
        counts = [rolled(ship.name, ship.helm.initiative)] * len(ship.crew)
    crew = (replace(hand, count=count) for hand, count in zip(ship.crew, counts, strict=True))
    return replace(ship, crew=tuple(crew))


def begin(fight: Fight, dice: Dice) -> Fight:
    """Roll initiative, and start the first round."""
    if fight.phase is not Phase.SETUP or not any(fight.present()):
        raise Refusal("Put a ship on the board first.", rule=ROUND)
    fight = replace(fight, ships=tuple(with_initiative(ship, dice) for ship in fight.ships))
    order = "; ".join(f"{turn_name(fight, t)} on {show(t.initiative)}" for t in _turns(fight))
    return _new_round(fight.noting(f"Initiative: {order}"[:5000]), dice)


def open_actions(fight: Fight) -> Fight:
    """Give everyone their actions. Steering has used up a pilot's move action."""
    if fight.phase is not Phase.MANEUVER or waiting(fight):
        raise Refusal("Every ship moves before anyone acts.", rule=ROUND)
    steering = tuple(action for action in WHOLE_TURN if action is not Cost.MOVE)
    for at, ship in fight.present():
        crew = tuple(
            replace(
                h, done=False, left=steering if h.role is Role.PILOT and ship.steers else WHOLE_TURN
            )
            for h in ship.crew
        )
        weapons = tuple(replace(w, fired=False) if w.fired else w for w in ship.weapons)
        fight = fight.with_ship(at, replace(ship, crew=crew, weapons=weapons))
    return replace(fight, phase=Phase.ACTION, just_moved=()).noting("Action phase")


def turns(fight: Fight) -> list[Turn]:
    """The turns left in this action phase, next first."""
    return _turns(fight) if fight.phase is Phase.ACTION else []


def turn_name(fight: Fight, turn: Turn) -> str:
    """The ship's name, with who is acting if that is not the whole crew."""
    ship = fight.ships[turn.ship]
    if len(turn.hands) == len(ship.crew):
        return ship.name
    return f"{', '.join(ship.crew[at].name for at in turn.hands)} ({ship.name})"


def end_turn(fight: Fight, dice: Dice) -> Fight:
    """Pass to the next in initiative. After the last, fires burn and a new round starts."""
    if fight.phase is not Phase.ACTION:
        raise Refusal("Turns are taken in the action phase.", rule=ROUND)
    for turn in turns(fight)[:1]:
        ship = fight.ships[turn.ship]
        for at in turn.hands:
            ship = ship.with_hand(at, replace(ship.crew[at], done=True, left=()))
        fight = fight.with_ship(turn.ship, ship)
    if turns(fight):
        return fight
    for at, ship in fight.present():
        burnt, told = smoulder(ship, dice)
        fight = fight.with_ship(at, burnt).noting(*told) if told else fight
    return _new_round(fight, dice)


def _turns(fight: Fight) -> list[Turn]:
    found: dict[tuple[int, int], list[int]] = {}
    for at, ship in fight.present():
        if ship.disabled and not ship.faults:
            continue  # its crew could do nothing but jury-rig
        for number, hand in enumerate(ship.crew):
            if not hand.done:
                found.setdefault((-hand.count, at), []).append(number)
    return [Turn(-count, at, tuple(hands)) for (count, at), hands in sorted(found.items())]


def _new_round(fight: Fight, dice: Dice) -> Fight:
    number = fight.round + 1
    return open_maneuvers(replace(fight, round=number).noting(f"Round {number}"), dice)
