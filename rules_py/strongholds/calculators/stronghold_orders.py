"""Giving orders at the party's stronghold."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules_py import (
    Action,
    Block,
    Choice,
    Dice,
    Input,
    Note,
    Part,
    Records,
    Result,
    Value,
    calculator,
    calculator_link,
    show,
)
from rules_py.general.books import BOOKS, Posting, post
from rules_py.strongholds import construction, orders, overview, tiers
from rules_py.strongholds.base import BASE, Base, Building, Crew
from rules_py.strongholds.kinds import Duty, Rank, Resource, Task, Terms
from rules_py.strongholds.operation import Operation
from rules_py.strongholds.plan import Count, example
from rules_py.strongholds.structures.catalogue import StructureName, require, structure_of


class Kind(Choice):
    """What can be ordered."""

    BUILD = "build"
    LEVEL = "level", "Raise a level"
    TIER = "tier", "Raise the tier"
    DEMOLISH = "demolish"
    DAMAGE = "damage", "Take damage"
    HIRE = "hire"
    PROMOTE = "promote", "Promote guards"
    ASSIGN = "assign", "Change a duty"
    DISMISS = "dismiss"
    BUY = "buy", "Buy crates"
    SELL = "sell", "Sell crates"
    LAND = "land", "Buy land"
    BENEFACTOR = "benefactor"


def _base(records: Records) -> Base:
    return records[BASE] if records[BASE].name else example()


def _buildings(base: Base) -> dict[str, Building]:
    return {f"{each.number}. {each.structure}": each for each in base.buildings}


def _crews(base: Base) -> dict[str, Crew]:
    return {f"{at}. {crew}": crew for at, crew in enumerate(base.crews, 1)}


def _to(*kinds: Kind, label: str = "") -> Input:
    return Input(label, when=lambda inputs: inputs["order"] in kinds)


def _placing(*, fitting: bool, label: str) -> Input:
    return Input(
        label,
        when=lambda inputs: (
            inputs["order"] is Kind.BUILD
            and structure_of(inputs["structure"]).is_fitting == fitting
        ),
    )


_Damage = Literal["energy", "kinetic", "necrotic", "poison", "psychic", "other"]
_HIRING = _to(Kind.HIRE)
_Share = Annotated[
    int | None, Input(unit="%", least=0, most=100, blank="as it is"), _to(Kind.BENEFACTOR)
]


@calculator("Stronghold orders", page="strongholds/running")
def stronghold_orders(  # noqa: C901 (one flat case for each order)
    dice: Dice,
    records: Records,
    order: Annotated[Kind | None, Input(blank="Choose")] = Kind.BUILD,
    structure: Annotated[StructureName, _to(Kind.BUILD)] = "Storehouse",
    count: Annotated[Count, _to(Kind.BUILD)] = 1,
    way: Annotated[
        Literal["new", "refurbish", "retrofit"], _to(Kind.BUILD, label="Built as")
    ] = "new",
    upstairs: Annotated[bool, _placing(fitting=False, label="On another floor")] = False,
    host: Annotated[StructureName, _placing(fitting=True, label="Inside")] = "",
    which: Annotated[
        str,
        Input(options=lambda records: _buildings(_base(records)), blank="Choose"),
        _to(Kind.LEVEL, Kind.DEMOLISH, Kind.DAMAGE),
    ] = "",
    amount: Annotated[int, Input(least=1, most=10**6), _to(Kind.DAMAGE, label="Damage")] = 20,
    damage_type: Annotated[_Damage, _to(Kind.DAMAGE, label="Type")] = "energy",
    enhanced: Annotated[bool, _to(Kind.DAMAGE, label="Enhanced weapon")] = False,
    rank: Annotated[Rank, _HIRING] = Rank.UNTRAINED,
    units: Annotated[int, Input(least=1, most=50), _HIRING] = 1,
    terms: Annotated[Terms, _HIRING] = Terms.RESIDENTS,
    people: Annotated[int, Input("People in each", least=1, most=50), _HIRING] = Crew.people,
    specialties: Annotated[
        tuple[str, ...],
        Input("Specialty", longest=2, when=lambda i: i["rank"] in (Rank.SKILLED, Rank.EXPERT)),
    ] = (),
    duty: Annotated[Duty, _to(Kind.HIRE, Kind.ASSIGN, label="When spare")] = Duty.BUILD,
    experienced: Annotated[
        bool, Input("An experienced buyer", when=lambda inputs: inputs["terms"] is Terms.SLAVES)
    ] = False,
    who: Annotated[
        str,
        Input(options=lambda records: _crews(_base(records)), blank="Choose"),
        _to(Kind.PROMOTE, Kind.ASSIGN, Kind.DISMISS),
    ] = "",
    resource: Annotated[Resource, _to(Kind.BUY, Kind.SELL)] = Resource.FOOD,
    crates: Annotated[int, Input(least=1, most=10**6), _to(Kind.BUY, Kind.SELL)] = 1,
    squares: Annotated[int, Input(least=1, most=10**7), _to(Kind.LAND)] = 25,
    building_share: Annotated[_Share, Input("Share of building")] = None,
    upkeep_share: Annotated[_Share, Input("Share of upkeep")] = None,
) -> Result:
    """Build, upgrade, hire, trade or take damage, and see what it changes first."""
    base = _base(records)
    building, crew = _buildings(base).get(which), _crews(base).get(who)
    match order:
        case Kind.BUILD:
            inside = host and require(host, "host").name
            wanted = Building(0, require(structure, "structure").name, 0, upstairs, inside)
            change = orders.build(base, Task(way), wanted, count)
        case Kind.TIER:
            change = orders.raise_tier(base)
        case Kind.LEVEL | Kind.DEMOLISH if building:
            act = orders.raise_level if order is Kind.LEVEL else orders.demolish
            change = act(base, building)
        case Kind.DAMAGE if building:
            strong = bool(structure_of(building.structure).reinforced)
            taken = tiers.damage_taken(amount, damage_type, reinforced=strong, enhanced=enhanced)
            change = orders.damage(base, building, taken)
        case Kind.HIRE:
            hired = Crew(rank, units, terms, people, specialties, duty)
            change = orders.hire(base, hired, dice, experienced=experienced)
        case Kind.PROMOTE | Kind.DISMISS if crew:
            move = orders.promote if order is Kind.PROMOTE else orders.dismiss
            change = move(base, crew)
        case Kind.BUY | Kind.SELL:
            change = orders.trade(base, resource, crates if order is Kind.BUY else -crates)
        case Kind.LAND:
            change = orders.buy_land(base, squares)
        case Kind.ASSIGN if crew:
            change = orders.assign(base, crew, duty)
        case Kind.BENEFACTOR:
            change = orders.fund(base, building_share, upkeep_share)
        case _:
            return _outcome(records, base, None)
    if order in (Kind.BUILD, Kind.LEVEL, Kind.HIRE):
        orders.check(base, change.after)
    return _outcome(records, base, change)


def _outcome(records: Records, base: Base, change: orders.Order | None) -> Result:
    """What an order would do or, until one has been chosen, how things stand."""
    after = change.after if change else base
    future, quotes = construction.projected(after)
    added = quotes[len(base.jobs) :]
    share = base.building_share
    later = sum(construction.own_share(quote.with_materials({}), share) for quote in added)
    complete, now = Operation(future), Operation(after)
    when = "With this order, once" if change else "Once"
    return Result(
        [
            Value("cost", "Now", change.cost if change else 0, "cr", lead=True),
            Value("later", "When begun", later, "cr", lead=True),
            overview.budget(complete)[0],
            *_giving(records, change),
            Value("work", "Work", sum(quote.work for quote in added)),
            Value("jobs", "Jobs already waiting", len(base.jobs)),
            Value("purse", "Purse", records[BOOKS].purse, "cr"),
            Part(
                f"{when} all the work is done",
                [*overview.missing(complete), *overview.figures(complete)],
            ),
            overview.structures(now),
            overview.holdings(now),
        ]
    )


def _giving(records: Records, change: orders.Order | None) -> Iterator[Block]:
    if not (name := records[BASE].name):
        yield Note("This is an example outpost. Found your own to give it orders.")
        yield calculator_link("Stronghold planner", "stronghold")
        return
    if change:
        posting = Posting(f"{name}: {change.label}", -change.cost)
        yield Action(
            "order",
            change.label + (f" for {show(abs(change.cost))} credits" if change.cost else ""),
            lambda: post(records, posting).with_(BASE, change.after),
            {"which": "", "who": "", "order": ""},
        )
    else:
        yield Note("Choose the next order, or let time pass.", rule="strongholds/running#orders")
    yield calculator_link(f"Run {name}", "stronghold-month")
