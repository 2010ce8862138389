"""Where a blast throws someone."""

from rules_py import Dice, Note, Result, Value, calculator
from rules_py.forum.combat import BLAST, scattered
from rules_py.forum.diagram import diagram


@calculator("Explosion", page="forum/combat")
def explosion(dice: Dice) -> Result:
    """How far and which way a grenade, missile or ship's gun throws the person that it hurts."""
    flight = scattered("Target", BLAST.value, dice)
    return Result(
        [
            Value("squares", "Thrown", flight.squares, "sq", lead=True),
            Value("direction", "Direction", flight.way, lead=True),
            diagram([flight]),
            Note("They land prone, having dropped whatever they held.", rule=BLAST),
        ]
    )
