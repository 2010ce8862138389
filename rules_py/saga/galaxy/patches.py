"""Worlds gathered by where they lie, so that a search can pass over many at once."""

from collections.abc import Iterator
from typing import NamedTuple

_FEW = 10


class Patch(NamedTuple):
    """A circle around some worlds. It holds either a few of them, or smaller patches."""

    middle: complex
    radius: float
    worlds: dict[int, complex]
    parts: "tuple[Patch, ...]" = ()

    def within(self, here: complex, parsecs: float) -> Iterator[int]:
        """Its worlds that are no farther than this from a place."""
        if abs(self.middle - here) - self.radius <= parsecs:
            yield from [n for n, place in self.worlds.items() if abs(place - here) <= parsecs]
            for part in self.parts:
                yield from part.within(here, parsecs)


def patch_of(worlds: list[tuple[int, complex]]) -> Patch:
    """The patch around some worlds, given by number and place."""
    xs, ys = [place.real for _, place in worlds] or [0], [place.imag for _, place in worlds] or [0]
    west, east, south, north = min(xs), max(xs), min(ys), max(ys)
    middle = complex(west + east, south + north) / 2
    radius = max([abs(place - middle) for _, place in worlds], default=0) + 1e-6
    if len(worlds) <= _FEW or radius < 1:
        return Patch(middle, radius, dict(worlds))
    quarters: list[list[tuple[int, complex]]] = [[], [], [], []]
    for world, x, y in zip(worlds, xs, ys, strict=True):
        quarters[2 * (x > middle.real) + (y > middle.imag)].append(world)
    return Patch(middle, radius, {}, tuple(map(patch_of, filter(None, quarters))))
