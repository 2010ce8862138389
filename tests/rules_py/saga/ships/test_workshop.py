from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil

import pytest

from rules_py import Records, Refusal
from rules_py.general.books import BOOKS, Posting, post
from rules_py.saga.hyperspace.mishaps import Drive
from rules_py.saga.ships.faults import Broken, Fault
from rules_py.saga.ships.mechanics import parts_used
from rules_py.saga.ships.record import save_ship, saved_ship
from rules_py.saga.ships.stock import stock_ship, usual_ship
from tests.support import ask, press

RICH = post(Records(), Posting("Winnings", 1_000_000))
OURS = save_ship(RICH, usual_ship())
SHIELDS = {"job": "install", "emplacement": "SR 30 shields"}


def spent(records):
    return 1_000_000 - records[BOOKS].purse


@pytest.mark.parametrize(
    ("job", "dc", "hand", "shop"),
    [
        ({"job": "hull", "hp": 40}, 10, (10, 4000), (5, 4000)),
        ({"job": "system"}, 10, (20, 2500), (10, 2500)),
        ({"job": "disabled"}, 10, (50, 5000), (25, 5000)),
        ({"job": "maintenance"}, 0, (10, 250), (5, 250)),
        (SHIELDS, 22, (100, 0), (50, 10_000 + 2000)),
        ({"job": "remove", "fitted": "Class 2 hyperdrive"}, 10, (15, 0), (7.5, 300)),
        ({"job": "tune"}, 20, (250, 2500), (None, None)),
    ],
)
def test_every_procedure_on_a_colossal_ship(job, dc, hand, shop):
    values = ask("workshop", workers=1, check=dc, **job).values
    assert (values["rolled_hours"], values["rolled_parts"]) == hand
    assert (values.get("shop_hours"), values.get("shop_cost")) == shop
    assert ask("workshop", workers=2, check=dc, **job).values["rolled_hours"] * 2 == hand[0]
    if dc:
        assert ask("workshop", workers=1, check=dc - 1, **job).values["rolled_hours"] > hand[0]


def test_a_failure_wastes_half_and_the_retry_bonus_builds_up():
    values = ask("workshop", job="system", workers=1, mechanics=0, rolls="9 7 8").values
    assert (values["rolled_hours"], values["rolled_parts"]) == (40, 1250 + 1250 + 2250)


@pytest.mark.parametrize(("bonus", "haste"), [(-20, 2), (-3, 0), (4, 1), (8, 0), (25, 0)])
def test_averages_agree_with_following_every_roll(bonus, haste):
    dc, hours = 10 + 5 * haste, Fraction(20, 2**haste)

    @cache
    def onward(retries):
        time = parts = 0
        for face in range(1, 21):
            if (margin := face + bonus + 2 * retries - dc) >= 0:
                time, parts = time + hours, parts + 125 * max(0, 20 - margin)
            else:
                more_time, more_parts = onward(retries + 1)
                time, parts = time + hours / 2 + more_time, parts + 1250 + more_parts
        return time / 20, Fraction(parts, 20)

    values = ask("workshop", job="system", workers=1, mechanics=bonus, haste=haste).values
    assert values["hand_hours"] == onward(0)[0]
    assert abs(values["hand_cost"] - onward(0)[1]) <= Fraction(1, 2)


def test_haste_raises_the_dc_or_the_price():
    values = ask("workshop", job="system", workers=1, haste=2, check=20).values
    assert (values["rolled_hours"], values["rolled_parts"]) == (5, 2500)
    assert (values["shop_hours"], values["shop_cost"]) == (2.5, 10_000)


def test_parts_saved_are_exact_and_rounded_up():
    assert [parts_used(100, 9), parts_used(25, 2), parts_used(2500, 20), parts_used(9, 30)] == [
        55,
        23,
        0,
        0,
    ]


def test_only_removal_and_maintenance_need_no_training():
    jobs = ("hull", "system", "disabled", "maintenance", "install", "remove")
    by_hand = [job for job in jobs if "hand_cost" in ask("workshop", job=job, trained=False).values]
    assert by_hand == ["maintenance", "remove"]
    with pytest.raises(Refusal, match="training"):
        ask("workshop", job="tune", trained=False)


def test_a_shop_puts_everything_right():
    faults = (Fault(Broken.ENGINE_DAMAGED), Fault(Broken.STRAIN), Fault(Broken.STRAIN))
    wreck = usual_ship().damaged(80, *faults, knocked_out=True).used_for(60)
    records = press("workshop", "shop", save_ship(RICH, wreck))
    assert saved_ship(records) == usual_ship()
    assert spent(records) == 5000 + 8000 + 3 * 2500 + 2 * 250
    assert records[BOOKS].day == 1 + 8  # 25 + 10 + 30 + 10 hours


def test_parts_aboard_are_used_before_any_are_bought():
    worn = replace(usual_ship(), parts=1000).damaged(30)
    records = press("workshop", "hand", save_ship(RICH, worn), check=20)
    assert (saved_ship(records).hp, saved_ship(records).parts, spent(records)) == (120, 0, 500)


