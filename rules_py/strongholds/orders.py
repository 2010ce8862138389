"""Changes that the party makes to its stronghold between months."""

from dataclasses import replace
from typing import NamedTuple

from rules_py import Dice, Refusal, counted, show
from rules_py.strongholds import construction, land, personnel, resources, tiers
from rules_py.strongholds.base import Base, Building, Crew, Job
from rules_py.strongholds.kinds import Duty, Rank, Resource, Task, Terms
from rules_py.strongholds.operation import Operation
from rules_py.strongholds.shortfalls import shortfalls
from rules_py.strongholds.structures.catalogue import structure_of


class Order(NamedTuple):
    """A change, what to call it, and what the party pays for it now."""

    label: str
    after: Base
    cost: int = 0


def check(before: Base, after: Base) -> None:
    """Refuse an order after which the finished stronghold would newly break a rule."""
    now, then = (shortfalls(Operation(construction.projected(b)[0])) for b in (before, after))
    for shortfall in then:
        if shortfall.forbidden and shortfall not in now:
            raise Refusal(shortfall.note.text, rule=shortfall.rule)


def build(base: Base, task: Task, building: Building, count: int) -> Order:
    """Queue some new structures."""
    ordered = (job.building for job in base.jobs if job.building)
    first = max((each.number for each in (*base.buildings, *ordered)), default=0) + 1
    jobs = [Job(task, replace(building, number=first + at)) for at in range(count)]
    label = f"Order {building.structure}" + (f" × {count}" if count > 1 else "")
    return Order(label, replace(base, jobs=(*base.jobs, *jobs)))


def raise_level(base: Base, building: Building) -> Order:
    """Queue the next level of a structure."""
    future = construction.projected(base)[0]
    level = max(each.level for each in future.buildings if each.number == building.number) + 1
    if level > tiers.TOP_TIER:
        raise Refusal(f"Level +{level - 1} is the highest.", rule="strongholds/building#levels")
    job = Job(Task.LEVEL, Building(building.number, building.structure))
    return Order(f"Order {building.structure} +{level}", replace(base, jobs=(*base.jobs, job)))


def raise_tier(base: Base) -> Order:
    """Queue the next tier."""
    tier = construction.projected(base)[0].tier + 1
    if tier > tiers.TOP_TIER:
        raise Refusal(f"Tier {tiers.TOP_TIER} is the highest.", rule=tiers.TIERS)
    return Order(f"Order tier {tier}", replace(base, jobs=(*base.jobs, Job(Task.TIER))))


def cancel(base: Base, at: int) -> Base:
    """Drop a job, with no refund. A structure's later levels go with it."""
    job = base.jobs[at]
    if job.building and job.task is not Task.LEVEL:
        return demolish(base, job.building).after
    return replace(base, jobs=base.jobs[:at] + base.jobs[at + 1 :])


def demolish(base: Base, building: Building) -> Order:
    """Remove a structure, and any work ordered on it."""
    buildings = tuple(each for each in base.buildings if each.number != building.number)
    jobs = tuple(j for j in base.jobs if not (j.building and j.building.number == building.number))
    return Order(f"Demolish {building}", replace(base, buildings=buildings, jobs=jobs))


def damage(base: Base, building: Building, amount: int) -> Order:
    """Take damage off the superficial hit points, and the rest off the structural."""
    full = structure_of(building.structure).hardness(base.tier, building.level)
    outer = min(amount, max(full.superficial - building.superficial_lost, 0))
    hurt = replace(
        building,
        superficial_lost=building.superficial_lost + outer,
        structural_lost=min(building.structural_lost + amount - outer, full.structural),
    )
    buildings = tuple(hurt if each is building else each for each in base.buildings)
    return Order(f"Deal {show(amount)} damage to {building}", replace(base, buildings=buildings))


