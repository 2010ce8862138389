"""One hit on a creature, droid or vehicle."""

from typing import Annotated, Literal

from rules_py import (
    Block,
    Dice,
    Input,
    Note,
    Result,
    Roll,
    Step,
    Value,
    calculator,
    calculator_link,
    counted,
)
from rules_py.saga import condition
from rules_py.saga.damage import (
    AGAINST_FORTITUDE,
    HIT_STEPS,
    STUN_STEPS,
    Body,
    DamageType,
    Hit,
    Target,
    strike,
)

_MORE = "Resistances and earlier wounds"
_ZERO = "saga/injuries#at-zero-hit-points"
_Number = Annotated[int, Input(least=0, most=10**6)]
_Types = Annotated[tuple[DamageType, ...], Input(group=_MORE)]
_BLASTER = Roll("3d8")


@calculator("Damage", page="saga/damage")
def damage(
    dice: Dice,
    amount: Annotated[Roll, Input("Damage", help="A roll, or a total.")] = _BLASTER,
    kind: Annotated[DamageType, Input("Type")] = DamageType.ENERGY,
    second: Annotated[DamageType | None, Input("Second type", blank="None")] = None,
    joined: Annotated[
        Literal["and", "or"], Input("Joined by", when=lambda inputs: inputs["second"] is not None)
    ] = "and",
    body: Annotated[Body, Input("Target")] = Body.ORGANIC,
    hit_points: Annotated[_Number, Input("Hit points now", topic="saga.character.hit_points")] = 24,
    threshold: Annotated[_Number, Input(topic="saga.character.threshold")] = 13,
    shields: Annotated[_Number, Input("Shield rating")] = 0,
    reduction: Annotated[_Number, Input("Damage reduction")] = 0,
    area: Annotated[bool, Input("An area or a hazard")] = False,
    steps: Annotated[int, Input("Steps down the track", least=0, most=5, group=_MORE)] = 0,
    resistant: Annotated[_Types, Input("Resistant to")] = (),
    vulnerable: Annotated[_Types, Input("Vulnerable to")] = (),
    immune: Annotated[_Types, Input("Immune to")] = (),
) -> Result:
    """What gets through shields and resistances, and what it does to the target."""
    rolled = dice.roll(amount, "Damage")
    target = Target(body, shields, reduction, resistant, vulnerable, immune)
    limit = threshold + condition.penalty(steps)
    types = list(dict.fromkeys(filter(None, (kind, second))))
    options = [[each] for each in types] if joined == "or" else [types]
    kinds, hit = max(
        ((each, strike(max(rolled.total, 0), each, target)) for each in options),
        key=lambda pair: (pair[1].total, pair[1].steps(limit)),
    )
    left = max(hit_points - hit.total, 0)
    down = min(steps + hit.steps(limit), condition.TRACK_STEPS) if left else condition.TRACK_STEPS
    fatal = hit.is_fatal(body, hit_points, limit)
    against = area and kinds[0] in AGAINST_FORTITUDE.value
    blocks: list[Block] = [
        Value("taken", "Taken", hit.total, lead=True),
        Value("hit_points", "HP left", left, lead=True),
        Value("outcome", "Outcome", _outcome(body, down, fatal=fatal), lead=True),
        Value("steps", "Steps down", down),
        Value("temporary", "Temporary damage", hit.temporary),
        Value("penalty", "Penalty now", condition.penalty(down), "bonus"),
        Value("defense", "It attacks", "Fortitude" if against else "Reflex"),
    ]
    if fatal and not body.is_machine:
        blocks.append(Note("A character may lose a limb instead of dying.", "warning", _ZERO))
        blocks.append(calculator_link("Roll for limb loss", "limb-loss"))
    elif not body.is_machine and 0 < hit_points <= hit.lasting:
        blocks.append(Note("Surviving this leaves a scar.", rule="saga/injuries#scars"))
    working = [Step(f"{rolled.working} = {rolled.total}")] if dice.throws else []
    if len(options) > 1:
        working.append(Step(f"The attacker does best with {kinds[0]}", AGAINST_FORTITUDE))
    return Result(blocks, working=[*working, *hit.working, _track(hit, limit)])


def _outcome(body: Body, down: int, *, fatal: bool) -> str:
    if fatal:
        return "Destroyed" if body.is_machine else "Dead"
    if down < condition.TRACK_STEPS:
        return "Half speed" if down == condition.HALF_SPEED_STEP else "Still going"
    return "Disabled" if body.is_machine else "Unconscious"


def _track(hit: Hit, limit: int) -> Step:
    steps = hit.steps(limit)
    over = "is over" if hit.total > limit else "is not over"
    rule = STUN_STEPS if hit.temporary > limit else HIT_STEPS
    return Step(f"{hit.total} {over} a threshold of {limit}: {counted(steps, 'step')}", rule)
