"""The character builder."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Any

from rules_py import (
    Action,
    Block,
    Dice,
    Input,
    Note,
    Records,
    Result,
    Table,
    calculator,
    calculator_link,
    show,
)
from rules_py.core.inputs import Field
from rules_py.core.words import listed
from rules_py.saga.characters import legality, party, printed
from rules_py.saga.characters.abilities import SCORE_ROLL, Method
from rules_py.saga.characters.advancement import TOP_LEVEL
from rules_py.saga.characters.build import A_FEAT, EXAMPLE, Character, Increase, Level, suggesting
from rules_py.saga.characters.classes import CLASSES, CREDITS_ROLL, BaseClass, Nature
from rules_py.saga.characters.sheet import Sheet
from rules_py.saga.characters.traits import SPECIES, TALENTS, Prestige, Trait
from rules_py.saga.personal_combat import Armor
from rules_py.saga.skills.names import Skill

_SKILLS, _LEVELS = "Trained skills", "Feats, talents and levels"
_MODIFIERS, _GEAR = "Your own modifiers and prestige classes", "Armor, gear and scars"
_Score = Annotated[int, Input(least=1, most=30)]
_Worn = Annotated[
    int, Input(least=0, most=30, group=_GEAR, when=lambda inputs: inputs["armor"] is not None)
]


@calculator("Character builder", page="saga/characters", name="character")
def builder(
    dice: Dice,
    records: Records,
    name: Annotated[str, Input(longest=60)] = EXAMPLE.name,
    first_class: BaseClass = EXAMPLE.first_class,
    species: Annotated[str, suggesting(SPECIES), Input(blank="any")] = "",
    nature: Nature = Nature.ORGANIC,
    party_level: Annotated[
        int | None, Input("Party's average level", least=1, most=TOP_LEVEL, blank="if joining late")
    ] = None,
    method: Annotated[Method, Input("Scores by")] = Method.POINTS,
    strength: _Score = EXAMPLE.strength,
    dexterity: _Score = EXAMPLE.dexterity,
    constitution: Annotated[
        _Score, Input(when=lambda inputs: inputs["nature"] is not Nature.DROID)
    ] = EXAMPLE.constitution,
    intelligence: _Score = EXAMPLE.intelligence,
    wisdom: _Score = EXAMPLE.wisdom,
    charisma: _Score = EXAMPLE.charisma,
    trained: Annotated[tuple[Skill, ...], Input("Skills", group=_SKILLS)] = EXAMPLE.trained,
    subskills: Annotated[
        tuple[str, ...],
        Input("Craft, Perform, Profession", blank="Craft (Droid)", longest=20, group=_SKILLS),
    ] = (),
    feats: Annotated[
        tuple[str, ...], A_FEAT, Input("Feat at level 1", longest=10, group=_LEVELS)
    ] = (),
    talent: Annotated[str, suggesting(TALENTS), Input("Talent at level 1", group=_LEVELS)] = "",
    levels: Annotated[
        tuple[Level, ...], Input("Later levels", longest=TOP_LEVEL - 1, group=_LEVELS)
    ] = EXAMPLE.levels,
    increases: Annotated[
        tuple[Increase, ...], Input("Ability increases", longest=TOP_LEVEL, group=_LEVELS)
    ] = (),
    traits: Annotated[tuple[Trait, ...], Input("Modifiers", longest=60, group=_MODIFIERS)] = (),
    prestige_classes: Annotated[tuple[Prestige, ...], Input(longest=10, group=_MODIFIERS)] = (),
    armor: Annotated[Armor | None, Input(blank="None", group=_GEAR)] = None,
    armor_reflex: Annotated[_Worn, Input("Its Reflex bonus")] = 0,
    armor_fortitude: Annotated[_Worn, Input("Its Fortitude bonus")] = 0,
    armor_dexterity: Annotated[_Worn | None, Input("Its highest DEX bonus", blank="any")] = None,
    prostheses: Annotated[int, Input("Full prostheses", least=0, most=12, group=_GEAR)] = 0,
    credits: Annotated[int | None, Input(least=0, blank="not yet rolled", group=_GEAR)] = None,  # noqa: A002
    gear: Annotated[str, Input(longest=2000, group=_GEAR)] = "",
    scars: Annotated[str, Input("Scars and lost limbs", longest=500, group=_GEAR)] = "",
) -> Result:
    """Make a character, see where each number comes from, and print or save the sheet."""
    choices = {key: value for key, value in locals().items() if key not in ("dice", "records")}
    character = Character(**choices)
    sheet = Sheet(character)
    legality.check(sheet)
    saved = records[party.PARTY].find(name)
    xp = party.Member(character, saved.xp if saved else 0).experience
    return Result(
        [
            *(value for value in printed.values(sheet) if value.lead),
            *_roster(records),
            *legality.still_to_choose(sheet),
            *_rolls(dice, sheet),
            *_saving(records, character, saved),
            printed.printed(sheet, xp),
            printed.explained(sheet),
        ]
    )


def inputs_for(character: Character) -> dict[str, str]:
    """The text of every input that shows a character in the builder."""
    return dict(_spelled([field for field in builder.fields if field.name != "rolls"], character))


def _spelled(fields: Sequence[Field], source: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    for field in fields:
        value = getattr(source, field.name)
        if field.columns:
            yield field.name, ",".join(str(at) for at in range(1, len(value) + 1))
            for at, row in enumerate(value, 1):
                yield from _spelled(field.columns, row, f"{field.name}.{at}.")
        else:
            yield prefix + field.name, field.spell(value)


def _rolls(dice: Dice, sheet: Sheet) -> Iterator[Block]:
    """Offers to fill in what a new character leaves to the dice."""
    character = sheet.character
    if character.method is Method.ROLLED:
        scores = {
            str(ability): str(dice.roll(SCORE_ROLL.value, ability.label).total)
            for ability in sheet.scores
        }
        yield Action("scores", f"Use the rolled scores {listed(scores.values())}", sets=scores)
    if character.credits is None:
        rolled = dice.roll(CREDITS_ROLL.value, "Starting credits").total
        purse = rolled * CLASSES.value[character.first_class].credits
        yield Action("credits", f"Take {show(purse)} rolled credits", sets={"credits": str(purse)})


def _saving(records: Records, character: Character, saved: party.Member | None) -> Iterator[Block]:
    name = character.name
    if saved and saved.character == character:
        yield calculator_link("Level up", "level-up", character=name)
        yield Note(f"{name} is saved. Other calculators now offer these bonuses.", "good")
    else:
        label = f"Replace the saved {name} (level {saved.character.level})" if saved else ""
        yield Action("save", label or f"Save {name}", partial(party.save, records, character))


def _roster(records: Records) -> Iterator[Table]:
    rows = [
        (
            Action(
                f"open-{at}", member.character.name or "Open", sets=inputs_for(member.character)
            ),
            Sheet(member.character).classes,
            Action(f"remove-{at}", "Remove", partial(party.remove, records, member)),
        )
        for at, member in enumerate(records[party.PARTY].members, 1)
    ]
    if rows:
        yield Table("Saved characters", ("Open", "Classes", ""), rows)
