"""A check at any tier of proficiency, with the tiers compared."""

from fractions import Fraction
from typing import Annotated

from rules_py import (
    Block,
    Chart,
    Choice,
    Dice,
    Input,
    Part,
    Refusal,
    Result,
    Step,
    Table,
    Value,
    calculator,
    percent,
    signed,
)
from rules_py.core.odds import D20
from rules_py.hives.checks import CAREFUL_FACE, CAREFUL_MINUTES, Check, Dc, Modifier
from rules_py.hives.tiers import TIERS, Level, OwnProficiency, Tier, proficiency_bonus

_IF_CAREFUL = Input(when=lambda inputs: inputs["careful"])


class Kind(Choice):
    """What is being rolled."""

    SKILL = "skill"
    TOOL = "tool"
    SAVE = "save", "Saving throw"
    WEAPON = "weapon", "Weapon attack"


@calculator("Check with proficiency tiers", page="hives/checks")
def sw5e_check(
    dice: Dice,
    tier: Tier = Tier.MASTERY,
    level: Level = 5,
    modifier: Modifier = 3,
    dc: Dc = 20,
    kind: Annotated[Kind, Input("Rolling for")] = Kind.SKILL,
    proficiency: OwnProficiency = None,
    advantage: bool = False,
    disadvantage: bool = False,
    careful: Annotated[bool, Input("Careful check")] = False,
    minutes: Annotated[
        int | None, Input("Time spent", unit="minutes", least=0, blank="enough"), _IF_CAREFUL
    ] = None,
    stakes: Annotated[bool, Input("Failing has consequences"), _IF_CAREFUL] = True,
) -> Result:
    """The bonus and exact odds at any tier, with the check rolled and all the tiers compared."""
    tiers = [t for t in Tier if kind is not Kind.WEAPON or TIERS.value[t].weapons]
    if tier not in tiers:
        raise Refusal(f"Nobody has {tier.label.lower()} with a weapon.", field="tier", rule=TIERS)
    check = Check(tier, proficiency_bonus(level, proficiency), modifier, advantage, disadvantage)

    def passes(face: int) -> bool:
        # An attack roll keeps the base game's sure hit and sure miss.
        return face == 20 if kind is Kind.WEAPON and face in (1, 20) else face + check.bonus >= dc

    def odds(of: Check, against: int) -> Fraction:
        if careful:
            return Fraction(of.edge >= 0 and of.careful_face() + of.bonus >= against)
        if kind is Kind.WEAPON:
            against = of.bonus + min(max(against - of.bonus, 2), 20)
        return of.chance(against)

    if careful:
        _allow_care(kind, minutes, stakes)
        face = check.careful_face()
        steps = [Step(f"Taking care counts as a roll of {face}", CAREFUL_FACE)]
    else:
        face, steps = check.roll(dice, passes)
    total = face + check.bonus
    rivals = {t.label: check._replace(tier=t) for t in tiers}
    bonuses = [rival.bonus for rival in rivals.values()]
    charted = range(min(bonuses) + D20.start, max(bonuses) + D20.stop + 1)  # certain to hopeless
    compared: list[Block] = [
        Chart(
            "Chance of success by tier",
            "DC",
            [str(at) for at in charted],
            {name: [odds(rival, at) for at in charted] for name, rival in rivals.items()},
            "lines",
            chances=True,
        ),
        Table(
            f"Against DC {dc}",
            ("Tier", "Bonus", "Success"),
            [(name, signed(r.bonus), percent(odds(r, dc))) for name, r in rivals.items()],
            [tiers.index(tier)],
        ),
    ]
    average = Fraction(face) if careful else check.best_average()
    return Result(
        [
            Value("bonus", "Bonus", check.bonus, "bonus", lead=True),
            Value("success_chance", "Success", odds(check, dc), "chance", lead=True),
            Value("total", "Taken" if careful else "Rolled", total, lead=True),
            Value("outcome", "Outcome", "Success" if passes(face) else "Failure"),
            Value("average_total", "Average, aiming high", average + check.bonus),
            *steps,
            check.against(face, dc),
            Part("The tiers compared", compared),
        ],
        working=check.working(),
    )


def _allow_care(kind: Kind, minutes: int | None, stakes: bool) -> None:
    if kind not in (Kind.SKILL, Kind.TOOL):
        message = "Only a skill or tool check can be made carefully."
        raise Refusal(message, field="careful", rule=CAREFUL_FACE)
    if minutes is not None and minutes < CAREFUL_MINUTES.value:
        message = f"A careful check takes at least {CAREFUL_MINUTES.value} minutes."
        raise Refusal(message, field="minutes", rule=CAREFUL_MINUTES)
    if not stakes:
        message = "A careful check is only for a task at which failing has consequences."
        raise Refusal(message, field="stakes", rule=CAREFUL_FACE)
