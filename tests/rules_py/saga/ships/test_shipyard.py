from fractions import Fraction

import pytest

from rules_py import Dice, Records, Refusal
from rules_py.core.campaign import Campaign
from rules_py.general.books import BOOKS, Posting, post
from rules_py.saga.ships.buying import Condition, Hook, Quirk, as_sold
from rules_py.saga.ships.faults import Broken
from rules_py.saga.ships.law import Government, Locale, locale_of, offenses
from rules_py.saga.ships.loans import DEBTS
from rules_py.saga.ships.record import saved_ship
from rules_py.saga.ships.stock import hulls, stock_ship
from rules_py.saga.ships.yard_tables import affordable
from tests.support import ask, press

RICH = post(Records(), Posting("Winnings", 1_000_000))
NO_PAPERS = {"permits": "none", "ships_license": False, "captains_license": False}


def adding(*names, **more):
    return {f"add.{at}.emplacement": name for at, name in enumerate(names, 1)} | more


def buy(records=RICH, **inputs):
    return saved_ship(press("shipyard", "buy", records, **inputs))


@pytest.mark.parametrize(
    ("removed", "condition", "price"),
    [
        (4000, "junker", 54_000),
        (0, "junker", 55_000),
        (0, "new", 275_000),
        (0, "used", 110_000),
        (0, "Heavily Used", 82_500),
        (999_999, "used", 0),
    ],
)
def test_the_condition_multiplies_last(removed, condition, price):
    inputs = {"base_price": 100_000, "added": 10_000, "removed": removed, "condition": condition}
    assert ask("ship-price", **inputs).values["price"] == price


def test_stock_defenses_are_those_that_the_base_game_prints():
    printed = (
        "12 26 76, 18 27 77, 19 27 77, 14 25 75, 15 30 80, 12 25 75, 16 29 79, 13 22 72, 15 26 76, "
        "15 28 78, 18 26 46, 16 26 46, 19 23 33, 13 24 44, 14 26 46, 17 28 48, 15 22 32, 18 24 34, "
        "12 36 136, 16 38 138, 18 56 256"
    )
    ships = map(stock_ship, hulls())
    assert ", ".join(f"{s.reflex} {s.fortitude} {s.threshold}" for s in ships) == printed


@pytest.mark.parametrize(
    ("condition", "hp", "quirks", "faults", "hooks"),
    [
        ("new", 120, 0, 0, 0),
        ("used", 120, 0, 0, 0),
        ("heavily-used", 90, 2, 1, 1),
        ("junker", 60, 3, 3, 1),
    ],
)
def test_what_each_condition_comes_with(condition, hp, quirks, faults, hooks):
    for seed in range(30):
        ship = as_sold(stock_ship("YT-1300"), Condition(condition), Dice(seed))
        assert (ship.hp, ship.max_hp) == (hp, 120)
        assert (len(set(ship.quirks)), len(set(ship.faults)), len(ship.hooks)) == (
            quirks,
            faults,
            hooks,
        )
        assert not ship.count(Broken.SHIELDS_DAMAGED), "a YT-1300 has no shields to damage"


def test_the_tables_are_read_by_the_faces_of_their_dice():
    ship = buy(condition="junker", rolls="1 1 7 12  3 4 3 8 10  5 26")
    assert ship.quirks == (Quirk.UNSAFE.label, Quirk.SMELL.label, Quirk.ATTITUDE.label)
    assert [fault.broken for fault in ship.faults] == [
        "hyperdrive-damaged", "navicomputer-damaged", "gravity-failure",
    ]  # fmt: skip
    assert (ship.hooks, ship.stolen) == ((Hook.COMPARTMENT.label,), False)
    assert (ship.hyperdrive, ship.navigator) == (6, "damaged-navicomputer")


@pytest.mark.parametrize(
    ("hook", "d100", "found", "stolen"),
    [(4, 10, Hook.COMPARTMENT, True), (8, 11, Hook.DROID, False), (1, 100, Hook.TRANSPONDER, True)],
)
def test_a_worn_ship_may_be_stolen(hook, d100, found, stolen):
    ship = buy(condition="heavily-used", rolls=f"1 2 1 {hook} {d100}")
    assert (ship.hooks, ship.stolen, ship.speed_now) == ((found.label,), stolen, 1)


