"""The panels before and after a fight, and placing a ship by hand at any time."""

from dataclasses import replace
from functools import partial

from rules_py.html.markup import Child, tag
from rules_py.saga.combat.board.desk import UNTAPPED, Desk, card, picker, row, setting, title
from rules_py.saga.combat.board.recruits import Recruits
from rules_py.saga.combat.board.scene import Scene, Spot
from rules_py.saga.combat.hexes import HEADINGS
from rules_py.saga.combat.referee import place, set_speed
from rules_py.saga.combat.roster import leave, next_fight
from rules_py.saga.combat.rounds import begin
from rules_py.saga.combat.vessel import Side
from rules_py.saga.ships.stock import hulls

_HINT = "Tap an empty hex or use the arrow keys, then pick the way that it faces."


def setup_panel(desk: Desk, recruits: Recruits) -> tuple[Child, Scene]:
    """Add the ships, place them and set their speeds."""
    start = desk.action("begin", "Begin the fight", partial(begin, dice=desk.dice))
    head = [title("Set up the fight"), row("", desk.button(start, class_="main"), "lead")]
    sides = [
        desk.button(recruits._replace(side=side).adding(desk, f"add-{side}"), f"Add as {whose}")
        for side, whose in ((Side.ENEMY, "a foe"), (Side.PARTY, "an ally"))
    ]
    adding = tag(
        "div",
        picker("Another", "hull", hulls(), recruits.hull),
        row("", sides, "sides"),
        class_="board-adding",
        data_key="adding",
    )
    if not desk.fight.ships:
        return [head, adding], Scene()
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
    return [
        head,
        adding,
        tag("p", f"To place a ship, tap it. {_HINT}"),
        card(ship),
        row("Starting speed", speeds),
        row("", desk.button(remove), "last"),
    ], placing(desk, at)


def lifted_panel(desk: Desk, at: int) -> tuple[Child, Scene]:
    """During a fight, while the GM is moving a ship by hand."""
    cancel = tag("button", "Leave it where it was", type="button", **setting(**UNTAPPED))
    heading = title(f"Move {desk.fight.ships[at].name}")
    return [heading, row("", cancel, "lead"), tag("p", _HINT)], placing(desk, at)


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
    return Scene(at, desk.weapon_of(ship), ghost, spots=spots, placing=where)


def over_panel(desk: Desk) -> tuple[Child, Scene]:
    """What is left, and a way to start again."""
    again = desk.action(
        "new", "Set up a new fight", partial(next_fight, records=desk.records, dice=desk.dice)
    )
    ours = desk.fight.ours
    at = ours.ship if desk.taps.ship is None and ours else desk.taps.ship
    return [
        title("The fight is over"),
        row("", desk.button(again, class_="main"), "lead"),
        None if at is None else card(desk.fight.ships[at]),
    ], Scene(at)
