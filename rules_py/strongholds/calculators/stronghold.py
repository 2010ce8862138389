"""The planner for a whole stronghold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Annotated

from rules_py import (
    Action,
    Block,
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
    show,
)
from rules_py.core.words import slug
from rules_py.general.books import BOOKS, Posting, post
from rules_py.strongholds import calendar, construction, overview, personnel, tiers
from rules_py.strongholds.base import BASE, Base, Crew, Job
from rules_py.strongholds.construction import Quote, own_share
from rules_py.strongholds.footprint import footprint
from rules_py.strongholds.kinds import Terrain
from rules_py.strongholds.land import PRICE
from rules_py.strongholds.operation import Operation
from rules_py.strongholds.plan import OUTPOST, OUTPOST_CREWS, Wanted, planned, weeks_to_build
from rules_py.strongholds.shortfalls import shortfalls

_MORE = "Land and a benefactor"
_Tier = Annotated[int, Input(least=0, most=tiers.TOP_TIER)]
_Share = Annotated[int, Input(unit="%", least=0, most=100, group=_MORE)]
_IF_SETTLED = Input(group=_MORE, when=lambda inputs: inputs["settled"])


@calculator("Stronghold planner", page="strongholds/founding")
def stronghold(
    records: Records,
    name: Annotated[str, Input(longest=60)] = "Outpost",
    tier: Annotated[_Tier, Input("Tier wanted")] = 0,
    terrain: Terrain = Terrain.OPEN,
    settled: Annotated[bool, Input("In a settled area")] = False,
    structures: Annotated[
        tuple[Wanted, ...], Input("What you want", longest=100, group="Structures")
    ] = OUTPOST,
    crews: Annotated[
        tuple[Crew, ...], Input("Your staff", longest=30, group="Workers and guards")
    ] = OUTPOST_CREWS,
    starting_tier: Annotated[_Tier, Input("Tier when acquired", group=_MORE)] = 0,
    land: Annotated[
        int | None, Input(unit="squares", least=0, most=10**7, blank="just enough"), _IF_SETTLED
    ] = None,
    instalments: Annotated[int, Input("Months to pay for it", least=1, most=600), _IF_SETTLED] = 1,
    building_share: Annotated[_Share, Input("Benefactor's share of building")] = 0,
    upkeep_share: Annotated[_Share, Input("Benefactor's share of upkeep")] = 0,
) -> Result:
    """Plan a whole base: its cost, build time and monthly balance, and what it lacks."""
    if not slug(name):
        raise Refusal("A stronghold needs a name.", field="name")
    if starting_tier > tier:
        raise Refusal("A stronghold's tier never falls.", field="starting_tier", rule=tiers.TIERS)
    site = Base(name, starting_tier, terrain, settled, crews=crews)
    site = replace(site, building_share=building_share, upkeep_share=upkeep_share)
    start = planned(site, structures, tier)
    complete, quotes = construction.projected(start)
    if land is None:
        land = construction.floor_of(complete, ground_only=True) if settled else 0
    land_cost = own_share(land * PRICE.value, building_share)
    payment = -(-land_cost // instalments)
    start, complete = (
        replace(each, land=land, land_owed=land_cost - payment, land_payment=payment)
        for each in (start, complete)
    )
    operation = Operation(complete)
    hiring = own_share(sum(map(personnel.hiring_cost, crews)), building_share)
    building = sum(own_share(quote.with_materials({}), building_share) for quote in quotes)
    work = sum(quote.work for quote in quotes)
    balance, budget = overview.budget(operation)
    cost = land_cost + hiring + building
    return Result(
        [
            Value("cost", "Cost", cost, "cr", lead=True),
            _timing(start, quotes),
            balance,
            *overview.missing(operation),
            *overview.figures(operation),
            *footprint(complete),
            *_founding(records, start, operation, payment + hiring, building),
            budget,
            Part(
                "The cost, in building order",
                [
                    Value("land_cost", "Land", land_cost, "cr"),
                    Value("hiring_cost", "Hiring", hiring, "cr"),
                    Value("building_cost", "Building", building, "cr"),
                    Value("work", "Work", work),
                    _schedule(start.jobs, quotes),
                ],
                folded=True,
            ),
        ],
        working=[
            Step(
                "Each structure is built at the lowest tier that allows it, with materials bought",
                "strongholds/building#credits",
            ),
            Step(
                f"A unit does {show(calendar.DAILY_WORK.value)} of the {show(work)} work a day, "
                "until the month after its own post is built",
                calendar.DAILY_WORK,
            ),
            Step(
                "The cost leaves out wages and upkeep while the building goes on",
                "strongholds/running#a-month",
            ),
        ],
    )


def _timing(start: Base, quotes: Sequence[Quote]) -> Block:
    weeks = weeks_to_build(start, [quote.work for quote in quotes])
    if weeks is None:
        text = "Builders: no workers would be free to finish it. Add a unit."
        return Note(text, "warning", calendar.DAILY_WORK)
    return Value("weeks", "Weeks", weeks, lead=True)


def _schedule(jobs: Sequence[Job], quotes: Sequence[Quote]) -> Table:
    lines = ((str(job), q.with_materials({}), q.work) for job, q in zip(jobs, quotes, strict=True))
    counts = [(line, len(list(run))) for line, run in groupby(lines)]
    rows = [
        (job if n == 1 else f"{job} × {n}", cost * n, work * n) for (job, cost, work), n in counts
    ]
    return Table("Before any benefactor's share", ("Job", "Credits", "Work"), rows)


def _founding(
    records: Records, start: Base, operation: Operation, due: int, later: int
) -> Iterator[Block]:
    if saved := records[BASE].name:
        yield calculator_link(f"Run {saved}", "stronghold-month")
        yield Note(f"The party has {saved}. To found another, first give that one up.")
    elif not any(shortfall.forbidden for shortfall in shortfalls(operation)):
        founded = Posting(f"Founding {start.name}", -due)
        yield Action(
            "found",
            f"Found {start.name}, paying {show(due)} credits now",
            lambda: post(records, founded).with_(BASE, replace(start, day=records[BOOKS].day)),
        )
        yield calculator_link("The party's books", "books")
        if (purse := records[BOOKS].purse) < due + later:
            short = f"The purse holds {show(purse)} of the {show(due + later)} credits needed."
            yield Note(f"{short} Add some in the books, or work will stop.", "warning")
