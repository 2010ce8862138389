"""The panel of the maneuver phase: plot a move, see its arc, and fly it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules_py import Refusal, Step, signed
from rules_py.html.markup import Child, Html, tag
from rules_py.saga.combat.board.desk import Desk, card, choice, odds_at, row, setting, title
from rules_py.saga.combat.board.scene import Scene, Spot
from rules_py.saga.combat.fight import Fight
from rules_py.saga.combat.gunnery import best_line
from rules_py.saga.combat.hexes import HEADINGS, SIDES
from rules_py.saga.combat.maneuvers import Maneuver, dc_of, landing, maneuvers_at, name_of
from rules_py.saga.combat.piloting import (
    ORDER,
    SPEED_DC,
    TAKEN,
    allow,
    change_speed,
    face_turret,
    fastest,
    fly,
    fly_defensively,
    mover,
    moving_together,
    pilot_bonus,
    speeds,
)
from rules_py.saga.combat.rounds import open_actions
from rules_py.saga.combat.vessel import EDGE, Vessel, Weapon

# How each is drawn on its button, flying up the page.
_PATHS = {
    Maneuver.HARD_LEFT: "M16 22V5L4 13m1-6-1 6 6 1",
    Maneuver.BANK_LEFT: "M16 22V11L4 4m2 6L4 4l6-1",
    Maneuver.SLIP_LEFT: "M17 22v-6L8 11V2M4 6l4-4 4 4",
    Maneuver.STRAIGHT: "M12 22V2M7 7l5-5 5 5",
    Maneuver.SLIP_RIGHT: "M7 22v-6l9-5V2m-4 4 4-4 4 4",
    Maneuver.BANK_RIGHT: "M8 22V11l12-7m-2 6 2-6-6-1",
    Maneuver.HARD_RIGHT: "M8 22V5l12 8m-1-6 1 6-6 1",
    Maneuver.REVERSAL: "M6 22V8a5 5 0 0 1 11 0v9m-4-4 4 4 4-4",
}
_DIAL = (
    *(Maneuver.BANK_LEFT, Maneuver.STRAIGHT, Maneuver.BANK_RIGHT, Maneuver.REVERSAL),
    *(Maneuver.HARD_LEFT, Maneuver.SLIP_LEFT, Maneuver.SLIP_RIGHT, Maneuver.HARD_RIGHT),
)
_TURNS = (Maneuver.HARD_LEFT, Maneuver.BANK_LEFT, Maneuver.BANK_RIGHT, Maneuver.HARD_RIGHT)


def maneuver_panel(desk: Desk) -> tuple[Child, Scene]:
    """The next ship's choices, below the last word of any that has just moved."""
    fight, picked = desk.fight, desk.taps.ship
    settling = [_just_moved(desk, at) for at in fight.just_moved if fight.ships[at].steers]
    if (at := mover(fight)) is None:
        onward = desk.action("open-actions", "Begin the action phase", open_actions)
        panel: Child = [
            title("Every ship has moved"),
            row("", desk.button(onward, class_="main"), "lead"),
        ]
        scene = Scene()
        picked = next(iter(fight.just_moved), None) if picked is None else picked
    else:
        panel, scene = _plotting(desk, at)
    if picked is not None and picked != at:
        ship = fight.ships[picked]
        scene = Scene(picked, desk.weapon_of(ship) if ship.present else None)
    shown = None if scene.focus is None else card(fight.ships[scene.focus])
    return [panel, settling, shown], scene


def _plotting(desk: Desk, at: int) -> tuple[Child, Scene]:
    ship, taps = desk.fight.ships[at], desk.taps
    allowed, bonus = speeds(ship), pilot_bonus(ship)
    speed = min(ship.speed, allowed[-1]) if taps.speed is None else taps.speed
    maneuver = taps.maneuver if taps.maneuver in maneuvers_at(speed) else None
    maneuver = maneuver or Maneuver.STRAIGHT

    def plot(maneuver: Maneuver, speed: int) -> dict[str, str]:
        return setting(ship="", maneuver=maneuver, speed=speed)

    speed_buttons = [
        choice(
            str(each), plot(maneuver, each), each == speed, class_=each not in allowed and "barred"
        )
        for each in range(fastest(ship) + 1)
    ]
    dial = [
        _dial_button(each, speed, bonus, plot(each, speed), each is maneuver)
        for each in _DIAL
        if each in maneuvers_at(speed)
    ]
    tied = [desk.fight.ships[other].name for other in moving_together(desk.fight) if other != at]
    desk.working.append(Step(f"{ship.name} has the lowest Pilot check left: {ship.order}", ORDER))
    panel = [
        title(f"{ship.name} moves", f"Pilot {signed(bonus)}"),
        _commit(desk, ship, maneuver, speed),
        tied and tag("p", f"Tied with {', '.join(tied)}. They move together once all have chosen."),
        row("Speed", speed_buttons),
        row("Maneuver", dial, "dial"),
        desk.real_die() if speed not in allowed or dc_of(maneuver, speed) is not None else None,
    ]

    end, heading = landing(ship.hex, ship.heading, maneuver, speed)
    ahead = ship.hex.step(ship.heading, speed)
    ghost = (
        replace(ship, place=(end.q, end.r), heading=heading) if max(map(abs, end)) <= EDGE else None
    )
    spots = [
        Spot(
            ship.hex.step(ship.heading, each),
            f"Speed {each}",
            plot(Maneuver.STRAIGHT, each),
            text=str(each),
        )
        for each in allowed
        if each
        and (each, maneuver) != (speed, Maneuver.STRAIGHT)
        and ship.hex.step(ship.heading, each) != end
    ]
    for turn in _TURNS:
        if turn in maneuvers_at(speed):
            to = landing(ship.hex, ship.heading, turn, speed)[1]
            chosen = Maneuver.STRAIGHT if turn is maneuver else turn
            spots.append(Spot(ahead.step(to), name_of(turn, speed), plot(chosen, speed), to))
    taken = [other.hex for _, other in desk.fight.present()]
    spots = [spot for spot in spots if spot.place not in taken]  # a ship stays tappable
    return panel, Scene(
        at, desk.weapon_of(ship) if taps.ship == at else _main_gun(ship), ghost, spots=spots
    )


