import pytest

from rules_py import Dice, Records, Refusal
from rules_py.core.campaign import Campaign
from rules_py.forum.dark_side import begin_reflection, finish_atoning
from rules_py.forum.tracker import TRACKER, Soul, keep
from tests.support import ask, press


def tracking(**sheet):
    return keep(Records(), Soul("Vex", **sheet))


def vex(records):
    return records[TRACKER].find("vex")


def switched(**switches):
    rules = {f"forum.variants.{name}": {"": on} for name, on in switches.items()}
    return Campaign(house_rules=rules).in_play()


def gains(deed, faces):
    return [
        vex(press("dark-side", deed, tracking(score=2), rolls=face)).score - 2 for face in faces
    ]


def test_transgressions_are_rolled_and_never_lower_the_score():
    assert [gains(deed, (1, 2, 3)) for deed in ("major", "moderate", "minor")] == [
        [1, 2, 3], [0, 1, 2], [0, 0, 1],
    ]  # fmt: skip


def test_the_switches_change_what_a_transgression_costs():
    with switched(minor_as_written=True):
        assert gains("minor", (1, 2)) == [1, 2]
    with switched(random_evil=False):
        assert gains("major", (3,)) == gains("force-point", (3,)) == [1]


def test_a_roll_can_carry_a_character_past_the_fall():
    fallen = press("dark-side", "major", tracking(wisdom=10, score=9), rolls=3)
    assert (vex(fallen).score, ask("dark-side", fallen).values["taint"]) == (12, "dark")
    assert "force-point" not in ask("dark-side", fallen).actions


def test_a_borrowed_power_has_a_flat_price_and_a_force_point_a_rolled_one():
    assert gains("power", (3,)) == [1]
    assert gains("force-point", (3,)) == [3]
    assert "power" not in ask("dark-side", tracking(sensitive=False)).actions
    assert "force-point" not in ask("dark-side", tracking(heroic=False)).actions


@pytest.mark.parametrize(("wisdom", "score", "allowed"), [(13, 6, True), (14, 7, False)])
def test_the_extra_die_needs_a_score_under_half_wisdom(wisdom, score, allowed):
    assert ("die" in ask("dark-side", tracking(wisdom=wisdom, score=score)).actions) is allowed


@pytest.mark.parametrize(
    ("talent", "best", "points", "mean"), [(False, 4, 1, 161 / 36), (True, 6, 2, 119 / 24)]
)
def test_the_extra_die(talent, best, points, mean):
    records = tracking(dark_talent=talent)
    after = vex(press("dark-side", "die", records, rolls="2 4 6"))
    assert (after.score, after.force_points) == (points, 4)
    assert f"adds {best}" in after.history[-1]
    assert float(ask("dark-side", records).values["mean_dark_die"]) == pytest.approx(mean)


@pytest.mark.parametrize(
    ("switch", "button"),
    [("dark_powers", "power"), ("dark_die", "die"), ("dark_force_point", "force-point")],
)
def test_each_offer_is_switched_off_by_itself(switch, button):
    every = set(ask("dark-side").actions)
    with switched(**{switch: False}):
        assert every - set(ask("dark-side").actions) == {button}


def test_with_every_offer_off_the_tracker_says_so():
    with switched(dark_powers=False, dark_die=False, dark_force_point=False):
        assert "no offers" in str(ask("dark-side").blocks)


def test_atonement_costs_more_each_time_and_never_resets():
    records = tracking(score=5, force_points=21)
    assert ask("dark-side", records).values["full_cost"] == 15
    for _ in range(5):
        for step in ("begin", "reflect", "finish"):
            records = press("dark-side", step, records)
    assert (vex(records).score, vex(records).force_points) == (0, 6)
    assert ask("dark-side", press("dark-side", "power", records)).values["next_cost"] == 6


def test_reflection_can_be_split_and_is_paid_for_afterwards():
    records = press("dark-side", "begin", tracking(score=2, force_points=0), rolls=12)
    records = press("dark-side", "reflect", records, days=5)
    assert vex(records).days_to_reflect == 7
    with pytest.raises(Refusal, match="must end before"):
        begin_reflection(vex(records), Dice(1))
    with pytest.raises(Refusal, match="not over"):
        finish_atoning(vex(records))
    records = press("dark-side", "reflect", records)
    assert "finish" not in ask("dark-side", records).actions
    assert vex(press("dark-side", "finish", records, force_points=1)).score == 1


def test_an_adventure_is_paid_for_beforehand():
    records = press("dark-side", "quest", tracking(score=2, atoned=2))
    assert (vex(records).score, vex(records).force_points) == (2, 2)
    records = press("dark-side", "finish", records)
    assert (vex(records).score, vex(records).force_points) == (1, 2)


def test_each_character_is_tracked_apart():
    records = press("dark-side", "power", tracking(), name="Oru", wisdom=16)
    assert [(s.name, s.score, s.wisdom) for s in records[TRACKER].souls] == [
        ("Vex", 0, 12),
        ("Oru", 1, 16),
    ]
    assert vex(press("dark-side", "forget", records, name="VEX")) is None
