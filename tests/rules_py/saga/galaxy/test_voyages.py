from statistics import fmean, pstdev
from urllib.parse import parse_qsl, urlsplit

import pytest

from rules_py import Dice, Link, Note, Records, Refusal, Table
from rules_py.general.books import BOOKS
from rules_py.saga.ships.record import saved_ship
from rules_py.saga.trade.log import LOG
from rules_py.saga.voyage.custom import freight_odds
from rules_py.saga.voyage.spread import average
from tests.galaxies import TRADE_LANE
from tests.support import ask, press

TRIP = {"origin": "Farm", "destination": "City"}
EMPTY = {"passengers": False, "freight": False, "stake": 0}


@pytest.fixture(autouse=True)
def _galaxy():
    with TRADE_LANE.in_play():
        yield


def test_an_empty_safe_trip_costs_its_fuel_upkeep_and_docking():
    values = ask("voyage", **TRIP, **EMPTY, use_computer=20).values
    assert values["profit"] == -(24 * 5 * 5 + 2 * 3 * 5 + 10 * 5)
    assert (values["spread"], values["loss_chance"], values["days"]) == (0, 1, 3)


@pytest.mark.parametrize("destination", ["City", "Mine", "Moon"])
@pytest.mark.parametrize("ship", [{}, {"hyperdrive": 12, "luxury": True}])
def test_forecast_fares_are_those_of_the_passenger_calculator(destination, ship):
    trip = {"origin": "Farm", "destination": destination, "berths": 9, **ship}
    result = ask("voyage", **trip)
    table = next(block for block in result.blocks if isinstance(block, Table))
    sublight = (
        {"sublight": saved_ship(press("voyage", "fly", **TRIP)).speed}
        if destination == "Moon"
        else {}
    )
    if sublight:
        trip.pop("hyperdrive", None)
    exact = ask("passengers", **trip, **sublight).values["mean_total"]
    assert table.rows[0][1] == pytest.approx(exact, abs=1.5)


@pytest.mark.parametrize("hold", [8, 20, 1000])
def test_the_average_load_is_that_of_packing_rolled_lots(hold):
    dice, loads = Dice(5), []
    for face in [-10, *range(2, 20), 30] * 150:
        possible = {0}
        for _ in range(face - 12):
            tons = dice.die(6) * dice.die(6)
            possible |= {load + tons for load in possible if load + tons <= hold}
        loads.append(max(possible))
    assert average(freight_odds(-12, hold)) == pytest.approx(fmean(loads), rel=0.03)


def test_the_forecast_is_what_flying_gives_on_average():
    inputs = {**TRIP, "hold": 30, "purse": 6000, "gather_information": 2, "use_computer": 20}
    forecast = ask("voyage", **inputs)
    profits = [
        press("voyage", "fly", seed=seed, **inputs)[BOOKS].purse - 6000 for seed in range(300)
    ]
    values = forecast.values
    assert fmean(profits) == pytest.approx(values["profit"], abs=values["spread"] / 5)
    assert pstdev(profits) == pytest.approx(values["spread"], rel=0.15)


def test_the_chance_of_a_loss_counts_every_face():
    # Only fares, of 192 less 10 upkeep each, against costs of 680: four passengers break even.
    values = ask("voyage", **TRIP, freight=False, stake=0, use_computer=20).values
    found = [max(0, face + 8 - 9) for face in (-10, *range(2, 20), 30)]
    assert values["loss_chance"] == sum(n < 4 for n in found) / 20


def test_a_risky_plot_lowers_the_profit():
    safe, risky = (ask("voyage", **TRIP, use_computer=bonus).values for bonus in (4, -6))
    assert risky["mishap_risk"] == pytest.approx(1 / 3)
    assert risky["profit"] < safe["profit"] - 1000


def test_flying_writes_the_books_the_date_and_the_place():
    records = press("voyage", "fly", **TRIP, freight=False, stake=0, use_computer=20, rolls="7 10")
    books = records[BOOKS]
    assert [line.credits for line in books.ledger] == [1152, -50, -600, -(6 * 2 + 2 * 3) * 5]
    assert (books.day, records[LOG].location, saved_ship(records).days_unserviced) == (4, "City", 3)
    assert "fly" not in ask("voyage", records, **TRIP).actions
    assert ask("destinations", records).values["origin"] == "City"


def test_a_stranded_ship_is_damaged_and_unpaid():
    records = press(
        "voyage", "fly", origin="Farm", destination="Mine", stake=0, freight=False, use_computer=-2,
        rolls="15 1 1 20 50",
    )  # fmt: skip
    ship = saved_ship(records)
    assert (records[LOG].location, ship.hp_lost, ship.drive) == (
        "City",
        ship.max_hp // 4,
        "destroyed",
    )
    assert all(line.credits < 0 for line in records[BOOKS].ledger)
    assert ship.fuel == ship.tank - 30 * 5


def test_a_missing_population_is_asked_for_and_gives_no_profit():
    result = ask("voyage", origin="Farm", destination="Rock")
    assert "profit" not in result.values
    assert any("Rock" in block.text for block in result.blocks if isinstance(block, Note))


def test_ranked_destinations_match_the_planner_that_they_link_to():
    result = ask("destinations", Records(), origin="Farm", assumed_population=10**7, hold=40)
    rows = next(block for block in result.blocks if isinstance(block, Table)).rows
    assert [row[1] for row in rows] == sorted((row[1] for row in rows), reverse=True)
    assert len(rows) == 4
    for link, daily, profit, days, _ in rows:
        assert isinstance(link, Link)
        inputs = dict(parse_qsl(urlsplit(link.address).query))
        values = ask("voyage", **inputs).values
        assert (values["profit_per_day"], values["profit"], values["days"]) == (daily, profit, days)


def test_ranking_leaves_out_the_unknown_and_the_unreachable():
    assert ask("destinations", origin="Farm").values["ranked"] == 3
    assert ask("destinations", origin="Farm", tank=150).values["ranked"] == 2


def traveler(days, stops="", **cells):
    inputs = {f"travelers.1.{key}": value for key, value in cells.items()}
    table = next(
        b for b in ask("transit", days=days, stops=stops, **inputs).blocks if isinstance(b, Table)
    )
    return tuple(table.rows[0][2:])


@pytest.mark.parametrize(
    ("days", "plan", "expected"),
    [
        (12, {"activity": "piloting"}, (120, "No")),
        (13, {"activity": "piloting"}, (130, "Day 13, 1 step down")),
        (30, {"activity": "piloting"}, (300, "Day 13, 1 step down")),
        (20, {"activity": "studying"}, (120, "Day 13")),
        (20, {"activity": "studying", "days_off": 8}, (120, "No")),
        (20, {"activity": "studying", "stops": "10"}, (200, "No")),
        (5, {"activity": "medical", "cooped_up": 10, "urgent": True}, (50, "Day 3, 1 step down")),
        (40, {"activity": "mechanical", "droid": True}, (400, "No")),
    ],
)
def test_cabin_fever(days, plan, expected):
    assert traveler(days, **plan) == expected


def test_droids_cannot_study():
    with pytest.raises(Refusal, match="droids"):
        traveler(5, activity="studying", droid=True)
