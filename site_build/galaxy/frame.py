"""Bringing a file's coordinates into our frame, whatever their origin, scale and direction."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from math import floor, log10
from statistics import fmean, median
from typing import NamedTuple

from rules_py.general.worlds import SQUARE

_HALF = SQUARE / 2 + 5
_ROUND_WIDTHS = (1, 5, 2, 1.5, 2.5, 3.26156, 4.89234)
"""Likely widths of a square, but for a power of ten. The last two are parsecs as light years."""
_MOST_ANCHORS = 3000


class Anchor(NamedTuple):
    """A point in the file, and the middle of the square's width of our map that holds it."""

    given: complex
    near: complex


class Frame(NamedTuple):
    """Where the file's two axes and its origin lie in our frame."""

    along_x: complex = 1
    along_y: complex = 1j
    origin: complex = 0

    def __call__(self, given: complex) -> complex:
        return given.real * self.along_x + given.imag * self.along_y + self.origin

    @property
    def square(self) -> float:
        """The width of a grid square in the file's units."""
        return SQUARE / abs(self.along_x)

    def agreeing(self, anchors: Sequence[Anchor]) -> int:
        """How many anchors it puts where they belong."""
        misses = (self(given) - near for given, near in anchors)
        return sum(max(abs(miss.real), abs(miss.imag)) <= _HALF for miss in misses)


def fit_frame(anchors: Sequence[Anchor], *, roughly: bool = False) -> Frame | None:
    """The simplest frame that suits the anchors, if they settle one.

    A square says little about where in it a world lies, so a least-squares fit is a little off.
    Where a round scale does as well, it is the true one. A map drawn by eye suits them only
    `roughly`, which is still far better than no frame.
    """
    anchors = anchors[:: len(anchors) // _MOST_ANCHORS + 1]
    if len({near for _, near in anchors}) < 2 or len({given for given, _ in anchors}) < 2:
        return None
    turned = max(
        (_trimmed(anchors, _similar(mirror)) for mirror in (1j, -1j)),
        key=lambda f: f.agreeing(anchors),
    )
    frames = sorted(_round_frames(anchors, turned.square), key=lambda f: -f.agreeing(anchors))[:1]
    frames += [turned, *([_trimmed(anchors, _stretched)] if len(anchors) >= 12 else [])]
    best = frames[0]
    for frame in frames[1:]:
        if frame.agreeing(anchors) > best.agreeing(anchors) + len(anchors) // 25:
            best = frame
    if best.agreeing(anchors) * 2 > len(anchors):
        return best
    miss = median(abs(turned(given) - near) for given, near in anchors)
    size = median(abs(near) for _, near in _centred(anchors)[0])
    return turned if roughly and miss < size / 2 else None


def _round_frames(anchors: Sequence[Anchor], rough: float) -> Iterator[Frame]:
    """Frames with a round scale and square axes, the likeliest first."""
    axes = [(x, y) for x in (1, -1) for y in (1j, -1j)] + [
        (y, x) for x in (1, -1) for y in (1j, -1j)
    ]
    power = floor(log10(rough))
    for width in (
        each * 10.0**tens for each in _ROUND_WIDTHS for tens in (power, power + 1, power - 1)
    ):
        for x, y in axes if 0.6 < width / rough < 1.6 else ():
            frame = Frame(x * SQUARE / width, y * SQUARE / width)
            gaps = [near - frame(given) for given, near in anchors]
            origin = complex(_shift([g.real for g in gaps]), _shift([g.imag for g in gaps]))
            yield frame._replace(origin=origin)


def _shift(gaps: list[float]) -> float:
    """The shift along one axis that suits the most anchors: whole squares, if that does."""
    gaps.sort()
    ends = [bisect_right(gaps, gap + 2 * _HALF) for gap in gaps]
    first = max(range(len(gaps)), key=lambda at: ends[at] - at)
    middle = (gaps[first] + gaps[ends[first] - 1]) / 2
    whole = round(middle / SQUARE) * SQUARE
    suited = sum(abs(gap - whole) <= _HALF for gap in gaps)
    return whole if suited >= (ends[first] - first) * 0.98 else middle


def _trimmed(anchors: Sequence[Anchor], fit: Callable[[Sequence[Anchor]], Frame]) -> Frame:
    """A fit that passes over mistyped rows, from a start that leaves out the wildest points."""
    centre = complex(median(a.given.real for a in anchors), median(a.given.imag for a in anchors))
    spread = median(abs(given - centre) for given, _ in anchors)
    frame = fit([a for a in anchors if abs(a.given - centre) <= 10 * spread or not spread])
    for _ in range(3):
        misses = [abs(frame(given) - near) for given, near in anchors]
        most = max(2.5 * median(misses), SQUARE)
        frame = fit([anchor for anchor, miss in zip(anchors, misses, strict=True) if miss <= most])
    return frame


def _centred(anchors: Sequence[Anchor]) -> tuple[list[Anchor], Anchor]:
    middle = Anchor(*(sum(points) / len(anchors) for points in zip(*anchors, strict=True)))
    return [Anchor(given - middle.given, near - middle.near) for given, near in anchors], middle


def _through(frame: Frame, middle: Anchor) -> Frame:
    return frame._replace(origin=middle.near - frame(middle.given)) if frame.along_x else Frame()


def _similar(along_y: complex) -> Callable[[Sequence[Anchor]], Frame]:
    """Least squares for a frame that is only scaled and turned, after any mirroring."""

    def fit(anchors: Sequence[Anchor]) -> Frame:
        centred, middle = _centred(anchors)
        points = [(given.real + given.imag * along_y, near) for given, near in centred]
        size = sum(abs(given) ** 2 for given, _ in points) or 1
        turn = sum(near * given.conjugate() for given, near in points) / size
        return _through(Frame(turn, turn * along_y), middle)

    return fit


def _stretched(anchors: Sequence[Anchor]) -> Frame:
    """Least squares for a frame whose axes differ in scale, as on a scanned map."""
    centred, middle = _centred(anchors)
    xx = fmean(given.real**2 for given, _ in centred)
    yy = fmean(given.imag**2 for given, _ in centred)
    xy = fmean(given.real * given.imag for given, _ in centred)
    by_x = sum(given.real * near for given, near in centred) / len(centred)
    by_y = sum(given.imag * near for given, near in centred) / len(centred)
    if (area := xx * yy - xy * xy) <= 0:
        return Frame()
    return _through(Frame((by_x * yy - by_y * xy) / area, (by_y * xx - by_x * xy) / area), middle)
