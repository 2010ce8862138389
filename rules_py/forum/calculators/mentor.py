"""What a Force user cannot learn alone."""

from typing import Annotated

from rules_py import Block, Input, Refusal, Result, Step, Value, calculator
from rules_py.forum.characters import (
    LOST_POWERS,
    SELF_TAUGHT_LEVEL,
    Calling,
    is_lost,
    lost_lore,
    needs_mentor,
)

_LORE = Input(options=lambda _: lost_lore(), search=True, any_name=True)


@calculator("Mentors and lost powers", page="forum/the-force")
def mentor(
    calling: Annotated[Calling, Input("Next level in")] = Calling.JEDI,
    level: Annotated[
        int, Input("Heroic level now", least=0, most=20, topic="saga.character.level")
    ] = 3,
    class_levels: Annotated[
        int,
        Input(
            "Levels in that class",
            least=0,
            most=20,
            when=lambda inputs: inputs["calling"] is not Calling.JEDI,
        ),
    ] = 0,
    learning: Annotated[str, Input("Power or talent", blank="none", longest=60), _LORE] = "",
) -> Result:
    """Whether your next level, power or talent needs someone to teach it."""
    if class_levels > level:
        raise Refusal("That is more than your heroic level.", field="class_levels")
    needed = needs_mentor(calling, level, class_levels)
    why = (
        f"A Jedi needs one until they have reached heroic level {SELF_TAUGHT_LEVEL.value}"
        if calling is Calling.JEDI
        else f"Only the first level of {calling.label} needs one"
    )
    blocks: list[Block] = [Value("needs_mentor", "Needs a mentor", needed, lead=True)]
    working = [Step(why, SELF_TAUGHT_LEVEL)]
    if learning:
        lost = is_lost(learning)
        blocks.append(Value("lost", "Lost lore", lost, lead=True))
        verdict = (
            "is lost: find someone who knows it" if lost else "is not on the lists of lost lore"
        )
        working.append(Step(f"“{learning}” {verdict}", LOST_POWERS))
    return Result(blocks, working=working)
