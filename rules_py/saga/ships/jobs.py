"""Jobs for the workshop: the procedures that each takes, and the ship that comes out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules_py import Choice, Refusal
from rules_py.saga.calendar import MONTH_DAYS
from rules_py.saga.ships.faults import Fault
from rules_py.saga.ships.fittings import Fitting
from rules_py.saga.ships.outfitting import displaced_by, with_fitting
from rules_py.saga.ships.procedures import TUNE_DEXTERITY, TUNE_SHIELDS, Procedure, Work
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


def patch(ship: Ship, hp: int) -> Job:
    """Give back hit points."""
    procedure = Procedure(Work.HULL, f"Patch {hp:,} hit points", hp)
    return Job([procedure], replace(ship, hp_lost=max(0, ship.hp_lost - hp)))


def mend(ship: Ship, fault: Fault | None = None) -> Job:
    """Put one system right."""
    faults = list(ship.faults)
    if fault in faults:
        faults.remove(fault)
    label = fault.label if fault else Work.SYSTEM.label
    return Job(
        [Procedure(Work.SYSTEM, label, ship.cost_modifier)], replace(ship, faults=(*faults,))
    )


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
        raise Refusal(f"{ship.name} has no base price to work from.", rule=TUNE_SHIELDS)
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
        ship = do(mend(ship, fault))
    if ship.missed_maintenance:
        ship = do(service(ship, ship.missed_maintenance))
    return Job(procedures, ship)
