"""Where a blast throws people."""

from typing import Annotated

from rules_py import Dice, Input, Note, Result, Value, calculator
from rules_py.forum.combat import BLAST, scattered
from rules_py.forum.diagram import diagram


@calculator("Explosion", page="forum/combat")
def explosion(
    dice: Dice, targets: Annotated[int, Input("People hurt", least=1, most=12)] = 1
) -> Result:
    """How far and which way a grenade, missile or ship's gun throws each person that it hurts."""
    names = [f"Target {number}" for number in range(1, targets + 1)] if targets > 1 else ["Target"]
    flights = [scattered(name, BLAST.value, dice) for name in names]
    return Result(
        [
            Value("squares", names[0], flights[0].squares, "sq", lead=True),
            Value("direction", "Direction", flights[0].way, lead=True),
            diagram(flights),
            Note("Each flies from their own square, drops all and lands prone.", rule=BLAST),
        ]
    )
