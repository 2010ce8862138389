"""The maneuvers: where each one leads, and the Pilot check that it takes."""

from dataclasses import dataclass

from rules_py import Choice, Origin, Refusal, Rule
from rules_py.saga.combat.hexes import SIDES, Hex


class Maneuver(Choice):
    """From hardest to port, to hardest to starboard."""

    HARD_LEFT = "hard-left", "Hard turn left"
    BANK_LEFT = "bank-left"
    SLIP_LEFT = "slip-left", "Sideslip left"
    STRAIGHT = "straight"
    SLIP_RIGHT = "slip-right", "Sideslip right"
    BANK_RIGHT = "bank-right"
    HARD_RIGHT = "hard-right", "Hard turn right"
    REVERSAL = "reversal"


@dataclass(frozen=True)
class Difficulty:
    """The DC is `dc` plus `per_speed` for each step of speed, above the speed that is free."""

    dc: int
    per_speed: int
    free_to: int = 0


MANEUVERS = Rule(
    "saga.combat.maneuvers",
    {
        "bank": Difficulty(-5, 5, free_to=2),
        "sideslip": Difficulty(15, 0),
        "hard turn": Difficulty(10, 3),
        "reversal": Difficulty(15, 3),
    },
    "Pilot DC of a maneuver",
    "saga/starship-combat#maneuvers",
    by="Maneuver",
    origin=Origin.PROJECT_DEFAULT,
    headings={"dc": "DC", "per_speed": "Plus speed ×", "free_to": "No check up to speed"},
)

# The row of the table, the turn at the end, and the slip in the last hex.
_SHAPES = {
    Maneuver.HARD_LEFT: ("hard turn", -2, 0),
    Maneuver.BANK_LEFT: ("bank", -1, 0),
    Maneuver.SLIP_LEFT: ("sideslip", 0, -1),
    Maneuver.STRAIGHT: ("", 0, 0),
    Maneuver.SLIP_RIGHT: ("sideslip", 0, 1),
    Maneuver.BANK_RIGHT: ("bank", 1, 0),
    Maneuver.HARD_RIGHT: ("hard turn", 2, 0),
    Maneuver.REVERSAL: ("reversal", 3, 0),
}
_AT_REST = {
    Maneuver.BANK_LEFT: "Pivot left",
    Maneuver.STRAIGHT: "Hold",
    Maneuver.BANK_RIGHT: "Pivot right",
}


def maneuvers_at(speed: int) -> tuple[Maneuver, ...]:
    """Those that can be flown at a speed."""
    return tuple(Maneuver if speed else _AT_REST)


def name_of(maneuver: Maneuver, speed: int) -> str:
    """`Bank left at speed 3`, or `Pivot left`."""
    at_rest = None if speed else _AT_REST.get(maneuver)
    return at_rest or f"{maneuver.label} at speed {speed}"


def dc_of(maneuver: Maneuver, speed: int) -> int | None:
    """The Pilot DC, if it takes a check."""
    if maneuver not in maneuvers_at(speed):
        raise Refusal("A ship at rest can only hold or pivot.", rule=MANEUVERS)
    row = MANEUVERS.value.get(_SHAPES[maneuver][0])
    return row.dc + row.per_speed * speed if row and speed > row.free_to else None


def landing(start: Hex, heading: int, maneuver: Maneuver, speed: int) -> tuple[Hex, int]:
    """Where a maneuver ends, and on what heading."""
    _, turn, slip = _SHAPES[maneuver]
    end = start.step(heading, speed - 1).step(heading + slip) if speed else start
    return end, (heading + turn) % SIDES
