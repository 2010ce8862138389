"""What some units get done."""

from fractions import Fraction
from typing import Annotated, Literal

from rules_py import Input, Result, Step, Value, calculator, counted
from rules_py.strongholds import calendar, personnel, tiers
from rules_py.strongholds.averages import mean_gathered
from rules_py.strongholds.kinds import Rank


@calculator("Stronghold labor", page="strongholds/personnel")
def stronghold_labor(
    units: Annotated[int, Input(least=1, most=1000)] = 1,
    weeks: Annotated[int, Input(least=1, most=1000)] = 1,
    tier: Annotated[int, Input("Stronghold's tier", least=0, most=tiers.TOP_TIER)] = 1,
    gatherers: Annotated[
        Literal["untrained", "trained", "skilled", "expert"], Input("Gathering as")
    ] = "untrained",
    employees: Annotated[bool, Input("They are employees")] = False,
) -> Result:
    """How much some units can build, haul, clear, repair or gather."""
    week = calendar.workdays(employees=employees)
    days = week * units * weeks
    repair_dice = min(week, personnel.CRATE_DICE.value) * units * weeks
    die, bonus = tiers.TIERS.value[tier].hit_die, tiers.modifier(tiers.toughness(tier))
    modifier = personnel.GATHERING.value[Rank(gatherers)]
    clearing = personnel.CLEARING.value
    return Result(
        [
            Value("work", "Building work", days * calendar.DAILY_WORK.value, lead=True),
            Value("hauled", "Or crates hauled", days * personnel.HAULING.value, lead=True),
            Value("cleared", "Or Huge objects cleared", days * clearing["huge"]),
            Value("cleared_gargantuan", "Or Gargantuan ones", days * clearing["gargantuan"]),
            Value("repair_dice", "Or repair dice", repair_dice, f"× (d{die} + {bonus})"),
            Value(
                "repaired", "Which mend about", repair_dice * (Fraction(die + 1, 2) + bonus), "HP"
            ),
            Value("gathered", "Or crates gathered", mean_gathered(modifier) * units * weeks),
        ],
        working=[
            Step(
                f"{counted(units, 'unit')} × {counted(weeks, 'week')} × {counted(week, 'day')} = "
                f"{counted(days, 'day')} of one unit's work",
                calendar.WORKDAYS,
            ),
            Step(
                f"Repairs use {counted(units * weeks, 'crate')} of materials", personnel.CRATE_DICE
            ),
        ],
    )
