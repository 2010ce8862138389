import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_py import Records, Refusal
from rules_py.browser import reply
from rules_py.core.records import read_records
from rules_py.general.books import BOOKS, Posting, post
from rules_py.general.calculators.books import ledger_csv
from tests.support import ask, press

FIRST_FORMAT = """{"format": 1, "sections": {
  "general.books": {"day": 3, "opening_purse": 100,
    "ledger": [{"day": 2, "memo": "Fuel", "credits": -40}]},
  "another.game": {"mana": 7}
}}"""


def test_the_first_format_opens_and_keeps_sections_that_we_do_not_know():
    records = press("books", "receive", read_records(FIRST_FORMAT), amount=15, days=2)
    again = read_records(records.to_json())
    assert ask("books", again).values == {"purse": 75, "day": 5}
    assert again.sections["another.game"] == {"mana": 7}


def test_the_purse_must_cover_a_payment():
    with pytest.raises(Refusal, match="purse holds 60"):
        press("books", "pay", read_records(FIRST_FORMAT), amount=61)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 1,\n"sections": {} ]', "line 2, column 16"),
        ("[" * 100_000, "damaged"),
        ('{"format": 2, "sections": {}}', "newer site"),
        ('{"format": 1, "sections": {"general.books": {"day": "soon"}}}', "day: expected a number"),
        ('{"format": 1, "sections": {"general.books": {"debts": []}}}', "debts: no such entry"),
    ],
    ids=["cut", "deep", "newer", "wrong type", "unknown field"],
)
def test_unreadable_records_are_reported_and_never_written_over(text, cause):
    request = {"calculator": "books", "inputs": {"amount": "5"}, "records": text}
    shown = reply(request)
    assert shown["ok"]
    assert cause in shown["notice"]
    for refused in (reply(request | {"action": "receive"}), reply({"import": text})):
        assert cause in refused["refused"]
        assert "records" not in refused


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["day", "ledger", "memo", "credits", ""]), inner)
    ),
    max_leaves=8,
)


@given(ANY_JSON)
def test_whatever_imports_can_be_shown(section):
    imported = reply({"import": json.dumps({"format": 1, "sections": {"general.books": section}})})
    assert "refused" in imported or reply({"calculator": "books", **imported})["notice"] == ""


@pytest.mark.parametrize("memo", ["=1+1", "+SUM(A1)", "-2", "@x", "\t=1", "1-2"])
def test_a_memo_stays_text_in_a_spreadsheet(memo):
    books = post(Records(), Posting(memo, -5), Posting('Said "hi", left', 9))[BOOKS]
    assert list(csv.reader(io.StringIO(ledger_csv(books))))[1:] == [
        ["1", f"'{memo}", "-5", "-5"],
        ["1", 'Said "hi", left', "9", "4"],
    ]


def test_a_button_says_what_it_changed_and_an_empty_purse_leads_to_the_books():
    request = {"calculator": "books", "inputs": {"amount": "70", "days": "2"}}
    assert reply(request | {"action": "receive"})["say"] == "Books: Day 3, 70 credits in the purse."
    refused = reply({"calculator": "stronghold", "action": "found"})
    assert 'href="calculators/books/"' in refused["notice"]


def test_an_import_says_what_it_brought():
    assert reply({"import": FIRST_FORMAT})["say"] == "Imported books."


def test_an_amount_may_be_typed_as_results_show_it():
    shown = reply({"calculator": "books", "inputs": {"amount": "1,500 cr"}})
    assert "Receive 1,500 credits" in shown["html"]


def test_the_ledger_accounts_for_an_opening_purse():
    books = read_records(FIRST_FORMAT)[BOOKS]
    rows = list(csv.reader(io.StringIO(ledger_csv(books))))[1:]
    assert rows[0] == ["1", "Opening purse", "100", "100"]
    assert sum(int(row[2]) for row in rows) == books.purse
