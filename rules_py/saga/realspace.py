"""Travel inside a system, and the trail that a jump leaves there."""

from fractions import Fraction

from rules_py import Choice, Rule


class Hop(Choice):
    """A stretch of realspace."""

    ORBIT = "orbit", "Up to orbit"
    JUMP_POINT = "jump-point", "Out to jump"
    MOON = "moon", "To a moon"
    PLANET = "planet", "To a planet"
    SYSTEM_EDGE = "system-edge", "To the edge"


_SCALE = "saga/realspace#the-hex-grid"
_CRONAU = "saga/realspace#cronau-radiation"
BASE_HOURS = Rule(
    "saga.realspace.base_hours",
    {
        Hop.ORBIT: Fraction(1, 10),
        Hop.JUMP_POINT: Fraction(1, 10),
        Hop.MOON: Fraction(1),
        Hop.PLANET: Fraction(6),
        Hop.SYSTEM_EDGE: Fraction(24),
    },
    "Base times in realspace",
    "saga/realspace#travel-time",
    by="Trip",
    unit="base hours",
)
HEX_SQUARES = Rule("saga.realspace.hex_squares", 100, "A hex in squares", _SCALE, positive=True)
HEX_FEET = Rule("saga.realspace.hex_feet", 500, "A hex in feet", _SCALE, positive=True)
CRONAU_DC = Rule("saga.realspace.cronau_dc", 15, "DC to detect or trace a jump", _CRONAU)
CRONAU_FADE = Rule("saga.realspace.cronau_fade", 5, "DC added for each full hour", _CRONAU)
