"""The hex board as SVG: the grid, a firing arc, the ships and what can be tapped."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, cos, floor, pi, sin
from typing import NamedTuple

from rules_py import signed
from rules_py.html.markup import Child, Html, tag
from rules_py.saga.combat.gunnery import muzzle
from rules_py.saga.combat.hexes import SIDES, Hex
from rules_py.saga.combat.ranges import arc
from rules_py.saga.combat.vessel import Vessel, Weapon
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.sizes import Size

ACROSS, DOWN = 52, 45
"""From one hex's center to the next, in the drawing's units."""
_WIDTH, _HEIGHT = 800, 600
_OUTLINE = "m0-30 26 15v30l-26 15-26-15v-30z"
_GRID = "M26 0v15L0 30v30l26 15v15m0-75 26 15v30L26 75"
_TILE_CENTERS = ((0, 0), (52, 0), (26, 45), (0, 90), (52, 90))
_SMALLEST_LABELLED = 0.45
_MOST_NAMED = 8
_HULLS = {
    Size.HUGE: "M22 0-13 15-7 0-13-15z",
    Size.GARGANTUAN: "M24 0 2 6-5 18-15 18-11 0-15-18-5-18 2-6z",
    Size.COLOSSAL: "M24-4v-4L8-14A17 17 0 1 0 8 14L24 8V4H14v-8z",
}


class Spot(NamedTuple):
    """Something to tap on a hex: an arrow if it has a heading, or else a number."""

    place: Hex
    label: str
    attributes: Mapping[str, str]
    heading: int | None = None
    text: str = ""


class Scene(NamedTuple):
    """What is drawn besides the ships."""

    focus: int | None = None
    weapon: Weapon | None = None
    """The focus's weapon whose arc is shaded: from its ghost, if it has one."""
    ghost: Vessel | None = None
    target: int | None = None
    badges: Mapping[int, str] = {}
    spots: Sequence[Spot] = ()
    placing: bool = False
    """Whether tapping an empty hex chooses it."""


class Camera(NamedTuple):
    """The middle of what is in view, and its scale."""

    x: int
    y: int
    scale: float

    def shows(self, x: int, y: int) -> bool:
        """With room to spare, as the board may be wider or taller than it is drawn for."""
        return abs(x - self.x) * self.scale < _WIDTH and abs(y - self.y) * self.scale < _HEIGHT


def point(place: Hex) -> tuple[int, int]:
    """A hex's center in the drawing."""
    return ACROSS * place.q + ACROSS // 2 * place.r, DOWN * place.r


def call_sign(ship: Vessel) -> str:
    """What fits on a token: `T2` for `TIE fighter 2`."""
    number = ship.name.rpartition(" ")[2]
    return ship.name[:1].upper() + (number if number.isdecimal() and len(number) < 3 else "")


