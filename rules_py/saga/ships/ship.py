"""One ship: what it is, what it carries and what is wrong with it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

from rules_py import Origin, Rule
from rules_py.core.numbers import Number
from rules_py.saga.calendar import MONTH_DAYS
from rules_py.saga.condition import TRACK_STEPS
from rules_py.saga.hyperspace.astrogation import Navigator
from rules_py.saga.hyperspace.mishaps import Drive
from rules_py.saga.ships.faults import SLOW_DRIVE, Breakable, Broken, Fault
from rules_py.saga.ships.fittings import Fitting, Kind
from rules_py.saga.ships.prices import FUEL_PRICE
from rules_py.saga.ships.sizes import COST_MODIFIER, SIZE_MODIFIER, THRESHOLD_BONUS, Size

KILOS_IN_A_TON = 1000

POD_DEXTERITY = Rule(
    "saga.ships.pod_dexterity",
    2,
    "Dexterity lost to a cargo pod",
    "saga/emplacements#accessories",
    origin=Origin.BASE_GAME,
)


@dataclass(frozen=True)
class Ship(Breakable):
    """Fields hold the bare hull. Read the properties for the ship as it is fitted."""

    name: str = "Our ship"
    model: str = ""
    size: Size = Size.COLOSSAL
    hull_hp: int = 120
    damage_reduction: int = 15
    hull_armor: int = 12
    strength: int = 42
    hull_dexterity: int = 10
    intelligence: int = 14
    hull_cargo: Fraction = Fraction(100)
    hull_berths: int = 6
    crew: int = 2
    astromech: bool = False
    stores_days: int = 60
    tank: int = 2000
    base_price: int = 25_000
    points: int = 10
    """All its emplacement points, used or not."""
    fittings: tuple[Fitting, ...] = ()
    tuned_dexterity: int = 0
    tuned_shields: int = 0

    hp_lost: int = 0
    faults: tuple[Fault, ...] = ()
    knocked_out: bool = False
    """Disabled by damage, until it is repaired."""
    days_unserviced: int = 0
    fuel: Fraction = Fraction(0)
    parts: int = 0
    cargo: Fraction = Fraction(0)
    """Tons in the hold, besides parts."""

    bought_as: str = ""
    quirks: tuple[str, ...] = ()
    hooks: tuple[str, ...] = ()
    stolen: bool = False
    captains_license: bool = False
    ships_license: bool = False
    warranty_days: int = 0

    def fitted(self, kind: Kind) -> Fitting | None:
        """Its emplacement of a kind."""
        return next((fitting for fitting in self.fittings if fitting.kind is kind), None)

    def rating(self, kind: Kind) -> Fraction:
        """The ratings of its emplacements of a kind, added up."""
        return sum((f.rating for f in self.fittings if f.kind is kind), Fraction(0))

    def can_break(self, broken: Broken) -> bool:
        """Whether it has the thing that would break."""
        if broken.is_weapon or broken is Broken.TARGETING_DAMAGED:
            return bool(self.weapons)
        return all(self.fitted(kind) for kind, own in _FAULTS_OF.items() if broken in own)

    def can_take(self, fault: Fault) -> bool:
        """Whether a fault would be one more thing wrong with it."""
        return self.can_break(fault.broken) and (fault.broken.stacks or fault not in self.faults)

    @property
    def cost_modifier(self) -> int:
        """What its size multiplies costs by."""
        return COST_MODIFIER.value[self.size]

    @property
    def free_points(self) -> int:
        """Emplacement points not in use."""
        return self.points - sum(fitting.points for fitting in self.fittings)

    @property
    def weapons(self) -> tuple[Fitting, ...]:
        """Its guns and launchers, working or not."""
        return tuple(fitting for fitting in self.fittings if fitting.kind.is_weapon)

    @property
    def max_hp(self) -> int:
        """Its full hit points."""
        return max(1, self.hull_hp * (100 + self.rating(Kind.BULKHEADS)) // 100)

    @property
    def hp(self) -> int:
        """The hit points that it has left."""
        return max(0, self.max_hp - self.hp_lost)

    @property
    def destroyed(self) -> bool:
        """Whether it is only good for salvage."""
        return not self.hp

    @property
    def dexterity(self) -> int:
        """Its Dexterity score."""
        pods = sum(fitting.kind is Kind.CARGO_POD for fitting in self.fittings)
        drag = pods * POD_DEXTERITY.value if pods else 0
        bonus = floor(self.rating(Kind.JETS)) + self.tuned_dexterity
        return max(0, self.hull_dexterity + bonus - drag)

    @property
    def dex_modifier(self) -> int:
        """What Dexterity adds."""
        return _modifier(self.dexterity)

    @property
    def int_modifier(self) -> int:
        """What its computer adds to attacks."""
        return _modifier(self.intelligence)

    @property
    def armor(self) -> int:
        """Its armor bonus, before faults."""
        return self.hull_armor + floor(self.rating(Kind.ARMOR))

    @property
    def reflex(self) -> int:
        """Its Reflex Defense, before faults and the condition track."""
        return 10 + self.dex_modifier + SIZE_MODIFIER.value[self.size] + self.armor

    @property
    def fortitude(self) -> int:
        """Its Fortitude Defense, before the condition track."""
        return 10 + _modifier(self.strength)

    @property
    def threshold(self) -> int:
        """Its damage threshold, before the condition track."""
        return self.fortitude + THRESHOLD_BONUS.value[self.size]

    @property
    def shield_rating(self) -> int:
        """Its full shield rating, before faults."""
        rating = floor(self.rating(Kind.SHIELDS))
        return rating + self.tuned_shields if rating else 0

    @property
    def speed(self) -> int:
        """Its sublight rating, before faults."""
        return floor(self.rating(Kind.SUBLIGHT))

    @property
    def speed_now(self) -> int:
        """Its sublight rating, with its faults and lasting steps counted."""
        return self.slowed(self.speed, self.lasting_steps)

    @property
    def drive(self) -> Drive:
        """The state of the main hyperdrive. One that was never fitted counts as destroyed."""
        if not self.rating(Kind.HYPERDRIVE):
            return Drive.DESTROYED
        return Drive.DISABLED if self.count(Broken.HYPERDRIVE_DISABLED) else Drive.WORKING

    @property
    def on_backup(self) -> bool:
        """Whether its next jump has to use the backup drive."""
        return self.drive is not Drive.WORKING and self.rating(Kind.BACKUP) > 0

    @property
    def hyperdrive(self) -> Fraction | None:
        """What multiplies its next jump's time, or None if no drive works."""
        if self.drive is not Drive.WORKING:
            return self.rating(Kind.BACKUP) or None
        slow = SLOW_DRIVE.value if self.count(Broken.HYPERDRIVE_DAMAGED) else 1
        return self.rating(Kind.HYPERDRIVE) * slow

    @property
    def navigator(self) -> Navigator:
        """The best help aboard for plotting a jump."""
        computer = self.fitted(Kind.NAVICOMPUTER)
        if computer and not self.count(Broken.NAVICOMPUTER_DAMAGED):
            return Navigator.NAVICOMPUTER
        if self.astromech:
            return Navigator.ASTROMECH
        return Navigator.DAMAGED_NAVICOMPUTER if computer else Navigator.NONE

    @property
    def missed_maintenance(self) -> int:
        """The months of use for which it has had no service."""
        return max(0, self.days_unserviced) // MONTH_DAYS.value

    @property
    def lasting_steps(self) -> int:
        """Steps down the condition track that do not heal by themselves."""
        return min(TRACK_STEPS, self.count(Broken.STRAIN) + self.missed_maintenance)

    @property
    def disabled(self) -> bool:
        """Whether it cannot move until it is repaired or serviced."""
        return self.knocked_out or self.lasting_steps >= TRACK_STEPS

    @property
    def hold(self) -> Fraction:
        """The tons that it can carry."""
        return self.hull_cargo + self.rating(Kind.CARGO_POD)

    @property
    def load(self) -> Fraction:
        """The tons of cargo and spare parts aboard."""
        return self.cargo + Fraction(self.parts, KILOS_IN_A_TON)

    @property
    def free_hold(self) -> Fraction:
        """The tons left."""
        return max(Fraction(0), self.hold - self.load)

    @property
    def berths(self) -> int:
        """The passengers that it can carry."""
        return self.hull_berths + floor(self.rating(Kind.BERTHS))

    def damaged(self, hp: int = 0, *faults: Fault, knocked_out: bool = False) -> "Ship":
        """After losing hit points and gaining faults."""
        return replace(
            self,
            hp_lost=min(self.max_hp, self.hp_lost + hp),
            faults=self.faults + faults,
            knocked_out=self.knocked_out or knocked_out,
        )

    def mended(self, label: str) -> "Ship":
        """With one fault of that name put right, if it has one."""
        labels = [fault.label for fault in self.faults]
        at = labels.index(label) if label in labels else len(labels)
        return replace(self, faults=self.faults[:at] + self.faults[at + 1 :])

    def with_drive(self, drive: Drive) -> "Ship":
        """After a jump has left the drive in use in this state. A wrecked drive is gone."""
        if drive is Drive.WORKING:
            return self
        if drive is Drive.DISABLED and not self.on_backup:
            return self.damaged(0, Fault(Broken.HYPERDRIVE_DISABLED))
        return self.without(self.fitted(Kind.BACKUP if self.on_backup else Kind.HYPERDRIVE))

    def without(self, fitting: Fitting | None) -> "Ship":
        """With an emplacement taken out, and its faults with it."""
        if fitting is None:
            return self
        goes = _FAULTS_OF.get(fitting.kind, ())
        return replace(
            self,
            fittings=tuple(kept for kept in self.fittings if kept is not fitting),
            faults=tuple(
                f for f in self.faults if f.broken not in goes and f.weapon != fitting.name
            ),
        )

    def refuelled(self, liters: Number | None = None) -> "tuple[Ship, int]":
        """After buying fuel, up to a full tank, with its price in whole credits."""
        room = max(Fraction(0), self.tank - self.fuel)
        bought = room if liters is None else min(room, Fraction(liters))
        return replace(self, fuel=self.fuel + bought), ceil(bought * FUEL_PRICE.value)

    def used_for(self, days: int) -> "Ship":
        """After days in use, which bring the next service nearer."""
        return replace(
            self,
            days_unserviced=self.days_unserviced + days,
            warranty_days=max(0, self.warranty_days - days),
        )


_FAULTS_OF = {
    Kind.HYPERDRIVE: (Broken.HYPERDRIVE_DISABLED, Broken.HYPERDRIVE_DAMAGED),
    Kind.SHIELDS: (Broken.SHIELDS_DISABLED, Broken.SHIELDS_DAMAGED),
    Kind.SUBLIGHT: (Broken.ENGINE_DAMAGED,),
    Kind.NAVICOMPUTER: (Broken.NAVICOMPUTER_DAMAGED,),
}


def _modifier(score: int) -> int:
    return (score - 10) // 2
