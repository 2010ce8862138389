"""Taking a saved character up one level."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Dice,
    Input,
    Note,
    Records,
    Refusal,
    Result,
    Step,
    Table,
    Value,
    calculator,
    calculator_link,
    show,
    signed,
)
from rules_py.saga.calculators.character import inputs_for
from rules_py.saga.characters import advancement, build, legality, party, printed
from rules_py.saga.characters.abilities import Ability
from rules_py.saga.characters.build import Increase, Level, Path
from rules_py.saga.characters.sheet import Sheet

_Raised = Annotated[Ability | None, Input(blank="none")]
_NEXT = {"path": Path.SAME.value, "feat": "", "talent": "", "first": "", "second": ""}


@calculator("Level up", page="saga/levelling")
def level_up(
    dice: Dice,
    records: Records,
    character: Annotated[party.Saved, Input(blank="The first saved")] = "",
    path: build.PathInput = Path.SAME,
    prestige: build.PrestigeInput = "",
    feat: build.FeatInput = "",
    talent: build.TalentInput = "",
    first: Annotated[_Raised, Input("Ability increase")] = None,
    second: Annotated[_Raised, Input("and")] = None,
    roll_hit_die: Annotated[bool, Input("Roll the hit die"), build.IN_A_CLASS] = False,
) -> Result:
    """Take a saved character up a level, and see just what changes."""
    everyone = records[party.PARTY]
    saved = everyone.find(character) if character else next(iter(everyone.members), None)
    member = saved or party.Member(build.EXAMPLE)
    old = member.character
    if (first is None) != (second is None):
        message = "An increase goes to two different scores."
        raise Refusal(message, field="second" if first else "first", rule=advancement.RAISE_EVERY)
    increases = (*old.increases, Increase(first, second)) if first and second else old.increases

    def with_level(hit_roll: int | None) -> Sheet:
        level = Level(path, prestige, feat, talent, hit_roll)
        return Sheet(replace(old, levels=(*old.levels, level), increases=increases))

    before, after = Sheet(old), with_level(None)
    legality.check(after)
    if career := after.careers[-1]:
        how = f"the average, {advancement.average_roll(career.hit_die)}"
        if roll_hit_die:
            face = dice.die(max(career.hit_die, 1), "Hit die")
            after, how = with_level(face), f"a roll of {face}"
        step = Step(f"{career.name}: d{career.hit_die}, taking {how}", advancement.RAISE_EVERY)
    else:
        step = Step(
            "This level gives the feat and nothing else", "saga/the-force#force-sensitivity"
        )

    new = after.character
    gained = after.hit_points.total - before.hit_points.total
    blocks: list[Block] = [
        Value("level", "New level", new.level, lead=True),
        Value("hit_points", "Hit points", after.hit_points.total, lead=True),
        Value("gained", "Gained", gained, "bonus", lead=True),
        Table(f"{new.name}: {after.classes}", ("", "Now", "After"), _changes(before, after)),
        *legality.still_to_choose(after),
    ]
    if saved:
        if (short := advancement.XP.value[new.level] - saved.experience) > 0:
            ask = f"{new.name} is {show(short)} XP short of this level, so ask the GM."
            blocks.append(Note(ask, rule=advancement.XP))
        take = partial(party.save, records, new)
        blocks.append(Action("level-up", f"Take level {new.level}", take, _NEXT))
        blocks.append(calculator_link("Open the sheet", "character", **inputs_for(old)))
    else:
        blocks.append(Note("This is an example. Save a character to level up your own."))
        blocks.append(calculator_link("Character builder", "character"))
    return Result(blocks, working=[step])


def _changes(before: Sheet, after: Sheet) -> list[tuple[str, str, str]]:
    def shown(sheet: Sheet) -> dict[str, str]:
        return (
            {value.label: value.text for value in printed.values(sheet)}
            | {ability.label: str(tally.total) for ability, tally in sheet.scores.items()}
            | {str(name): signed(tally.total) for name, tally in sheet.skills.items()}
        )

    old = shown(before)
    rows = [(label, old.get(label, "—"), text) for label, text in shown(after).items()]
    return [("Level", str(before.character.level), str(after.character.level))] + [
        row for row in rows if row[1] != row[2]
    ]
