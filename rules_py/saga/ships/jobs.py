"""Jobs for the workshop: the procedures that each takes, and the ship that comes out."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

from rules_py import Choice, Dice, Refusal, Step
from rules_py.saga.calendar import MONTH_DAYS
from rules_py.saga.ships.fittings import Fitting
from rules_py.saga.ships.mechanics import Mechanic
from rules_py.saga.ships.outfitting import displaced_by, with_fitting
from rules_py.saga.ships.procedures import TUNE_DEXTERITY, TUNE_SHIELDS, Bill, Procedure, Work
from rules_py.saga.ships.ship import Ship


class Tuning(Choice):
    """What a Tech Specialist improves."""

    DEXTERITY = "dexterity"
    SHIELDS = "shields"


class Job(NamedTuple):
    """Some work, and the ship after it."""

    procedures: Sequence[Procedure]
    after: Ship
    hardware: int = 0
    """The price of the emplacement itself, whoever installs it."""

    def at_shop(self, haste: int = 0) -> Bill | None:
        """A shop's bill, if shops do all of it."""
        bills = [bill for procedure in self.procedures if (bill := procedure.at_shop(haste))]
        return self._total(bills) if len(bills) == len(self.procedures) else None

    def allows(self, mechanic: Mechanic) -> bool:
        """Whether someone may try all of it by hand."""
        return all(procedure.allows(mechanic) for procedure in self.procedures)

    def chance(self, mechanic: Mechanic) -> Fraction:
        """The chance that every first try by hand works."""
        return prod((each.chance(mechanic) for each in self.procedures), start=Fraction(1))

    def expected(self, mechanic: Mechanic) -> Bill:
        """The average by hand, trying each procedure until it works."""
        return self._total([procedure.expected(mechanic) for procedure in self.procedures])

    def rolled(self, mechanic: Mechanic, dice: Dice, check: int | None) -> tuple[Bill, list[Step]]:
        """Done by hand. `check` stands for the first roll that is called for."""
        bills, log = [], []
        for procedure in self.procedures:
            bill, steps = procedure.rolled(mechanic, dice, check)
            check = check if procedure.dc is None else None
            bills.append(bill)
            log += steps
        return self._total(bills), log

    def _total(self, bills: Sequence[Bill]) -> Bill:
        return Bill(
            sum((bill.hours for bill in bills), Fraction(0)),
            sum((bill.credits for bill in bills), self.hardware),
            sum(bill.parts for bill in bills),
        )


def patch(ship: Ship, hp: int) -> Job:
    """Give back hit points."""
    procedure = Procedure(Work.HULL, f"Patch {hp:,} hit points", hp)
    return Job([procedure], replace(ship, hp_lost=max(0, ship.hp_lost - hp)))


def mend(ship: Ship, label: str = "") -> Job:
    """Put right the fault of that name, or else the first."""
    label = label or next((fault.label for fault in ship.faults), Work.SYSTEM.label)
    return Job([Procedure(Work.SYSTEM, label, ship.cost_modifier)], ship.mended(label))


def restart(ship: Ship) -> Job:
    """Bring back a ship that damage disabled."""
    procedure = Procedure(Work.DISABLED, Work.DISABLED.label, ship.cost_modifier)
    return Job([procedure], replace(ship, knocked_out=False))


def service(ship: Ship, months: int = 1) -> Job:
    """Routine maintenance, for one month or for several that were missed."""
    label = Work.MAINTENANCE.label + (f" for {months:,} months" if months > 1 else "")
    procedure = Procedure(
        Work.MAINTENANCE, label, months * ship.cost_modifier, free_at_shop=ship.warranty_days > 0
    )
    left = max(0, ship.days_unserviced - months * MONTH_DAYS.value)
    return Job([procedure], replace(ship, days_unserviced=left))


def remove(ship: Ship, fitting: Fitting) -> Job:
    """Take an emplacement out."""
    units = fitting.points * ship.cost_modifier
    after = ship.without(fitting)
    # Losing reinforced bulkheads must not be what destroys a battered ship.
    after = replace(after, hp_lost=min(after.hp_lost, after.max_hp - 1))
    return Job([Procedure(Work.REMOVE, f"Remove {fitting.name}", units)], after)


def install(ship: Ship, fitting: Fitting) -> Job:
    """Buy an emplacement and put it in, first taking out any that it displaces."""
    old = displaced_by(fitting, ship)
    out = remove(ship, old) if old else Job([], ship)
    units = fitting.points * ship.cost_modifier
    procedure = Procedure(Work.INSTALL, f"Install {fitting.name}", units, fitting.points)
    return Job([*out.procedures, procedure], with_fitting(out.after, fitting), fitting.price)


def tune(ship: Ship, tuning: Tuning) -> Job:
    """A Tech Specialist's upgrade, which takes the place of any earlier one."""
    shields = tuning is Tuning.SHIELDS
    if shields and not ship.shield_rating:
        raise Refusal(f"{ship.name} has no shields to improve.", field="tuning", rule=TUNE_SHIELDS)
    if not ship.base_price:
        raise Refusal(
            f"{ship.name} has no listed price. Type one in.", field="base_price", rule=TUNE_SHIELDS
        )
    after = replace(
        ship,
        tuned_dexterity=0 if shields else TUNE_DEXTERITY.value,
        tuned_shields=TUNE_SHIELDS.value if shields else 0,
    )
    return Job([Procedure(Work.TUNE, f"Improve {tuning}", ship.base_price)], after)


def overhaul(ship: Ship) -> Job:
    """Every repair that a ship needs. A sound ship's has no procedures."""
    procedures: list[Procedure] = []

    def do(job: Job) -> Ship:
        procedures.extend(job.procedures)
        return job.after

    if ship.knocked_out:
        ship = do(restart(ship))
    if ship.hp_lost > 0:
        ship = do(patch(ship, ship.hp_lost))
    for fault in ship.faults:
        ship = do(mend(ship, fault.label))
    if ship.missed_maintenance:
        ship = do(service(ship, ship.missed_maintenance))
    return Job(procedures, ship)
