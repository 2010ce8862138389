"""Saved characters: levelling, experience, study and the bonuses that they offer."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from rules_py import Refusal
from rules_py.browser import reply
from rules_py.core.campaign import Campaign
from rules_py.core.records import read_records
from rules_py.saga.characters.party import PARTY
from tests.support import ask, press

KIRA = {
    "name": "Kira",
    "first_class": "tech-specialist",
    "intelligence": 16,
    "constitution": 10,
    "wisdom": 12,
    "charisma": 9,
    "trained": "mechanics, use-computer",
    "subskills": "Craft (Droid)",
}


@pytest.fixture
def saved():
    return press("character", "save", **KIRA)


def offers(records, topic):
    return [(offer.whose, offer.value) for offer in records.offers if offer.topic == topic]


def kira(records):
    return records[PARTY].find("kira")


def test_bonuses_are_offered_and_follow_a_later_house_rule(saved):
    assert offers(saved, "saga.character.skill.use-computer") == [("Kira", 3 + 5 + 1)]
    assert offers(saved, "saga.character.skill.craft") == [("Kira, Droid", 9)]
    assert offers(saved, "saga.character.skill.persuasion") == [("Kira", -1)]
    with Campaign(house_rules={"saga.characters.trained": {"": 3}}).in_play():
        assert offers(read_records(saved.to_json()), "saga.character.skill.craft") == [
            ("Kira, Droid", 7)
        ]


def test_opening_a_saved_character_gives_the_same_one(saved):
    records = press("level-up", "level-up", saved, path="scout", feat="Dodge", roll_hit_die="yes")
    opened = ask("character", records, name="kira").actions["open"].sets
    edit = next(
        b for b in ask("character-sheet", records).blocks if getattr(b, "text", "") == "Edit"
    )
    assert dict(parse_qsl(urlsplit(edit.address).query, keep_blank_values=True)) == opened
    assert "save" not in ask("character", records, **opened).actions
    assert press("character", "save", **opened)[PARTY] == records[PARTY]


def test_saving_again_replaces_but_keeps_experience(saved):
    records = press("experience", "award", saved, flat=700)
    records = press("character", "save", records, **KIRA | {"name": "KIRA", "gear": "rope"})
    (member,) = records[PARTY].members
    assert (member.character.gear, member.xp) == ("rope", 1700)
    assert not press("character-sheet", "remove", records)[PARTY].members


def test_a_level_takes_the_average_or_the_roll(saved):
    assert ask("level-up", saved, path="soldier").values["gained"] == 4
    rolled = press("level-up", "level-up", saved, path="soldier", roll_hit_die="yes", rolls="8")
    assert offers(rolled, "saga.character.hit_points") == [("Kira", 18 + 3 + 8)]


def test_abilities_rise_at_the_fourth_level_or_as_soon_after_as_they_are_chosen(saved):
    third = press("level-up", "level-up", saved, raised="wisdom, strength")
    assert not kira(third).character.increases
    assert ask("level-up", third, raised="wisdom").actions["charisma"].sets == {
        "raised": "wisdom,charisma"
    }
    fifth = press(
        "level-up", "level-up", press("level-up", "level-up", third), raised="wisdom, charisma"
    )
    assert offers(fifth, "saga.character.charisma") == [("Kira", 10)]
    assert "wisdom" not in ask("level-up", fifth).actions


def test_a_leaner_point_buy_does_not_stop_an_older_character(saved):
    with Campaign(house_rules={"saga.characters.points": {"": 10}}).in_play():
        assert "level-up" in ask("level-up", saved).actions


def test_there_is_no_level_after_twenty():
    top = press("character", "save", levels=",".join(map(str, range(1, 20))))
    assert (ask("level-up", top).values, ask("level-up", top).actions) == ({"level": 20}, {})


def test_the_absent_get_half_of_the_flat_award(saved):
    records = press("character", "save", saved, name="Dax")
    records = press("experience", "award", records, flat=2001, bonus=50, absent="dax")
    assert [member.xp for member in records[PARTY].members] == [1000 + 2051, 1000 + 1000]
    assert "3 is due" in str(ask("experience", records).blocks)
    records = press("experience", "award", records, flat=0, bonus=-2500, bonus_for="kira")
    assert [member.xp for member in records[PARTY].members] == [1000, 2000]


def test_each_character_has_a_tick_whatever_the_name():
    records = press("character", "save", name="Vex, the Bold").to_json()
    inputs = {"absent": "vex-the-bold"}
    html = reply({"calculator": "experience", "inputs": inputs, "records": records})["html"]
    assert 'name="absent" value="vex-the-bold" checked="">Vex, the Bold' in html


@pytest.mark.parametrize(("average", "level"), [(2, 2), (3, 2), (4.5, 3), (10, 9)])
def test_a_latecomers_level(average, level):
    assert ask("experience", party_level=average).values["joining_level"] == level


def test_study_adds_up_to_one_feat_a_level(saved):
    studying = {"character": "Kira", "feat": "Skill Focus (Mechanics)"}
    records = press("study", "study", saved, days=20, **studying)
    assert ask("study", records, days=6, **studying).values == {
        "days_needed": 27,
        "days_done": 26,
        "days_left": 1,
    }
    records = press("study", "study", records, days=7, **studying)
    assert offers(records, "saga.character.skill.mechanics") == [("Kira", 14)]
    assert not kira(records).study
    second = {"character": "Kira", "feat": "Dodge"}
    records = press("study", "study", records, days=99, **second)
    assert kira(records).study == {"Dodge": 27}
    assert "study" not in ask("study", records, **second).actions
    records = press("study", "study", press("level-up", "level-up", records), days=0, **second)
    assert kira(records).character.levels[-1].studied == "Dodge"


def test_study_is_barred_to_droids_and_for_the_force():
    droid = press("character", "save", name="R4", nature="droid")
    with pytest.raises(Refusal, match="droid"):
        ask("study", droid, character="R4")
    with pytest.raises(Refusal, match="Force Sensitivity"):
        ask("study", feat="force sensitivity")


def test_earning_takes_a_characters_skills_with_wisdom_for_wages(saved):
    sets = ask("earning", saved).actions["use-1"].sets
    assert (sets["profession"], sets["perform"], sets["perform_trained"]) == ("7", "-1", "false")


def test_a_skill_check_offers_each_characters_bonus(saved):
    assert ask("skill-check", saved, skill="Mechanics").actions["use-1"].sets == {"bonus": "9"}
    pure = ask("skill-check", saved, skill="pure intelligence")
    assert pure.actions["use-1"].sets == {"bonus": "3"}


def test_a_characters_credits_go_into_the_purse_once():
    records = press("character-sheet", "pool", press("character", "save", **KIRA, credits=1750))
    assert ask("books", records).values["purse"] == 1750
    assert "pool" not in ask("character-sheet", records).actions