def test_emplacements_change_the_price_the_points_and_the_ship():
    order = adding(
        "SR 30 shields", "Class 1 hyperdrive", "Maneuvering jets +2", "Reinforced bulkheads +10%",
        "Medium cargo pod", without="Navicomputer",
    )  # fmt: skip
    values = ask("shipyard", **order).values
    assert values["price"] == 25_000 + 5 * (2000 + 3000 + 2000 + 2000 + 1000) - (10_000 + 2000) // 2
    assert values["free_points"] == 10 - (2 + 3 + 2 + 2 + 1) + 3 + 1
    ship = buy(**order)
    assert (ship.shield_rating, ship.hyperdrive, ship.max_hp, ship.hold) == (30, 1, 132, 125)
    assert (ship.dexterity, ship.navigator) == (10, "none")


def test_weapon_options_add_dice_and_points_and_multiply_the_price():
    gun = buy(**adding("Light laser cannon", **{"add.1.options": "quad, linked"})).weapons[-1]
    assert (str(gun.damage), gun.points, gun.price) == ("6d10x2", 3, 15_000)


def test_a_starfighters_new_hyperdrive_is_nonstandard():
    drive = buy(
        hull="Z-95 Headhunter", **adding("Class 15 hyperdrive", without="Light missile launcher")
    ).fittings[-1]
    assert (drive.points, drive.price) == (2, 100 * 2 * 5)


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (adding("Passenger quarters", "SR 15 shields"), "0 free"),
        (adding("Heavy turbolaser"), "frigate"),
        (adding("Speed 6 sublight drive"), "Gargantuan or less"),
        (adding("SR 15 shields", "SR 20 shields"), "only one"),
        (adding("Light laser cannon", **{"add.1.options": "double, quad"}), "only one"),
        (adding("Proton torpedo launcher", **{"add.1.options": "quad"}), "cannot take"),
        ({"permits": "none"}, "needs every permit"),
        ({"trained_pilot": False}, "trained in Pilot"),
    ],
)
def test_what_the_rules_forbid_is_refused_with_the_rule(order, why):
    with pytest.raises(Refusal, match=why) as refused:
        ask("shipyard", **order)
    assert refused.value.rule
    assert refused.value.field


def test_a_hull_can_be_typed_in():
    ship = buy(
        hull="Type one in",
        base_price=9000,
        size="huge",
        hp=50,
        dexterity=16,
        armor=3,
        hyperdrive=1.5,
    )
    assert (ship.max_hp, ship.reflex, ship.hyperdrive) == (50, 14, Fraction(3, 2))


def test_permits_go_by_list_price_whatever_the_condition():
    values = ask("shipyard", condition="junker", **adding("Heavy laser cannon")).values
    assert values["total"] - values["price"] == 200 + 1000 + 2000 // 20 + 4000 // 10 + 6000 // 5


@pytest.mark.parametrize(
    ("party", "budgets"),
    [(1, (30, 45, 60)), (3, (30, 45, 60)), (4, (40, 55, 75)), (5, (50, 70, 90)), (9, (50, 70, 90))],
)
def test_party_budgets(party, budgets):
    found = [
        ask("shipyard", party=party, budget=b).values["budget"] for b in ("low", "medium", "high")
    ]
    assert found == [1000 * budget for budget in budgets]


def test_a_budget_lists_the_best_that_it_buys_of_each_hull():
    best = {button.label: rest for button, *rest in affordable(45_000).rows}
    assert best["Barloz freighter"] == ["new", 43_750]
    assert (best["YT-2000"], best["A-wing"]) == (["used", 45_000], ["junker", 35_000])
    assert "B-wing" not in best


def test_a_budget_leaves_no_change_and_savings_top_it_up():
    assert press("shipyard", "buy")[BOOKS].purse == 0
    dear = {"hull": "YT-2000", "party": 2, "budget": "low", **NO_PAPERS}
    assert press("shipyard", "buy", RICH, **dear)[BOOKS].purse == 1_000_000 - 15_000
    with pytest.raises(Refusal, match="15,000"):
        press("shipyard", "buy", **dear)


def test_after_a_sale_the_yard_shows_the_ship_that_was_bought():
    sale = ask("shipyard", seed=5, condition="junker").actions["buy"]
    assert "buy" not in ask("shipyard", sale.change(), condition="junker", **sale.sets).actions


