from dataclasses import replace
from fractions import Fraction
from random import Random
from statistics import fmean, pstdev
from urllib.parse import parse_qsl, urlsplit

import pytest

from rules_py import Dice, Link, Note, Records, Refusal, Table
from rules_py.core.answer import answer
from rules_py.core.catalogue import find_calculator
from rules_py.general.books import BOOKS
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.prices import HULL_REPAIR_PRICE, SYSTEM_REPAIR_PRICE
from rules_py.saga.ships.record import save_ship, saved_ship
from rules_py.saga.ships.stock import usual_ship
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


def simulated(dice, use_computer):
    """Farm to City by the rules, with none of our code: 24 base hours, 6 berths, a 30 ton hold."""

    def d(sides):
        return dice.randint(1, sides)

    def check():
        return {1: -10, 20: 30}.get(face := d(20), face) + 8

    def luck():
        return (check() + check() + check()) // 3 - 10 + d(20) - d(20)

    price = 200 * max(10, 25 + 55 - luck()) / 100
    cargo = min(20, 3000 // price)  # 20 tons of grain is what the stake buys at the usual price
    passengers, loads = min(6, max(0, check() - 9)), {0}
    for tons in [d(6) * d(6) for _ in range(check() - 9)]:
        loads |= {load + tons for load in loads if load + tons <= 30 - cargo}
    detour, bill, arrives = jumped(d, 5 - use_computer)
    share = detour if arrives else d(100) / 100
    days = max(1, round(2 * share))
    costs = 150 + bill + 600 * share + 5 * (passengers * days + 2 * (days + arrives))
    pay = (120 * passengers + 12 * max(loads)) * (2 - 48 * detour / 120)
    gain = cargo * (200 * max(10, 80 + 45 + luck()) / 100 - price)
    return arrives * (pay + gain - 50) - costs


def jumped(d, needed):
    """The detour, the repair bill and whether the stock freighter arrives."""
    while True:
        if d(20) >= needed:
            return 1, 0, True
        if (face := d(20)) < needed:
            break
    ship, missed = usual_ship(), needed - face
    point, system = HULL_REPAIR_PRICE.value, SYSTEM_REPAIR_PRICE.value * 5
    bill, detour, rolls = ship.max_hp * min(25, 5 * missed) // 100 * point, 1, 1
    if face == 1 or missed >= 10:
        bill += ship.fitted(Kind.HYPERDRIVE).price
    elif missed >= 5:
        bill += system
    while rolls:
        mishap = d(20)
        rolls += 1 if mishap == 1 else -1
        if mishap == 2 or (9 <= mishap <= 11 and d(20) + 5 < 20):
            bill += max(0, d(10) + d(10) + d(10) + d(10) - ship.damage_reduction) * point
        bill += system * (3 <= mishap <= 8)
        detour *= {15: 3, 16: 3, 17: 2, 18: 2, 19: 1.5, 20: 1.5}.get(mishap, 1)
    return detour, float(bill), face > 1 and missed < 5


def assert_alike(values, profits):
    error = values["spread"] / len(profits) ** 0.5
    losses = fmean(profit < 0 for profit in profits)
    assert fmean(profits) == pytest.approx(values["profit"], abs=3 * error)
    assert pstdev(profits) == pytest.approx(values["spread"], rel=3 / len(profits) ** 0.5)
    assert losses == pytest.approx(values["loss_chance"], abs=1.2 / len(profits) ** 0.5)


@pytest.mark.parametrize("use_computer", [3, -2, -8])
def test_the_forecast_agrees_with_a_simulation_from_the_rules(use_computer):
    result = ask("voyage", **TRIP, hold=30, purse=6000, use_computer=use_computer)
    assert any("20 t of basic agri" in b.text for b in result.blocks if isinstance(b, Note))
    dice = Random(1)
    assert_alike(result.values, [simulated(dice, use_computer) for _ in range(4000)])


def test_the_forecast_is_what_flying_gives():
    inputs = {**TRIP, "hold": 30, "purse": 6000, "gather_information": 2, "use_computer": 20}
    flights = [press("voyage", "fly", seed=seed, **inputs)[BOOKS] for seed in range(200)]
    assert_alike(ask("voyage", **inputs).values, [books.purse - 6000 for books in flights])
    assert min(line.credits for books in flights for line in books.ledger) >= -3000


def test_cargo_in_the_hold_and_noted_prices_are_forecast_as_they_are_flown():
    records = press("market", "buy-1", world="Farm", tons=10)
    inputs = {**TRIP, "passengers": False, "freight": False, "illegal": True, "use_computer": 20}
    ends = [press("voyage", "fly", records, seed=seed, **inputs)[BOOKS] for seed in range(100)]
    assert_alike(ask("voyage", records, **inputs).values, [end.purse - 10_000 for end in ends])


def test_a_ship_bound_for_no_fuel_fills_its_tank_at_the_last_port():
    records = save_ship(Records(), replace(usual_ship(), fuel=Fraction(10)))
    trip = {"origin": "Farm", "destination": "Rock", "use_computer": 30, "purse": 50_000}
    records = press("voyage", "fly", records, **trip, **EMPTY)
    ship = saved_ship(records)
    fuel = sum(line.credits for line in records[BOOKS].ledger if line.memo[0] == "F")
    assert (ship.fuel, fuel) == (ship.tank - 60 * 5, -5 * (24 * 5 + ship.tank - 10))


def test_away_from_any_port_a_ship_has_only_the_fuel_aboard():
    records = save_ship(Records(), replace(usual_ship(), fuel=Fraction(200)))
    trip = {"origin": "Rock", "destination": "City", **EMPTY}
    with pytest.raises(Refusal, match="Fuel for 40 base hours cannot reach City"):
        ask("voyage", records, **trip)
    assert ask("voyage", records, **trip, tank=4000).values["fuel_liters"] == 300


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


def test_after_an_undo_the_planner_leads_back_to_where_the_ship_is():
    undone = ask("voyage", press("market", "note", world="Farm"), origin="City", destination="City")
    assert (undone.values["location"], undone.actions["back"].sets) == ("Farm", {"origin": "Farm"})


def test_a_stranded_ship_is_damaged_and_unpaid():
    fly = ask(
        "voyage", origin="Farm", destination="Mine", stake=0, freight=False, use_computer=-2,
        rolls="15 1 1 20 50",
    ).actions["fly"]  # fmt: skip
    records = fly.change()
    assert fly.sets["origin"] == "City"
    ship = saved_ship(records)
    assert (records[LOG].location, ship.hp_lost, ship.drive) == (
        "City",
        ship.max_hp // 4,
        "destroyed",
    )
    assert all(line.credits < 0 for line in records[BOOKS].ledger)
    assert ship.fuel == ship.tank - (30 - 24) * 5


def test_a_missing_population_is_asked_for_and_gives_no_profit():
    result = ask("voyage", origin="Farm", destination="Rock")
    assert "profit" not in result.values
    assert any("Rock" in block.text for block in result.blocks if isinstance(block, Note))
    guess = result.actions["destination_population-0"].sets
    assert "profit" in ask("voyage", origin="Farm", destination="Rock", **guess).values
    assert ask("voyage", **TRIP, **guess).values == ask("voyage", **TRIP).values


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


def test_a_link_plans_with_the_senders_purse():
    mine = answer(find_calculator("voyage"), TRIP, 1, press("books", "receive", amount=900))
    theirs = ask("voyage", **mine.link)
    assert theirs.values["profit"] == mine.result.values["profit"]
    assert theirs.values["profit"] != ask("voyage", **TRIP).values["profit"]
