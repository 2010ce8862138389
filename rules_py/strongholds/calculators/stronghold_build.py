"""The price of one structure."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules_py import Block, Input, Part, Refusal, Result, Step, Value, calculator, counted, show
from rules_py.core.words import listed
from rules_py.strongholds import calendar, construction, land, tiers
from rules_py.strongholds.averages import mean_harvest
from rules_py.strongholds.kinds import Task, Terrain
from rules_py.strongholds.structures.catalogue import StructureName, page_of, require
from rules_py.strongholds.structures.structure import Structure

_LEVELS = "strongholds/building#levels"
_MORE = "Several, or a length"


@calculator("Price a structure", page="strongholds/building")
def stronghold_build(
    structure: StructureName = "Temperature Control",
    tier: Annotated[
        int | None, Input("Stronghold's tier", least=0, most=tiers.TOP_TIER, blank="lowest allowed")
    ] = None,
    level: Annotated[int, Input("Its level", least=0, most=tiers.TOP_TIER)] = 0,
    way: Annotated[Literal["new", "refurbish", "retrofit"], Input("Built as")] = "new",
    terrain: Terrain = Terrain.OPEN,
    work_units: Annotated[int, Input("Units building", least=1, most=1000)] = 1,
    have_materials: Annotated[bool, Input("Materials at hand")] = True,
    employees: Annotated[bool, Input("They are employees")] = False,
    count: Annotated[int, Input("How many", least=1, most=10_000, group=_MORE)] = 1,
    length: Annotated[
        int | None,
        Input("Length", unit="feet", least=1, most=10**6, blank="of pipe or wall", group=_MORE),
    ] = None,
) -> Result:
    """The credits and time for one structure, and what it then needs and gives."""
    block = require(structure, "structure")
    tier = min(max(block.tier, level), tiers.TOP_TIER) if tier is None else tier
    if length:
        count *= -(-length // max(block.width, block.depth, 1))
    _check(block, tier, level, count)
    quote = construction.structure_quote(block, Task(way), tier, terrain)
    step = construction.structure_quote(block, Task.LEVEL, tier, terrain)
    bought = 0 if have_materials else quote.with_materials({}) - quote.credits
    cost = (quote.credits + bought + step.credits * level) * count
    work = (quote.work + step.work * level) * count
    daily = calendar.DAILY_WORK.value * work_units
    days, week = -(-work // daily), calendar.workdays(employees=employees)
    hardness = block.hardness(tier, level)
    posts = block.rank.label.lower() if block.has_posts else "staff"

    ground = land.TERRAIN.value[terrain]
    factors = f" × {tier} (tier)" * (tier > 1) + f" × {show(ground)} (terrain)" * (ground != 1)
    factors += f", as a {way}," * (way != "new")
    listing = f"{block.name}: {show(block.credits)} credits, {show(block.work)} work"
    working = [Step(listing, page_of(structure))]
    if factors:
        priced = f"{show(quote.credits)} credits, with {show(quote.work)} work"
        rule = "strongholds/building#credits"
        working.append(Step(f"{show(block.credits)}{factors} = {priced}", rule))
    if block.materials:
        crates = listed(f"{n} × {kind.label.lower()}" for kind, n in block.materials.items())
        source = "from your stores" if have_materials else f"bought for {show(bought)}"
        working.append(Step(f"Crates: {crates}, {source}", "strongholds/resources#prices"))
    if level:
        each = f"{show(step.credits)} credits and {show(step.work)} work"
        working.append(Step(f"{counted(level, 'level')}, at {each} each", _LEVELS))
    if count > 1:
        working.append(Step(f"× {show(count)} = {show(cost)} credits"))
    pace = f"{show(work)} work ÷ {show(daily)} a day, rounded up = {counted(days, 'workday')}"
    return Result(
        [
            Value("credits", "Cost", cost, "cr", lead=True),
            Value("work", "Work", work, lead=True),
            Value("workdays", "Workdays", days, lead=True),
            Value("weeks", "Weeks", -(-days // week)),
            Value("tier", "At tier", tier),
            Value("squares", "Floor", block.squares(level) * count, "squares"),
            Value("upkeep", "Upkeep a month", block.upkeep_at(level) * count, "cr"),
            Value("power", "Power needed", block.power_at(level) * count),
            Value("staff", f"Units of {posts}", block.staff_at(level) * count),
            *_gives(block, level, count),
            Part(
                "Under attack",
                [
                    Value("armor_class", "AC", hardness.armor_class),
                    Value("toughness", "Toughness", hardness.toughness),
                    Value("save", "Saves", tiers.modifier(hardness.toughness), "bonus"),
                    Value("superficial", "Superficial HP", hardness.superficial),
                    Value("structural", "Structural HP", hardness.structural),
                ],
            ),
        ],
        working=[*working, Step(pace, calendar.DAILY_WORK)],
    )


def _check(block: Structure, tier: int, level: int, count: int) -> None:
    if tier < block.tier:
        message = f"{block.name} needs a stronghold of tier {block.tier}."
        raise Refusal(message, field="tier", rule=page_of(block.name))
    if level and not block.upgrades:
        raise Refusal(f"{block.name} has no levels. Build another.", field="level", rule=_LEVELS)
    if level > tier:
        raise Refusal("A level cannot be above the tier.", field="level", rule=_LEVELS)
    if count > 1 and block.unique:
        message = f"A stronghold may have just one {block.name}."
        raise Refusal(message, field="count", rule=page_of(block.name))


def _gives(block: Structure, level: int, count: int) -> Iterator[Block]:
    amounts = {
        "generates": ("Power made", block.generates_at(level)),
        "beds": ("Beds", block.beds),
        "diners": ("Diners", block.diners),
        "storage": ("Crates stored", block.storage),
    }
    yield from (Value(key, label, n * count) for key, (label, n) in amounts.items() if n)
    if block.capacity:
        capacity = block.capacity + block.level_capacity * level
        yield Value("capacity", "Each has", capacity, block.capacity_of)
    if block.dc:
        yield Value("dc", "DC", block.dc)
    if block.uses:
        yield Value("uses", f"{block.uses.label} used", block.uses_crates * count, "crates")
    if block.produces:
        crates = mean_harvest(block.crates, level) * count
        yield Value("crates", f"{block.produces.label} a month", crates, "crates")
