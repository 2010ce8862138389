"""The panel of the action phase: pick a weapon and a target, or give another order."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rules_py import Refusal, Step, percent, show, signed
from rules_py.html.markup import Child, Html, tag
from rules_py.saga.combat import actions
from rules_py.saga.combat.board.desk import Desk, card, choice, odds_at, row, setting, title
from rules_py.saga.combat.board.scene import Scene
from rules_py.saga.combat.crew import Role
from rules_py.saga.combat.gunnery import ATTACK, added_up, best_line
from rules_py.saga.combat.orders import ORDERS, Order, actor
from rules_py.saga.combat.piloting import pilot_bonus
from rules_py.saga.combat.rounds import Turn, end_turn, turn_name, turns
from rules_py.saga.combat.shots import Shot
from rules_py.saga.combat.vessel import BASE_REFLEX, Vessel, Weapon

_CHECKED = (Order.INCREASE_SPEED, Order.AID, Order.RECHARGE, Order.REROUTE)


def action_panel(desk: Desk) -> tuple[Child, Scene]:
    """All that the crew whose turn it is can still do."""
    fight, queue = desk.fight, turns(desk.fight)
    name = turn_name(fight, queue[0]) if queue else "Nobody"
    label = "End turn" if len(queue) > 1 else "End the round"
    change = partial(end_turn, dice=desk.dice)
    done = desk.button(
        desk.action("end-turn", f"{label}: {name}", change), label, class_="main sure"
    )
    if not queue:
        return [title("Nobody is left to act"), row("", done, "lead")], Scene()

    turn = queue[0]
    ship = fight.ships[turn.ship]
    shots = [_shots(desk, ship, weapon) for weapon in ship.weapons]
    number = desk.taps.weapon
    others = [at for at, other in fight.present() if other is not ship]
    picked = desk.taps.ship if desk.taps.ship in others else None
    if number is None or number >= len(shots):
        ready = [at for at, found in enumerate(shots) if found is not None]
        number = max(ready, key=lambda at: _promise(ship, shots[at] or {}, picked), default=None)
    weapon = None if number is None else ship.weapons[number]
    in_arc = (None if number is None else shots[number]) or {}
    target = _best(ship, in_arc) if picked is None else picked
    fire, verdict = _firing(desk, weapon, target)
    weapons = [
        choice(
            [each.name, tag("small", f"{each.damage} {'ion' if each.kind == 'ion' else ''}")],
            setting(weapon=at + 1),
            at == number,
            class_=shots[at] is None and "barred",
        )
        for at, each in enumerate(ship.weapons)
    ]
    orders = list(_orders(desk, ship))
    panel = [
        title(name, f"Initiative {show(turn.initiative)}"),
        row("", [fire, done], "lead"),
        verdict,
        row("Weapon", weapons, "stack") if len(weapons) > 1 else None,
        orders and row("Other actions", orders, "stack"),
        desk.real_die() if fire or orders else None,
        _crew(desk, turn),
        card(fight.ships[next(at for at in (desk.taps.ship, target, turn.ship) if at is not None)]),
    ]
    badges = {at: percent(shot.chance) for at, shot in in_arc.items()}
    return panel, Scene(turn.ship, weapon, target=target, badges=badges)


def _shots(desk: Desk, ship: Vessel, weapon: Weapon) -> dict[int, Shot] | None:
    """A shot at each ship in a weapon's arc, or None if nobody can fire it now."""
    try:
        by = actions.fired_by(desk.fight, weapon)
    except Refusal:
        return None
    return {
        at: actions.aimed(by, weapon, other)[0]
        for at, other in desk.fight.present()
        if other is not ship and best_line(ship, weapon, other)
    }


def _best(ship: Vessel, shots: dict[int, Shot]) -> int | None:
    """The foe most worth suggesting: one still fighting, and easiest to hit."""
    foes = [at for at, shot in shots.items() if shot.target.side is not ship.side]
    return max(foes, key=lambda at: (not shots[at].target.disabled, shots[at].chance), default=None)


def _promise(ship: Vessel, shots: dict[int, Shot], picked: int | None) -> bool:
    return _best(ship, shots) is not None if picked is None else picked in shots


