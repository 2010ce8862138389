"""The panels before and after a fight, and placing a ship by hand at any time."""

from dataclasses import replace
from functools import partial

from rules_py import Action
from rules_py.html.markup import Child, tag
from rules_py.saga.combat.board.desk import UNTAPPED, Desk, card, row, title
from rules_py.saga.combat.board.drawing import Scene, Spot
from rules_py.saga.combat.fight import FIGHT
from rules_py.saga.combat.hexes import HEADINGS
from rules_py.saga.combat.referee import place, set_speed
from rules_py.saga.combat.roster import leave
from rules_py.saga.combat.rounds import begin


def setup_panel(desk: Desk) -> tuple[Child, Scene]:
    """Place the ships and set their speeds."""
    start = desk.action("begin", "Begin the fight", partial(begin, dice=desk.dice))
    head = [title("Set up the fight"), row("", desk.button(start, class_="main"), "lead")]
    if not desk.fight.ships:
        return [head, tag("p", "The board is empty. Add ships below.")], Scene()
    at = desk.taps.ship or 0
    ship = desk.fight.ships[at]
    speeds = [
        desk.button(
            desk.action(
                f"speed-{speed}",
                f"Start {ship.name} at speed {speed}",
                partial(set_speed, at=at, speed=speed),
                ship=at + 1,
            ),
            str(speed),
            aria_pressed=str(speed == ship.speed).lower(),
        )
        for speed in range(ship.top_speed + 1)
    ]
    remove = desk.action("remove", f"Remove {ship.name}", partial(leave, at=at))
    hint = "Tap a ship, then an empty hex, then the arrow that it should face along."
    return [
        head,
        tag("p", hint),
        card(ship),
        row("Starting speed", speeds),
        row("", desk.button(remove), "last"),
    ], placing(desk, at)._replace(placing=True)


def placing(desk: Desk, at: int) -> Scene:
    """Six arrows around the hex tapped, or around the ship where it is."""
    ship, where = desk.fight.ships[at], desk.taps.hex
    ghost = replace(ship, place=(where.q, where.r)) if where else None
    where = where or ship.hex
    spots = []
    for heading, name in enumerate(HEADINGS):
        label = f"Put {ship.name} at {where}, heading {name}"
        change = partial(place, at=at, where=where, heading=heading)
        action = desk.action(f"place-{heading}", label, change, ship=at + 1)
        spots.append(Spot(where.step(heading), label, desk.offer(action), heading))
    return Scene(at, desk.weapon_of(ship), ghost, spots=spots)


def over_panel(desk: Desk) -> tuple[Child, Scene]:
    """What is left, and a way to start again."""
    again = Action("new", "Set up a new fight", partial(desk.records.without, FIGHT), UNTAPPED)
    ours = desk.fight.ours
    at = ours.ship if desk.taps.ship is None and ours else desk.taps.ship
    return [
        title("The fight is over"),
        row("", desk.button(again, class_="main"), "lead"),
        None if at is None else card(desk.fight.ships[at]),
    ], Scene(at)