def hire(base: Base, crew: Crew, dice: Dice, *, experienced: bool = False) -> Order:
    """Take on some units."""
    if crew.terms is Terms.SLAVES:
        price = personnel.SLAVE_PRICE.value["experienced" if experienced else "usual"]
        cost = max(dice.roll(price, "Price of slaves").total, 0) * crew.units
    else:
        cost = personnel.hiring_cost(crew)
    label = f"Take on {counted(crew.units, 'unit')}"
    return Order(label, _joined(base, crew), construction.own_share(cost, base.building_share))


def dismiss(base: Base, crew: Crew) -> Order:
    """Let one unit of a crew go."""
    crews = (replace(c, units=max(c.units - 1, 0)) if c is crew else c for c in base.crews)
    return Order("Let one unit go", replace(base, crews=tuple(c for c in crews if c.units)))


def promote(base: Base, crew: Crew) -> Order:
    """Raise one unit of guards a rank, for the difference in hiring fees."""
    ranks = [rank for rank in Rank if rank.is_guard]
    if crew.rank not in ranks[:-1]:
        message = "Only guards below the rank of veteran are promoted."
        raise Refusal(message, rule="strongholds/personnel#guards")
    old, new = replace(crew, units=1), replace(crew, units=1, rank=ranks[crew.rank.step + 1])
    cost = max(personnel.hiring_cost(new) - personnel.hiring_cost(old), 0)
    return Order(
        f"Promote one unit to {new.rank.label.lower()}",
        _joined(dismiss(base, crew).after, new),
        construction.own_share(cost, base.building_share),
    )


def assign(base: Base, crew: Crew, duty: Duty) -> Order:
    """Give one unit of workers something else to do when spare."""
    if crew.rank.is_guard:
        message = "Guards neither build nor gather."
        raise Refusal(message, field="who", rule="strongholds/personnel#stations")
    moved = _joined(dismiss(base, crew).after, replace(crew, units=1, duty=duty))
    return Order(f"Set one unit to {duty.label.lower()}", moved)


def _joined(base: Base, crew: Crew) -> Base:
    same = next((c for c in base.crews if replace(c, units=crew.units) == crew), None)
    crews = [replace(c, units=c.units + crew.units) if c is same else c for c in base.crews]
    return replace(base, crews=(*crews, *[crew] * (same is None)))


def trade(base: Base, resource: Resource, crates: int) -> Order:
    """Buy crates, or sell them if the number is negative."""
    held = base.stores.get(resource, 0)
    if held + crates < 0:
        message = f"The stores hold {counted(held, 'crate')} of that."
        raise Refusal(message, field="crates", rule=resources.PRICE)
    room = max(Operation(base).storage - sum(base.stores.values()), 0)
    if crates > room:
        message = f"There is room for {counted(room, 'more crate')}."
        raise Refusal(message, field="crates", rule=resources.OPEN_STORAGE)
    cost = (
        resources.PRICE.value[resource] * crates
        if crates > 0
        else -resources.sale(resource, -crates)
    )
    verb = "Buy" if crates > 0 else "Sell"
    label = f"{verb} {counted(abs(crates), 'crate')} of {resource.label.lower()}"
    return Order(label, replace(base, stores={**base.stores, resource: held + crates}), cost)


def buy_land(base: Base, squares: int) -> Order:
    """Add to the plot."""
    if not base.settled:
        raise Refusal("Out here, land is free for the taking.", rule=land.PRICE)
    cost = construction.own_share(squares * land.PRICE.value, base.building_share)
    return Order(f"Buy {counted(squares, 'square')}", replace(base, land=base.land + squares), cost)


def fund(base: Base, building: int | None, upkeep: int | None) -> Order:
    """Change either of the percentages that a benefactor pays."""
    building = base.building_share if building is None else building
    upkeep = base.upkeep_share if upkeep is None else upkeep
    label = f"Have a benefactor pay {building}% of building and {upkeep}% of upkeep"
    return Order(label, replace(base, building_share=building, upkeep_share=upkeep))
