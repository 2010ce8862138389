from fractions import Fraction
from itertools import product

import pytest

from rules_py.hives.saves import Outcome, Save, critical_range
from tests.support import ask


def save(**inputs):
    return ask("critical-save", **{"tier": "untrained", "modifier": 0, **inputs}).values


def faces(of, outcome):
    return [face for face in range(1, 21) if of.outcome(face) is outcome]


@pytest.mark.parametrize(
    ("width", "low", "high"),
    [(0, [], []), (1, [1], [20]), (2, [1, 2], [19, 20]), (4, [1, 2, 3, 4], [17, 18, 19, 20])],
)
def test_ranges(width, low, high):
    assert faces(Save(0, 11, width, width), Outcome.CRITICAL_FAILURE) == low
    assert faces(Save(0, 11, width, width), Outcome.CRITICAL_SUCCESS) == high


def test_ranges_add_up_to_the_cap():
    assert critical_range(0, maximum_on_one=True) == 1
    assert critical_range(2, maximum_on_one=True) == 2
    assert critical_range(1, keen=1) == 2
    assert critical_range(3, keen=3) == 4
    assert save(success_range=9, dc=5)["critical_success_chance"] == Fraction(4, 20)


def test_a_range_past_the_cap_is_pointed_out():
    result = ask("critical-save", fail_range=3, keen=2)
    assert result.blocks[0].rule.name == "hives.saves.widest_range"
    assert result.values["critical_failure_chance"] == Fraction(4, 20)


def test_a_range_crits_only_if_the_total_agrees():
    assert Save(20, 10, fail_range=4).outcome(1) is Outcome.SUCCESS
    assert Save(0, 25, success_range=4).outcome(20) is Outcome.FAILURE


def test_the_variant_overrules_the_total():
    assert Save(20, 10, naturals=True).outcome(1) is Outcome.CRITICAL_FAILURE
    assert Save(0, 25, naturals=True).outcome(20) is Outcome.CRITICAL_SUCCESS
    assert save(dc=30, variant=True)["success_chance"] == Fraction(1, 20)


def test_a_critical_replaces_the_dice_before_halving():
    assert save(damage="8d6", rolls="1")["taken"] == 48
    assert save(damage="8d6", success_range=1, rolls="20")["taken"] == 4


@pytest.mark.parametrize(("on_success", "divisor"), [("half", 2), ("full", 1), ("none", 99)])
def test_expected_damage_matches_brute_force(on_success, divisor):
    total = 0
    for one, other, first, second in product(range(1, 21), range(1, 21), range(1, 5), range(1, 5)):
        face, damage = min(one, other), first + second + 1
        if face >= 12:
            total += (3 if face >= 18 else damage) // divisor
        else:
            total += 9 if face <= 2 else damage
    values = save(
        damage="2d4+1", dc=12, fail_range=2, success_range=3, disadvantage=1, on_success=on_success
    )
    assert values["expected_damage"] == Fraction(total, 400 * 16)
