"""Rolling for a lost limb."""

from fractions import Fraction
from typing import Annotated

from rules_py import Dice, Input, Note, Part, Refusal, Result, Step, Value, calculator, signed
from rules_py.core.odds import check_chance
from rules_py.saga import injuries
from rules_py.saga.injuries import Limb, Shape
from rules_py.saga.skill_inputs import LEAST_BONUS, MOST_BONUS
from rules_py.saga.skills.checks import ABILITY_FACTOR

_EARLIER = "Earlier injuries"


@calculator("Limb loss", page="saga/injuries")
def limb_loss(
    dice: Dice,
    shape: Annotated[Shape, Input("Body")] = Shape.USUAL,
    constitution: Annotated[
        int,
        Input(
            "CON modifier",
            least=LEAST_BONUS,
            most=MOST_BONUS,
            topic="saga.character.constitution_modifier",
        ),
    ] = 1,
    droid: Annotated[bool, Input("A droid")] = False,
    used: Annotated[bool, Input("Lost one in this crisis")] = False,
    missing: Annotated[tuple[Limb, ...], Input("Already missing", group=_EARLIER)] = (),
    prostheses: Annotated[int, Input("Full prostheses", least=0, most=12, group=_EARLIER)] = 0,
) -> Result:
    """Lose a limb instead of your life, and see the odds of coming round."""
    if droid:
        raise Refusal("A droid is destroyed all the same.", field="droid", rule=injuries.LIMBS)
    if used:
        message = "A limb buys a life only once in a crisis. The character dies."
        raise Refusal(message, field="used", rule=injuries.LIMBS)
    if not (left := injuries.at_risk(shape, missing)):
        raise Refusal("There is nothing left to lose.", field="missing", rule=injuries.LIMBS)
    sides, working = injuries.LIMB_DIE.value[shape], []
    while (face := dice.die(sides, "Limb loss")) not in left:
        working.append(Step(f"d{sides} shows {face}, which is gone already", injuries.LIMBS))
    limb = left[face]
    bonus, dc = constitution * ABILITY_FACTOR.value, injuries.WAKING_DC.value
    wakes = check_chance(bonus, dc)
    survives = check_chance(bonus, dc - injuries.FATAL_MARGIN.value + 1)
    penalty = -injuries.force_penalty(prostheses + 1)
    return Result(
        [
            Value("limb", "Lost", limb.label, lead=True),
            Value("wake_chance", "Waking up", wakes, "chance", lead=True),
            Note(injuries.DRAWBACKS.value[limb.part], "warning", injuries.DRAWBACKS),
            Value("limb_chance", "Chance of that limb", Fraction(1, len(left)), "chance"),
            Value("force_penalty", "Use the Force, once it is replaced", penalty, "bonus"),
            Part(
                f"Waking up: d20{signed(bonus)}, DC {dc}",
                [
                    Value("fatal_chance", "Fatal, before losing a limb", 1 - survives, "chance"),
                    Value("fatal_after_chance", "Fatal, after losing one", 1 - wakes, "chance"),
                ],
            ),
        ],
        working=[*working, Step(f"d{sides} shows {face}: {limb.label.lower()}", injuries.LIMBS)],
    )
