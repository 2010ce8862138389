"""What a spaceport charges for a berth."""

from fractions import Fraction

from rules_py import Choice, Rule
from rules_py.saga.ships.sizes import COST_MODIFIER, Size


class Port(Choice):
    """A spaceport's class."""

    A = "a", "A: major spaceport"
    B = "b", "B: standard spaceport"
    C = "c", "C: minor spaceport"
    D = "d", "D: outpost"
    E = "e", "E: landing field"
    X = "x", "X: no port"


_PAGE = "saga/running-costs#docking-and-storage"
DOCKING_FEE = Rule(
    "saga.ships.docking_fee",
    {
        Port.A: Fraction(20),
        Port.B: Fraction(10),
        Port.C: Fraction(5),
        Port.D: Fraction(2),
        Port.E: Fraction(0),
    },
    "Docking fees",
    _PAGE,
    by="Spaceport",
    unit="credits a day × cost modifier",
)
STORAGE_DAYS = Rule(
    "saga.ships.storage_days", 10, "A month's storage", _PAGE, unit="days of docking fees"
)


def docking_fee(port: Port, size: Size) -> Fraction:
    """A day's berth. Where there is no port, there is nobody to pay."""
    return DOCKING_FEE.value.get(port, Fraction(0)) * COST_MODIFIER.value[size]


def storage_fee(port: Port, size: Size) -> Fraction | None:
    """A month's storage, if the port offers it."""
    if port not in (Port.A, Port.B, Port.C):
        return None
    return docking_fee(port, size) * STORAGE_DAYS.value
