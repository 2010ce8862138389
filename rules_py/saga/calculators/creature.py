"""A Ride check on a creature."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from rules_py import Block, Dice, Input, Note, Refusal, Result, Step, Value, calculator
from rules_py.core.odds import check_chance
from rules_py.saga import creatures
from rules_py.saga.creatures import Age, Task
from rules_py.saga.skill_inputs import bonus_in, total_of
from rules_py.saga.skills.checks import make_check

_ACTIONS = {Task.HANDLE: "A move action", Task.PUSH: "A full round"}


def _for(*tasks: Task) -> Callable[[Mapping[str, Any]], bool]:
    return lambda inputs: inputs["task"] in tasks


@calculator("Train and handle a creature", page="saga/creatures")
def creature(
    dice: Dice,
    task: Annotated[
        Task, Input(help="Handle for a trick that it knows, or else push.")
    ] = Task.DOMESTICATE,
    ride: Annotated[int, bonus_in("Ride")] = 8,
    check: Annotated[int | None, total_of("Ride")] = None,
    intelligence: Annotated[int, Input("Its Intelligence", least=1, most=30)] = 2,
    level: Annotated[
        int, Input("An adult's level", least=0, most=40, when=_for(Task.DOMESTICATE))
    ] = 3,
    age: Annotated[Age, Input("Its age", when=_for(Task.DOMESTICATE))] = Age.JUVENILE,
    tricks: Annotated[int, Input("Tricks known", least=0, most=50, when=_for(Task.TEACH))] = 0,
    hard: Annotated[bool, Input("A hard or combat trick", when=_for(Task.TEACH))] = False,
    injured: Annotated[bool, Input("It is injured", when=_for(*_ACTIONS))] = False,
) -> Result:
    """The DC, time and odds of taming a creature, teaching it a trick or giving it an order."""
    limits = creatures.MOST_TRICKS
    if intelligence not in limits.value:
        message = f"With Intelligence over {max(limits.value)}, it is a person. Try Persuasion."
        raise Refusal(message, field="intelligence", rule=limits)
    if task is Task.TEACH and tricks >= (most := limits.value[intelligence]):
        message = f"With Intelligence {intelligence}, it can learn only {most} tricks."
        raise Refusal(message, field="tricks", rule=limits)
    parts = creatures.dc_parts(task, level, age, hard=hard, injured=injured)
    dc = sum(parts.values())
    odds, days = check_chance(ride, dc), creatures.days_for(task, age)
    total, step = make_check(dice, "Ride", ride, check)
    blocks: list[Block] = [
        Value("dc", "DC", dc, lead=True),
        Value("success_chance", "Success", odds, "chance", lead=True),
        Value("outcome", "This try", "Success" if total >= dc else "Failure", lead=True),
    ]
    if days is None:
        blocks.append(Value("time", "Time", _ACTIONS.get(task, "Until it is a juvenile")))
    else:
        blocks.append(Value("days", "Days for each try", days))
        if odds:
            blocks.append(Value("mean_days", "Average days, with retries", days / odds))
    if not odds:
        blocks.append(Note("No roll is high enough. Find a better handler, or help.", "warning"))
    sums = " + ".join(f"{amount} ({why})" for why, amount in parts.items())
    return Result(blocks, working=[Step(f"{sums} = DC {dc}", creatures.DC), step])
