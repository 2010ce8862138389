"""Any skill or ability check."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import Annotated, Literal

from rules_py import (
    Action,
    Block,
    Chart,
    Dice,
    Input,
    Records,
    Refusal,
    Result,
    Step,
    Table,
    Value,
    calculator,
    counted,
    percent,
    signed,
)
from rules_py.core.odds import mean
from rules_py.saga import condition
from rules_py.saga.characters.abilities import Ability
from rules_py.saga.haste import HASTE_DC
from rules_py.saga.shipping.demand import AID_BONUS
from rules_py.saga.skill_inputs import LEAST_BONUS, MOST_BONUS, skill_topic
from rules_py.saga.skills import checks
from rules_py.saga.skills.checks import Manner
from rules_py.saga.skills.names import KEY_ABILITY

_MORE = "Haste, help and wounds"
_OPPOSED = "saga/skills#opposed-checks"
_Bonus = Annotated[int, Input(least=LEAST_BONUS, most=MOST_BONUS)]
_PURE = {f"Pure {ability.label}": ability for ability in Ability}


@calculator("Skill check", page="saga/skills")
def skill_check(
    dice: Dice,
    records: Records,
    skill: Annotated[
        str, Input("Skill or ability", options=lambda _: [*KEY_ABILITY.value, *_PURE])
    ] = "Perception",
    bonus: Annotated[_Bonus, Input("Bonus or modifier")] = 7,
    against: Annotated[Literal["a-DC", "an-opponent"], Input()] = "a-DC",
    dc: Annotated[
        int, Input("DC", least=-10, most=100, when=lambda inputs: inputs["against"] == "a-DC")
    ] = 15,
    opponent: Annotated[
        _Bonus, Input("Their bonus", when=lambda inputs: inputs["against"] != "a-DC")
    ] = 5,
    manner: Annotated[Manner, Input("The die")] = Manner.ROLL,
    modifier: Annotated[_Bonus, Input("Other modifiers", group=_MORE)] = 0,
    haste: Annotated[int, Input("Times halved", least=0, most=10, group=_MORE)] = 0,
    minutes: Annotated[
        Fraction, Input("Usual time", unit="minutes", least=0, most=10**6, group=_MORE)
    ] = Fraction(1),
    helpers: Annotated[
        tuple[int, ...],
        Input("Helpers' bonuses", least=-20, most=60, longest=10, blank="4, 7", group=_MORE),
    ] = (),
    steps: Annotated[int, Input("Steps down the track", least=0, most=4, group=_MORE)] = 0,
) -> Result:
    """The exact odds of any check: hurried, helped, opposed, or on an ability alone."""
    opposed, ability = against != "a-DC", _PURE.get(skill)
    if opposed and manner is Manner.TAKE_20:
        message = "An opponent gives you no time to take 20."
        raise Refusal(message, field="manner", rule=checks.TAKE_20_TIME)
    factor = checks.ABILITY_FACTOR.value if ability else 1
    hurry = haste * HASTE_DC.value
    other = modifier + condition.penalty(steps) - hurry * opposed
    goal = opponent * factor if opposed else dc + hurry
    aid = checks.aid_odds(helpers, AID_BONUS.value)
    odds_of = cache(checks.opposed_chance if opposed else checks.success_chance)

    def odds(own: int, way: Manner = manner) -> Fraction:
        net = own * factor + other
        return mean(aid, lambda added: odds_of(net + added, goal, way))

    net = bonus * factor + other
    aided = sum(dice.die(20, "Aid Another") + each >= checks.AID_DC.value for each in helpers)
    in_all = net + aided * AID_BONUS.value
    working = list(_working(bonus, factor, haste, steps, aided, len(helpers)))
    total, success = _play(dice, skill, in_all, goal, manner, working, opposed=opposed)
    slow = checks.TAKE_20_TIME.value if manner is Manner.TAKE_20 else 1
    nearby = range(bonus - 10, bonus + 11)
    blocks: list[Block] = [
        Value("success_chance", "Success", odds(bonus), "chance", lead=True),
        Value("total", "This try", total, lead=True),
        Value("outcome", "Outcome", "Success" if success else "Failure", lead=True),
        Value("bonus", "Bonus in all", net, "bonus"),
        Value("opponent", "Their bonus", goal, "bonus") if opposed else Value("dc", "DC", goal),
        Value("minutes", "Time", minutes * slow / 2**haste, "min"),
        Value("take_10_chance", "Taking 10", odds(bonus, Manner.TAKE_10), "chance"),
        *_party(
            records, f"saga.character.{ability}_modifier" if ability else skill_topic(skill), odds
        ),
        Chart(
            "Chance of success with other bonuses",
            "Bonus",
            [signed(each) for each in nearby],
            {"Chance": [odds(each) for each in nearby]},
            chances=True,
            marked=nearby.index(bonus),
        ),
    ]
    return Result(blocks, working=working)


def _working(
    bonus: int, factor: int, haste: int, steps: int, aided: int, helpers: int
) -> Iterator[Step]:
    if factor != 1:
        text = f"A pure ability check: {signed(bonus)} × {factor} = {signed(bonus * factor)}"
        yield Step(text, checks.ABILITY_FACTOR)
    if haste:
        yield Step(f"In 1/{2**haste} of the time: {haste * HASTE_DC.value} harder", HASTE_DC)
    if steps:
        text = f"{counted(steps, 'step')} down the track: {signed(condition.penalty(steps))}"
        yield Step(text, condition.PENALTY)
    if helpers:
        text = f"{aided} of {counted(helpers, 'helper')} made DC {checks.AID_DC.value} this time"
        yield Step(f"{text}: {signed(aided * AID_BONUS.value)}", checks.AID_DC)


def _play(
    dice: Dice,
    skill: str,
    bonus: int,
    goal: int,
    manner: Manner,
    working: list[Step],
    *,
    opposed: bool,
) -> tuple[int, bool]:
    """Make the check once, adding to the working. `goal` is a DC or the opponent's bonus."""
    while True:
        mine = checks.make_check(dice, skill, bonus, manner=manner)
        working.append(mine.step)
        if not opposed:
            return mine.total, mine.total >= goal
        theirs = checks.make_check(dice, "Opponent", goal)
        working.append(theirs.step._replace(rule=_OPPOSED))
        if (mine.total, bonus) != (theirs.total, goal):
            return mine.total, (mine.total, bonus) > (theirs.total, goal)


def _party(records: Records, topic: str, odds: Callable[[int], Fraction]) -> Iterator[Table]:
    rows = [
        (
            Action(f"use-{at}", f"{o.whose}: {signed(o.value)}", sets={"bonus": str(o.value)}),
            percent(odds(o.value)),
        )
        for at, o in enumerate(records.offered(topic), 1)
    ]
    if rows:
        yield Table("Who should try?", ("Use this bonus", "Success"), rows)
