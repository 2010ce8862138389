"""What there is to draw on the board, and the part of space that is in view."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor
from typing import NamedTuple

from rules_py.saga.combat.hexes import Hex
from rules_py.saga.combat.vessel import Vessel, Weapon

ACROSS, DOWN = 52, 45
"""From one hex's center to the next, in the drawing's units."""
WIDTH, HEIGHT = 800, 600
_CLOSEST = 1.35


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
    placing: Hex | None = None
    """Where a ship is being put down. A tap on an empty hex, or an arrow key, chooses another."""


class Camera(NamedTuple):
    """The middle of what is in view, and its scale."""

    x: int
    y: int
    scale: float

    def shows(self, x: int, y: int) -> bool:
        """With room to spare, as the board may be wider or taller than it is drawn for."""
        return abs(x - self.x) * self.scale < WIDTH and abs(y - self.y) * self.scale < HEIGHT


def point(place: Hex) -> tuple[int, int]:
    """A hex's center in the drawing."""
    return ACROSS * place.q + ACROSS // 2 * place.r, DOWN * place.r


def framing(places: Iterable[Hex], focus: Hex | None, zoom: int) -> Camera:
    """Take in every place. Edges snap to a coarse grid, so that most moves leave the view still."""
    xs, ys = zip(*map(point, list(places) or [Hex(0, 0)]), strict=True)
    left, right = _snapped(xs, ACROSS)
    top, bottom = _snapped(ys, DOWN)
    scale = min(WIDTH / (right - left), HEIGHT / (bottom - top), _CLOSEST)
    x, y = point(focus) if focus and zoom > 0 else ((left + right) // 2, (top + bottom) // 2)
    return Camera(x, y, round(scale * 1.5**zoom, 4))


def _snapped(values: Sequence[int], hex_size: int) -> tuple[int, int]:
    coarse = 2 * hex_size
    low, high = min(values) - hex_size * 1.3, max(values) + hex_size * 1.3
    return floor(low / coarse) * coarse, ceil(high / coarse) * coarse
