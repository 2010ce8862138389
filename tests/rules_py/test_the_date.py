"""One date for every ruleset: no day is counted or paid for twice."""

from itertools import permutations
from pathlib import Path

import pytest

from rules_py import Records
from rules_py.general.books import BOOKS, Posting, post
from rules_py.saga.ships.loans import DEBTS
from site_build.data.campaign import read_campaign
from tests.support import press

RICH = post(Records(), Posting("Winnings", 1_000_000))
COSTS, LOAN = ("running-costs", "live"), ("financing", "pay")
MONTH, SEASON = ("stronghold-month", "month"), ("stronghold-month", "season")


def settled(records=RICH):
    return press("stronghold", "found", press("shipyard", "buy", records, payment="bank"))


def after(records, *presses):
    for name, action in presses:
        records = press(name, action, records)
    return records


@pytest.mark.parametrize(
    ("presses", "day", "payments"),
    [
        ((MONTH, COSTS), 31, 1),
        ((MONTH, MONTH, COSTS), 57, 1),
        ((SEASON, COSTS, COSTS, COSTS), 91, 3),
    ],
)
def test_the_ship_and_the_stronghold_are_settled_in_any_order(presses, day, payments):
    ends = [after(settled(), *order) for order in dict.fromkeys(permutations(presses))]
    assert {end[BOOKS].day for end in ends} == {day}
    assert {end[DEBTS].loans[0].balance for end in ends} == {(60 - payments) * 450}
    assert len({end[BOOKS].purse for end in ends}) == 1


def test_a_month_of_running_costs_takes_in_days_in_the_workshop_and_days_of_waiting():
    records = press("ship", "damage", settled(), change="damage", hp=80)
    records = press("books", "wait", press("workshop", "shop", records), days=10)
    assert records[BOOKS].day == 12  # 80 hit points take a shop one workday
    assert after(records, COSTS)[BOOKS].day == 31


def test_running_costs_start_on_the_day_that_the_ship_is_bought():
    records = settled(press("books", "wait", RICH, days=100))
    assert after(records, COSTS)[BOOKS].day == 131


def test_running_costs_skip_the_days_that_a_voyage_paid_for():
    with read_campaign(Path(__file__).parents[2])[0].in_play():
        flown = press("voyage", "fly", settled())
    assert flown[BOOKS].day > 1
    assert after(flown, COSTS)[BOOKS].day == flown[BOOKS].day + 30


def test_a_loan_payment_made_in_advance_is_not_taken_again():
    assert after(settled(), LOAN, COSTS)[BOOKS].purse == after(settled(), COSTS)[BOOKS].purse
    assert after(settled(), LOAN, COSTS, COSTS)[DEBTS].loans[0].balance == 58 * 450


def test_a_stronghold_follows_the_date_back_when_the_books_are_cleared():
    cleared = press("records", BOOKS.name, after(settled(), SEASON))
    assert after(cleared, MONTH)[BOOKS].day == 29
