"""Checks, crafting and creatures."""

from fractions import Fraction
from itertools import product

import pytest

from rules_py import Refusal
from rules_py.saga.craft import mechanics_bonus
from rules_py.saga.craft_projects import WORKBENCH, Project
from tests.support import ask, press

D20 = range(1, 21)


def odds(**inputs):
    return ask("skill-check", **inputs).values["success_chance"]


def test_a_check_against_a_dc():
    assert odds(bonus=7, dc=15) == Fraction(13, 20)
    assert odds(bonus=7, dc=15, steps=3) == Fraction(8, 20)
    assert (odds(bonus=14, dc=15), odds(bonus=0, dc=21)) == (1, 0)
    assert ask("skill-check", bonus=7, dc=15, rolls="8").values["outcome"] == "Success"
    assert ask("skill-check", bonus=7, dc=15, rolls="7").values["outcome"] == "Failure"


def test_taking_10_and_20():
    assert [odds(bonus=5, dc=dc, manner="take 10") for dc in (15, 16)] == [1, 0]
    slow = ask("skill-check", bonus=5, dc=25, manner="take 20", minutes=3).values
    assert (slow["success_chance"], slow["minutes"]) == (1, 60)
    with pytest.raises(Refusal, match="take 20"):
        odds(manner="take 20", against="an opponent")


def test_each_halving_adds_five():
    values = ask("skill-check", dc=15, haste=2, minutes=10).values
    assert (values["dc"], values["minutes"]) == (25, Fraction(5, 2))


def test_a_pure_ability_check_doubles_both_modifiers():
    assert odds(skill="Pure Strength", bonus=3, dc=15) == odds(bonus=6, dc=15)
    contest = {"against": "an opponent"}
    doubled = odds(bonus=6, opponent=2, **contest)
    assert odds(skill="Pure Strength", bonus=3, opponent=1, **contest) == doubled


def test_aid_against_every_roll():
    wins = sum(
        own + 3 + 2 * (first + 1 >= 10) + 2 * (second + 6 >= 10) >= 18
        for own, first, second in product(D20, repeat=3)
    )
    assert odds(bonus=3, dc=18, helpers="1, 6") == Fraction(wins, 20**3)


@pytest.mark.parametrize(("mine", "theirs"), [(5, 5), (7, 2), (2, 7), (30, 0), (0, 19)])
def test_opposed_against_every_roll(mine, theirs):
    pairs = [((a + mine, mine), (b + theirs, theirs)) for a, b in product(D20, D20)]
    decided = [us > them for us, them in pairs if us != them]
    chance = odds(bonus=mine, against="an opponent", opponent=theirs)
    assert chance == Fraction(sum(decided), len(decided))


@pytest.mark.parametrize(("price", "check", "parts"), [(60, 15, 40), (100, 15, 67), (1, 30, 1)])
def test_crafting_in_one_go(price, check, parts):
    values = ask("craft", price=price, check=check).values
    assert (values["parts"], values["minutes"]) == (parts, parts)


def test_crafting_by_taking_10_or_failing_outright():
    assert ask("craft", price=90, bonus=8, take_10="yes").values["parts"] == 50
    assert "parts" not in ask("craft", check=0).values


def test_stages_keep_progress_and_stop_when_finished():
    stage = {"staged": "yes", "item": "Glow rod", "price": 100, "check": 15}
    records = press("craft", "work", **stage, minutes=45, parts=1000)
    records = press("craft", "work", records, **stage, minutes=600, parts=19)
    assert records[WORKBENCH].projects == (Project("Glow rod", 100, 75, 50, 50),)
    records = press("craft", "work", records, **stage | {"item": "glow ROD"}, minutes=600)
    assert records[WORKBENCH].projects == (Project("Glow rod", 100, 100, 70, 70),)
    assert "work" not in ask("craft", records, **stage).actions


@pytest.mark.parametrize(
    ("inputs", "field"),
    [
        ({"trained": "no"}, "trained"),
        ({"tools": "no"}, "tools"),
        ({"raw_material": "yes"}, "raw_material"),
        ({"force_item": "yes"}, "force_training"),
        ({"take_10": "yes", "stressed": "yes"}, "take_10"),
    ],
)
def test_what_bars_crafting(inputs, field):
    with pytest.raises(Refusal) as refused:
        ask("craft", **inputs)
    assert refused.value.field == field
    assert refused.value.rule


def test_a_makers_mechanics_bonuses_stack():
    assert mechanics_bonus(focus=False, handmade=False) == 2
    assert mechanics_bonus(focus=True, handmade=True) == 9


@pytest.mark.parametrize(
    ("inputs", "dc", "days"),
    [
        ({"level": 4, "age": "infant"}, 14, None),
        ({"level": 4, "age": "juvenile"}, 19, 30),
        ({"level": 4, "age": "adult"}, 24, 30),
        ({"task": "teach"}, 15, 5),
        ({"task": "teach", "hard": "yes", "tricks": 5}, 20, 5),
        ({"task": "handle"}, 10, None),
        ({"task": "handle", "injured": "yes"}, 12, None),
        ({"task": "push", "injured": "yes"}, 27, None),
    ],
)
def test_creature_checks(inputs, dc, days):
    values = ask("creature", **inputs).values
    assert (values["dc"], values.get("days")) == (dc, days)


@pytest.mark.parametrize(("intelligence", "tricks"), [(1, 3), (2, 6), (3, 0)])
def test_a_creature_learns_only_so_much(intelligence, tricks):
    with pytest.raises(Refusal):
        ask("creature", task="teach", intelligence=intelligence, tricks=tricks)
