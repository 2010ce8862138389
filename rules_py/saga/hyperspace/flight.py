"""A jump rolled out: both checks, the mishap table and every roll that follows from it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules_py import Dice, Step, show, signed
from rules_py.core.dice import roll_on
from rules_py.saga.condition import TRACK_STEPS
from rules_py.saga.hyperspace.astrogation import Plot
from rules_py.saga.hyperspace.mishaps import (
    FAILING,
    MISHAPS,
    Drive,
    Mishap,
    Trouble,
    drive_after,
    hull_lost,
)
from rules_py.saga.ships.systems import SYSTEM_DAMAGE, Damage, roll_system_damage


@dataclass(frozen=True)
class Aboard:
    """What a mishap needs to know of the ship and the people in it."""

    max_hp: int = 120
    hp: int = 120
    damage_reduction: int = 15
    threshold: int = 76
    condition: int = 0
    pilot: int = 5
    fortitude: int = 12
    acrobatics: int | None = None


@dataclass(frozen=True)
class Flight:
    """How a jump went."""

    log: tuple[Step, ...] = ()
    mishap: bool = False
    hp_lost: int = 0
    steps_down: int = 0
    lasting_steps: int = 0
    """Those of the steps that stay until mended from outside."""
    drive: Drive = Drive.WORKING
    detour: Fraction = Fraction(1)
    """What the time and the fuel are multiplied by."""
    systems: tuple[Damage, ...] = ()

    def noting(self, text: str, rule: str = MISHAPS.page) -> "Flight":
        """With one more line in the log."""
        return replace(self, log=(*self.log, Step(text, rule)))

    def outcome(self, aboard: Aboard) -> str:
        """Where the ship ends up."""
        if self.hp_lost >= aboard.hp:
            return "Ship destroyed"
        if self.drive is not Drive.WORKING or aboard.condition + self.steps_down >= TRACK_STEPS:
            return "Stranded"
        return "Arrives after a mishap" if self.mishap else "Arrives safely"


def fly(plot: Plot, aboard: Aboard, dice: Dice, check: int | None = None) -> Flight:
    """Roll a jump, starting over after each caught mistake. `check` stands for the first roll."""
    flight = Flight()
    while True:
        if check is None:
            face = dice.die(20, "astrogation")
            flight = flight.noting(_check("Astrogation", face, plot.bonus, plot.dc), FAILING)
        else:
            flight = flight.noting(_verdict("Astrogation:", check, plot.dc), FAILING)
            face, check = check - plot.bonus, None
        if face + plot.bonus >= plot.dc:
            return flight
        if not plot.second_check:
            break
        face = dice.die(20, "second check")
        flight = flight.noting(_check("Second check", face, plot.bonus, plot.dc), FAILING)
        if face + plot.bonus < plot.dc:
            break
        flight = flight.noting("The mistake is caught, and the plot starts over", FAILING)

    missed_by = plot.dc - plot.bonus - face
    lost, drive = hull_lost(missed_by, aboard.max_hp), drive_after(missed_by, face)
    flight = replace(flight, mishap=True, hp_lost=lost, drive=drive).noting(
        f"Missing by {missed_by} costs {show(lost)} hit points"
        + ("" if drive is Drive.WORKING else f", and the hyperdrive is {drive}"),
        FAILING,
    )
    for face, mishap in roll_on(MISHAPS.value, dice, "mishap", twice=Mishap.TWICE):
        flight = _suffer(flight.noting(f"Mishap {face}: {mishap.label}"), mishap, aboard, dice)
    return flight


def _check(what: str, face: int, bonus: int, dc: int) -> str:
    return _verdict(f"{what}: {face} {signed(bonus)} =", face + bonus, dc)


def _verdict(how: str, total: int, dc: int) -> str:
    return f"{how} {total} against {dc}, {'succeeds' if total >= dc else 'fails'}"


def _suffer(flight: Flight, mishap: Mishap, aboard: Aboard, dice: Dice) -> Flight:
    trouble = MISHAPS.value[mishap]
    if mishap is Mishap.GRAZE:
        return _break_systems(flight, dice)
    if mishap is Mishap.STRAIN:
        return replace(
            flight, steps_down=flight.steps_down + 1, lasting_steps=flight.lasting_steps + 1
        ).noting("The ship is a step down the condition track until it is mended from outside")
    if trouble.time is not None:
        flight = replace(flight, detour=flight.detour * trouble.time)
        flight = flight.noting(f"Time and fuel × {show(trouble.time)}")
    if trouble.attack is not None:
        return _hurt_people(flight, trouble, trouble.attack, aboard, dice)
    return _hit_ship(flight, trouble, aboard, dice)


def _break_systems(flight: Flight, dice: Dice) -> Flight:
    for face, damage in roll_system_damage(dice):
        flight = flight.noting(f"System damage {face}: {damage.label}", SYSTEM_DAMAGE.page)
        if damage is not Damage.TWICE:
            flight = replace(flight, systems=(*flight.systems, damage))
        if damage is Damage.HYPERDRIVE_DISABLED and flight.drive is Drive.WORKING:
            flight = replace(flight, drive=Drive.DISABLED)
    return flight


def _hit_ship(flight: Flight, trouble: Trouble, aboard: Aboard, dice: Dice) -> Flight:
    if trouble.damage is None:
        return flight
    if trouble.dc is not None:
        face = dice.die(20, "Pilot")
        flight = flight.noting(_check("Pilot", face, aboard.pilot, trouble.dc))
        if face + aboard.pilot >= trouble.dc:
            return flight
    total, working = dice.roll(trouble.damage, "collision damage")
    # Shields do not stop a collision.
    taken = max(0, total - aboard.damage_reduction)
    jolted = taken > aboard.threshold
    return replace(
        flight, hp_lost=flight.hp_lost + taken, steps_down=flight.steps_down + jolted
    ).noting(
        f"Damage {working} = {total}, less damage reduction {aboard.damage_reduction}: "
        f"{taken} hit points" + (", and a step down the condition track" if jolted else "")
    )


def _hurt_people(
    flight: Flight, trouble: Trouble, attack: int, aboard: Aboard, dice: Dice
) -> Flight:
    """One attack is compared with everyone's Fortitude; we follow it through for one person."""
    face = dice.die(20, "attack on Fortitude")
    flight = flight.noting(_check("Attack on each Fortitude", face, attack, aboard.fortitude))
    if trouble.damage is None:
        return flight
    total, working = dice.roll(trouble.damage, "damage to people")
    unless = f", unless trained Acrobatics meets DC {trouble.dc}" if trouble.dc else ""
    flight = flight.noting(
        f"Anyone with Fortitude {face + attack} or less takes {working} = {total} damage{unless}"
    )
    if trouble.dc and aboard.acrobatics is not None and face + attack >= aboard.fortitude:
        face = dice.die(20, "Acrobatics")
        flight = flight.noting(_check("Acrobatics", face, aboard.acrobatics, trouble.dc))
    return flight
