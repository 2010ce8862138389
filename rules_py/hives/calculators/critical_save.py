"""A saving throw that can crit, as expected damage and rolled."""

from fractions import Fraction
from typing import Annotated

from rules_py import (
    Dice,
    Input,
    Note,
    Part,
    Result,
    Roll,
    Step,
    Table,
    Value,
    calculator,
    percent,
)
from rules_py.core.roll_odds import die_of
from rules_py.hives.checks import Check, Dc, Modifier
from rules_py.hives.saves import RANGES, WIDEST_RANGE, Outcome, Save, Spared, critical_range
from rules_py.hives.tiers import Level, OwnProficiency, Tier, proficiency_bonus

_EXAMPLE = Roll("8d6")
_MORE = "Advantage, keen and the variant"
Range = Annotated[int, Input(least=0, most=20)]


@calculator("Critical saving throw", page="hives/critical-saves")
def critical_save(
    dice: Dice,
    damage: Roll = _EXAMPLE,
    dc: Dc = 15,
    on_success: Annotated[Spared, Input("A success takes")] = Spared.HALF,
    fail_range: Annotated[Range, Input("Effect's critical fail range")] = 2,
    success_range: Annotated[Range, Input("Creature's critical success range")] = 0,
    tier: Annotated[Tier, Input("Tier in the save")] = Tier.PROFICIENT,
    level: Level = 5,
    modifier: Modifier = 2,
    proficiency: Annotated[OwnProficiency, Input(group=_MORE)] = None,
    keen: Annotated[Range, Input("Keen, on an alternate fire mode", group=_MORE)] = 0,
    advantage: Annotated[bool, Input(group=_MORE)] = False,
    disadvantage: Annotated[bool, Input(group=_MORE)] = False,
    maximum_on_one: Annotated[bool, Input("It deals its maximum on a 1", group=_MORE)] = False,
    variant: Annotated[bool, Input("Variant: a 1 or 20 settles it", group=_MORE)] = False,
) -> Result:
    """Expected damage from an effect whose save can critically fail or succeed."""
    check = Check(tier, proficiency_bonus(level, proficiency), modifier, advantage, disadvantage)
    fails_on = critical_range(fail_range, maximum_on_one=maximum_on_one, keen=keen)
    save = Save(check.bonus, dc, fails_on, critical_range(success_range), variant, on_success)
    ways = dict(die_of(damage).items())
    averages = {outcome: save.average_taken(outcome, ways) for outcome in Outcome}

    def expect(odds: dict[Outcome, Fraction]) -> Fraction:
        return sum((odds[outcome] * averages[outcome] for outcome in Outcome), Fraction(0))

    odds = save.outcome_odds(check.face_odds(save.passes))
    plain = Save(check.bonus, dc, spared=on_success)
    without = expect(plain.outcome_odds(check.face_odds(plain.passes)))

    face, steps = check.roll(dice, save.passes)
    outcome = save.outcome(face)
    steps.append(check.against(face, dc))
    rolled = 0
    if outcome in (Outcome.FAILURE, Outcome.SUCCESS):
        rolled, working = dice.roll(damage, "damage")
        steps.append(Step(f"Damage {working} = {rolled}"))
    saved = odds[Outcome.SUCCESS] + odds[Outcome.CRITICAL_SUCCESS]
    worst, best = odds[Outcome.CRITICAL_FAILURE], odds[Outcome.CRITICAL_SUCCESS]
    widest = WIDEST_RANGE.value
    capped = max(max(fail_range, maximum_on_one) + keen, success_range) > widest
    return Result(
        [
            *[Note(f"A critical range stops at {widest}.", "warning", WIDEST_RANGE)] * capped,
            Value("expected_damage", "Expected damage", expect(odds), lead=True),
            Value("success_chance", "Saves", saved, "chance", lead=True),
            Value("critical_failure_chance", "Crit fails", worst, "chance", lead=True),
            Value("critical_success_chance", "Critical success", best, "chance"),
            Value("without_criticals", "Expected, with no criticals", without),
            Table(
                "",
                ("Outcome", "Chance", "Average damage"),
                [(each.label, percent(odds[each]), averages[each]) for each in Outcome],
            ),
            Part(
                "The save, rolled",
                [
                    *steps,
                    Value("outcome", "Outcome", outcome),
                    Value("taken", "Damage", save.taken(outcome, rolled, min(ways), max(ways))),
                ],
            ),
        ],
        working=[*check.working(), Step(_ranges(save), RANGES)],
    )


def _ranges(save: Save) -> str:
    low, high = max(save.fail_range, save.naturals), max(save.success_range, save.naturals)
    failure = f"on {low} or less" if low else "never"
    success = f"on {21 - high} or more" if high else "never"
    return f"A failure is critical {failure}; a success, {success}"
