"""How far and how wide a weapon reaches: range bands and the firing arc."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from rules_py import Choice, Refusal, Rule, counted
from rules_py.core.campaign import per_campaign
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.ships.fittings import Kind

_RANGE, _ARC = "saga/starship-attacks#range", "saga/starship-attacks#the-firing-arc"


@dataclass(frozen=True)
class Band:
    """One range band."""

    up_to: int
    attack: int


BANDS = Rule(
    "saga.combat.range_bands",
    {"point blank": Band(1, 0), "short": Band(2, -2), "medium": Band(5, -5), "long": Band(10, -10)},
    "Range bands",
    _RANGE,
    by="Range",
    headings={"up_to": "Up to (hexes)"},
    most=50,
)
REACH = Rule(
    "saga.combat.reach",
    {Kind.CANNON: 1, Kind.ION: 2, Kind.MISSILE: 3, Kind.TURBOLASER: 4},
    "Range by weapon",
    _RANGE,
    by="Weapon",
    unit="range ×",
    positive=True,
    most=10,
)
ARC_DEGREES = Rule(
    "saga.combat.arc", 30, "The firing arc, to either side", _ARC, unit="degrees", most=180
)
DEAD_AHEAD = Rule("saga.combat.dead_ahead", 5, "Bonus against a target dead ahead", _ARC)


class Bearing(Choice):
    """Where a target lies from a weapon."""

    AHEAD = "ahead", "Dead ahead"
    IN_ARC = "in-arc", "In the arc, off the line"
    OUTSIDE = "outside", "Outside the arc"


class Line(NamedTuple):
    """A line of fire, and its modifiers to the attack."""

    hexes: int
    band: str
    range: int
    ahead: int

    @property
    def net(self) -> int:
        """Both modifiers together."""
        return self.range + self.ahead


def longest_range(kind: Kind) -> int:
    """In hexes."""
    return max(band.up_to for band in BANDS.value.values()) * REACH.value[kind]


def bearing_of(way: Hex) -> Bearing:
    """For a weapon at the origin that points east."""
    off = way.degrees_off
    return Bearing.OUTSIDE if off > ARC_DEGREES.value else Bearing.IN_ARC if off else Bearing.AHEAD


def line_of_fire(kind: Kind, hexes: int, bearing: Bearing) -> Line:
    """The modifiers at a distance, or a refusal if the weapon cannot fire there."""
    if hexes and bearing is Bearing.OUTSIDE:
        message = f"The target is more than {ARC_DEGREES.value} degrees off the weapon's line."
        raise Refusal(message, field="bearing", rule=ARC_DEGREES)
    if not hexes:
        return Line(0, "same hex", 0, 0)
    for name, band in BANDS.value.items():
        if hexes <= band.up_to * REACH.value[kind]:
            ahead = DEAD_AHEAD.value if bearing is Bearing.AHEAD else 0
            return Line(hexes, name, band.attack, ahead)
    reach = counted(longest_range(kind), "hex", "hexes")
    raise Refusal(f"The target is out of range: this reaches {reach}.", field="hexes", rule=BANDS)


@per_campaign
def arc(kind: Kind) -> Mapping[Hex, Line]:
    """Every hex that a weapon at the origin, pointing east, can fire on."""
    reach, lines, line_at = longest_range(kind), {}, cache(partial(line_of_fire, kind))
    for r in range(-reach, reach + 1):
        for q in range(reach - max(r, 0), -reach - min(r, 0) - 1, -1):
            way = Hex(q, r)
            if (bearing := bearing_of(way)) is Bearing.OUTSIDE:
                break  # the rest of the row lies farther round still
            lines[way] = line_at(way.distance, bearing)
    return lines