def test_a_new_ship_must_have_room_for_the_old_ones_load():
    records = press("ship", "parts", press("shipyard", "buy", RICH), change="parts", parts=3000)
    assert buy(records, hull="YT-2400").parts == 3000
    with pytest.raises(Refusal, match="3 tons"):
        buy(records, hull="X-wing")


def test_the_yard_can_repair_a_junker_out_of_the_budget():
    values = ask("shipyard", condition="junker", repair=True, **NO_PAPERS).values
    assert values["total"] == 12_500 + 60 * 100 + 3 * 5 * 500
    ship = buy(condition="junker", repair=True)
    assert (ship.hp, ship.faults, len(ship.quirks)) == (120, (), 3)


def test_a_bank_takes_two_percent_of_the_loan_each_month():
    values = ask("financing", price=50_000).values
    assert (values["down"], values["monthly"], values["months"], values["total"]) == (
        5000,
        900,
        60,
        59_000,
    )


def test_a_loan_shark_compounds():
    values = ask("financing", price=1000, lender="shark", payment=600).values
    assert (values["down"], values["months"], values["total"]) == (0, 2, 600 + 450 + 22)
    assert ask("financing", price=25_000, lender="shark").values["months"] == 60
    assert "months" not in ask("financing", price=1000, lender="shark", payment=50).values


def test_a_loan_is_kept_in_the_records_until_it_is_paid():
    records = press("shipyard", "buy", RICH, payment="bank", **NO_PAPERS)
    assert records[BOOKS].purse == 1_000_000 - 2500
    records = press("financing", "pay", records)
    assert [(loan.balance, loan.due_day) for loan in records[DEBTS].loans] == [(59 * 450, 61)]
    records = press("financing", "pay-off-1", records)
    assert (records[DEBTS].loans, records[BOOKS].purse) == ((), 1_000_000 - 2500 - 60 * 450)


def test_how_serious_each_missing_paper_is():
    ship = buy(**NO_PAPERS, **adding("IFF transponder", "Masked transponder"))
    assert [offense.severity for offense in offenses(ship)] == [
        "minor", "minor", "minor", "major", "major", "severe",
    ]  # fmt: skip
    assert not offenses(buy())


@pytest.mark.parametrize(
    ("region", "sentences"),
    [
        ("Colonies", [(500, "None", False), (1000, "1 week", False), (5000, "1 year", False)]),
        ("Inner Rim", [(100, "None", True), (1000, "None", True), (5000, "1 month", False)]),
        ("Outer Rim", [(0, "None", False), (500, "None", True), (5000, "None", True)]),
        ("Wild Space", [(0, "None", False)] * 3),
    ],
)
def test_the_law_region_by_region(region, sentences):
    results = [ask("ship-law", region=region, found=f).values for f in ("ship", "weapon", "stolen")]
    assert [(v["fine"], v["jail"], v["bribe"]) for v in results] == sentences


def test_a_government_can_differ_from_its_region():
    assert [locale_of("Core Worlds", each) for each in Government] == [Locale.CORE, *Locale]
    assert locale_of("Outer Rim", Government.STRONG) is Locale.CORE
    assert locale_of("Outer Rim", Government.LAX) is Locale.OUTER_RIM


def test_papers_can_be_bought_later_permits_first():
    records = press("shipyard", "buy", RICH, **NO_PAPERS)
    assert ask("ship-law", records).values["fine"] == 3 * 100 + 1000
    assert "ship" not in ask("ship-law", records).actions
    for paper in ("permits", "ship", "captain"):
        records = press("ship-law", paper, records)
    assert (ask("ship-law", records).values["fine"], records[BOOKS].purse) == (0, 1_000_000 - 1700)


def test_the_saved_ship_fills_in_other_calculators():
    records = press("shipyard", "buy", RICH, hull="X-wing")
    values = ask("hyperspace", records).values
    assert (values["hours"], values["fuel_liters"], values["dc"]) == (24, 48, 20)


def test_a_house_rule_reprices_a_stock_hull():
    with Campaign(house_rules={"saga.ships.capacity": {"yt-1300.price": 30_000}}).in_play():
        assert ask("shipyard").values["price"] == 30_000
