"""The builder's numbers, worked by hand from the rules, and what it refuses."""

import pytest

from rules_py import Figure, Note, Refusal
from rules_py.core.campaign import Campaign
from rules_py.core.result import walk
from rules_py.saga.characters.build import Character, Level, Path
from rules_py.saga.characters.classes import BaseClass
from rules_py.saga.characters.sheet import Sheet
from rules_py.saga.characters.traits import (
    FEATS,
    PRESTIGE_CLASSES,
    SPECIES,
    TALENTS,
    Talent,
    Trait,
)
from rules_py.saga.skills.names import skill_named
from site_build.data.campaign import read_campaign
from tests.support import ask

FLAT = dict.fromkeys(
    ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 10
)


def rows(name, *each):
    cells = {f"{name}.{at}.{k}": v for at, row in enumerate(each, 1) for k, v in row.items()}
    return {name: ",".join(str(at + 1) for at in range(len(each))), **cells}


def paths(*names):
    return rows("levels", *({"path": name} for name in names))


def build(**inputs):
    return ask("character", **{**FLAT, "trained": "", **inputs})


def drawing(result):
    return next(block.drawing for block in walk(result.blocks) if isinstance(block, Figure))


def skill(character, name):
    return Sheet(character).skill(skill_named(name)).total


@pytest.mark.parametrize(
    ("first_class", "hit_points", "defenses", "attack", "skills"),
    [
        ("noble", 18 + 3, (11, 10, 12), 1, 6),
        ("scoundrel", 18 + 3, (12, 10, 11), 1, 5),
        ("scout", 24 + 4, (12, 11, 10), 1, 4),
        ("soldier", 24 + 4, (11, 12, 10), 2, 3),
        ("tech specialist", 18 + 3, (11, 10, 12), 1, 5),
    ],
)
def test_each_class_at_the_starting_level(first_class, hit_points, defenses, attack, skills):
    result = build(first_class=first_class)
    values = result.values
    assert (values["level"], values["hit_points"], values["base_attack"]) == (2, hit_points, attack)
    assert (values["reflex"], values["fortitude"], values["will"]) == defenses
    owed = next(block.text for block in result.blocks if isinstance(block, Note))
    assert f"{skills} trained skills, 2 feats and 2 talents" in owed


@pytest.mark.parametrize("first_class", BaseClass)
@pytest.mark.parametrize("nature", ["organic", "droid"])
def test_the_example_is_legal_whatever_is_picked_first(first_class, nature):
    assert ask("character", first_class=first_class, nature=nature).values["points_left"] >= 0


def test_what_is_left_to_spend():
    values = build(dexterity=16, trained="pilot", subskills="Perform (Dance)").values
    assert (values["points_left"], values["skills_left"]) == (25 - 10 - 5 * 2, 5 - 2)


def test_a_character_starts_at_the_right_level_with_no_rows_added():
    assert build(levels="").values["level"] == 2
    late = build(party_level=6)
    assert (late.values["level"], late.values["hit_points"]) == (5, 18 + 4 * 3)
    assert late.actions["levels"].sets["levels"] == "1,2,3,4"
    with Campaign(house_rules={"saga.characters.starting_level": {"": 4}}).in_play():
        assert build().values["level"] == 4


def test_levels_add_nothing_to_defenses_and_a_new_class_gives_none():
    result = build(first_class="noble", **paths("same", "soldier", "same", "scout"))
    assert [result.values[key] for key in ("reflex", "fortitude", "will")] == [11, 10, 12]
    assert result.values["base_attack"] == 1 + 2 + 0
    assert result.values["hit_points"] == 18 + 3 + 4 + 4 + 4
    assert "Rifles" not in drawing(result)


def test_only_levels_in_a_class_with_the_skill_count():
    levels = [Level(), Level(), Level(Path.SOLDIER), Level(), Level()]
    mixed = Character("Vex", BaseClass.SCOUT, levels=tuple(levels))
    assert [skill(mixed, name) for name in ("Athletics", "Stealth", "Gamble")] == [3, 1, 0]


@pytest.mark.parametrize(
    ("name", "owner"),
    [("Craft (Droid)", "tech-specialist"), ("Perform (Dance)", "noble"), ("Gamble", "scoundrel")],
)
def test_each_new_skill_belongs_to_one_class(name, owner):
    for base in BaseClass:
        assert skill(Character("Vex", base, levels=(Level(),)), name) == (base == owner)


def test_any_skill_can_be_trained_and_focused():
    levels = (Level(feat="skill focus: gamble"),)
    soldier = Character(
        "Vex", BaseClass.SOLDIER, wisdom=14, feats=("Skill Training (Gamble)",), levels=levels
    )
    assert skill(soldier, "Gamble") == 2 + 5 + 5


def test_hit_points_rolled_with_constitution_and_at_least_one_a_level():
    rolled = rows("levels", {"hit_roll": 7})
    assert build(first_class="scout", constitution=14, **rolled).values["hit_points"] == 26 + 9
    frail = build(method="rolled", constitution=3)
    assert frail.values["hit_points"] == (18 - 4) + 1


