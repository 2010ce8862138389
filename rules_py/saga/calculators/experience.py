"""Awarding experience."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules_py import Action, Block, Input, Records, Result, Step, Table, Value, calculator, show
from rules_py.saga.characters import advancement, party
from rules_py.saga.characters.party import PARTY, Party

_XP = Annotated[int, Input(unit="XP", least=0, most=10**6)]
_Some = Annotated[tuple[str, ...], Input(options=party.names, longest=100)]
_GIVEN = Input(when=lambda inputs: inputs["bonus"] != 0)


@calculator("Experience", page="saga/levelling")
def experience(
    records: Records,
    flat: Annotated[_XP, Input("Flat award")] = 600,
    bonus: Annotated[_XP, Input("Bonus", least=-(10**6), help="Negative, to correct.")] = 0,
    absent: Annotated[_Some, Input("Absent")] = (),
    bonus_for: Annotated[
        _Some, Input("Bonus for", help="With no ticks, all who came."), _GIVEN
    ] = (),
    party_level: Annotated[
        Fraction | None,
        Input("Party's level", least=1, most=advancement.TOP_LEVEL, blank="as saved"),
        Input(group="A latecomer's level"),
    ] = None,
) -> Result:
    """Share out a session's XP, see who is due a level, and find a latecomer's level."""
    members = records[PARTY].members
    levels = [member.character.level for member in members] or [advancement.STARTING_LEVEL.value]
    average = Fraction(sum(levels), len(levels)) if party_level is None else party_level
    halved = advancement.flat_award(flat, absent=True)
    joining = advancement.joining_level(average)
    blocks: list[Block] = [
        Value("present", "Present", flat + (0 if bonus_for else bonus), "XP", lead=True),
        Value("absent", "Absent", halved, "XP", lead=True),
        Value("joining_level", "Join at level", joining, lead=True),
    ]
    rows, awarded = [], []
    for member in members:
        name, level = member.character.name, member.character.level
        earned_bonus = name in bonus_for if bonus_for else name not in absent
        gain = advancement.flat_award(flat, absent=name in absent) + bonus * earned_bonus
        total = replace(member, xp=member.experience + gain).experience
        reached = advancement.level_for(total)
        rows.append((name, gain, total, f"{reached} is due" if reached > level else str(level)))
        awarded.append(replace(member, xp=total))
    if rows:
        blocks.append(Table("", ("Who", "Gains", "Total", "Level"), rows))
    if rows and (flat or bonus):
        after = Party(tuple(awarded))
        spent = {"flat": "0", "bonus": "0", "absent": "", "bonus_for": ""}
        blocks.append(Action("award", "Award it", lambda: records.with_(PARTY, after), spent))
    share = advancement.ABSENT_SHARE
    return Result(
        blocks,
        working=[
            Step(f"Absent: {show(share.value)}% of {show(flat)} = {show(halved)} XP", share),
            Step(
                f"Latecomer: average level {show(average)}, rounded down, less "
                f"{advancement.LATE_LEVELS.value}, and at least "
                f"{advancement.STARTING_LEVEL.value} = {joining}",
                advancement.LATE_LEVELS,
            ),
        ],
    )
