"""Repairs and refits, by hand and at a shop, side by side."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Choice,
    Dice,
    Input,
    Note,
    Part,
    Records,
    Refusal,
    Result,
    Step,
    Value,
    calculator,
    calculator_link,
    counted,
    show,
)
from rules_py.core.numbers import half_up
from rules_py.general.books import BOOKS, Posting, post
from rules_py.saga.calendar import WORKDAY_HOURS
from rules_py.saga.ships import jobs
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.inputs import Check, Haste, Mechanics, TakeTen, Trained
from rules_py.saga.ships.jobs import Job, Tuning
from rules_py.saga.ships.mechanics import WASTE, Mechanic
from rules_py.saga.ships.order import USUAL_EXTRA, AsBackup, EmplacementName, Extra, WeaponOptions
from rules_py.saga.ships.procedures import EFFORT, Bill, Work
from rules_py.saga.ships.quotes import every_procedure, itemized, side_by_side
from rules_py.saga.ships.record import fault_labels, party_ship, save_ship, saved_ship
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import Size
from rules_py.saga.ships.topics import ShipSize


class Task(Choice):
    """A procedure, or all those that the ship needs."""

    ALL = "all", "All repairs"
    HULL = "hull", Work.HULL.label
    SYSTEM = "system", Work.SYSTEM.label
    DISABLED = "disabled", Work.DISABLED.label
    MAINTENANCE = "maintenance", Work.MAINTENANCE.label
    INSTALL = "install", Work.INSTALL.label
    REMOVE = "remove", Work.REMOVE.label
    TUNE = "tune", Work.TUNE.label


def _for(task: Task) -> Input:
    return Input(when=lambda inputs: inputs["job"] is task)


def _aboard(records: Records) -> list[str]:
    return [fitting.name for fitting in party_ship(records).fittings]


_AT_SHOP, _BY_HAND = "at a shop", "by hand"
_EXAMPLE_HP = 30
_USUAL_DRIVE = "Class 2 hyperdrive"


@calculator("Workshop", page="saga/workshop")
def workshop(
    dice: Dice,
    records: Records,
    job: Task = Task.ALL,
    hp: Annotated[
        int | None, Input("Hit points", least=1, most=10**6, blank="all lost"), _for(Task.HULL)
    ] = None,
    system: Annotated[str, Input(options=fault_labels, blank="The first"), _for(Task.SYSTEM)] = "",
    emplacement: Annotated[EmplacementName, _for(Task.INSTALL)] = USUAL_EXTRA,
    backup: AsBackup = False,
    options: WeaponOptions = (),
    fitted: Annotated[
        str, Input("Emplacement", options=_aboard, blank="The last fitted"), _for(Task.REMOVE)
    ] = "",
    tuning: Annotated[Tuning, Input("Improve"), _for(Task.TUNE)] = Tuning.DEXTERITY,
    base_price: Annotated[
        int | None,
        Input("Base price", unit="credits", least=1, most=10**12, blank="as listed"),
        _for(Task.TUNE),
    ] = None,
    size: ShipSize = Size.COLOSSAL,
    mechanics: Mechanics = 8,
    workers: Annotated[int, Input("Workers", least=1, most=10_000)] = 2,
    haste: Haste = 0,
    trained: Trained = True,
    take_10: TakeTen = False,
    check: Check = None,
) -> Result:
    """Any repair or refit, by hand or at a shop: hours, credits, parts, odds and expected cost."""
    ours = saved_ship(records)
    if ours and ours.destroyed:
        message = f"{ours.name} is destroyed. It can be salvaged, but not repaired."
        raise Refusal(message, rule="saga/workshop#repairs")
    ship = party_ship(records)
    ship = replace(ship, size=size, base_price=base_price or ship.base_price)
    mechanic = Mechanic(mechanics, trained, workers, haste, take_10)
    try:
        work = _job(ship, job, hp, system, Extra(emplacement, 1, backup, options), fitted, tuning)
    except Refusal as refusal:
        raise Refusal(str(refusal), field=refusal.field or "job", rule=refusal.rule) from None
    blocks: list[Block] = [*_last_job(records), *_lost_drive(ship)] if job is Task.ALL else []
    if not work.procedures:
        sound = f"{ours.name} needs no repairs" if ours else "The party has no ship yet"
        example = f"{sound}. As an example, this is the price of {_EXAMPLE_HP} hit points."
        blocks.append(Note(example))
        work = jobs.patch(ship, _EXAMPLE_HP)
    shop, by_hand = work.at_shop(haste), work.allows(mechanic)
    if not (shop or by_hand):
        raise Refusal("That takes training in Mechanics.", field="trained", rule=EFFORT)
    blocks += side_by_side(work, mechanic)
    # A quote for another size of ship, or for a job that changes nothing, is not ours to enter.
    real = ours is not None and size is ours.size and work.after != ship
    if shop and real:
        blocks.append(_entering(records, "shop", _AT_SHOP, work, shop))
    if by_hand:
        bill, log = work.rolled(mechanic, dice, check)
        rolled: list[Block] = [
            *log,
            Value("rolled_hours", "Time taken", bill.hours, "h"),
            Value("rolled_parts", "Parts used", bill.parts),
        ]
        if real:
            rolled.append(_entering(records, "hand", _BY_HAND, work, bill))
        blocks.append(Part("By hand, rolled", rolled))
    if len(work.procedures) > 1:
        blocks.append(itemized("Job by job", work.procedures, mechanic))
    blocks.append(
        Part("Every procedure", [itemized("", every_procedure(ship), mechanic)], folded=True)
    )
    if ours:
        blocks.append(calculator_link(f"The sheet of {ours.name}", "ship"))
    alike = {procedure.work: procedure for procedure in reversed(work.procedures)}
    steps = [step for procedure in reversed(alike.values()) for step in procedure.working(mechanic)]
    waste = f"A failure costs {show(WASTE.value)}% of the time and parts; the averages count that."
    return Result(blocks, working=[*steps, Step(waste, WASTE)])


def _job(
    ship: Ship, task: Task, hp: int | None, system: str, new: Extra, old: str, tuning: Tuning
) -> Job:
    match task:
        case Task.HULL:
            if hp and 0 < ship.hp_lost < hp:
                raise Refusal(f"{ship.name} has lost only {ship.hp_lost} hit points.", field="hp")
            return jobs.patch(ship, hp or ship.hp_lost or _EXAMPLE_HP)
        case Task.SYSTEM:
            return jobs.mend(ship, system)
        case Task.DISABLED:
            return jobs.restart(ship)
        case Task.MAINTENANCE:
            return jobs.service(ship)
        case Task.INSTALL:
            return jobs.install(ship, new.fitting(ship.size))
        case Task.REMOVE:
            if not (named := [f for f in ship.fittings if old in ("", f.name)]):
                raise Refusal(f"{ship.name} has nothing left to remove.")
            return jobs.remove(ship, named[-1])
        case Task.TUNE:
            return jobs.tune(ship, tuning)
    return jobs.overhaul(ship)


def _last_job(records: Records) -> Iterator[Block]:
    for line in records[BOOKS].ledger[-1:]:
        if line.memo.endswith((_AT_SHOP, _BY_HAND)):
            yield Note(f"Done: {line.memo}, for {counted(-line.credits, 'credit')}.", "good")


def _lost_drive(ship: Ship) -> Iterator[Block]:
    if ship.fitted(Kind.BACKUP) and not ship.fitted(Kind.HYPERDRIVE):
        yield Note("It has no main hyperdrive. A wrecked one cannot be mended.", "warning")
        inputs = {"job": Task.INSTALL.value, "emplacement": _USUAL_DRIVE}
        yield Action("", "Price a new one", sets=inputs)


def _entering(records: Records, key: str, words: str, work: Job, bill: Bill) -> Action:
    """The button that enters a job. Spare parts aboard go first, and the rest are bought."""
    from_hold = min(ceil(bill.parts), work.after.parts)
    cost = ceil(bill._replace(parts=bill.parts - from_hold).cost)
    last = work.procedures[-1]
    what = last.label if len(work.procedures) == 1 or last.work is Work.INSTALL else "Repairs"
    days = half_up(bill.hours / WORKDAY_HOURS.value)

    def enter() -> Records:
        paid = post(records, Posting(f"{what}, {words}", -cost), days=days)
        return save_ship(paid, replace(work.after, parts=work.after.parts - from_hold))

    taking = f" and {counted(days, 'day')}" if days else ""
    # The form then goes back to its first job, so that nothing is paid for twice.
    label = f"Do it {words}: {counted(cost, 'credit')}{taking}"
    return Action(
        key,
        label,
        enter,
        {"job": Task.ALL.value, "check": "", "system": "", "fitted": "", "hp": ""},
    )
