"""Turning a list of wanted structures into a stronghold with its work in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from math import ceil
from typing import Annotated, Any

from rules_py import Choice, Input, Refusal
from rules_py.strongholds import calendar, tiers
from rules_py.strongholds.base import MOST_BUILDINGS, Base, Building, Crew, Job
from rules_py.strongholds.construction import finished
from rules_py.strongholds.kinds import Rank, Task
from rules_py.strongholds.operation import Operation
from rules_py.strongholds.structures.catalogue import StructureName, require, structure_of


class Start(Choice):
    """What there is to begin with."""

    NEW = "new", "Bare ground"
    REFURBISH = "refurbish", "A ruin"
    STANDING = "standing", "Already built"


def _is_fitting(row: Any) -> bool:
    return structure_of(row["structure"]).is_fitting


Upstairs = Annotated[bool, Input("On another floor", when=lambda row: not _is_fitting(row))]
Host = Annotated[StructureName, Input("Inside", when=_is_fitting)]
Count = Annotated[int, Input("How many", least=1, most=100)]


@dataclass(frozen=True)
class Wanted:
    """One line of a plan."""

    structure: StructureName = "Storehouse"
    count: Count = 1
    level: Annotated[
        int,
        Input(
            least=0, most=tiers.TOP_TIER, when=lambda row: structure_of(row["structure"]).upgrades
        ),
    ] = 0
    start: Annotated[Start, Input("From")] = Start.NEW
    upstairs: Upstairs = False
    host: Host = ""


OUTPOST = tuple(
    map(Wanted, ("Power Generator", "Barracks", "Mess Hall", "Refresher", "Food Farm", "Turret"))
)
OUTPOST_CREWS = (Crew(units=2), Crew(Rank.GUARD))
"""The least that is a working stronghold: where the planner starts."""
EXAMPLE_PURSE = 10_000


def planned(site: Base, wanted: Sequence[Wanted], tier: int) -> Base:
    """A site with the work that takes it to a tier.

    Each structure is built at the lowest tier that allows it, where it is cheapest. Power comes
    first within a tier, and levels come last, so that they add nothing to the cost of a tier.
    """
    if sum(row.count for row in wanted) > MOST_BUILDINGS:
        raise Refusal(
            f"A stronghold may have up to {MOST_BUILDINGS} structures.", field="structures"
        )
    numbers = count(1)
    standing = []
    stages = [((step, 9), Job(Task.TIER)) for step in range(site.tier, tier)]
    for row in wanted:
        structure = require(row.structure, "structures")
        host = row.host and require(row.host, "structures").name
        for _ in range(row.count):
            building = Building(next(numbers), structure.name, 0, row.upstairs, host)
            if row.start is Start.STANDING:
                standing.append(replace(building, level=row.level))
            else:
                stages += _stages(building, row, site.tier, tier)
    jobs = tuple(job for _, job in sorted(stages, key=lambda stage: stage[0]))
    return replace(site, buildings=tuple(standing), jobs=jobs)


def _stages(
    building: Building, row: Wanted, first: int, last: int
) -> Iterator[tuple[tuple[int, int], Job]]:
    structure = structure_of(building.structure)
    tier = max(structure.tier, first)
    turn = 0 if structure.generates else 3 if structure.is_fitting else 2
    yield (last if structure.is_fitting else tier, turn), Job(Task(row.start), building)
    for level in range(1, row.level + 1):
        # Other structures may be waiting for a generator's levels.
        when = (max(tier, level), 1) if structure.generates else (max(tier, last), 4)
        yield when, Job(Task.LEVEL, building)


def weeks_to_build(start: Base, works: Sequence[int]) -> int | None:
    """How long its jobs take, given the work of each, or None if the builders run out.

    Workers leave for their posts at the end of the month in which those are finished.
    """

    def weekly(base: Base) -> int:
        return sum(Operation(base).builders) * calendar.DAILY_WORK.value

    month = calendar.MONTH_WEEKS.value
    staffed = tuple(each for each in start.buildings if structure_of(each.structure).has_posts)
    base = replace(start, buildings=staffed)
    weeks, pace, leaving = Fraction(0), weekly(base), None
    for job, work in zip(start.jobs, works, strict=True):
        left = Fraction(work)
        if leaving is not None and left > (leaving - weeks) * pace:
            left -= (leaving - weeks) * pace
            weeks, pace, leaving = Fraction(leaving), weekly(base), None
        if left and not pace:
            return None
        weeks += left and left / pace
        structure = job.building and structure_of(job.building.structure)
        if structure and (structure.level_staff if job.task is Task.LEVEL else structure.has_posts):
            base, leaving = finished(base, job), ceil(weeks / month) * month
    return ceil(weeks)


def example() -> Base:
    """The outpost, finished, for a party that has no stronghold of its own."""
    built = [replace(row, start=Start.STANDING) for row in OUTPOST]
    return planned(Base("Outpost", settled=False, crews=OUTPOST_CREWS), built, 0)