def test_an_increase_reaches_back_to_every_level():
    raised = rows("increases", {"first": "constitution", "second": "wisdom"})
    result = build(constitution=13, wisdom=11, **paths("same", "same", "same"), **raised)
    assert (result.values["hit_points"], result.values["will"]) == (18 + 3 * 3 + 4 * 2, 12)


def test_force_sensitivity_takes_the_level_but_not_its_increase():
    start = build(first_class="soldier", trained="use the force", **paths("force-sensitivity"))
    assert [start.values[key] for key in ("level", "hit_points", "base_attack")] == [2, 24, 1]
    assert "lightsaber" not in drawing(start).lower()
    raised = rows("increases", {"first": "dexterity", "second": "wisdom"})
    later = build(dexterity=11, **paths("same", "same", "force-sensitivity"), **raised)
    assert later.values["reflex"] == 13
    waking = Character("Vex", BaseClass.SOLDIER, levels=(Level(Path.FORCE_SENSITIVITY),))
    assert skill(waking, "Athletics") == 0


@pytest.mark.parametrize(("prostheses", "penalty"), [(0, 0), (2, -2), (7, -5)])
def test_prostheses_dull_the_force(prostheses, penalty):
    levels = (Level(Path.FORCE_SENSITIVITY),)
    cyborg = Character("Vex", BaseClass.SCOUT, levels=levels, prostheses=prostheses)
    assert skill(cyborg, "Use the Force") == penalty


def test_a_prestige_class_gives_its_defenses_without_stacking():
    ace = rows("prestige_classes", {"name": "Ace", "reflex": 4, "will": 1, "full_attack": "yes"})
    levels = rows("levels", {}, {"path": "prestige", "prestige": "ace"}, {})
    values = build(first_class="noble", **levels, **ace).values
    assert [values[key] for key in ("reflex", "will", "base_attack")] == [14, 12, 1 + 2]


def test_a_droid_has_no_constitution():
    result = build(nature="droid", strength=14, constitution=18)
    assert (result.values["hit_points"], result.values["fortitude"]) == (21, 12)
    assert "comlink" in drawing(result)
    assert "datapad" not in drawing(result)


def test_kit_credits_and_second_wind():
    usual = build(first_class="noble", rolls="1 2 4")
    assert usual.actions["credits"].sets == {"credits": str(7 * 400)}
    assert "short-range comlink, basic datapad, average clothing" in drawing(usual)
    assert "Second wind</dt><dd>None" in drawing(usual)
    assert "Force Points</dt><dd>0" in drawing(usual)
    other = drawing(build(nature="primitive", feats="Extra Second Wind"))
    assert "average clothing, knife" in other
    assert "1 a day" in other


def test_rolled_scores_keep_the_best_three():
    result = build(method="rolled", rolls="1 6 5 4")
    assert result.actions["scores"].sets["strength"] == "15"


def test_armor_without_proficiency():
    armor = {"armor": "medium", "armor_reflex": 6, "armor_fortitude": 2, "armor_dexterity": 1}
    noble = build(first_class="noble", dexterity=16, **armor)
    soldier = build(first_class="soldier", dexterity=16, **armor)
    assert [noble.values[key] for key in ("reflex", "fortitude", "ranged")] == [18, 10, 4]
    assert soldier.values["fortitude"] == 14
    assert "Stealth</span><b>−2" in drawing(noble)
    assert "Pilot</span><b>+4" in drawing(noble)
    assert "Stealth</span><b>+3" in drawing(soldier)


@pytest.mark.parametrize(
    ("armor", "on", "off"), [("light", 2, 1), ("medium", 5, 2), ("heavy", 10, 3)]
)
def test_the_time_to_change_armor(armor, on, off):
    assert f"{on} rounds to put on, {off} to take off" in drawing(build(armor=armor))


