"""Repairs and refits, by hand and at a shop, side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from math import ceil, prod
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
    Table,
    Value,
    calculator,
    calculator_link,
    percent,
    show,
)
from rules_py.core.numbers import half_up
from rules_py.core.result import Cell
from rules_py.general.books import Posting, post
from rules_py.saga.calendar import WORKDAY_HOURS
from rules_py.saga.ships import jobs
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.inputs import Check, Haste, Mechanics, TakeTen, Trained
from rules_py.saga.ships.jobs import Job, Tuning
from rules_py.saga.ships.mechanics import PART_PRICE, WASTE, Mechanic
from rules_py.saga.ships.order import USUAL_EXTRA, AsBackup, EmplacementName, Extra, WeaponOptions
from rules_py.saga.ships.procedures import EFFORT, Bill, Procedure, Work
from rules_py.saga.ships.record import party_ship, save_ship, saved_ship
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


def _faults(records: Records) -> list[str]:
    return list(dict.fromkeys(fault.label for fault in party_ship(records).faults))


def _aboard(records: Records) -> list[str]:
    return [fitting.name for fitting in party_ship(records).fittings]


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
    system: Annotated[str, Input(options=_faults, blank="The first"), _for(Task.SYSTEM)] = "",
    emplacement: Annotated[EmplacementName, _for(Task.INSTALL)] = USUAL_EXTRA,
    backup: AsBackup = False,
    options: WeaponOptions = (),
    fitted: Annotated[
        str, Input("Emplacement", options=_aboard, blank="The last fitted"), _for(Task.REMOVE)
    ] = "",
    tuning: Annotated[Tuning, Input("Improve"), _for(Task.TUNE)] = Tuning.DEXTERITY,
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
    ship = replace(party_ship(records), size=size)
    mechanic = Mechanic(mechanics, trained, workers, haste, take_10)
    try:
        work = _job(ship, job, hp, system, Extra(emplacement, 1, backup, options), fitted, tuning)
    except Refusal as refusal:
        raise Refusal(str(refusal), field=refusal.field or "job", rule=refusal.rule) from None
    blocks: list[Block] = list(_lost_drive(ship)) if job is Task.ALL else []
    if not work.procedures:
        sound = f"{ours.name} needs no repairs" if ours else "The party has no ship yet"
        blocks.append(Note(f"{sound}, so this is a quote for {_EXAMPLE_HP} hit points.", "good"))
        work = jobs.patch(ship, _EXAMPLE_HP)
    shop = _sum([procedure.at_shop(haste) for procedure in work.procedures], work.hardware)
    by_hand = all(procedure.allows(mechanic) for procedure in work.procedures)
    if not (shop or by_hand):
        raise Refusal("That takes training in Mechanics.", field="trained", rule=EFFORT)
    blocks += _side_by_side(work, mechanic, shop, by_hand)
    # A quote for another size of ship, or for a job that changes nothing, is not ours to enter.
    real = ours is not None and size is ours.size and work.after != ship
    if shop and real:
        label = f"Pay the shop {show(shop.credits)} credits"
        blocks.append(Action("shop", label, lambda: _done(records, work, shop, "at a shop")))
    if by_hand:
        blocks.append(_by_hand(records if real else None, work, mechanic, dice, check))
    if len(work.procedures) > 1:
        blocks.append(_itemized("Job by job", work.procedures, mechanic))
    blocks.append(Part("Every procedure", [_itemized("", _samples(ship), mechanic)], folded=True))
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
            return jobs.mend(ship, next((f for f in ship.faults if system in ("", f.label)), None))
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


def _lost_drive(ship: Ship) -> Iterator[Block]:
    if ship.fitted(Kind.BACKUP) and not ship.fitted(Kind.HYPERDRIVE):
        yield Note("It has no main hyperdrive. A wrecked one cannot be mended.", "warning")
        inputs = {"job": Task.INSTALL.value, "emplacement": _USUAL_DRIVE}
        yield Action("", "Price a new one", sets=inputs)


def _sum(bills: Sequence[Bill | None], hardware: int) -> Bill | None:
    known = [bill for bill in bills if bill]
    return reduce(Bill.plus, known, Bill(credits=hardware)) if len(known) == len(bills) else None


def _cost(bill: Bill) -> Fraction:
    return bill.credits + bill.parts * PART_PRICE.value


def _side_by_side(work: Job, mechanic: Mechanic, shop: Bill | None, hand: bool) -> Iterator[Block]:
    procedures = work.procedures
    columns: dict[str, Sequence[Cell]] = {}
    if hand:
        average = _sum([p.expected(mechanic) for p in procedures], work.hardware) or Bill()
        chance = prod((p.chance(mechanic) for p in procedures), start=Fraction(1))
        dcs = sorted({mechanic.dc(p.dc) for p in procedures if p.dc is not None})
        yield Value("hand_cost", "By hand", half_up(_cost(average)), "cr", lead=True)
        yield Value("hand_hours", "Time by hand", average.hours, "h")
        yield Value("success_chance", "First try", chance, "chance", lead=True)
        columns["By hand"] = (
            sum(p.hours(mechanic) for p in procedures),
            work.hardware,
            sum(ceil(p.parts) for p in procedures),
            ", ".join(map(str, dcs)) or None,
            percent(chance),
            average.hours,
            half_up(average.parts),
            half_up(_cost(average)),
        )
    else:
        yield Note("Doing this by hand takes training in Mechanics.", "warning", EFFORT)
    if shop:
        yield Value("shop_cost", "At a shop", shop.credits, "cr", lead=True)
        yield Value("shop_hours", "Time at a shop", shop.hours, "h")
        columns["At a shop"] = (
            shop.hours,
            shop.credits,
            0,
            None,
            "100%",
            shop.hours,
            0,
            shop.credits,
        )
    else:
        yield Note("No shop does this. It takes the Tech Specialist feat.", rule=EFFORT)
    labels = ("Hours", "Credits", "Parts", "DC", "Right first time")
    averages = ("Average hours", "Average parts", "Average cost")
    rows = list(zip((*labels, *averages), *columns.values(), strict=True))
    title = procedures[-1].label if len(procedures) == 1 else f"{len(procedures)} jobs together"
    yield Table(title, ("", *columns), rows, marked=[len(rows) - 1])


def _by_hand(
    records: Records | None, work: Job, mechanic: Mechanic, dice: Dice, check: int | None
) -> Part:
    bill, log = Bill(credits=work.hardware), []
    for procedure in work.procedures:
        spent, steps = procedure.rolled(mechanic, dice, check)
        check = check if procedure.dc is None else None
        bill = bill.plus(spent)
        log += steps
    blocks: list[Block] = [
        *log,
        Value("rolled_hours", "Time taken", bill.hours, "h"),
        Value("rolled_parts", "Parts used", bill.parts),
    ]
    if records is not None:
        to_buy = max(0, ceil(bill.parts) - work.after.parts)
        label = f"Do it by hand, paying {show(ceil(_cost(bill._replace(parts=to_buy))))} credits"
        blocks.append(Action("hand", label, lambda: _done(records, work, bill, "by hand")))
    return Part("By hand, rolled", blocks)


def _done(records: Records, work: Job, bill: Bill, how: str) -> Records:
    """Spare parts aboard go first, and the rest are bought."""
    from_hold = min(ceil(bill.parts), work.after.parts)
    cost = ceil(_cost(bill._replace(parts=bill.parts - from_hold)))
    last = work.procedures[-1]
    what = last.label if len(work.procedures) == 1 or last.work is Work.INSTALL else "Repairs"
    days = half_up(bill.hours / WORKDAY_HOURS.value)
    paid = post(records, Posting(f"{what}, {how}", -cost), days=days)
    return save_ship(paid, replace(work.after, parts=work.after.parts - from_hold))


def _itemized(title: str, procedures: Sequence[Procedure], mechanic: Mechanic) -> Table:
    rows: list[Sequence[Cell]] = []
    for procedure in procedures:
        shop = procedure.at_shop(mechanic.haste)
        hand = procedure.expected(mechanic) if procedure.allows(mechanic) else None
        cells = (b and f"{show(_cost(b), 0)} cr, {show(b.hours, 1)} h" for b in (hand, shop))
        rows.append((procedure.label, *cells))
    return Table(title, ("Job", "By hand, on average", "At a shop"), rows)


def _samples(ship: Ship) -> list[Procedure]:
    modifier = ship.cost_modifier
    return [
        Procedure(Work.HULL, "Patch 10 hit points", 10),
        *(Procedure(w, w.label, modifier) for w in (Work.SYSTEM, Work.DISABLED, Work.MAINTENANCE)),
        Procedure(Work.INSTALL, "Install one point", modifier, 1),
        Procedure(Work.REMOVE, "Remove one point", modifier),
        Procedure(Work.TUNE, Work.TUNE.label, ship.base_price),
    ]
