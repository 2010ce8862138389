"""Any dice expression, rolled and charted."""

from typing import Annotated

from rules_py import Block, Dice, Input, Note, Refusal, Result, Roll, Step, Value, calculator
from rules_py.core.odds import chance, mean
from rules_py.core.result import odds_chart
from rules_py.core.roll_odds import odds_of

_EXAMPLE = Roll("2d6+1")


@calculator("Dice", name="dice")
def roll_dice(
    dice: Dice,
    expression: Annotated[Roll, Input("Roll", help="Such as d20+5, 4d6kh3 or 1d6*10.")] = _EXAMPLE,
    target: Annotated[int | None, Input("Need at least", blank="optional")] = None,
) -> Result:
    """Roll any dice, and see the exact odds of every total."""
    total, working = dice.roll(expression, str(expression))
    blocks: list[Block] = [Value("total", "Rolled", total, lead=True), Step(f"{working} = {total}")]
    try:
        odds = odds_of(expression)
    except Refusal as refusal:
        return Result([*blocks, Note(str(refusal))])
    goal = total if target is None else target
    reached = chance(odds, lambda outcome: outcome >= goal)
    return Result(
        [
            *blocks,
            Value("mean", "Average", mean(odds), lead=True),
            Value("chance_at_least", f"{goal} or more", reached, "chance", lead=True),
            Value("chance", f"Exactly {goal}", odds.get(goal, 0), "chance"),
            Value("minimum", "Lowest", min(odds)),
            Value("maximum", "Highest", max(odds)),
            odds_chart(f"Odds of {expression}", "Total", odds, total),
        ]
    )
