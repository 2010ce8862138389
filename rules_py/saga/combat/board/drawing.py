"""The hex board as SVG: the grid, a firing arc, and the layers above them."""

from collections.abc import Iterator, Sequence

from rules_py import signed
from rules_py.html.markup import Child, Html, tag
from rules_py.saga.combat.board.scene import ACROSS, DOWN, HEIGHT, WIDTH, Camera, Scene, point
from rules_py.saga.combat.board.tokens import HULLS, outline, spot_mark, tokens
from rules_py.saga.combat.gunnery import muzzle
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.combat.ranges import arc
from rules_py.saga.combat.vessel import Vessel
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.sizes import Size

_OUTLINE = "m0-30 26 15v30l-26 15-26-15v-30z"
_GRID = "M26 0v15L0 30v30l26 15v15m0-75 26 15v30L26 75"
_TILE_CENTERS = ((0, 0), (52, 0), (26, 45), (0, 90), (52, 90))
_SMALLEST_LABELLED = 0.45


def board_svg(ships: Sequence[Vessel], scene: Scene, camera: Camera) -> Html:
    """The whole board."""
    focus = None if scene.focus is None else ships[scene.focus]
    source, weapon = scene.ghost or focus, scene.weapon
    shaded = shading(weapon.kind, *muzzle(source, weapon), camera) if source and weapon else None
    layers: list[Child] = [
        _grid(camera),
        tag("g", shaded, data_key="arc", aria_hidden="true"),
        tag("g", _lines(ships, scene), data_key="lines"),
        tag("g", tokens(ships, scene), data_key="ships"),
        tag("g", map(spot_mark, scene.spots), data_key="spots"),
    ]
    return _framed(layers, camera, role="group", aria_label="Hex board", data_placing=scene.placing)


def arc_svg(kind: Kind, marked: Hex) -> Html:
    """A weapon's whole arc, with a ship at its tip and one hex ringed."""
    xs, ys = zip(*map(point, arc(kind)), strict=True)
    width, height = max(xs) - min(xs) + 2 * ACROSS, max(ys) - min(ys) + 2 * DOWN
    camera = Camera((max(xs) + min(xs)) // 2, 0, round(min(WIDTH / width, HEIGHT / height), 4))
    x, y = point(marked)
    layers = [
        _grid(camera),
        shading(kind, Hex(0, 0), 0, camera),
        tag("path", d=HULLS[Size.HUGE], class_="hull party"),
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
        cells = "".join([f"M{x} {y}{_OUTLINE}" for x, y in centers])
        shapes.append(tag("path", d=cells, class_=f"arc shade-{shade}", data_modifier=net))
        if camera.scale >= _SMALLEST_LABELLED:
            labels = [tag("text", signed(net), x=x, y=y + 5) for x, y in _TILE_CENTERS]
            shapes.append(_tile(f"hex-net{net}", labels, "modifier"))
            shapes.append(tag("path", d=cells, fill=f"url(#hex-net{net})"))
    return shapes


def _framed(layers: Child, camera: Camera, **attributes: object) -> Html:
    view = (
        f"translate({WIDTH // 2}px,{HEIGHT // 2}px) scale({camera.scale}) "
        f"translate({-camera.x}px,{-camera.y}px)"
    )
    world = tag(
        "g", layers, class_="world", style=f"transform:{view}", data_across=ACROSS, data_down=DOWN
    )
    return tag("svg", world, viewBox=f"0 0 {WIDTH} {HEIGHT}", class_="hexes", **attributes)


def _tile(name: str, marks: Child, style: str) -> Html:
    """A fill that repeats from hex to hex. Hundreds of separate labels are slow to lay out."""
    size = {"width": ACROSS, "height": 2 * DOWN, "patternUnits": "userSpaceOnUse"}
    return tag("pattern", marks, id=name, class_=style, data_key=name, **size)


def _grid(camera: Camera) -> Html:
    reach = round(2 * WIDTH / camera.scale)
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
        yield tag("g", outline(scene.ghost), class_="ghost", transform=f"translate({x2} {y2})")
    elif scene.target is not None and scene.weapon:
        (x1, y1), (x2, y2) = point(muzzle(ship, scene.weapon)[0]), point(ships[scene.target].hex)
        yield tag("path", d=f"M{x1} {y1}L{x2} {y2}", class_="shot")
