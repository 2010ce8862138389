"""Ability scores from the forum's points, or from dice."""

from typing import Annotated

from rules_py import Dice, Input, Note, Part, Refusal, Result, Table, Value, calculator, signed
from rules_py.forum.characters import POINTS
from rules_py.saga.characters.abilities import POINT_COSTS, SCORE_ROLL, Ability, modifier

Score = Annotated[int, Input(least=1, most=30)]


@calculator("Point buy", page="forum/characters")
def point_buy(
    dice: Dice,
    strength: Score = 12,
    dexterity: Score = 15,
    constitution: Score = 14,
    intelligence: Score = 12,
    wisdom: Score = 14,
    charisma: Score = 10,
) -> Result:
    """What a set of ability scores costs under the forum rules, with a rolled set beside it."""
    chosen = (strength, dexterity, constitution, intelligence, wisdom, charisma)
    scores, costs = dict(zip(Ability, chosen, strict=True)), POINT_COSTS.value
    for ability, score in scores.items():
        if score not in costs:
            message = f"Points buy scores from {min(costs)} to {max(costs)}, before species."
            raise Refusal(message, field=ability.value, rule=POINTS)
    spent = sum(costs[score] for score in chosen)
    left = POINTS.value - spent
    rows = [(a.label, score, signed(modifier(score)), costs[score]) for a, score in scores.items()]
    rolled = sorted((dice.roll(SCORE_ROLL.value, "score").total for _ in Ability), reverse=True)
    over = Note(f"That is {-left} over your {POINTS.value}.", "warning", POINTS)
    return Result(
        [
            Value("spent", "Spent", spent, lead=True),
            Value("left", "Left", left, lead=True),
            Value("legal", "Allowed", left >= 0, lead=True),
            *([over] if left < 0 else []),
            Table("", ("Ability", "Score", "Modifier", "Cost"), rows),
            Part(
                "Or roll, with the GM watching",
                [Value("rolled", "Six scores", ", ".join(map(str, rolled)))],
                folded=True,
            ),
        ]
    )
