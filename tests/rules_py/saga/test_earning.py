"""Wages, gambling and haggling."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules_py import Refusal, Table
from rules_py.core.campaign import Campaign
from rules_py.general.books import BOOKS
from rules_py.saga.earning import performance_pay, profession_pay
from rules_py.saga.gambling import run_of
from tests.support import ask, press

D20 = range(1, 21)


def averages(**inputs):
    table = next(b for b in ask("earning", **inputs).blocks if isinstance(b, Table))
    return {row[0]: row[1] for row in table.rows}


def test_pay_for_a_check():
    checks = (-3, 9, 10, 17, 20, 29, 30, 45)
    assert [performance_pay(check) for check in checks] == [5, 5, 20, 100, 200, 500, 1000, 1000]
    assert [profession_pay(check) for check in (-2, 1, 17)] == [0, 10, 170]


def test_the_ways_of_earning_compared():
    # Untrained, +5 is +0: nine faces pay 5, five 20, five 100 and one 200, whatever take_10 says.
    table = averages(days=20, profession=7, perform=5, acrobatics=8, take_10="yes")
    assert table["Perform"] == 9 * 5 + 5 * 20 + 5 * 100 + 200
    assert (table["Profession"], table["Acrobatics"]) == (20 * 170, 20 * 100)
    assert (table["Labor"], table["Begging"]) == (400, 200)
    trained = averages(days=1, perform=8, venue=2, perform_trained="yes", take_10="yes")
    assert trained["Perform"] == 200
    assert "Profession" not in averages(profession="")
    assert "Rented out" in averages(droid="yes")


@pytest.mark.parametrize(("bonus", "profit"), [(3, -5), (4, 20), (10, 275)])
def test_a_gamblers_average_day(bonus, profit):
    assert ask("gamble", bonus=bonus, ante=100).values["expected_profit"] == profit


@pytest.mark.parametrize(
    ("bonus", "face", "profit"),
    [(25, 1, -200), (4, 2, -100), (4, 16, 0), (4, 19, 300), (4, 20, 1400)],
)
def test_a_gamblers_day(bonus, face, profit):
    assert ask("gamble", bonus=bonus, ante=100, rolls=face).values["profit"] == profit


def test_a_natural_1_can_leave_the_party_in_debt():
    assert press("gamble", "settle", ante=50, rolls=1)[BOOKS].purse == -100


def test_a_table_limit():
    with pytest.raises(Refusal, match="no ante over 50"):
        ask("gamble", ante=100, table_limit=50)
    strict = Campaign(house_rules={"saga.gambling.table_limit": {"": 20}})
    with strict.in_play(), pytest.raises(Refusal, match="no ante over 20"):
        ask("earning", ante=100)


@pytest.mark.parametrize(
    ("bonus", "stake"), [(0, 50), (4, 100), (8, 250), (4, 400), (4, 600), (4, 700)]
)
def test_ruin_against_every_run_of_three_days(bonus, stake):
    ends = []
    for faces in product(D20, repeat=3):
        purse = stake
        for face in faces:
            total = (30 if face == 20 else face) + bonus
            if purse >= 100:
                purse += -200 if face == 1 else -100 if total < 20 else (total - 20) * 100
        ends.append(purse)
    run = run_of(bonus, 100, stake, 3)
    assert run.ruin == Fraction(sum(purse < 100 for purse in ends), 8000)
    assert run.debt == Fraction(sum(purse < 0 for purse in ends), 8000)
    assert run.profit[-1] == Fraction(sum(ends), 8000) - stake


@pytest.mark.parametrize("antes_on_a_1", [0, 2, 5])
@pytest.mark.parametrize(("bonus", "held"), [(-20, 1), (3, 9), (12, 4), (6, 24), (6, 25), (60, 2)])
def test_ruin_against_following_every_purse(antes_on_a_1, bonus, held):
    purses = {held: 1}
    for _ in range(12):
        before, purses = purses, Counter()
        for (purse, ways), face in product(before.items(), D20):
            won = max((30 if face == 20 else face) + bonus - 20, -1) if face > 1 else -antes_on_a_1
            purses[purse + won * (purse > 0)] += ways
    with Campaign(house_rules={"saga.gambling.natural_1_antes": {"": antes_on_a_1}}).in_play():
        run = run_of(bonus, 1, held, 12)
    assert run.ruin * 20**12 == sum(ways for purse, ways in purses.items() if purse < 1)
    assert run.debt * 20**12 == sum(ways for purse, ways in purses.items() if purse < 0)
    assert (run.profit[-1] + held) * 20**12 == sum(purse * ways for purse, ways in purses.items())


@pytest.mark.parametrize(
    ("inputs", "price"),
    [
        ({}, 920),
        ({"side": "selling"}, 580),
        ({"side": "selling", "opening": 90}, 980),
        ({"side": "selling", "opening": 100}, 1000),
        ({"side": "selling", "opening": 100, "common": "no"}, 1080),
        ({"attitude": "friendly"}, 940),
        ({"attitude": "hostile"}, 1000),
        ({"opening": 5}, 0),
    ],
)
def test_haggling_by_a_margin_of_eight(inputs, price):
    deal = {"base_price": 1000, "will": 12, "check": 20, "attitude": "helpful"}
    assert ask("haggle", **deal | inputs).values["price"] == price


def test_the_pay_that_was_rolled_goes_into_the_books():
    inputs = {"days": 2, "profession": 7, "rolls": "3 13"}
    books = press("earning", "take-profession", **inputs)[BOOKS]
    assert (books.purse, books.day) == (100 + 200, 1)
