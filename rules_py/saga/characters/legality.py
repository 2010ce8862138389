"""Which of a character's choices the rules forbid, and which are still to be made."""

from collections.abc import Iterator

from rules_py import Note, Refusal, counted
from rules_py.core.words import listed, slug
from rules_py.saga.characters import abilities, advancement
from rules_py.saga.characters.abilities import Ability, Method
from rules_py.saga.characters.build import Character, Level, Path
from rules_py.saga.characters.careers import Career
from rules_py.saga.characters.classes import CLASSES
from rules_py.saga.characters.sheet import Sheet, Tally
from rules_py.saga.characters.traits import FORCE_SENSITIVITY, TALENTS, listed_in
from rules_py.saga.skills.names import FAMILIES, SkillName, needs_the_force, skill_named

_LEVELLING = "saga/levelling#gaining-a-level"
_FORCE = "saga/the-force#force-sensitivity"
_SKILLS = "saga/skills#your-bonus"
_ROLLED = range(3, 19)


def check(sheet: Sheet) -> None:
    """Refuse the first choice that breaks a rule."""
    if not slug(sheet.character.name):
        raise Refusal("A character needs a name.", field="name")
    _check_scores(sheet)
    check_growth(sheet)


def check_growth(sheet: Sheet) -> None:
    """Check all but the starting scores, which a later house rule should not make illegal."""
    _check_levels(sheet)
    _check_increases(sheet)
    _check_skills(sheet)
    _check_feats(sheet)


def points_left(sheet: Sheet) -> int:
    """What a point buy has not spent. Every score must be on the table."""
    return _budget(sheet) - sum(abilities.POINT_COSTS.value[n] for n in _chosen(sheet).values())


def skills_left(sheet: Sheet) -> int:
    """The skills that may still be trained without a feat."""
    return sheet.skills_allowed - len(sheet.chosen_skills)


def increases_left(character: Character) -> int:
    """The ability increases that have been earned and not taken."""
    return character.level // advancement.RAISE_EVERY.value - len(character.increases)


def still_to_choose(sheet: Sheet) -> Iterator[Note]:
    """What the character is owed, if anything, as one note."""
    character = sheet.character
    in_class = [level for level in character.levels if level.path is not Path.FORCE_SENSITIVITY]
    owed = {
        "trained skill": skills_left(sheet),
        "feat": _first_feats(sheet) - len(character.feats) + sum(not e.feat for e in in_class),
        "talent": 1 + len(in_class) - len(sheet.talents),
        "ability increase": increases_left(character),
    }
    if left := [counted(number, what) for what, number in owed.items() if number > 0]:
        yield Note(f"Still to choose: {listed(left)}.", rule="saga/characters#step-by-step")


def _chosen(sheet: Sheet) -> dict[Ability, int]:
    return {ability: getattr(sheet.character, ability) for ability in sheet.scores}


def _budget(sheet: Sheet) -> int:
    return (abilities.DROID_POINTS if sheet.droid else abilities.POINTS).value


def _first_feats(sheet: Sheet) -> int:
    return 1 + Tally(*sheet.extras("feats")).total


def _check_scores(sheet: Sheet) -> None:
    chosen, method = _chosen(sheet), sheet.character.method
    if method is Method.ARRAY:
        left = list(abilities.ARRAY.value)
        for ability, score in chosen.items():
            if score not in left:
                array = listed(map(str, abilities.ARRAY.value))
                message = f"The array is {array}, each used once."
                raise Refusal(message, field=ability, rule=abilities.ARRAY)
            left.remove(score)
        return
    allowed = abilities.POINT_COSTS.value if method is Method.POINTS else _ROLLED
    for ability, score in chosen.items():
        if score not in allowed:
            span = f"{min(allowed)} to {max(allowed)}"
            message = f"{ability.label} is {span}, before species and levels."
            raise Refusal(message, field=ability, rule=abilities.POINT_COSTS)
    if method is Method.POINTS and (over := -points_left(sheet)) > 0:
        message = f"These scores cost {counted(over, 'point')} more than your {_budget(sheet)}."
        raise Refusal(message, field="method", rule=abilities.POINTS)


def _check_levels(sheet: Sheet) -> None:
    character = sheet.character
    start = advancement.joining_level(character.party_level or 0)
    _check_talent(character.talent, sheet.first, 1)
    for number, level in enumerate(character.levels, 2):
        if career := sheet.careers[number - 1]:
            _check_class_level(sheet, level, career, number, start)
        elif sheet.droid:
            raise Refusal("A droid cannot be sensitive to the Force.", field="levels", rule=_FORCE)
        elif None in sheet.careers[: number - 1]:
            raise Refusal("Force Sensitivity is taken only once.", field="levels", rule=_FORCE)
        if level.studied:
            check_study(level.studied, droid=sheet.droid, field="levels")


