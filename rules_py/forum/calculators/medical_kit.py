"""Treating someone with each kind of kit."""

from fractions import Fraction
from typing import Annotated

from rules_py import (
    Block,
    Dice,
    Input,
    Refusal,
    Result,
    Step,
    Table,
    Value,
    calculator,
    percent,
    signed,
)
from rules_py.core.odds import D20, check_chance
from rules_py.forum.medicine import DC, KITS, Kit, Treatment
from rules_py.saga.skill_inputs import bonus_in, total_of
from rules_py.saga.skills.checks import make_check


def _for(treatment: Treatment, label: str) -> Input:
    return Input(label, least=0, most=60, when=lambda inputs: inputs["treatment"] is treatment)


@calculator("Medical kits", page="forum/medical-kits")
def medical_kit(
    dice: Dice,
    treatment: Treatment = Treatment.FIRST_AID,
    kit: Annotated[Kit | None, Input(blank="The best")] = None,
    treat_injury: Annotated[int, bonus_in("Treat Injury")] = 6,
    level: Annotated[int, _for(Treatment.FIRST_AID, "Patient’s level")] = 3,
    poison_dc: Annotated[int, _for(Treatment.POISON, "The poison’s DC")] = 15,
    check: Annotated[int | None, total_of("Treat Injury"), Input(help="With the kit.")] = None,
) -> Result:
    """The odds of first aid, an antidote or a revival with each kit, and a roll."""
    dc = DC.value.get(treatment, poison_dc)
    bonuses = {
        each: bonus
        for each, aid in KITS.value.items()
        if (bonus := aid.bonus(treatment)) is not None
    }
    kit = kit or max(bonuses, key=bonuses.__getitem__, default=Kit.MEDPAC)
    if kit not in bonuses:
        raise Refusal(f"{kit.label}: no use for this treatment.", field="kit", rule=KITS)
    bonus = treat_injury + bonuses[kit]
    made = make_check(dice, "Treat Injury", bonus, check)

    def healed(total: int) -> int:
        return level + total - dc if total >= dc else 0

    blocks: list[Block] = [
        Value("success_chance", "Chance", check_chance(bonus, dc), "chance", lead=True),
        Value("outcome", "Rolled", "Success" if made.total >= dc else "Failure", lead=True),
    ]
    if treatment is Treatment.FIRST_AID:
        average = Fraction(sum(healed(face + bonus) for face in D20), len(D20))
        blocks.append(Value("hp", "Healed", healed(made.total), "HP", lead=True))
        blocks.append(Value("mean_hp", "Healed on average", average, "HP"))
    rows = [
        (
            each.label,
            KITS.value[each].price,
            signed(adds),
            percent(check_chance(treat_injury + adds, dc)),
        )
        for each, adds in bonuses.items()
    ]
    table = Table("Each kit", ("Kit", "Price", "Adds", "Chance"), rows, [list(bonuses).index(kit)])
    added = f"{signed(treat_injury)} {signed(bonuses[kit])} for the {kit.label.lower()}"
    return Result(
        [*blocks, Value("bonus", "Bonus", bonus, "bonus"), Value("dc", "DC", dc), table],
        working=[Step(f"{added} = {signed(bonus)}", KITS), Step(made.step.text, DC)],
    )