def framing(places: Iterable[Hex], focus: Hex | None, zoom: int) -> Camera:
    """Take in every place. Edges snap to a coarse grid, so that most moves leave the view still."""
    xs, ys = zip(*map(point, list(places) or [Hex(0, 0)]), strict=True)
    left, right = _snapped(xs, ACROSS)
    top, bottom = _snapped(ys, DOWN)
    scale = min(_WIDTH / (right - left), _HEIGHT / (bottom - top), 1)
    x, y = point(focus) if focus and zoom > 0 else ((left + right) // 2, (top + bottom) // 2)
    return Camera(x, y, round(scale * 1.5**zoom, 4))


def board_svg(ships: Sequence[Vessel], scene: Scene, camera: Camera) -> Html:
    """The whole board."""
    focus = None if scene.focus is None else ships[scene.focus]
    source, weapon = scene.ghost or focus, scene.weapon
    shaded = shading(weapon.kind, *muzzle(source, weapon), camera) if source and weapon else None
    layers: list[Child] = [
        _grid(camera),
        tag("g", shaded, data_key="arc", aria_hidden="true"),
        tag("g", _lines(ships, scene), data_key="lines"),
        tag("g", _tokens(ships, scene), data_key="ships"),
        tag("g", map(_spot, scene.spots), data_key="spots"),
    ]
    return _framed(layers, camera, role="group", aria_label="Hex board", data_placing=scene.placing)


def arc_svg(kind: Kind, marked: Hex) -> Html:
    """A weapon's whole arc, with a ship at its tip and one hex ringed."""
    xs, ys = zip(*map(point, arc(kind)), strict=True)
    width, height = max(xs) - min(xs) + 2 * ACROSS, max(ys) - min(ys) + 2 * DOWN
    camera = Camera((max(xs) + min(xs)) // 2, 0, round(min(_WIDTH / width, _HEIGHT / height), 4))
    x, y = point(marked)
    layers = [
        _grid(camera),
        shading(kind, Hex(0, 0), 0, camera),
        tag("path", d=_HULLS[Size.HUGE], class_="hull party"),
        tag("circle", cx=x, cy=y, r=28, class_="ring target"),
    ]
    return _framed(layers, camera, aria_hidden="true")


def shading(kind: Kind, origin: Hex, heading: int, camera: Camera) -> list[Html]:
    """The hexes of each net modifier as one shape, since a long arc has hundreds."""
    (x0, y0), (qx, qy) = point(origin), point(Hex(1, 0).turned(heading))
    rx, ry = point(Hex(0, 1).turned(heading))
    bands: dict[int, list[tuple[int, int]]] = {}
    for (q, r), line in arc(kind).items():
        x, y = x0 + q * qx + r * rx, y0 + q * qy + r * ry
        if camera.shows(x, y):
            bands.setdefault(line.net, []).append((x, y))
    shapes = []
    for net, centers in sorted(bands.items()):
        shade = sum(net >= least for least in (-5, -2, 0, 3, 5))
        outline = "".join([f"M{x} {y}{_OUTLINE}" for x, y in centers])
        shapes.append(tag("path", d=outline, class_=f"arc shade-{shade}", data_modifier=net))
        if camera.scale >= _SMALLEST_LABELLED:
            labels = [tag("text", signed(net), x=x, y=y + 5) for x, y in _TILE_CENTERS]
            shapes.append(_tile(f"hex-net{net}", labels, "modifier"))
            shapes.append(tag("path", d=outline, fill=f"url(#hex-net{net})"))
    return shapes


def _framed(layers: Child, camera: Camera, **attributes: object) -> Html:
    view = (
        f"translate({_WIDTH // 2}px,{_HEIGHT // 2}px) scale({camera.scale}) "
        f"translate({-camera.x}px,{-camera.y}px)"
    )
    world = tag(
        "g", layers, class_="world", style=f"transform:{view}", data_across=ACROSS, data_down=DOWN
    )
    return tag("svg", world, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", class_="hexes", **attributes)


def _snapped(values: Sequence[int], hex_size: int) -> tuple[int, int]:
    coarse = 2 * hex_size
    low, high = min(values) - hex_size * 1.3, max(values) + hex_size * 1.3
    return floor(low / coarse) * coarse, ceil(high / coarse) * coarse


def _tile(name: str, marks: Child, style: str) -> Html:
    """A fill that repeats from hex to hex. Hundreds of separate labels are slow to lay out."""
    size = {"width": ACROSS, "height": 2 * DOWN, "patternUnits": "userSpaceOnUse"}
    return tag("pattern", marks, id=name, class_=style, data_key=name, **size)


def _grid(camera: Camera) -> Html:
    reach = round(2 * _WIDTH / camera.scale)
    tile = _tile("hex-grid", tag("path", d=_GRID), "grid")
    x, y = camera.x - reach, camera.y - reach
    sheet = tag("rect", x=x, y=y, width=2 * reach, height=2 * reach, fill="url(#hex-grid)")
    return tag("g", tile, sheet, data_key="grid")


def _lines(ships: Sequence[Vessel], scene: Scene) -> Iterator[Html]:
    if scene.focus is None:
        return
    ship = ships[scene.focus]
    if scene.ghost:
        (x1, y1), (x2, y2) = point(ship.hex), point(scene.ghost.hex)
        yield tag("path", d=f"M{x1} {y1}L{x2} {y2}", class_="course")
        yield tag("g", _hull(scene.ghost), class_="ghost", transform=f"translate({x2} {y2})")
    elif scene.target is not None and scene.weapon:
        (x1, y1), (x2, y2) = point(muzzle(ship, scene.weapon)[0]), point(ships[scene.target].hex)
        yield tag("path", d=f"M{x1} {y1}L{x2} {y2}", class_="shot")


def _hull(ship: Vessel) -> Html:
    length = ship.build.length
    bow, stern = (length - 1) // 2 * ACROSS + 26, -(length // 2) * ACROSS - 20
    wedge = f"M{bow} 0 {stern} {14 + 4 * length}l6-{14 + 4 * length}-6-{14 + 4 * length}z"
    shape = _HULLS.get(ship.build.size, wedge) if length == 1 else wedge
    turn = f"rotate({ship.heading * 360 // SIDES})"
    return tag("path", d=shape, transform=turn, class_=f"hull {ship.side}")


def _tokens(ships: Sequence[Vessel], scene: Scene) -> Iterator[Html]:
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
    yield tag("circle", r=27, class_=f"ring{marks}")
    if ship.destroyed:
        yield tag("path", d="M-9-9 9 9M9-9-9 9", class_=f"wreck {ship.side}")
        return
    yield _hull(ship)
    yield tag("text", call_sign(ship), y=5, class_="sign")
    health = ceil(36 * min(ship.hp, ship.build.max_hp) / ship.build.max_hp)
    yield tag("path", d="M-18 24h36", class_="lost")
    yield tag("path", d=f"M-18 24h{health}", class_="health")
    if named:
        yield tag("text", ship.name[:30], y=39, class_="name")
    if badge := scene.badges.get(at):
        yield tag("text", badge, y=-28, class_="badge")


def _spot(spot: Spot) -> Html:
    x, y = point(spot.place)
    if spot.heading is None:
        mark = tag("text", spot.text, y=5)
    else:
        mark = tag("path", d="M-4-8 6 0-4 8", transform=f"rotate({spot.heading * 360 // SIDES})")
    return tag(
        "g",
        tag("circle", r=24, class_="reach"),
        tag("circle", r=14),
        mark,
        class_="spot",
        transform=f"translate({x} {y})",
        role="button",
        tabindex=0,
        aria_label=spot.label,
        **spot.attributes,
    )