def _main_gun(ship: Vessel) -> Weapon | None:
    return min(ship.weapons, key=lambda weapon: weapon.turret, default=None)


def _dial_button(
    maneuver: Maneuver, speed: int, bonus: int, sets: dict[str, str], chosen: bool
) -> Html:
    dc = dc_of(maneuver, speed)
    name = name_of(maneuver, speed)
    face = [
        tag("svg", tag("path", d=_PATHS[maneuver]), viewBox="0 0 24 24", aria_hidden="true"),
        tag("small", "free" if dc is None else f"DC {dc}"),
    ]
    label = f"{name}, {'free' if dc is None else odds_at(bonus, dc)}"
    return choice(face, sets, chosen, aria_label=label, title=label)


def _commit(desk: Desk, ship: Vessel, maneuver: Maneuver, speed: int) -> Child:
    """The buttons that roll for the plot or, if its speed is barred, for the change of speed."""
    name, bonus = name_of(maneuver, speed), pilot_bonus(ship)
    act = partial(fly, maneuver=maneuver, speed=speed, dice=desk.dice)
    key, label, keep, barred = "fly", f"{ship.name}: {name.lower()}", {}, None
    try:
        dc = allow(ship, maneuver, speed)
    except Refusal as refusal:
        dc, barred = None, tag("p", str(refusal), class_="barred")
        desk.working.append(Step(str(refusal), refusal.rule))
    buttons = []
    if barred:
        buttons.append(desk.button(desk.action(key, label, act), name, class_="barred"))
        if ship.leap is not None or speed > fastest(ship):
            return [row("", buttons, "lead"), barred]
        act, dc = partial(change_speed, dice=desk.dice), SPEED_DC.value
        key, label, name = "leap", f"{ship.name} changes speed", "Change speed"
        keep = {"speed": str(speed), "maneuver": maneuver.value}
    odds = None if dc is None else tag("small", odds_at(bonus, dc))
    rolled = [desk.button(desk.action(key, label, act, **keep), name, odds, class_="main")]
    if dc is not None and ship.helm.trained_pilot and TAKEN + bonus >= dc:

        def taking_ten(fight: Fight) -> Fight:
            return act(fight, take_ten=True)

        sure = desk.action(f"{key}-ten", label, taking_ten, **keep)
        rolled.append(desk.button(sure, f"Take {TAKEN}", class_="main sure"))
    return [row("", [rolled, buttons], "lead"), barred]


def _just_moved(desk: Desk, at: int) -> Html:
    ship = desk.fight.ships[at]
    change = partial(fly_defensively, at=at, defensive=not ship.defensive)
    label = f"{ship.name} {'stops flying' if ship.defensive else 'flies'} defensively"
    weave = desk.button(
        desk.action(f"defensive-{at + 1}", label, change),
        "Fly defensively",
        aria_pressed=str(ship.defensive).lower(),
    )
    turrets = [
        row(weapon.name, _facings(desk, at, number), "facings")
        for number, weapon in enumerate(ship.weapons)
        if weapon.turret and ship.works(weapon)
    ]
    return tag(
        "div",
        row("", [title(ship.name, "moved"), weave], "moved"),
        turrets,
        class_="board-moved",
        data_key=f"moved-{at}",
    )


def _facings(desk: Desk, at: int, number: int) -> Iterator[Html]:
    ship = desk.fight.ships[at]
    turret = ship.weapons[number]
    foes = [other for _, other in desk.fight.present() if other.side is not ship.side]
    for heading, name in enumerate(HEADINGS):
        facing = (heading - ship.heading) % SIDES
        turned = replace(turret, facing=facing)
        covers = any(best_line(ship, turned, foe) for foe in foes)
        action = desk.action(
            f"turret-{at + 1}-{number + 1}-{heading}",
            f"Point {turret.name} {name}",
            partial(face_turret, at=at, weapon=number, facing=facing),
            ship=at + 1,
            weapon=number + 1,
        )
        arrow = tag("path", d="M3 12h18m-5-5 5 5-5 5", transform=f"rotate({60 * heading} 12 12)")
        yield desk.button(
            action,
            tag("svg", arrow, viewBox="0 0 24 24", aria_hidden="true"),
            aria_label=action.label + (", where there is a foe" if covers else ""),
            aria_pressed=str(facing == turret.facing).lower(),
            class_=covers and "covers",
        )
