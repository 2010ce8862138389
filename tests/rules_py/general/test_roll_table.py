from fractions import Fraction

import pytest

from rules_py import Refusal
from rules_py.general.table_rows import read_row
from tests.support import ask


@pytest.mark.parametrize(
    ("line", "totals", "text"),
    [
        ("4: 2 guards", [4], "2 guards"),
        ("4 1d6 guards", [4], "1d6 guards"),
        ("02–04 Rain", [2, 3, 4], "Rain"),
        ("2 to 3. Rain", [2, 3], "Rain"),
        ("99-00: Rain", [99, 100], "Rain"),
        ("1, 3 or 5: Rain", [1, 3, 5], "Rain"),
        ("100+: Rain", [100, 101], "Rain"),
        ("1 or less: Rain", [0, 1], "Rain"),
        ("<2: Rain", [0, 1], "Rain"),
        ("10d6 guards", [], "10d6 guards"),
    ],
)
def test_reading_a_row(line, totals, text):
    row = read_row(line)
    assert ([total for total in range(102) if row.covers(total)], row.text) == (totals, text)


def test_dice_in_the_result_are_rolled():
    table = (
        "2-6: Calm\n7-8: 1d4+1 raiders; `(1d6+1)*10` credits, a d8x2 bonus and a droid\n9+: Storm"
    )
    values = ask("roll-table", die="2d6", table=table, rolls="3 4 2 5 8").values
    assert values == {
        "total": 7,
        "result": "3 raiders; 60 credits, a 16 bonus and a droid",
        "row": 2,
        "chance": Fraction(6 + 5, 36),
    }


def test_a_total_that_no_row_has():
    assert "row" not in ask("roll-table", table="1: Rain; 2: Sun", rolls="6").values


def test_a_table_without_totals_is_refused():
    with pytest.raises(Refusal) as refusal:
        ask("roll-table", table="Rain; Sun")
    assert refusal.value.field == "table"
