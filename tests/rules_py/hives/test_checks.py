from collections import Counter
from fractions import Fraction

import pytest

from rules_py import Chart, Dice, Refusal
from rules_py.core.result import walk
from rules_py.hives.checks import Check
from rules_py.hives.tiers import Tier, proficiency_bonus
from tests.support import ask


def check(**inputs):
    return ask("sw5e-check", **{"level": 1, "modifier": 0, **inputs}).values


def every_way(roll, passes, typed=()):
    """The odds of each final face, found by trying every die that `roll` asks for."""
    dice = Dice(0, typed)
    face, _ = roll.roll(dice, passes)
    if len(dice.throws) == len(typed):
        return Counter({face: Fraction(1, 20 ** len(typed))})
    odds = Counter()
    for more in range(1, 21):
        odds.update(every_way(roll, passes, (*typed, more)))
    return odds


def test_the_published_example():
    values = check(tier="Grand Mastery", dc=19)
    assert (values["bonus"], values["success_chance"]) == (4, Fraction(7599, 10_000))


def test_proficiency_bonus_by_level():
    assert [proficiency_bonus(level) for level in range(1, 21)] == sorted([2, 3, 4, 5, 6] * 4)


@pytest.mark.parametrize(("level", "bonuses"), [(5, [0, 1, 3, 6]), (13, [0, 2, 5, 10])])
def test_each_tier_adds_its_share_and_trained_rounds_down(level, bonuses):
    found = [check(tier=tier, level=level)["bonus"] for tier in Tier]
    assert found == bonuses + [bonuses[-1]] * 3


@pytest.mark.parametrize(
    ("tier", "chance", "average"),
    [
        ("expertise", 0.3, 10.5),
        ("mastery", 0.51, 13.825),
        ("high-mastery", 0.657, 15.4875),
        ("grand-mastery", 0.7599, 16.108),
    ],
)
def test_needing_a_15(tier, chance, average):
    values = check(tier=tier, dc=19)
    assert float(values["success_chance"]) == chance
    assert values["average_total"] - 4 == pytest.approx(average, abs=0.0005)


@pytest.mark.parametrize("tier", [Tier.EXPERTISE, Tier.HIGH_MASTERY, Tier.GRAND_MASTERY])
@pytest.mark.parametrize("disadvantage", [False, True])
def test_odds_match_every_way_of_rolling(tier, disadvantage):
    roll = Check(tier, 0, disadvantage=disadvantage)
    counted = every_way(roll, lambda face: face >= 5)
    assert roll.face_odds(lambda face: face >= 5) == counted
    assert roll.chance(5) == sum(share for face, share in counted.items() if face >= 5)


def test_a_reroll_stands_even_if_it_is_worse():
    assert check(tier="grand-mastery", dc=19, rolls="14 9 2 3")["total"] == 3 + 4
    assert check(tier="high-mastery", dc=19, rolls="14 9 2 20")["total"] == 14 + 4


def test_disadvantage_cancels_mastery_and_its_rerolls():
    values = check(tier="grand-mastery", dc=19, disadvantage=True, rolls="2 20")
    assert (values["success_chance"], values["total"]) == (Fraction(3, 10), 6)


@pytest.mark.parametrize(
    ("inputs", "total"),
    [
        ({"tier": "proficient", "modifier": 3}, 10 + 3 + 2),
        ({"tier": "proficient", "advantage": True}, 15 + 2),
        ({"tier": "grand-mastery"}, 15 + 4),
        ({"tier": "mastery", "disadvantage": True}, 10 + 4),
    ],
)
def test_careful_checks(inputs, total):
    assert check(careful=True, dc=total, **inputs)["total"] == total
    assert check(careful=True, dc=total, **inputs)["success_chance"] == 1
    assert check(careful=True, dc=total + 1, **inputs)["success_chance"] == 0


@pytest.mark.parametrize(
    "inputs",
    [
        {"careful": True, "disadvantage": True},
        {"careful": True, "minutes": 9},
        {"careful": True, "stakes": False},
        {"careful": True, "kind": "save"},
        {"kind": "weapon", "tier": "expertise"},
    ],
)
def test_what_the_rules_forbid_is_refused_with_the_rule(inputs):
    with pytest.raises(Refusal) as refused:
        check(**{"tier": "proficient", **inputs})
    assert refused.value.field in inputs
    assert refused.value.rule


def test_an_attack_always_hits_on_20_and_misses_on_1():
    assert check(kind="weapon", tier="trained", dc=40)["success_chance"] == Fraction(1, 20)
    assert check(kind="weapon", tier="trained", dc=0, rolls="1")["outcome"] == "Failure"


def test_the_chart_compares_every_tier():
    blocks = walk(ask("sw5e-check", level=1, modifier=0).blocks)
    chart = next(block for block in blocks if isinstance(block, Chart))
    at_19 = [float(heights[chart.labels.index("19")]) for heights in chart.series.values()]
    assert at_19 == [0.1, 0.15, 0.2, 0.3, 0.51, 0.657, 0.7599]