def test_a_quote_that_changes_nothing_cannot_be_paid_for():
    assert not ask("workshop", OURS).actions
    assert not ask("workshop", OURS, job="system").actions
    assert not ask("workshop", OURS, size="gargantuan", **SHIELDS).actions


def test_a_new_drive_replaces_the_old_and_its_faults():
    slow = save_ship(RICH, usual_ship().damaged(0, Fault(Broken.HYPERDRIVE_DAMAGED)))
    records = press("workshop", "shop", slow, job="install", emplacement="Class 1 hyperdrive")
    ship = saved_ship(records)
    assert (ship.hyperdrive, ship.faults, ship.free_points) == (1, (), 10)
    assert spent(records) == 15_000 + 300 + 3000


def test_a_wrecked_drive_leads_to_the_price_of_a_new_one():
    stranded = save_ship(RICH, usual_ship().with_drive(Drive.DESTROYED))
    inputs = ask("workshop", stranded).actions[""].sets
    records = press("workshop", "shop", stranded, **inputs)
    assert (saved_ship(records).hyperdrive, spent(records)) == (2, 10_000 + 3000)


def test_what_does_not_fit_is_refused():
    with pytest.raises(Refusal, match="needs 10 emplacement points") as refused:
        ask(
            "workshop",
            press("workshop", "shop", OURS, **SHIELDS),
            job="install",
            emplacement="Tractor beam",
        )
    assert refused.value.rule


def test_a_tech_specialist_improves_dexterity_or_shields():
    records = press(
        "workshop", "hand", save_ship(RICH, stock_ship("YT-2400")), job="tune", check=40
    )
    assert (saved_ship(records).reflex, spent(records)) == (20, 0)
    ship = saved_ship(press("workshop", "hand", records, job="tune", tuning="shields"))
    assert (ship.reflex, ship.shield_rating) == (19, 35)
    with pytest.raises(Refusal, match="no shields"):
        ask("workshop", job="tune", tuning="shields")


def test_a_small_ships_upgrade_has_no_minimum_of_parts():
    values = ask("workshop", job="tune", base_price=5000, workers=2, check=20).values
    assert (values["rolled_parts"], values["rolled_hours"]) == (500, 25)


def test_a_destroyed_ship_cannot_be_repaired():
    with pytest.raises(Refusal, match="destroyed"):
        ask("workshop", save_ship(RICH, usual_ship().damaged(120)))


@pytest.mark.parametrize(
    ("inputs", "outcome"),
    [
        ({"level": 3, "strength": 2, "check": 24}, (18, 72, 1)),
        ({"level": 3, "strength": -2, "check": 20}, (6, 30, 1)),
        ({"level": 3, "strength": 2, "check": 24, "missing": 5}, (5, 20, 1)),
        ({"level": 3, "strength": 2, "mechanics": 8, "rolls": "11 10"}, (10, 25 + 50, 1.5)),
        ({"patient": "object", "check": 22, "rolls": "6"}, (8, 36, 1)),
    ],
)
def test_mending_droids_and_objects(inputs, outcome):
    values = ask("repair", **inputs).values
    assert (values["hp"], values["parts"], values["hours"]) == outcome


def test_the_average_repair_of_an_object():
    rolls = [(die + margin, margin) for die in range(1, 9) for margin in range(20)]
    values = ask("repair", patient="object", mechanics=19).values
    assert values["mean_hp"] == Fraction(sum(hp for hp, _ in rolls), 160)
    assert values["mean_parts"] == Fraction(sum(ceil(hp * (20 - m) / 4) for hp, m in rolls), 160)


@pytest.mark.parametrize(
    ("price", "check", "parts", "hours"),
    [(500, 30, 500, 5), (5000, 20, 1000, 50), (20_000, 20, 2000, 200), (500, 40, 0, 5)],
)
def test_upgrading_equipment_has_a_minimum_before_the_saving(price, check, parts, hours):
    values = ask("tech-upgrade", price=price, check=check).values
    assert (values["parts"], values["hours"]) == (parts, hours)


def test_salvage_by_size_rounds_down():
    sizes = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge")
    found = [ask("salvage", price=3000, size=size).values["parts"] for size in sizes]
    assert found == [3, 6, 15, 30, 60, 150, 300]
    assert ask("salvage", price=999, size="fine").values["parts"] == 0
    assert ask("salvage", price=6000).values["hours"] == 1


def test_a_weapon_is_two_sizes_smaller_than_listed():
    found = [
        ask("salvage", price=1000, size=s, weapon=True).values["parts"]
        for s in ("medium", "diminutive")
    ]
    assert found == [5, 1]


def test_salvage_is_stowed_as_far_as_the_hold_allows():
    assert saved_ship(press("salvage", "stow", save_ship(RICH, stock_ship("X-wing")))).parts == 110
