"""What an unarmed hit does besides damage."""

from fractions import Fraction
from typing import Annotated

from rules_py import Block, Dice, Input, Note, Result, Step, Value, calculator, counted
from rules_py.core.odds import check_chance
from rules_py.forum.combat import PUSH, TUMBLE, Compass, knocked_back
from rules_py.forum.diagram import diagram
from rules_py.saga.skill_inputs import bonus_in, total_of
from rules_py.saga.skills.checks import make_check

_MARTIAL = Input(when=lambda inputs: inputs["martial_arts"])
_MAY_TUMBLE = Input(when=lambda inputs: inputs["tumbles"] and not inputs["critical"])


@calculator("Knockdown", page="forum/combat")
def knockdown(
    dice: Dice,
    attack: Annotated[int, Input("Attack total", least=-20, most=100)] = 22,
    away: Annotated[Compass, Input("Pushed toward")] = Compass.EAST,
    martial_arts: Annotated[bool, Input("Martial arts feat")] = True,
    critical: Annotated[bool, Input("Critical hit"), _MARTIAL] = False,
    items: Annotated[int, Input("Things held", least=0, most=8), _MARTIAL] = 1,
    tumbles: Annotated[
        bool, Input("Tries to stay up", when=lambda inputs: not inputs["critical"])
    ] = True,
    acrobatics: Annotated[int, bonus_in("Acrobatics"), _MAY_TUMBLE] = 4,
    check: Annotated[int | None, total_of("Acrobatics"), _MAY_TUMBLE] = None,
) -> Result:
    """Whether an unarmed hit floors its target, and where they and their weapons land."""
    chance, stays_up = Fraction(0), False
    working = []
    if critical:
        working.append(Step("A martial artist’s critical hit allows no check", PUSH))
    elif tumbles:
        chance = check_chance(acrobatics, attack)
        made = make_check(dice, "Acrobatics", acrobatics, check)
        stays_up = made.total >= attack
        working.append(Step(f"{made.step.text}, against the attack’s {attack}", PUSH))
    blocks: list[Block] = [
        Value("outcome", "Target", "Stays up" if stays_up else "Prone", lead=True),
        Value("stand_chance", "Staying up", chance, "chance", lead=True),
    ]
    if stays_up:
        step = f"They keep hold of everything and may move {counted(TUMBLE.value, 'square')}."
        blocks.append(Note(f"{step} They still take the damage.", "good", TUMBLE))
    else:
        flights = knocked_back(away, martial_arts, items, dice)
        blocks += [
            Value("squares", "Pushed", flights[0].squares, "sq", lead=True),
            diagram(flights, away),
        ]
    return Result(blocks, working=working)
