"""Learning a feat by practice."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Input,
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
from rules_py.saga.characters.build import A_FEAT, Character
from rules_py.saga.characters.sheet import Sheet


@calculator("Feats by study", page="saga/levelling")
def study(
    records: Records,
    character: Annotated[party.Saved, Input(blank="Not saved")] = "",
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
        Value("days_needed", "Days needed", needed, lead=True),
        Value("days_done", "Done, with these", done, lead=True),
        Value("days_left", "Left", needed - done, lead=True),
    ]
    if member:
        if kept:
            blocks.append(Table("Recorded so far", ("Feat", "Days"), list(kept.items())))
        learned = _having_learned(member.character, feat)
        if done < needed:
            after = replace(member, study=kept | {feat: done})
            label = f"Record {counted(days, 'day')} of practice"
        else:
            others = {name: spent for name, spent in kept.items() if name != feat}
            after, label = replace(member, character=learned, study=others), f"Learn {feat}"
        if after != member:
            press = partial(party.keep, records, after)
            blocks.append(
                Action("study", label, press, {"character": ""} if done == needed else None)
            )
    working = f"{STUDY_DAYS.value} days less an INT modifier of {signed(wits)} = {needed}"
    return Result(blocks, working=[Step(working, STUDY_DAYS)])


def _having_learned(character: Character, feat: str) -> Character:
    if not character.levels:
        raise Refusal("Study begins at level 2.", field="character", rule=STUDY_DAYS)
    if (latest := character.levels[-1]).studied:
        raise Refusal(
            f"{character.name} has already learned {latest.studied} by study at this level.",
            field="character",
            rule=STUDY_DAYS,
        )
    learned = replace(character, levels=(*character.levels[:-1], replace(latest, studied=feat)))
    legality.check(Sheet(learned))
    return learned
