"""The hex grid, in axial coordinates: q runs east and r runs south-east."""

from math import atan2, degrees, sqrt
from typing import NamedTuple

HEADINGS = ("east", "south-east", "south-west", "west", "north-west", "north-east")
"""A heading counts sixths of a turn, clockwise from east."""
SIDES = len(HEADINGS)
_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Hex(NamedTuple):
    """A place on the grid, or the way from one place to another."""

    q: int
    r: int

    def __str__(self) -> str:
        return f"{self.q}, {self.r}"

    def step(self, heading: int, hexes: int = 1) -> "Hex":
        """Some way along a heading."""
        q, r = _STEPS[heading % SIDES]
        return Hex(self.q + q * hexes, self.r + r * hexes)

    def turned(self, sixths: int) -> "Hex":
        """Swung clockwise about the origin."""
        (q_q, q_r), (r_q, r_r) = _STEPS[sixths % SIDES], _STEPS[(sixths + 1) % SIDES]
        return Hex(self.q * q_q + self.r * r_q, self.q * q_r + self.r * r_r)

    def seen_from(self, origin: "Hex", heading: int) -> "Hex":
        """Where this lies for someone at the origin, whose heading is taken as east."""
        return Hex(self.q - origin.q, self.r - origin.r).turned(-heading)

    @property
    def distance(self) -> int:
        """Hexes from the origin."""
        return max(abs(self.q), abs(self.r), abs(self.q + self.r))

    @property
    def degrees_off(self) -> float:
        """Its angle from east, rounded so that a hex on an arc's edge is exactly on it."""
        return round(degrees(atan2(abs(self.r) * sqrt(3), 2 * self.q + self.r)), 6)
