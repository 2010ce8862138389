"""Learning a feat by practice."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Input,
    Note,
    Records,
    Refusal,
    Result,
    Step,
    Table,
    Value,
    calculator,
    counted,
    signed,
)
from rules_py.core.words import slug
from rules_py.saga.characters import legality, party
from rules_py.saga.characters.abilities import Ability, modifier
from rules_py.saga.characters.advancement import STUDY_DAYS, study_days
from rules_py.saga.characters.build import A_FEAT
from rules_py.saga.characters.sheet import Sheet

_SPENT = {"days": "0"}


@calculator("Feats by study", page="saga/levelling")
def study(
    records: Records,
    character: Annotated[party.Saved, Input(blank="Nobody")] = "",
    intelligence: Annotated[
        int, Input(least=1, most=40, when=lambda inputs: not inputs["character"])
    ] = 14,
    feat: Annotated[str, A_FEAT] = "Linguist",
    days: Annotated[int, Input("Days of practice", least=0, most=1000)] = 5,
) -> Result:
    """The days that a feat takes to learn, with a running total for a saved character."""
    member = records[party.PARTY].find(character) if character else None
    sheet = Sheet(member.character) if member else None
    if not slug(feat):
        raise Refusal("Name the feat to study.", field="feat")
    legality.check_study(feat, droid=bool(sheet and sheet.droid), field="feat")
    wits = sheet.modifier(Ability.INTELLIGENCE) if sheet else modifier(intelligence)
    needed = study_days(wits)
    kept = dict(member.study) if member else {}
    feat = next((name for name in kept if slug(name) == slug(feat)), feat)
    done = min(kept.get(feat, 0) + days, needed)
    blocks: list[Block] = [
        Value("days_needed", "Needed", needed, "days", lead=True),
        Value("days_done", "Done", done, lead=True),
        Value("days_left", "Left", needed - done, lead=True),
    ]
    if member:
        blocks += _keeping(records, member, feat, done, finished=done == needed)
    elif party.names(records):
        blocks.append(Note("Pick a character to keep a running total."))
    working = f"{STUDY_DAYS.value} days less an INT modifier of {signed(wits)} = {needed}"
    return Result(blocks, working=[Step(working, STUDY_DAYS)])


def _keeping(
    records: Records, member: party.Member, feat: str, done: int, *, finished: bool
) -> Iterator[Block]:
    """The days recorded, and a button that adds to them or ends the study."""
    character, kept = member.character, dict(member.study)
    if kept:
        yield Table("Recorded so far", ("Feat", "Days"), list(kept.items()))
    if not character.levels:
        yield Note("Practice pays off only from level 2.", rule=STUDY_DAYS)
    elif studied := character.levels[-1].studied:
        already = f"{character.name} has learned {studied} by study at this level."
        yield Note(f"{already} More practice counts toward the next.", "good", STUDY_DAYS)
    else:
        *earlier, latest = character.levels
        learned = replace(character, levels=(*earlier, replace(latest, studied=feat)))
        legality.check_growth(Sheet(learned))
        if finished:
            others = {name: spent for name, spent in kept.items() if name != feat}
            after = replace(member, character=learned, study=others)
            yield Action("study", f"Learn {feat}", partial(party.keep, records, after), _SPENT)
            return
    if added := done - min(kept.get(feat, 0), done):
        press = partial(party.keep, records, replace(member, study=kept | {feat: done}))
        yield Action("study", f"Record {counted(added, 'day')} of practice", press, _SPENT)
