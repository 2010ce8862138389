"""What building work costs, and what finishing it changes."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_py import Rule
from rules_py.strongholds import land, resources, tiers
from rules_py.strongholds.base import Base, Building, Job
from rules_py.strongholds.kinds import Resource, Task, Terrain
from rules_py.strongholds.structures.catalogue import structure_of
from rules_py.strongholds.structures.structure import Structure

_REUSE = "strongholds/building#refurbishing"
REFURBISH = Rule(
    "strongholds.construction.refurbish",
    Fraction(50),
    "Credits and time to refurbish",
    _REUSE,
    unit="%",
)
RETROFIT = Rule(
    "strongholds.construction.retrofit", Fraction(50), "Time to retrofit", _REUSE, unit="%"
)


class Quote(NamedTuple):
    """The price of one job. Its materials come from the stores, or are bought."""

    credits: int
    work: int
    materials: Mapping[Resource, int]

    def with_materials(self, stores: Mapping[Resource, int]) -> int:
        """The credits, with the price of whatever the stores lack."""
        return self.credits + sum(
            max(crates - stores.get(resource, 0), 0) * resources.PRICE.value[resource]
            for resource, crates in self.materials.items()
        )


def structure_quote(structure: Structure, task: Task, tier: int, terrain: Terrain) -> Quote:
    """Base × tier × terrain × any saving, rounded up once. A level ignores the tier."""
    ground = land.TERRAIN.value[terrain]
    if task is Task.LEVEL:
        return Quote(ceil(structure.credits * ground), structure.work, {})
    price = time = Fraction(max(tier, 1))
    if task is Task.REFURBISH:
        price = time = price * REFURBISH.value / 100
    elif task is Task.RETROFIT:
        time *= RETROFIT.value / 100
    return Quote(
        ceil(structure.credits * price * ground), ceil(structure.work * time), structure.materials
    )


def tier_quote(tier: int, floor: int) -> Quote:
    """Raising a stronghold with so many squares of floor to a tier."""
    row = tiers.TIERS.value[min(tier, tiers.TOP_TIER)]
    multiple = tiers.SIZES.value[tiers.size_of(floor)]["multiple"]
    return Quote(row.credits * multiple, row.work * multiple, {})


def quote(base: Base, job: Job) -> Quote:
    """What a job would cost if it started now, or as soon as the tier allowed."""
    if job.building is None:
        return tier_quote(base.tier + 1, floor_of(base))
    structure = structure_of(job.building.structure)
    return structure_quote(structure, job.task, max(base.tier, structure.tier), base.terrain)


def floor_of(base: Base, *, ground_only: bool = False) -> int:
    """The squares of floor, on every storey or just on the land."""
    counted = (each for each in base.buildings if not (ground_only and each.upstairs))
    return sum(structure_of(each.structure).squares(each.level) for each in counted)


def tier_needed(base: Base, job: Job) -> int | None:
    """The tier that a job needs, or None if the structure that it would raise is not there."""
    if job.building is None:
        return 0
    if job.task is not Task.LEVEL:
        return structure_of(job.building.structure).tier
    standing = _standing(base, job.building)
    return standing.level + 1 if standing else None


def _standing(base: Base, building: Building) -> Building | None:
    return next((each for each in base.buildings if each.number == building.number), None)


def finished(base: Base, job: Job) -> Base:
    """The stronghold with a job's result. Its list of jobs is left alone."""
    if job.building is None:
        return replace(base, tier=min(base.tier + 1, tiers.TOP_TIER))
    if job.task is not Task.LEVEL:
        return replace(base, buildings=(*base.buildings, job.building))
    old = _standing(base, job.building)
    buildings = (
        replace(each, level=min(each.level + 1, tiers.TOP_TIER)) if each is old else each
        for each in base.buildings
    )
    return replace(base, buildings=tuple(buildings))


def projected(base: Base) -> tuple[Base, list[Quote]]:
    """The stronghold once every job is done in order, and what is left to pay and do for each."""
    quotes = []
    for job in base.jobs:
        quotes.append(quote(base, job) if job.work_left is None else Quote(0, job.work_left, {}))
        base = finished(base, job)
    return replace(base, jobs=()), quotes


def own_share(cost: int | Fraction, benefactor: int) -> int:
    """What the party pays of a bill, once a benefactor has paid a percentage."""
    return -(-cost * (100 - benefactor) // 100)
