from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_py import Value
from rules_py.core.errors import RulesError
from rules_py.core.numbers import LARGEST, half_up, percent, read_number, show, spell


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1,000,000", 10**6),
        ("1 000 000", 10**6),
        ("1\u202f000\u202f000", 10**6),
        ("1.000.000", 10**6),
        ("1e6", 10**6),
        ("1.5E+3", 1500),
        ("2 billion", 2 * 10**9),
        ("2.5 Million", 2_500_000),
        ("40k", 40_000),
        ("x2", 2),
        ("×0.5", Fraction(1, 2)),
        ("2x", 2),
        ("+5", 5),
        ("−3", -3),
        ("1,5", Fraction(3, 2)),
        ("0,125", Fraction(1, 8)),
        ("1,500", 1500),
        ("1.500", Fraction(3, 2)),
        ("1,234.5", Fraction(2469, 2)),
        ("1.234,5", Fraction(2469, 2)),
        (".75", Fraction(3, 4)),
        ("3/4", Fraction(3, 4)),
    ],
)
def test_reads_the_number_meant(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(
    "text", ["", "abc", "nan", "inf", "1e999", "1e99", "1/0", "1,2,3", "1 2", "--1", "2 dozen"]
)
def test_refuses_what_is_not_one_number(text):
    with pytest.raises(RulesError):
        read_number(text)


@given(st.text("0123456789.,' _e+-/xkm٣²", max_size=12))
def test_any_text_is_a_bounded_number_or_a_refusal(text):
    with suppress(RulesError):
        assert abs(read_number(text)) <= LARGEST


@given(st.fractions(-(10**9), 10**9, max_denominator=10**6))
def test_a_spelled_number_reads_back(number):
    assert read_number(spell(number)) == number


def test_showing():
    assert [show(n) for n in (1234567, Fraction(2, 3), Fraction(-5, 2), Fraction(1, 1000), 0)] == [
        "1,234,567",
        "0.67",
        "−2.5",
        "0.001",
        "0",
    ]
    assert [half_up(Fraction(n, 2)) for n in (1, 3, 5)] == [1, 2, 3]
    assert [percent(Fraction(n, 10**5)) for n in (0, 1, 25_000, 99_999, 10**5)] == [
        "0%",
        "<0.1%",
        "25%",
        ">99.9%",
        "100%",
    ]


@pytest.mark.parametrize(
    ("number", "text"),
    [(Fraction(225, 2), "112.5"), (Fraction(1000, 3), "333"), (Fraction(100, 3), "33.33")],
)
def test_a_large_answer_keeps_its_decimals_only_if_they_are_exact(number, text):
    assert Value("hours", "Hours", number).text == text