def _check_class_level(sheet: Sheet, level: Level, career: Career, number: int, start: int) -> None:
    if career != sheet.first and number <= start:
        raise Refusal(
            f"This character starts at level {start}, so a second class must wait for {start + 1}.",
            field="levels",
            rule="saga/levelling#multiclassing",
        )
    if career.prestige and not career.name:
        raise Refusal(
            f"Level {number} needs a prestige class from the GM's list, or one that you describe "
            "in the character builder.",
            field="levels",
            rule="saga/levelling#prestige-classes",
        )
    if level.hit_roll is not None and not 1 <= level.hit_roll <= career.hit_die:
        message = f"Level {number} rolls a d{career.hit_die}, which cannot show {level.hit_roll}."
        raise Refusal(message, field="levels", rule=CLASSES)
    _check_talent(level.talent, career, number)


def _check_talent(name: str, career: Career, number: int) -> None:
    talent = listed_in(TALENTS, name)
    if talent and not talent.is_open_to(career.name):
        raise Refusal(
            f"{talent.name} is a talent for {listed(talent.classes, 'or')}, and level {number} "
            f"is in {career.name}.",
            field="levels" if number > 1 else "talent",
            rule=_LEVELLING,
        )


def check_study(feat: str, *, droid: bool, field: str) -> None:
    """Refuse a feat that study cannot give."""
    if droid:
        raise Refusal("A droid cannot learn by study.", field=field, rule=advancement.STUDY_DAYS)
    if slug(feat) == slug(FORCE_SENSITIVITY):
        message = "Force Sensitivity cannot be learned by study."
        raise Refusal(message, field=field, rule=advancement.STUDY_DAYS)


def _check_increases(sheet: Sheet) -> None:
    increases, rule = sheet.character.increases, advancement.RAISE_EVERY
    if (left := increases_left(sheet.character)) < 0:
        raise Refusal(
            f"Abilities rise every {rule.value} levels, so level {sheet.character.level} has "
            f"{counted(len(increases) + left, 'increase')}.",
            field="increases",
            rule=rule,
        )
    for each in increases:
        if each.first is each.second:
            raise Refusal("An increase goes to two different scores.", field="increases", rule=rule)
        if not (each.first in sheet.scores and each.second in sheet.scores):
            message = "A droid has no Constitution to raise."
            raise Refusal(message, field="increases", rule="saga/droids#differences")


def _skill(text: str, field: str, example: str) -> SkillName:
    name = skill_named(text)
    if name is None or (name.skill in FAMILIES and not name.subskill):
        raise Refusal(f"Name one skill, as in {example}.", field=field, rule=_SKILLS)
    return name


def _check_skills(sheet: Sheet) -> None:
    for text in sheet.character.subskills:
        _skill(text, "subskills", "Craft (Droid), Perform (Dance)")
    if (left := skills_left(sheet)) < 0:
        raise Refusal(
            f"This {sheet.first.name} trains {counted(sheet.skills_allowed, 'skill')}. "
            f"Drop {-left}.",
            field="trained",
            rule=CLASSES,
        )
    for name in sheet.trained:
        if needs_the_force(name) and not sheet.force_sensitive:
            raise Refusal(f"{name} needs Force Sensitivity.", field="trained", rule=_FORCE)


def _check_feats(sheet: Sheet) -> None:
    character = sheet.character
    if len(character.feats) > (allowed := _first_feats(sheet)):
        message = f"Level 1 gives {counted(allowed, 'feat')}, besides the class's starting feats."
        raise Refusal(message, field="feats", rule=_LEVELLING)
    picks = [(feat, "feats") for feat in character.feats]
    picks += [(feat, "levels") for e in character.levels for feat in (e.feat, e.studied)]
    for feat, field in picks:
        key = slug(feat)
        if key == slug(FORCE_SENSITIVITY):
            message = "Force Sensitivity takes a whole level. Choose it in place of a class."
            raise Refusal(message, field=field, rule=_FORCE)
        for kind, having in (("skill-training", sheet.trained), ("skill-focus", sheet.focused)):
            if key.startswith(kind):
                name = _skill(key.removeprefix(kind), field, "Skill Focus (Pilot)")
                if having.count(name) > 1:
                    raise Refusal(f"{feat} would add nothing new.", field=field, rule=_SKILLS)
                if name not in sheet.trained:
                    raise Refusal(f"{feat} needs training in {name}.", field=field, rule=_SKILLS)
