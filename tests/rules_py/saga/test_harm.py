"""Damage, and what it leaves behind."""

from fractions import Fraction

import pytest

from rules_py import Refusal
from tests.support import ask


def hit(**inputs):
    return ask("damage", **{"amount": 30, "hit_points": 100, "threshold": 20} | inputs).values


@pytest.mark.parametrize(
    ("inputs", "taken"),
    [
        ({"vulnerable": "energy"}, 60),
        ({"resistant": "energy", "amount": 31}, 15),
        ({"immune": "energy"}, 0),
        ({"resistant": "energy", "vulnerable": "energy"}, 30),
        ({"resistant": "energy", "shields": 10, "reduction": 5}, 7),
        ({"amount": 31, "second": "fire", "immune": "fire"}, 16),
        ({"second": "fire", "shields": 20, "reduction": 4}, 6),
        ({"second": "slashing", "shields": 20}, 15),
        ({"second": "slashing", "joined": "or", "shields": 20}, 30),
        ({"kind": "ion"}, 15),
        ({"kind": "ion", "body": "cyborg"}, 30),
        ({"kind": "ion", "body": "droid"}, 30),
        ({"kind": "stun"}, 30),
        *(({"kind": k, "body": "vehicle"}, 0) for k in ("stun", "cold", "radiation", "poison")),
        *(({"kind": k, "shields": 10}, 20) for k in ("energy", "stun", "fire", "radiation")),
        *(({"kind": k, "shields": 10}, 30) for k in ("bludgeoning", "sonic", "cold", "acid")),
    ],
)
def test_what_gets_through(inputs, taken):
    assert hit(**inputs)["taken"] == taken


@pytest.mark.parametrize(
    ("inputs", "steps"),
    [
        ({"amount": 20}, 0),
        ({"amount": 21}, 1),
        ({"amount": 20, "steps": 1}, 2),
        ({"kind": "stun"}, 2),
        ({"kind": "ion", "body": "droid"}, 2),
        ({"kind": "ion", "body": "cyborg"}, 1),
    ],
)
def test_steps_down_the_track(inputs, steps):
    assert hit(**inputs)["steps"] == steps


@pytest.mark.parametrize(
    ("inputs", "outcome"),
    [
        ({"hit_points": 30}, "Dead"),
        ({"hit_points": 30, "threshold": 30}, "Unconscious"),
        ({"hit_points": 0, "amount": 1}, "Dead"),
        ({"hit_points": 5, "kind": "stun"}, "Unconscious"),
        ({"hit_points": 5, "kind": "ion", "body": "droid"}, "Disabled"),
        ({"hit_points": 5, "body": "droid"}, "Destroyed"),
        ({"hit_points": 5, "amount": 5, "body": "droid"}, "Disabled"),
        ({"hit_points": 5, "amount": 5, "body": "vehicle"}, "Destroyed"),
        ({"hit_points": 5, "kind": "ion", "body": "vehicle"}, "Disabled"),
        ({"hit_points": 0, "kind": "stun"}, "Unconscious"),
        ({"steps": 3}, "Half speed"),
    ],
)
def test_reaching_zero(inputs, outcome):
    assert hit(**inputs)["outcome"] == outcome


def test_only_some_areas_attack_fortitude():
    assert hit(kind="fire", area="yes")["defense"] == "Fortitude"
    assert hit(kind="fire")["defense"] == hit(kind="energy", area="yes")["defense"] == "Reflex"


def test_the_limb_table():
    lost = [ask("limb-loss", shape="extra", rolls=face).values["limb"] for face in range(1, 13)]
    parts = ("eye", "hand", "arm", "foot", "leg", "extra limb")
    assert lost == [f"{side} {part}" for part in parts for side in ("Left", "Right")]
    assert ask("limb-loss", shape="legless").values["limb_chance"] == Fraction(1, 6)


def test_a_missing_part_is_rolled_again():
    values = ask("limb-loss", missing="left arm", rolls="5 3 10").values
    assert (values["limb"], values["limb_chance"]) == ("Right leg", Fraction(1, 8))


def test_the_constitution_check_doubles_the_modifier():
    values = ask("limb-loss", constitution=1).values  # d20+2: 8 wakes, 3 or less fails by 5
    assert (values["wake_chance"], values["fatal_chance"]) == (Fraction(13, 20), Fraction(3, 20))


@pytest.mark.parametrize("field", ["droid", "used"])
def test_who_cannot_give_up_a_limb(field):
    with pytest.raises(Refusal) as refused:
        ask("limb-loss", **{field: "yes"})
    assert refused.value.field == field
