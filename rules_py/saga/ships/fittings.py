"""What is bolted into one ship: each emplacement, with its numbers as they were when fitted."""

from dataclasses import dataclass
from fractions import Fraction

from rules_py import Choice, Roll


class Kind(Choice):
    """What an emplacement does, and so what its rating means."""

    HYPERDRIVE = "hyperdrive"
    BACKUP = "backup", "Backup hyperdrive"
    SUBLIGHT = "sublight", "Sublight drive"
    JETS = "jets", "Maneuvering jets"
    NAVICOMPUTER = "navicomputer"
    SHIELDS = "shields"
    ARMOR = "armor"
    BULKHEADS = "bulkheads"
    SENSORS = "sensors"
    CARGO_POD = "cargo-pod"
    BERTHS = "berths"
    CANNON = "cannon"
    ION = "ion", "Ion cannon"
    MISSILE = "missile", "Missile or torpedo launcher"
    TURBOLASER = "turbolaser"
    OTHER = "other"

    @property
    def is_weapon(self) -> bool:
        """Whether it deals damage."""
        return self in (Kind.CANNON, Kind.ION, Kind.MISSILE, Kind.TURBOLASER)

    @property
    def is_single(self) -> bool:
        """Whether a ship has only one, so that a new one takes the old one's place."""
        return not self.is_weapon and self not in (Kind.CARGO_POD, Kind.BERTHS, Kind.OTHER)


class Availability(Choice):
    """Who may own an emplacement."""

    COMMON = "common"
    LICENSED = "licensed"
    RESTRICTED = "restricted"
    MILITARY = "military"
    ILLEGAL = "illegal"


@dataclass(frozen=True)
class Fitting:
    """One emplacement aboard. No two on a ship share a name."""

    name: str
    kind: Kind = Kind.OTHER
    points: int = 0
    price: int = 0
    """Its list price for this ship."""
    availability: Availability = Availability.COMMON
    rating: Fraction = Fraction(0)
    """A drive's class or speed, a shield rating, a bonus, tons or berths."""
    damage: Roll | None = None
    turret: bool = False
    permit: bool = False