def _firing(desk: Desk, weapon: Weapon | None, at: int | None) -> tuple[Child, Child]:
    """The button that fires, and what to expect of it or why it will be refused."""
    if weapon is None:
        return None, None
    if at is None:
        try:
            actions.fired_by(desk.fight, weapon)
        except Refusal as refusal:
            return None, tag("p", str(refusal), class_="barred")
        return None, tag("p", f"No foe is in the arc of {weapon.name}.")
    target = desk.fight.ships[at]
    change = partial(actions.fire, weapon=weapon, target=at, dice=desk.dice)
    action = desk.action("fire", f"Fire at {target.name}", change, ship=at + 1)
    try:
        shot, parts = actions.aimed(actions.fired_by(desk.fight, weapon), weapon, target)
    except Refusal as refusal:
        desk.working.append(Step(str(refusal), refusal.rule))
        return desk.button(action, class_="barred"), tag("p", str(refusal), class_="barred")
    desk.working += [
        Step(f"Attack {signed(shot.bonus)}: {added_up(parts)}", ATTACK),
        Step(f"Reflex {show(target.reflex)}: {added_up(target.reflex_parts)}", BASE_REFLEX),
    ]
    text = f"{weapon.name}: {signed(shot.bonus)} against Reflex {show(target.reflex)}."
    with suppress(Refusal):  # a roll too large for odds can still be fired
        odds = shot.odds()
        text += f" Expect {show(odds.expected, 1)} damage."
        if (stopped := odds.destroyed + odds.disabled) * 100 >= 1:
            text += f" It stops the ship {percent(stopped)} of the time."
    chance = tag("small", f"{percent(shot.chance)} to hit")
    return desk.button(action, action.label, chance, class_="main"), tag("p", text)


def _orders(desk: Desk, ship: Vessel) -> Iterator[Html]:
    fight, dice = desk.fight, desk.dice
    for at, other in fight.present():
        if ship.build.length + other.build.length > other.hex.seen_from(ship.hex, 0).distance:
            with suppress(Refusal):
                actions.rammed_by(fight, other)
                change = partial(actions.ram, at=at, dice=dice)
                action = desk.action(f"ram-{at + 1}", f"Ram {other.name}", change)
                yield desk.button(
                    action, action.label, tag("small", odds_at(pilot_bonus(ship), other.reflex))
                )
    for order in _CHECKED:
        with suppress(Refusal):
            by, terms = actions.checked_by(fight, order), ORDERS.value[order]
            odds = odds_at(actions.bonus_for(by, order), terms.dc or 0)
            if terms.actions > 1:
                odds += (
                    f", {by.hand.progress if by.hand.task == order else 0}/{terms.actions} spent"
                )
            action = desk.action(
                order.value, order.label, partial(actions.attempt, order=order, dice=dice)
            )
            yield desk.button(action, order.label, tag("small", odds))
    for number, fault in enumerate(dict.fromkeys(ship.faults), 1):
        with suppress(Refusal):
            bonus = actions.bonus_for(actions.rigged_by(fight, fault), Order.JURY_RIG)
            change = partial(actions.jury_rig, fault=fault, dice=dice)
            action = desk.action(f"rig-{number}", f"Jury-rig: {fault.label.lower()}", change)
            odds = odds_at(bonus, ORDERS.value[Order.JURY_RIG].dc or 0)
            yield desk.button(action, action.label, tag("small", odds))


def _crew(desk: Desk, turn: Turn) -> Html:
    """Who has what left, with the stations that each could go to."""
    ship = desk.fight.ships[turn.ship]
    rows = []
    for seat in turn.hands:
        hand, moves = ship.crew[seat], []
        with suppress(Refusal):
            actor(desk.fight, Order.CHANGE_STATION, (seat,))
            for role in () if hand.role is Role.PILOT else Role:
                if role not in (Role.PILOT, hand.role):
                    change = partial(actions.change_station, seat=seat, role=role)
                    label = f"{hand.name} takes over as {role.label.lower()}"
                    action = desk.action(f"station-{seat + 1}-{role}", label, change)
                    moves.append(desk.button(action, f"To {role}", aria_label=label))
        left = ", ".join(reversed(hand.left)) or "nothing"
        rows.append(row(f"{hand.name}, as {hand.role}: {left} left", moves))
    return tag("details", tag("summary", "Crew and stations"), rows, data_key="crew")
