"""Taking a saved character up one level."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Dice,
    Input,
    Note,
    Part,
    Records,
    Result,
    Step,
    Table,
    Value,
    calculator,
    calculator_link,
    show,
    signed,
)
from rules_py.saga.characters import advancement, build, legality, party, printed
from rules_py.saga.characters.abilities import Ability
from rules_py.saga.characters.build import Character, Increase, Level, Path
from rules_py.saga.characters.careers import careers_of
from rules_py.saga.characters.sheet import Sheet

_NEXT = {"path": Path.SAME.value, "feat": "", "talent": "", "raised": ""}


@calculator("Level up", page="saga/levelling")
def level_up(
    dice: Dice,
    records: Records,
    character: party.Saved = "",
    path: build.PathInput = Path.SAME,
    prestige: build.PrestigeInput = "",
    feat: build.FeatInput = "",
    talent: build.TalentInput = "",
    roll_hit_die: Annotated[bool, Input("Roll the hit die"), build.IN_A_CLASS] = False,
    raised: Annotated[tuple[Ability, ...], Input(longest=2, hidden=True)] = (),
) -> Result:
    """Take a saved character up a level, and see just what changes."""
    saved = party.chosen(records, character)
    old = saved.character if saved else build.EXAMPLE
    if old.level >= advancement.TOP_LEVEL:
        top = Note(f"{old.name} has reached the highest level.", "good", advancement.XP)
        sheet = calculator_link("Open the sheet", "character-sheet", character=old.name)
        return Result([Value("level", "Level", old.level, lead=True), top, sheet])
    level = Level(path, prestige, feat, talent)
    new = replace(old, levels=(*old.levels, level))
    before, career = Sheet(old), careers_of(new)[-1]
    if career is None:
        step = Step("This level gives the feat and no more", "saga/the-force#force-sensitivity")
    else:
        how = f"the average, {advancement.average_roll(career.hit_die)}"
        if roll_hit_die:
            face = dice.die(max(career.hit_die, 1), "Hit die")
            new = replace(old, levels=(*old.levels, replace(level, hit_roll=face)))
            how = f"a roll of {face}"
        step = Step(f"{career.name}: d{career.hit_die}, taking {how}", advancement.RAISE_EVERY)

    # What was picked for another character has no buttons here, so it must not count.
    raised = tuple(ability for ability in raised if ability in before.scores)
    rises = legality.increases_left(new) > 0
    if rises and len(raised) == 2:
        new = replace(new, increases=(*new.increases, Increase(*raised)))
    after = Sheet(new)
    legality.check_growth(after)
    gained = after.hit_points.total - before.hit_points.total
    blocks: list[Block] = [
        Value("level", "New level", new.level, lead=True),
        Value("hit_points", "Hit points", after.hit_points.total, lead=True),
        Value("gained", "Gained", gained, "bonus", lead=True),
    ]
    if saved:
        blocks.append(Note(f"{old.name} is level {old.level}: {before.classes}.", "good"))
    else:
        blocks.append(Note("Nobody is saved yet, so this is an example."))
    if rises:
        blocks.append(Part("Add 1 to two abilities", list(_raising(before, raised))))
    blocks += [
        Table(f"As {after.classes}", ("", "Now", "After"), _changes(before, after)),
        *legality.still_to_choose(after),
        *_taking(records, saved, new),
    ]
    return Result(blocks, working=[step])


def _raising(sheet: Sheet, raised: Sequence[Ability]) -> Iterator[Action]:
    """A button for each score. A third choice takes the place of the first."""
    for ability, score in sheet.scores.items():
        others = [each for each in raised if each is not ability]
        if ability in raised:
            label, then = f"✓ {ability.short} {score.total + 1}", others
        else:
            label, then = f"{ability.short} {score.total}", [*others[-1:], ability]
        yield Action(ability, label, sets={"raised": ",".join(then)})


def _taking(records: Records, saved: party.Member | None, new: Character) -> Iterator[Block]:
    if not saved:
        yield calculator_link("Make a character", "character")
        return
    if (short := advancement.XP.value[new.level] - saved.experience) > 0:
        ask = f"{new.name} is {show(short)} XP short of level {new.level}, so ask the GM."
        yield Note(ask, rule=advancement.XP)
    take = partial(party.keep, records, replace(saved, character=new))
    yield Action("level-up", f"Take level {new.level}", take, _NEXT)
    yield calculator_link("Open the sheet", "character-sheet", character=new.name)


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
