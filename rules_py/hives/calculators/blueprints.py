"""The blueprints that a crafter knows, tool by tool."""

from dataclasses import dataclass
from typing import Annotated

from rules_py import Input, Result, Step, Table, Value, calculator, counted, show
from rules_py.hives.crafting import (
    BLUEPRINTS_PER_LEVEL,
    RARITY_LEVEL,
    SWAPS,
    blueprints_known,
    knows_unenhanced,
    rarest_at,
)
from rules_py.hives.tiers import Level, Tier


@dataclass(frozen=True)
class Tool:
    """One tool, and how well the crafter knows it."""

    name: Annotated[str, Input("Tool", longest=60)] = ""
    tier: Tier = Tier.PROFICIENT


_EXAMPLE = (Tool("Armstech's implements"),)


@calculator("Blueprints known", page="hives/blueprints")
def blueprints(
    level: Level = 3,
    tools: Annotated[tuple[Tool, ...], Input("Tools", longest=30)] = _EXAMPLE,
) -> Result:
    """How many enhanced items a crafter knows how to make with each tool, and how rare."""
    rows = [
        (tool.name or f"Tool {at}", blueprints_known(tool.tier, level), knows_unenhanced(tool.tier))
        for at, tool in enumerate(tools, 1)
    ]
    working = [
        Step(
            f"{name}: level {level} × {show(BLUEPRINTS_PER_LEVEL.value[tool.tier])}, "
            f"rounded up, is {known}",
            BLUEPRINTS_PER_LEVEL,
        )
        for tool, (name, known, _) in zip(tools, rows, strict=True)
    ]
    later = [(needs, rarity) for rarity, needs in RARITY_LEVEL.value.items() if needs > level]
    if later:
        needs, rarity = min(later)
        working.append(Step(f"{rarity.label} blueprints open at level {needs}", RARITY_LEVEL))
    working.append(Step(f"At each new level, swap {counted(SWAPS.value, 'blueprint')}", SWAPS))
    return Result(
        [
            Value("blueprints", "Blueprints", sum(known for _, known, _ in rows), lead=True),
            Value("rarity", "Rarest allowed", rarest_at(level) or "None", lead=True),
            Table("", ("Tool", "Blueprints", "All unenhanced items"), rows),
        ],
        working=working,
    )
