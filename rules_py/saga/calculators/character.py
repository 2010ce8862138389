"""The character builder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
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
    Value,
    calculator,
    calculator_link,
    show,
)
from rules_py.core.inputs import Field
from rules_py.core.words import listed
from rules_py.saga.characters import legality, party, printed
from rules_py.saga.characters.abilities import SCORE_ROLL, Method
from rules_py.saga.characters.advancement import LATE_LEVELS, TOP_LEVEL, joining_level
from rules_py.saga.characters.build import A_FEAT, EXAMPLE, Character, Increase, Level, suggesting
from rules_py.saga.characters.classes import CLASSES, CREDITS_ROLL, BaseClass, Nature
from rules_py.saga.characters.sheet import Sheet
from rules_py.saga.characters.traits import DEFENSES, SPECIES, TALENTS, Prestige, Trait
from rules_py.saga.personal_combat import Armor
from rules_py.saga.skills.names import Skill, common_subskills

_SKILLS, _LEVELS = "Trained skills", "Feats, talents and levels"
_MODIFIERS, _GEAR = "Your own modifiers and classes", "Armor, gear and scars"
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
        int | None, Input("Party's level", least=1, most=TOP_LEVEL, blank="if you join late")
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
        Input(
            "Craft, Perform, Profession", blank="such as Craft (Droid)", longest=20, group=_SKILLS
        ),
        Input(options=lambda _: common_subskills(), search=True, any_name=True),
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
    credits: Annotated[int | None, Input(least=0, blank="not rolled", group=_GEAR)] = None,  # noqa: A002
    gear: Annotated[str, Input(longest=2000, group=_GEAR)] = "",
    scars: Annotated[str, Input("Scars and lost limbs", longest=500, group=_GEAR)] = "",
) -> Result:
    """Make a character, see where each number comes from, and print or save the sheet."""
    choices = {key: value for key, value in locals().items() if key not in ("dice", "records")}
    start = joining_level(party_level or 0)
    unlisted = (Level(),) * (start - 1 - len(levels))
    character = replace(Character(**choices), levels=levels + unlisted)
    sheet = Sheet(character)
    legality.check(sheet)
    saved = records[party.PARTY].find(name)
    member = replace(saved, character=character) if saved else party.Member(character)
    leads = list(_leads(sheet))
    blocks: list[Block] = [*leads, *legality.still_to_choose(sheet)]
    if unlisted:
        blocks.append(Note(f"This character starts at level {start}.", rule=LATE_LEVELS))
        blocks.append(Action("levels", "List those levels above", sets=inputs_for(character)))
    return Result(
        [
            *blocks,
            *_rolls(dice, sheet),
            *_saving(records, member, saved),
            printed.printed(sheet, member),
            printed.explained(sheet, leads),
        ]
    )


def _leads(sheet: Sheet) -> Iterator[Value]:
    """What a player watches while choosing."""
    defenses = "/".join(str(sheet.numbers[name].total) for name in DEFENSES)
    yield Value("hit_points", "HP", sheet.hit_points.total, lead=True)
    yield Value("defenses", "Defenses", defenses, lead=True)
    if sheet.character.method is Method.POINTS:
        yield Value("points_left", "Points", legality.points_left(sheet), "left", lead=True)
    yield Value("skills_left", "Skills", legality.skills_left(sheet), "left", lead=True)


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


def _saving(records: Records, member: party.Member, saved: party.Member | None) -> Iterator[Block]:
    name, keep = member.character.name, partial(party.keep, records, member)
    if member == saved:
        yield calculator_link("Open the sheet", "character-sheet", character=name)
        yield calculator_link("Level up", "level-up", character=name)
        yield Note(f"{name} is saved. Other calculators now offer these bonuses.", "good")
    elif saved:
        yield Action("save", f"Replace the saved {name} (level {saved.character.level})", keep)
        yield Action("open", f"Load the saved {name}", sets=inputs_for(saved.character))
    else:
        yield Action("save", f"Save {name}", keep)
        if party.names(records):
            yield calculator_link("Saved characters", "character-sheet")
