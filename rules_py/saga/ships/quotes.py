"""A job's prices, by hand and at a shop, as a result shows them."""

from collections.abc import Iterator, Sequence
from math import ceil

from rules_py import Block, Note, Table, Value, percent, show
from rules_py.core.numbers import half_up
from rules_py.core.result import Cell
from rules_py.saga.ships.jobs import Job
from rules_py.saga.ships.mechanics import Mechanic
from rules_py.saga.ships.procedures import EFFORT, Bill, Procedure, Work
from rules_py.saga.ships.ship import Ship

_ROWS = (
    *("Hours", "Credits", "Parts", "DC", "Right first time"),
    *("Average hours", "Average parts", "Average cost"),
)


def side_by_side(job: Job, mechanic: Mechanic) -> Iterator[Block]:
    """Both ways of doing a job, or why only one is open."""
    procedures = job.procedures
    columns: dict[str, Sequence[Cell]] = {}
    if job.allows(mechanic):
        average, chance = job.expected(mechanic), job.chance(mechanic)
        yield Value("hand_cost", "By hand", half_up(average.cost), "cr", lead=True)
        yield Value("hand_hours", "Time by hand", average.hours, "h")
        yield Value("success_chance", "First try", chance, "chance", lead=True)
        hours = sum(each.hours(mechanic) for each in procedures)
        parts = sum(ceil(each.parts) for each in procedures)
        dcs = sorted({mechanic.dc(each.dc) for each in procedures if each.dc is not None})
        check = ", ".join(map(str, dcs)) or None
        columns["By hand"] = (hours, job.hardware, parts, check, percent(chance), *_means(average))
    else:
        yield Note("Doing this by hand takes training in Mechanics.", "warning", EFFORT)
    if shop := job.at_shop(mechanic.haste):
        yield Value("shop_cost", "At a shop", shop.credits, "cr", lead=True)
        yield Value("shop_hours", "Time at a shop", shop.hours, "h")
        columns["At a shop"] = (*shop, None, percent(1), *_means(shop))
    else:
        yield Note("No shop does this. It takes the Tech Specialist feat.", rule=EFFORT)
    rows = list(zip(_ROWS, *columns.values(), strict=True))
    title = procedures[-1].label if len(procedures) == 1 else f"{len(procedures)} jobs together"
    yield Table(title, ("", *columns), rows, marked=[len(rows) - 1])


def itemized(title: str, procedures: Sequence[Procedure], mechanic: Mechanic) -> Table:
    """A line for each procedure, with the average for doing it by hand."""
    rows = [
        (
            procedure.label,
            _brief(procedure.expected(mechanic) if procedure.allows(mechanic) else None),
            _brief(procedure.at_shop(mechanic.haste)),
        )
        for procedure in procedures
    ]
    return Table(title, ("Job", "By hand", "At a shop"), rows)


def every_procedure(ship: Ship) -> list[Procedure]:
    """One small example of each."""
    modifier = ship.cost_modifier
    return [
        Procedure(Work.HULL, "Patch 10 hit points", 10),
        *(Procedure(w, w.label, modifier) for w in (Work.SYSTEM, Work.DISABLED, Work.MAINTENANCE)),
        Procedure(Work.INSTALL, "Install one point", modifier, 1),
        Procedure(Work.REMOVE, "Remove one point", modifier),
        Procedure(Work.TUNE, Work.TUNE.label, ship.base_price),
    ]


def _means(bill: Bill) -> Sequence[Cell]:
    return bill.hours, half_up(bill.parts), half_up(bill.cost)


def _brief(bill: Bill | None) -> Cell:
    if bill is None:
        return None
    return f"{show(bill.cost, 0)}\N{NO-BREAK SPACE}cr, {show(bill.hours, 1)}\N{NO-BREAK SPACE}h"