@pytest.mark.parametrize(
    ("inputs", "field", "words"),
    [
        ({"first_class": "jedi"}, "first_class", "noble"),
        (paths("soldier"), "levels", "wait for 3"),
        ({"party_level": 5, **paths("same", "same", "scout")}, "levels", "wait for 5"),
        ({"strength": 18, "wisdom": 12}, "method", "3 points more than your 25"),
        ({"nature": "droid", "strength": 18}, "method", "more than your 21"),
        ({"strength": 7}, "strength", "8 to 18"),
        ({"method": "array"}, "dexterity", "each used once"),
        ({"first_class": "soldier", "trained": "ride,pilot,gamble,stealth"}, "trained", "3 skills"),
        ({"trained": "use-the-force"}, "trained", "Force Sensitivity"),
        ({"subskills": "Craft (Lightsaber)"}, "trained", "Force Sensitivity"),
        ({"subskills": "Craft"}, "subskills", "Name one skill"),
        ({"feats": "Dodge, Mobility"}, "feats", "1 feat"),
        ({"feats": "force sensitivity"}, "feats", "whole level"),
        ({"feats": "Skill Focus (Pilot)"}, "feats", "needs training"),
        ({"feats": "Skill Training (Pilot)", "trained": "pilot"}, "feats", "nothing new"),
        (paths("force-sensitivity", "force-sensitivity"), "levels", "only once"),
        ({"nature": "droid", **paths("force-sensitivity")}, "levels", "droid"),
        ({"nature": "droid", "levels.1.studied": "Dodge"}, "levels", "by study"),
        ({"levels.1.studied": "Force Sensitivity"}, "levels", "by study"),
        ({"levels.1.hit_roll": 7}, "levels", "d6"),
        (paths("same", "prestige"), "levels", "needs a prestige class"),
        (rows("increases", {}), "increases", "every 4 levels"),
        (
            paths("same", "same", "same") | rows("increases", {"second": "dexterity"}),
            "increases",
            "different",
        ),
        (rows("traits", {"modifiers": "Luck +2"}), "traits", "Luck"),
    ],
)
def test_illegal_choices_are_refused(inputs, field, words):
    with pytest.raises(Refusal, match=words) as refused:
        build(**inputs)
    assert refused.value.field == field


@pytest.mark.parametrize(
    "text",
    [
        "dex+2, −2 CON, +1 to Reflex Defense, craft: droid +5,",
        "+2 Dex -2 Con +1 species bonus to Ref +5 on Craft (Droid) checks.",
        "Dexterity: +2 and Constitution - 2 Reflex +1 Craft (droid) +5",
    ],
)
def test_modifiers_are_read_however_they_are_written(text):
    assert Trait("A", (text,)).changes() == [
        ("dexterity", 2),
        ("constitution", -2),
        ("reflex", 1),
        ("craft-droid", 5),
    ]


@pytest.mark.parametrize("text", ["DEX 2", "+2", "DEX +2 CON", "DEX +2 -2 CON", "+2 Will if angry"])
def test_a_doubtful_modifier_is_refused(text):
    with pytest.raises(Refusal, match="is not a modifier"):
        Trait("A", (text,))


@pytest.mark.parametrize(
    ("classes", "open_to_scouts"),
    [("Noble/Scout", True), ("noble or scout", True), ("Any", True), ("-", True), ("Noble", False)],
)
def test_a_talents_classes(classes, open_to_scouts):
    assert Talent("A", classes=(classes,)).is_open_to("Scout") is open_to_scouts


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("species.csv", "Species,Str,Dex,Con\nDuros,,+4,-2\n"),
        ("species.csv", 'Name,Ability modifiers\nDuros,"Dex +4\nCon -2"\nHuman,none\n'),
        ("species.yml", "Duros:\n  modifiers: [DEX +4, CON -2]\n"),
    ],
)
def test_species_as_gms_list_them(tmp_path, file, text):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / file).write_text(text, "utf-8")
    campaign, problems = read_campaign(tmp_path, rulesets=("saga",))
    with campaign.in_play():
        values = build(species="Duros").values
    assert (values["reflex"], values["fortitude"], problems) == (12 + 2, 10 - 1, [])


def test_the_gms_lists_apply_and_a_players_own_line_replaces_one():
    data = {
        SPECIES.name: [{"name": "Duros", "modifiers": ["Feats +1"], "dexterity": 2}],
        FEATS.name: [{"name": "Toughness", "modifiers": ["HP per level +1"]}],
        TALENTS.name: [{"name": "Sprint", "modifiers": ["Speed +2"], "classes": ["Scout"]}],
        PRESTIGE_CLASSES.name: [{"name": "Ace", "will": 4}],
    }
    with Campaign(data=data).in_play():
        picks = {"species": "duros", "feats": "toughness, Dodge", "talent": "Sprint"}
        values = build(first_class="scout", **picks).values
        assert [values[key] for key in ("reflex", "hit_points", "speed")] == [13, 30, 8]
        own = rows("traits", {"name": "Sprint", "modifiers": "Speed +1"})
        assert build(first_class="scout", **picks, **own).values["speed"] == 7
        levels = rows("levels", {}, {"path": "prestige", "prestige": "Ace"})
        assert build(**levels).values["will"] == 14
        with pytest.raises(Refusal, match="talent for Scout"):
            build(first_class="noble", **picks)


def test_a_mistyped_modifier_in_a_file_is_reported_with_its_line(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/feats.csv").write_text(
        "Feat;Modifiers\nA;Will +1\nB;Wil +1\n;Will +2\n", "utf-8"
    )
    _, problems = read_campaign(tmp_path, rulesets=("saga",))
    assert [(problem.line, "Wil +1" in problem.message) for problem in problems] == [
        (3, True),
        (4, False),
    ]


def test_a_name_stays_text():
    assert "<img" not in drawing(build(name="<img src=x>", gear="<img>", feats="<img>"))
