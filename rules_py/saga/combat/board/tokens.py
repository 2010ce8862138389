"""The ships on the board, and the spots that can be tapped."""

import json
from collections.abc import Iterator, Sequence
from math import ceil, cos, pi, sin

from rules_py.html.markup import Html, tag
from rules_py.saga.combat.board.scene import ACROSS, Scene, Spot, point
from rules_py.saga.combat.hexes import SIDES
from rules_py.saga.combat.vessel import Vessel
from rules_py.saga.ships.sizes import Size

_MOST_NAMED = 8
HULLS = {
    Size.HUGE: "M22 0-13 15-7 0-13-15z",
    Size.GARGANTUAN: "M24 0 2 6-5 18-15 18-11 0-15-18-5-18 2-6z",
    Size.COLOSSAL: "M24-4v-4L8-14A17 17 0 1 0 8 14L24 8V4H14v-8z",
}


def call_sign(ship: Vessel) -> str:
    """What fits on a token: `T2` for `TIE fighter 2`."""
    number = ship.name.rpartition(" ")[2]
    return ship.name[:1].upper() + (number if number.isdecimal() and len(number) < 3 else "")


def outline(ship: Vessel) -> Html:
    """Its hull, on its heading."""
    length = ship.build.length
    bow, stern = (length - 1) // 2 * ACROSS + 26, -(length // 2) * ACROSS - 20
    wedge = f"M{bow} 0 {stern} {14 + 4 * length}l6-{14 + 4 * length}-6-{14 + 4 * length}z"
    shape = HULLS.get(ship.build.size, wedge) if length == 1 else wedge
    turn = f"rotate({ship.heading * 360 // SIDES})"
    return tag("path", d=shape, transform=turn, class_=f"hull {ship.side}")


def tokens(ships: Sequence[Vessel], scene: Scene) -> Iterator[Html]:
    """Every ship and wreck. Those that share a hex are drawn smaller, around its middle."""
    sharing: dict[tuple[int, int], list[int]] = {}
    for at, ship in enumerate(ships):
        if ship.present:
            sharing.setdefault(ship.place, []).append(at)
    few = len(sharing) <= _MOST_NAMED
    # Wrecks and long ships go underneath.
    for at, ship in sorted(enumerate(ships), key=lambda e: (e[1].present, -e[1].build.length)):
        if ship.away:
            continue
        x, y = point(ship.hex)
        together = sharing[ship.place] if ship.present and ship.build.length == 1 else [at]
        size = 1.0
        if len(together) > 1:
            angle = 2 * pi * together.index(at) / len(together)
            x, y, size = x - round(14 * cos(angle)), y - round(14 * sin(angle)), 0.7
        yield tag(
            "g",
            _token(
                at,
                ship,
                scene,
                named=len(together) == 1 and (few or at in (scene.focus, scene.target)),
            ),
            class_="token" if ship.present and not ship.disabled else "token dark",
            style=f"transform:translate({x}px,{y}px) scale({size})",
            role="button",
            tabindex=0,
            aria_label=ship.name,
            data_key=at,
            data_set=json.dumps({"ship": str(at + 1), "hex": ""}),
        )


def _token(at: int, ship: Vessel, scene: Scene, *, named: bool) -> Iterator[Html]:
    marks = " focus" * (at == scene.focus) + " target" * (at == scene.target)
    yield tag("circle", r=27, class_=f"ring{marks}{' solid' * ship.present}")
    if ship.destroyed:
        yield tag("path", d="M-9-9 9 9M9-9-9 9", class_=f"wreck {ship.side}")
        return
    yield outline(ship)
    health = ceil(36 * min(ship.hp, ship.build.max_hp) / ship.build.max_hp)
    yield tag("path", d="M-18 24h36", class_="lost")
    yield tag("path", d=f"M-18 24h{health}", class_="health")
    if named:
        yield tag("text", ship.name[:30], y=40, class_="name")
    else:
        yield tag("text", call_sign(ship), y=42, class_="sign")
    if badge := scene.badges.get(at):
        yield tag("text", badge, y=-28, class_="badge")


def spot_mark(spot: Spot) -> Html:
    """A round button on a hex."""
    x, y = point(spot.place)
    if spot.heading is None:
        mark = tag("text", spot.text, y=5)
    else:
        mark = tag(
            "path", d="M-8 0H7M1-6 7 0 1 6", transform=f"rotate({spot.heading * 360 // SIDES})"
        )
    return tag(
        "g",
        tag("circle", r=24, class_="reach"),
        tag("circle", r=16),
        mark,
        class_="spot",
        transform=f"translate({x} {y})",
        role="button",
        tabindex=0,
        aria_label=spot.label,
        **spot.attributes,
    )
