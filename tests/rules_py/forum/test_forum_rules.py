from fractions import Fraction

import pytest

from rules_py import Refusal
from rules_py.core.campaign import Campaign
from rules_py.core.result import Figure
from rules_py.forum.combat import Compass
from rules_py.forum.sensing import taint_of
from tests.support import ask

GALAXY = {
    "worlds": [
        ["Ash", 0, 0, "core"], ["Brine", 1, 1, "outer-rim"], ["Cinder", 2, 2, "hutt-space"],
        ["Dusk", 3, 3, "The Veil"],
    ],
    "lanes": [["Salt Run", "major", [0, 1]], ["Back Way", "minor", [0, 2]]],
}  # fmt: skip


def span(**inputs):
    values = ask("forum-hyperspace", **inputs).values
    return values["min_hours"], values["max_hours"], values["mean_hours"]


@pytest.mark.parametrize(
    ("origin", "destination", "hyperdrive", "lane", "hours"),
    [
        ("core", "outer-rim", 2, False, (128, 150, 139)),
        ("Outer Rim", "core", 1, False, (124, 135, 129.5)),
        ("outer-rim", "outer-rim", 3, False, (3, 30, 16.5)),
        ("outer-rim", "outer-rim", 1, True, (0.5, 5, 2.75)),
        ("deep-core", "wild-space", 1, False, (172, 183, 177.5)),
    ],
)
def test_hyperspace_by_regions(origin, destination, hyperdrive, lane, hours):
    regions = {"origin_region": origin, "destination_region": destination}
    assert span(**regions, hyperdrive=hyperdrive, major_lane=lane) == hours


def test_a_lane_halves_the_days_as_well():
    assert ask("forum-hyperspace", hyperdrive=1, major_lane=True, rolls=7).values["hours"] == 65


def test_hyperspace_by_worlds():
    with Campaign(data={"galaxy": GALAXY}).in_play():
        assert span(origin="ash", destination="Brine") == (64, 75, 69.5)
        assert span(origin="Ash", destination="Brine", major_lane=False) == (128, 150, 139)
        assert span(origin="Ash", destination="Cinder") == (128, 150, 139)
        with pytest.raises(Refusal, match="cannot place Dusk"):
            span(origin="Dusk")


def landing(result):
    figure = next(block for block in result.blocks if isinstance(block, Figure))
    return figure.description.removesuffix(" A is the attacker.")


def test_meeting_the_attack_keeps_you_up():
    outcomes = [ask("knockdown", attack=18, check=total).values["outcome"] for total in (17, 18)]
    assert outcomes == ["Prone", "Stays up"]
    assert ask("knockdown", attack=18, acrobatics=4).values["stand_chance"] == Fraction(7, 20)


def test_only_a_martial_artist_pushes_far_and_disarms():
    assert landing(ask("knockdown", martial_arts=False, check=1)) == "Target: 1 square east."
    assert landing(ask("knockdown", check=1, items=2, away="north", rolls="3  1 3  2 6")) == (
        "Target: 3 squares north. Item 1: 1 square east. Item 2: 2 squares southwest."
    )


def test_only_a_martial_artists_critical_allows_no_check():
    floored = ask("knockdown", critical=True, acrobatics=60).values
    assert (floored["outcome"], floored["stand_chance"]) == ("Prone", 0)
    plain = ask("knockdown", martial_arts=False, critical=True, acrobatics=60).values
    assert plain["outcome"] == "Stays up"


def test_an_explosion_throws_its_victim_along_the_compass():
    result = ask("explosion", rolls="6 8")
    assert result.values == {"squares": 6, "direction": "northwest"}
    assert any("translate(-120 -120)" in b.drawing for b in result.blocks if isinstance(b, Figure))
    assert landing(ask("explosion", targets=2, rolls="6 8  1 5")) == (
        "Target 1: 6 squares northwest. Target 2: 1 square south."
    )
    assert [way.step for way in Compass][:4] == [(0, -1), (1, -1), (1, 0), (1, 1)]


@pytest.mark.parametrize(
    ("charisma", "intelligence", "actions"), [(2, 1, 3), (0, 4, 5), (-2, -1, 1)]
)
def test_free_actions(charisma, intelligence, actions):
    assert (
        ask("free-actions", charisma=charisma, intelligence=intelligence).values["actions"]
        == actions
    )


def test_free_actions_can_be_switched_off():
    with Campaign(house_rules={"forum.variants.free_actions": {"": False}}).in_play():
        assert ask("free-actions").values["actions"] == "No limit"


@pytest.mark.parametrize(
    ("treatment", "kit", "bonus", "dc"),
    [
        ("first-aid", "medpac", 0, 15),
        ("first-aid", "advanced", 5, 15),
        ("first-aid", "life-support", 10, 15),
        ("poison", "antidote", 5, 15),
        ("poison", "medpac", 0, 15),
        ("revive", "life-support", 5, 25),
    ],
)
def test_medical_kits(treatment, kit, bonus, dc):
    values = ask("medical-kit", treatment=treatment, kit=kit, treat_injury=0).values
    assert (values["bonus"], values["success_chance"]) == (bonus, Fraction(21 + bonus - dc, 20))


def test_first_aid_heals_level_plus_margin_and_an_antidote_is_no_use_for_it():
    assert ask("medical-kit", level=3, check=19).values["hp"] == 7
    with pytest.raises(Refusal, match="no use"):
        ask("medical-kit", kit="antidote")


def test_thirty_points():
    assert ask("point-buy").values["left"] == 0
    over = ask("point-buy", dexterity=18).values
    assert (over["spent"], over["legal"]) == (38, False)
    with pytest.raises(Refusal, match="8 to 18"):
        ask("point-buy", wisdom=7)


@pytest.mark.parametrize(
    ("calling", "level", "held", "needed"),
    [
        ("jedi", 6, 0, True),
        ("jedi", 7, 0, False),
        ("jedi-knight", 12, 0, True),
        ("sith-apprentice", 8, 1, False),
    ],
)
def test_mentors(calling, level, held, needed):
    assert (
        ask("mentor", calling=calling, level=level, class_levels=held).values["needs_mentor"]
        is needed
    )


def test_lost_lore():
    names = ("sever force", "Force Haze", "Move Object")
    assert [ask("mentor", learning=name).values["lost"] for name in names] == [True, True, False]


def test_how_a_score_feels():
    assert [taint_of(score, 14) for score in (0, 1, 7, 8, 13, 14, 16)] == [
        "clean", "tainted", "tainted", "deeply-tainted", "deeply-tainted", "dark", "dark",
    ]  # fmt: skip


def test_a_won_opposed_roll_hides_the_taint():
    contest = {"use_the_force": 5, "hiding": 5}
    assert ask("sense-dark-side", **contest, rolls="15 14").values["outcome"] == "Tainted"
    assert ask("sense-dark-side", **contest, rolls="15 15").values["outcome"] == "Nothing"


def test_the_shroud_falls_once_on_the_seeker():
    seek = {"aim": "seek", "use_the_force": 10, "dc": 15}
    chances = [
        ask("sense-dark-side", **seek, imperial_era=era).values["chance"] for era in (True, False)
    ]
    assert chances == [Fraction(6, 20), Fraction(16, 20)]
    level = ask("sense-dark-side", aim="sith", use_the_force=20, dark_lord=10)
    assert level.values["chance"] == Fraction(190, 400)
