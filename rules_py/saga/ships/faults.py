"""Damage that stays with a ship until somebody mends it."""

from dataclasses import dataclass
from fractions import Fraction

from rules_py import Choice, Rule
from rules_py.saga.condition import HALF_SPEED_STEP


class Broken(Choice):
    """What is wrong. Rows of the system damage table that last have the same names here."""

    SHIELDS_DISABLED = "shields-disabled"
    SHIELDS_DAMAGED = "shields-damaged"
    HYPERDRIVE_DISABLED = "hyperdrive-disabled"
    HYPERDRIVE_DAMAGED = "hyperdrive-damaged"
    WEAPON_DISABLED = "weapon-disabled"
    WEAPON_DAMAGED = "weapon-damaged"
    TARGETING_DAMAGED = "targeting-damaged", "Targeting computer damaged"
    CONTROLS_DAMAGED = "controls-damaged", "Engine controls damaged"
    ENGINE_DAMAGED = "engine-damaged"
    ENGINE_FIRE = "engine-fire"
    AIR_LEAK = "air-leak"
    REACTOR_LEAK = "reactor-leak"
    NAVICOMPUTER_DAMAGED = "navicomputer-damaged"
    SENSORS_DISABLED = "sensors-disabled", "Sensors and comms disabled"
    SENSORS_DAMAGED = "sensors-damaged"
    FUEL_LEAK = "fuel-leak"
    GRAVITY_FAILURE = "gravity-failure"
    CLIMATE_DAMAGED = "climate-damaged", "Climate control damaged"
    ARMOR_DAMAGED = "armor-damaged", "Armor plating damaged"
    STRAIN = "strain", "Strained frame"
    """One lasting step down the condition track."""

    @property
    def is_weapon(self) -> bool:
        """Whether it befalls one particular weapon."""
        return self in (Broken.WEAPON_DAMAGED, Broken.WEAPON_DISABLED)

    @property
    def stacks(self) -> bool:
        """Whether it can happen again before it is mended, and count twice."""
        return self in (
            Broken.SHIELDS_DAMAGED,
            Broken.TARGETING_DAMAGED,
            Broken.CONTROLS_DAMAGED,
            Broken.ENGINE_DAMAGED,
            Broken.ENGINE_FIRE,
            Broken.ARMOR_DAMAGED,
            Broken.STRAIN,
        )


@dataclass(frozen=True)
class Fault:
    """One thing to mend."""

    broken: Broken
    weapon: str = ""
    """The name of the weapon, where it is one that broke."""

    @property
    def label(self) -> str:
        """What a ship sheet calls it."""
        return f"{self.broken.label}: {self.weapon}" if self.weapon else self.broken.label


_PAGE = "saga/buying-a-ship#damaged-systems"
PENALTY = Rule(
    "saga.ships.fault_penalty",
    {
        Broken.SHIELDS_DAMAGED: 10,
        Broken.ENGINE_DAMAGED: 1,
        Broken.CONTROLS_DAMAGED: 2,
        Broken.TARGETING_DAMAGED: 2,
        Broken.ARMOR_DAMAGED: 1,
        Broken.SENSORS_DAMAGED: 5,
        Broken.SENSORS_DISABLED: 5,
    },
    "What each damaged system takes away",
    _PAGE,
    by="Damage",
    unit="penalty",
)
SLOW_DRIVE = Rule(
    "saga.ships.slow_drive", Fraction(3), "Time with a damaged hyperdrive", _PAGE, least=1
)
WEAK_WEAPON = Rule(
    "saga.ships.weak_weapon", Fraction(50), "Damage of a damaged weapon", _PAGE, unit="%", most=100
)


class Breakable:
    """A ship with faults, on its sheet or on the board."""

    faults: tuple[Fault, ...]

    def count(self, broken: Broken) -> int:
        """How many times it has one fault."""
        return sum(fault.broken is broken for fault in self.faults) if self.faults else 0

    def loss(self, broken: Broken) -> int:
        """What its faults of one kind take away."""
        return times * PENALTY.value[broken] if (times := self.count(broken)) else 0

    def slowed(self, speed: int, steps: int) -> int:
        """What is left of a speed, with its engine damage and some steps down the track."""
        left = max(0, speed - self.loss(Broken.ENGINE_DAMAGED))
        return left // 2 if steps >= HALF_SPEED_STEP else left
