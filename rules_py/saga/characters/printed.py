"""A character sheet to read on a phone or print on one page, and the working behind it."""

from collections.abc import Iterator, Sequence

from rules_py import Block, Figure, Part, Step, Table, Value, counted, show, signed
from rules_py.html.markup import Child, Html, tag
from rules_py.saga import condition, craft
from rules_py.saga.characters import advancement
from rules_py.saga.characters.abilities import Ability
from rules_py.saga.characters.classes import CLASSES, FORCE_POINTS, KIT
from rules_py.saga.characters.party import Member
from rules_py.saga.characters.sheet import Sheet
from rules_py.saga.characters.traits import EXTRA_SECOND_WIND
from rules_py.saga.personal_combat import DONNING, SECOND_WINDS
from rules_py.saga.skills.names import CRAFT

LABELS = {
    "hit_points": "Hit points",
    "reflex": "Reflex",
    "fortitude": "Fortitude",
    "will": "Will",
    "threshold": "Threshold",
    "base_attack": "Base attack",
    "melee": "Melee",
    "ranged": "Ranged",
    "speed": "Speed",
}
_BONUSES = ("base_attack", "melee", "ranged")
_NUMBERS = "saga/characters#working-out-the-sheet"


def values(sheet: Sheet) -> list[Value]:
    """The numbers at the head of the sheet."""
    return [
        Value(key, LABELS[key], tally.total, "bonus" if key in _BONUSES else "")
        for key, tally in sheet.numbers.items()
    ]


def explained(sheet: Sheet, leads: Sequence[Value]) -> Part:
    """Where each number comes from, with the values that are not among the leads."""
    hardy = "" if sheet.droid else f", each with {signed(sheet.modifier(Ability.CONSTITUTION))} CON"
    steps: list[Block] = [
        Step(f"{ability.label} {tally.total}: {tally}", "saga/characters#abilities")
        for ability, tally in sheet.scores.items()
    ]
    steps += [
        Step(
            f"{value.label} {value.text}: {sheet.numbers[value.key]}"
            + hardy * (value.key == "hit_points"),
            CLASSES if value.key == "base_attack" else _NUMBERS,
        )
        for value in values(sheet)
    ]
    rows = [(str(name), signed(tally.total), str(tally)) for name, tally in sheet.skills.items()]
    rule = Step("Only levels in a class that has the skill count", advancement.LEVELS_A_POINT)
    skills = Table("", ("Skill", "Bonus", "From"), rows)
    every = [Value("level", "Level", sheet.character.level), *values(sheet)]
    rest = [value for value in every if all(value.key != lead.key for lead in leads)]
    return Part("Where each number comes from", [*rest, *steps, skills, rule], folded=True)


def printed(sheet: Sheet, member: Member) -> Figure:
    """The whole sheet."""
    character = sheet.character
    kind = character.species or ("Droid" if sheet.droid else "")
    about = filter(None, (kind, f"Level {character.level}", sheet.classes))
    scores = [
        (ability.short, (str(tally.total), tag("small", f" {signed(sheet.modifier(ability))}")))
        for ability, tally in sheet.scores.items()
    ]
    skills = [
        tag(
            "li",
            tag("span", str(name), "•" * ((name in sheet.trained) + (name in sheet.focused))),
            tag("b", signed(tally.total)),
            class_=name in sheet.trained and "trained",
        )
        for name, tally in sheet.skills.items()
    ]
    lists = [
        (tag("dt", title), tag("dd", text)) for title, text in _particulars(sheet, member) if text
    ]
    drawing = tag(
        "div",
        tag(
            "div",
            tag("p", tag("strong", character.name), " · ".join(about)),
            tag("button", "Print", type="button", data_command="print"),
            class_="sheet-head",
        ),
        _boxes(scores),
        _boxes([(value.label, value.text) for value in values(sheet)]),
        tag("ul", skills, class_="sheet-skills", aria_label="Skills"),
        tag("dl", lists, class_="sheet-lists"),
        class_="sheet",
    )
    return Figure("One dot marks a trained skill, and two mark Skill Focus.", drawing)


def _boxes(boxes: Sequence[tuple[str, Child]]) -> Html:
    inside = [tag("div", tag("dt", label), tag("dd", text)) for label, text in boxes]
    return tag("dl", inside, class_="sheet-boxes")


def _particulars(sheet: Sheet, member: Member) -> Iterator[tuple[str, str]]:
    character = sheet.character
    yield "Feats", ", ".join(sheet.feats)
    yield "Talents", ", ".join(sheet.talents)
    yield "Studying", ", ".join(f"{feat} ({counted(n, 'day')})" for feat, n in member.study.items())
    for name in sheet.skills:
        if name.skill == CRAFT:
            usual, own = (
                signed(craft.mechanics_bonus(focus=name in sheet.focused, handmade=handmade))
                for handmade in (False, True)
            )
            yield str(name), f"{usual} to Mechanics on such items, or {own} on your own work"
    if armor := character.armor:
        times = DONNING.value[armor]
        timing = f"{counted(times['on'], 'round')} to put on, {times['off']} to take off"
        yield "Armor", f"{armor.label}{', not proficient' * sheet.armor_untrained}: {timing}"
    if character.prostheses:
        count = counted(character.prostheses, "prosthesis", "prostheses")
        yield "Body", f"{count}, so no resistance to ion"
    winds = sheet.has_feat(EXTRA_SECOND_WIND)
    yield "Second wind", f"{SECOND_WINDS.value} a day" if winds else "None"
    yield "Force Points", str(FORCE_POINTS.value)
    yield "Gear", ", ".join(filter(None, (*KIT.value[character.nature], character.gear)))
    yield "Credits", "" if character.credits is None else show(character.credits)
    yield "Scars", character.scars
    goal = advancement.XP.value.get(character.level + 1)
    yield "XP", show(member.experience) + (f", next level at {show(goal)}" if goal else "")
    track = [*map(signed, condition.PENALTY.value.values()), "out"]
    yield "Condition", " ".join(f"☐\xa0{step}" for step in track)
