from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_py.saga.shipping.demand import Run
from rules_py.saga.shipping.lots import Lot, best_load
from tests.support import ask

RUN = {"origin_population": 10**9, "destination_population": 10**6, "base_hours": 24}
SMALL = {"origin_population": 1000, "destination_population": 1000, "same_system": True}


@pytest.mark.parametrize(
    ("name", "inputs", "expected"),
    [
        (
            "passengers",
            RUN | {"check": 15, "hyperdrive": 2},
            {"count": 6, "fare": 120, "pay_percent": 160, "total": 1152, "upkeep": 60},
        ),
        (
            "passengers",
            SMALL | {"check": 20, "base_hours": 10, "actual_hours": 13, "luxury": True},
            {"count": 6, "fare": 200, "pay_percent": 70, "total": 840, "upkeep": 120},
        ),
        (
            "passengers",
            RUN | {"check": 40, "origin_population": 999, "destination_population": 10**12},
            {"count": 0, "total": 0},
        ),
        (
            "passengers",
            SMALL | {"check": 20, "base_hours": 24, "sublight": 2},
            {"count": 6, "fare": 120, "pay_percent": 150},
        ),
        ("passengers", RUN | {"check": 15, "berths": 4}, {"count": 6, "total": 768}),
        ("passengers", RUN | {"gather_information": 8, "days": 2, "rolls": "20 1"}, {"count": 29}),
        ("passengers", RUN | {"gather_information": 0, "helpers": 2, "rolls": "10"}, {"count": 5}),
        (
            "freight",
            RUN | {"check": 15, "hyperdrive": 10},
            {"lots": 6, "rate": 12, "pay_percent": 10},
        ),
        ("freight", RUN | {"base_hours": 2}, {"rate": 5}),
        (
            "freight",
            RUN | {"check": 12, "hold": 40, "rolls": "6 6 5 4 5 4"},
            {"tons_offered": 76, "tons": 40, "total": 768},
        ),
        (
            "freight",  # 10 tons wait a day, for 140%; 6 tons do not, for 160%
            RUN | {"check": 10, "days": 2, "gather_information": 0, "rolls": "10 2 5 2 3"},
            {"total": floor(12 * (10 * Fraction(14, 10) + 6 * Fraction(16, 10)))},
        ),
    ],
)
def test_worked_cases(name, inputs, expected):
    assert ask(name, **inputs).values.items() >= expected.items()


@given(st.integers(1000, 10**13), st.integers(1000, 10**13), st.integers(1, 2000))
def test_the_count_follows_the_formula(here, there, hours):
    logs = Decimal(here * there).log10() - 10 * Decimal(max(10, hours)).log10()
    expected = max(0, floor(round(30 + logs - 10, 22)))
    assert Run(here, there, Fraction(hours)).found(30) == expected


def test_the_odds_over_days_against_brute_force():
    faces = [-10, *range(2, 20), 30]
    totals = [sum(max(0, face + 3 - 9) for face in pair) for pair in product(faces, repeat=2)]
    values = ask("passengers", **RUN, gather_information=3, days=2).values
    assert values["mean_count"] == Fraction(sum(totals), 400)
    assert values["none_chance"] == Fraction(totals.count(0), 400)


@given(
    st.lists(st.tuples(st.integers(1, 36), st.fractions(0, 3, max_denominator=9)), max_size=8),
    st.integers(0, 120),
)
def test_the_best_load_against_brute_force(offers, hold):
    lots = [Lot(1, tons, tons * rate) for tons, rate in offers]
    loads = (load for size in range(len(lots) + 1) for load in combinations(lots, size))
    best = max(sum(lot.pay for lot in load) for load in loads if sum(x.tons for x in load) <= hold)
    chosen = [lots[at] for at in best_load(lots, hold)]
    assert sum(lot.tons for lot in chosen) <= hold
    assert sum(lot.pay for lot in chosen) == best


def test_a_month_of_lots_fills_a_large_hold():
    busy = {"origin_population": 10**12, "destination_population": 10**12, "base_hours": 10}
    values = ask("freight", **busy, gather_information=20, days=30, hold=3000).values
    assert values["tons"] == 3000 < values["tons_offered"]
