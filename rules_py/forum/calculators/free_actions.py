"""How much a character can say and do for free in a round."""

from typing import Annotated

from rules_py import Input, Note, Result, Step, Value, calculator, signed
from rules_py.forum import variants
from rules_py.forum.combat import FREE_ACTIONS, free_actions_for


def _modifier(ability: str) -> Input:
    topic = f"saga.character.{ability.lower()}_modifier"
    return Input(f"{ability} modifier", least=-20, most=60, topic=topic)


@calculator("Free actions", page="forum/combat")
def free_actions(
    charisma: Annotated[int, _modifier("Charisma")] = 2,
    intelligence: Annotated[int, _modifier("Intelligence")] = 1,
) -> Result:
    """The free actions that a character has each round."""
    if not variants.FREE_ACTIONS.value:
        off = Note("This campaign has switched the limit off.", rule=variants.FREE_ACTIONS)
        return Result([Value("actions", "Free actions", "No limit", lead=True), off])
    actions, least = free_actions_for(charisma, intelligence), FREE_ACTIONS.value
    better = f"{least} {signed(max(charisma, intelligence))} for the better modifier"
    return Result(
        [Value("actions", "Free actions", actions, "a round", lead=True)],
        working=[Step(f"{better}, and never under {least}: {actions}", FREE_ACTIONS)],
    )
