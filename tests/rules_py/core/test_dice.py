from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_py import Dice, Refusal, Roll
from rules_py.core.errors import RulesError
from rules_py.core.odds import evenly, repeated
from rules_py.core.roll_odds import odds_of
from tests.support import ask


@pytest.mark.parametrize(
    ("text", "sizes", "total"),
    [
        ("2d6+1", [6, 6], lambda a, b: a + b + 1),
        ("d20", [20], lambda a: a),
        ("1D6 * 10", [6], lambda a: a * 10),
        ("2d20kh", [20, 20], max),
        ("2d8kl1", [8, 8], min),
        ("4d6kh3", [6] * 4, lambda *faces: sum(sorted(faces)[1:])),
        ("3d4dh", [4] * 3, lambda *faces: sum(sorted(faces)[:2])),
        ("3d4dl2", [4] * 3, max),
        ("1d6x1d6", [6, 6], lambda a, b: a * b),
        ("10-(1d4-1d6)*2", [4, 6], lambda a, b: 10 - (a - b) * 2),
        ("-d4+d%/10", [4, 100], lambda a, b: -a + b // 10),
    ],
)
def test_rolls_and_odds_agree_with_brute_force(text, sizes, total):
    throws = list(product(*(range(1, size + 1) for size in sizes)))
    assert odds_of(Roll(text)) == evenly(total(*faces) for faces in throws)
    assert all(Dice(0, faces).roll(Roll(text)).total == total(*faces) for faces in throws)


def test_the_working_shows_dropped_dice():
    assert Dice(0, [3, 1, 6]).roll(Roll("(3d6kh2+1)*2")) == (20, "([3, (1), 6] + 1) × 2")


@pytest.mark.parametrize(
    "text", ["", "d", "2d0", "1001d6", "1d6/0", "1d6/1d6", "(1d6", "1d6 2", "2d6kh3", "(" * 300]
)
def test_refuses_what_is_not_a_roll(text):
    with pytest.raises(RulesError):
        Roll(text)


@given(st.text("0123456789dkhl%+-*/() ²", max_size=14))
def test_any_text_is_rolled_within_its_odds_or_refused(text):
    try:
        roll = Roll(text)
        odds = odds_of(roll)
    except RulesError:
        return
    assert sum(odds.values()) == 1
    assert Dice(7).roll(roll).total in odds


def test_a_roll_too_large_for_odds_still_rolls():
    values = ask("dice", expression="1000d1000").values
    assert 1000 <= values["total"] <= 10**6
    assert "mean" not in values


def test_typed_dice_come_first_and_must_fit():
    dice = Dice(5, [20])
    untyped = Dice(5)
    untyped.die(20)
    assert (dice.die(20), dice.die(1000)) == (20, untyped.die(1000))
    with pytest.raises(Refusal, match="Die 1 is a d6"):
        Dice(5, [7]).die(6)


def test_a_branch_has_its_own_dice_whatever_came_before():
    def faces(before, *branch):
        dice = Dice(7)
        dice.roll(Roll(f"{before}d6"))
        dice.branch(*branch)
        return dice.roll(Roll("20d20")).working

    assert faces(1, 0) == faces(5, 0)
    assert len({faces(1, 0), faces(1, 1), faces(1, 0, 1), faces(1, 1, 1)}) == 4


def test_seeded_dice_are_fair():
    dice = Dice(11)
    faces = [dice.die(6) for _ in range(6000)]
    assert all(900 < faces.count(face) < 1100 for face in range(1, 7))


def test_repeated_tries():
    assert repeated(evenly([0, 0, 3]), 3) == evenly(map(sum, product([0, 0, 3], repeat=3)))
