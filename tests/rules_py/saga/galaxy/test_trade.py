from fractions import Fraction

import pytest

from rules_py import Records, Refusal, Table
from rules_py.core.campaign import Campaign
from rules_py.general.books import BOOKS, post
from rules_py.saga.ships.record import HANGAR, party_ship, saved_ship
from rules_py.saga.trade.log import LOG
from tests.galaxies import TRADE_LANE
from tests.support import ask, press

FLAT = "10 " * 15
"""Checks of 18 give an edge of 8, and the market's dice cancel."""


@pytest.fixture(autouse=True)
def _galaxy():
    with TRADE_LANE.in_play():
        yield


def test_bacta_uses_its_own_code_on_the_same_roll():
    values = ask("trade-price", rolled_percent=118, world_code=50, special_code=25).values
    assert (values["buy_percent"], values["buy_price"]) == (93, 93_000)


def test_prices_follow_the_formula_with_the_ends_of_the_die_stretched():
    values = ask("trade-price", quality="high", world_code=60, rolls="20 1 11 15 5").values
    edge = (30 - 10 + 11 + 24) // 3 - 10
    assert values["buy_percent"] == 60 + 55 + 10 - edge + 20
    assert values["sell_percent"] == 60 + 45 + 10 + edge


def test_contraband_adds_points_and_no_price_is_under_a_tenth():
    values = ask(
        "trade-price", rolled_percent=40, rolled_sell_percent=170, special_code=0, illegal=True
    ).values
    assert (values["buy_percent"], values["sell_percent"]) == (10, 170)


@pytest.mark.parametrize(("tons", "total"), [("0.1", 350), ("0.05", 250)])
def test_fuel_for_own_use_has_the_market_price_only_in_bulk(tons, total):
    values = ask(
        "trade-price", category="material", quality="middle", rolled_percent=70, tons=tons
    ).values
    assert values["own_use_total"] == total


def test_the_market_lists_twelve_goods_and_the_special_one():
    tables = [b for b in ask("market", world="Farm", rolls=FLAT).blocks if isinstance(b, Table)]
    rows = [row[:3] for table in tables for row in table.rows]
    assert len(rows) == 13
    assert rows[0] == ["Basic", "144 (72%)", "156 (78%)"]
    assert rows[4] == ["Bacta (superior)", "102,000 (102%)", "78,000 (78%)"]


def bought():
    return press("market", "buy-1", world="Farm", tons=10, rolls=FLAT)


def test_buying_changes_the_books_the_hold_and_the_ship_together():
    records = bought()
    [cargo] = records[LOG].cargo
    assert (cargo.tons, cargo.paid, records[BOOKS].purse) == (10, 1440, 10_000 - 1440)
    assert saved_ship(records).cargo == 10
    assert ask("trade-sheet", records).values["invested"] == 1440


def test_goods_sell_at_the_market_price_only_on_another_world():
    records = bought()
    home = press("market", "sell-1", records)
    assert home[BOOKS].ledger[-1].credits == 1440 * 9 // 10
    assert "sell-1" not in ask("market", records, world="City").actions
    there = press("market", "arrive", records, world="City")
    away = press("market", "sell-1", there, tons=4, rolls=FLAT)
    assert away[BOOKS].ledger[-1].credits == 4 * 200 * (80 + 45 + 8) // 100
    assert (away[LOG].cargo[0].paid, saved_ship(away).cargo) == (864, 6)


def test_lots_have_a_smallest_size():
    assert "buy-1" not in ask("market", world="Farm", tons="0.9").actions
    assert press("market", "buy-2", world="Farm", tons="0.25")[LOG].cargo[0].tons == Fraction(1, 5)
    with pytest.raises(Refusal, match="1 tons or more"):
        press("market", "sell-1", bought(), tons="9.5")


def test_prices_stand_for_exactly_ten_days_across_one_system():
    noted = press("market", "note", Records(), world="Farm", rolls=FLAT)

    def hours_to_ask(days, world="Farm"):
        return ask("market", post(noted, days=days), world=world).values["scouting_hours"]

    assert [hours_to_ask(9), hours_to_ask(9, "Moon"), hours_to_ask(10)] == [0, 0, 3]


def test_the_record_sheet_shows_how_long_each_market_stands():
    def row(days):
        blocks = ask("trade-sheet", post(bought(), days=days)).blocks
        return next(b for b in blocks if getattr(b, "title", "") == "Known prices").rows[0][:2]

    assert row(9) == ["Farm, to day 10", "72\u00a0/ 78"]
    assert row(10)[0] == "Farm, lapsed"


def test_a_world_with_no_code_asks_what_it_trades_as():
    with pytest.raises(Refusal, match="no trade code"):
        ask("market", world="Rock")
    assert ask("market", world="Rock", economy="mining").values["trade_code"] == "65-25-65"


def test_a_table_may_type_the_percentages_that_it_rolled():
    typed = {"rolled.1.category": "agricultural", "rolled.1.buy": 50, "rolled.1.sell": 60}
    assert press("market", "buy-1", world="Farm", tons=1, **typed)[LOG].cargo[0].paid == 100


def test_a_campaign_with_no_worlds_can_go_on_trading():
    with Campaign().in_play():
        records = press("market", "buy-1", press("market", "note"))
        assert len(records[LOG].cargo) == 1
        assert ask("market", records).values


def laden():
    return press("market", "buy-1", Records(), tons=10, rolls=FLAT)


@pytest.mark.parametrize("section", [LOG, HANGAR], ids=["cargo", "ship"])
def test_clearing_the_ship_or_its_cargo_leaves_none_on_the_other_record(section):
    records = press("records", section.name, laden())
    assert (party_ship(records).free_hold, records[LOG].cargo) == (100, ())


def test_a_ship_that_is_sold_leaves_no_crumb_of_cargo_behind():
    records = press("market", "sell-1", laden(), tons="4/3")
    assert press("ship", "sell", records, change="sell")[LOG].cargo == ()


def test_a_wreck_takes_on_no_cargo():
    wrecked = press("ship", "damage", laden(), change="damage", hp=120)
    with pytest.raises(Refusal, match="destroyed"):
        press("market", "buy-1", wrecked, tons=1)
