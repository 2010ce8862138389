"""What a badly plotted jump does to a ship."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules_py import Choice, Roll, Rule
from rules_py.saga.hyperspace.astrogation import Plot


class Mishap(Choice):
    """A row of the mishap table."""

    TWICE = "twice", "Roll twice more"
    COLLISION = "collision", "Hard collision"
    GRAZE = "graze", "Glancing collision"
    STRAIN = "strain", "Gravity strain"
    ASTEROIDS = "asteroids", "Asteroid field"
    RADIATION = "radiation", "Gamma rays"
    LURCH = "lurch", "Lurching exit"
    LONG_DETOUR = "long-detour"
    DETOUR = "detour"
    SHORT_DETOUR = "short-detour"


class Drive(Choice):
    """The hyperdrive after a jump."""

    WORKING = "working"
    DISABLED = "disabled"
    DESTROYED = "destroyed"


@dataclass(frozen=True)
class Trouble:
    """The numbers of one mishap."""

    faces: int
    damage: Roll | None = None
    attack: int | None = None
    dc: int | None = None
    time: Fraction | None = None


FAILING = "saga/hyperspace#failing-the-check"
MISHAPS = Rule(
    "saga.hyperspace.mishaps",
    {
        Mishap.TWICE: Trouble(1),
        Mishap.COLLISION: Trouble(1, damage=Roll("4d10")),
        Mishap.GRAZE: Trouble(3),
        Mishap.STRAIN: Trouble(3),
        Mishap.ASTEROIDS: Trouble(3, damage=Roll("4d10"), dc=20),
        Mishap.RADIATION: Trouble(1, damage=Roll("2d6"), attack=5),
        Mishap.LURCH: Trouble(2, damage=Roll("1d6"), attack=10, dc=15),
        Mishap.LONG_DETOUR: Trouble(2, time=Fraction(3)),
        Mishap.DETOUR: Trouble(2, time=Fraction(2)),
        Mishap.SHORT_DETOUR: Trouble(2, time=Fraction(3, 2)),
    },
    "Hyperspace mishaps",
    "saga/hyperspace#mishaps",
    by="Mishap",
    headings={"dc": "DC", "time": "Time ×"},
)
HULL_LOSS = Rule(
    "saga.hyperspace.hull_loss",
    Fraction(5),
    "Hull lost for each point missed",
    FAILING,
    unit="%",
    most=100,
)
HULL_LOSS_CAP = Rule(
    "saga.hyperspace.hull_loss_cap", Fraction(25), "Most hull lost", FAILING, unit="%", most=100
)
DISABLED_BY = Rule("saga.hyperspace.disabled_by", 5, "Miss that disables the drive", FAILING)
DESTROYED_BY = Rule("saga.hyperspace.destroyed_by", 10, "Miss that destroys the drive", FAILING)


def hull_lost(missed_by: int, max_hp: int) -> int:
    """Hit points lost to the miss itself, past any shields or armor."""
    return max_hp * min(missed_by * HULL_LOSS.value, HULL_LOSS_CAP.value) // 100


def drive_after(missed_by: int, face: int) -> Drive:
    """What the deciding check, which failed, does to the hyperdrive."""
    if face == 1 or missed_by >= DESTROYED_BY.value:
        return Drive.DESTROYED
    return Drive.DISABLED if missed_by >= DISABLED_BY.value else Drive.WORKING


class Risk(NamedTuple):
    """What a plot puts at stake before the mishap table, starting over whenever it can."""

    hull: Fraction
    """The average hit points lost."""
    disabled: Fraction
    destroyed: Fraction


def risk_of(plot: Plot, max_hp: int) -> Risk:
    """The exact average harm of a plot."""
    gap = plot.dc - plot.bonus
    misses = [(gap - face, face) for face in plot.failing_faces]
    each = plot.overall_risk / (len(misses) or 1)
    drives = [drive_after(*miss) for miss in misses]
    return Risk(
        each * sum(hull_lost(missed_by, max_hp) for missed_by, _ in misses),
        each * drives.count(Drive.DISABLED),
        each * drives.count(Drive.DESTROYED),
    )
