from dataclasses import replace

import pytest

from rules_py import Dice, Records, Refusal
from rules_py.core.result import Figure
from rules_py.general.books import BOOKS, Posting, post
from rules_py.saga.hyperspace.flight import Flight
from rules_py.saga.hyperspace.mishaps import Drive
from rules_py.saga.ships.faults import Broken, Fault
from rules_py.saga.ships.loans import DEBTS
from rules_py.saga.ships.mishaps import after_flight
from rules_py.saga.ships.record import save_ship, saved_ship
from rules_py.saga.ships.stock import usual_ship
from rules_py.saga.ships.systems import SYSTEM_DAMAGE, Damage
from tests.support import ask, press

RICH = post(Records(), Posting("Winnings", 1_000_000))
OURS = save_ship(RICH, usual_ship())


def test_a_month_adds_up():
    values = ask(
        "running-costs", people=4, base_hours=100, days_docked=10, port="b", charts=2, loan=450
    ).values
    lines = {
        "fuel": 2500,
        "upkeep": 600,
        "docking": 500,
        "charts": 300,
        "maintenance": 250,
        "loan": 450,
    }
    assert {key: values[key] for key in lines} == lines
    assert (values["monthly"], values["daily"] * 30, values["hourly"]) == (4600, 4600, 46)
    assert (values["tank_hours"], values["stores_days"]) == (400, 30)


@pytest.mark.parametrize(
    ("size", "modifier"),
    [
        ("huge", 1),
        ("gargantuan", 2),
        ("colossal", 5),
        ("frigate", 50),
        ("cruiser", 500),
        ("station", 5000),
    ],
)
def test_docking_and_storage_go_by_size_and_port(size, modifier):
    daily = [
        ask("running-costs", size=size, port=p, days_docked=1).values["docking"] for p in "abcde"
    ]
    assert daily == [fee * modifier for fee in (20, 10, 5, 2, 0)]
    stored = [ask("running-costs", size=size, port=p, stored=True).values["monthly"] for p in "abc"]
    assert stored == [fee * modifier for fee in (200, 100, 50)]


def test_small_ports_store_no_ships():
    with pytest.raises(Refusal, match="A, B or C"):
        ask("running-costs", port="d", stored=True)


def test_skipped_maintenance_tells_and_is_undone_one_for_one():
    records = OURS
    for month in range(1, 6):
        records = press("running-costs", "live", records, maintenance="skip")
        assert saved_ship(records).lasting_steps == month
    assert (saved_ship(records).disabled, records[BOOKS].day) == (True, 151)
    records = press("workshop", "shop", records, job="maintenance")
    assert (saved_ship(records).lasting_steps, saved_ship(records).disabled) == (4, False)
    for month in ({}, {"stored": True}):
        assert saved_ship(press("running-costs", "live", records, **month)).lasting_steps == 4


def test_living_a_month_pays_every_bill_and_the_loan():
    records = press("shipyard", "buy", RICH, payment="bank")
    after = press("running-costs", "live", records)
    assert records[BOOKS].purse - after[BOOKS].purse == 3000 + 600 + 500 + 150 + 250 + 450
    assert after[DEBTS].loans[0].balance == 59 * 450


def test_a_warranty_pays_for_a_year_of_maintenance():
    records = press("shipyard", "buy", RICH, condition="new")
    costs = []
    for _ in range(13):
        costs.append(ask("running-costs", records).values["maintenance"])
        records = press("running-costs", "live", records)
    assert costs == [0] * 12 + [250]


def test_fuel_is_bought():
    records = press("ship", "fuel", save_ship(RICH, replace(usual_ship(), fuel=1880)))
    assert (saved_ship(records).fuel, records[BOOKS].purse) == (2000, 1_000_000 - 600)
    with pytest.raises(Refusal, match="room for 0"):
        ask("ship", records, liters=1)


def test_a_part_costs_a_credit_and_weighs_a_kilo():
    records = press("ship", "parts", OURS, change="parts", parts=3000)
    assert (saved_ship(records).free_hold, records[BOOKS].purse) == (97, 997_000)
    with pytest.raises(Refusal, match="no room"):
        ask("ship", OURS, change="correct", parts_now=100_001)


def test_a_lost_drive_leaves_the_backup_and_then_nothing():
    for loss in (Drive.DISABLED, Drive.DESTROYED):
        ship = usual_ship().with_drive(loss)
        assert (ship.drive, ship.hyperdrive, ship.on_backup) == (loss, 12, True)
        assert ask("hyperspace", save_ship(RICH, ship)).values["fuel_liters"] == 1440
        assert ship.with_drive(Drive.DESTROYED).hyperdrive is None


def test_a_damaged_drive_triples_the_time_but_not_the_fuel():
    records = press("ship", "damage", OURS, change="damage", broken="hyperdrive-damaged")
    values = ask("hyperspace", records).values
    assert (values["hours"], values["fuel_liters"]) == (144, 120)


def test_a_fault_that_is_on_or_off_is_recorded_once_and_can_be_struck_off():
    leak = {"change": "damage", "broken": "fuel-leak"}
    records = press("ship", "damage", OURS, **leak)
    with pytest.raises(Refusal, match="already") as refused:
        ask("ship", records, **leak)
    assert refused.value.rule
    records = press("ship", "correct", records, change="correct", sound="Fuel leak")
    assert (saved_ship(records), records[BOOKS]) == (usual_ship(), OURS[BOOKS])


def test_a_bad_jump_breaks_only_what_the_ship_has():
    flight = Flight(
        systems=(Damage.SHIELDS_DAMAGED, Damage.AIR_LEAK, Damage.AIR_LEAK, Damage.RECOIL)
    )
    faults = after_flight(usual_ship(), flight, Dice(0)).faults
    assert [fault.broken for fault in faults] == ["strain", "air-leak", "strain"]


@pytest.mark.parametrize(("steps", "disabled"), [(1, False), (2, True)])
def test_a_jump_that_ends_at_the_foot_of_the_track_disables_the_ship(steps, disabled):
    ship = after_flight(usual_ship().used_for(90), Flight(steps_down=steps), Dice(0))
    assert (ship.disabled, ship.lasting_steps) == (disabled, 3)


def test_the_last_step_before_the_foot_of_the_track_halves_the_speed():
    assert [usual_ship().used_for(30 * months).speed_now for months in (3, 4)] == [2, 1]


def test_every_lasting_kind_of_system_damage_can_be_recorded():
    lasting = {damage.value for damage, row in SYSTEM_DAMAGE.value.items() if row.mended_from}
    assert lasting <= set(Broken)


def test_the_sheet_counts_damage_and_keeps_a_name_as_text():
    faults = (
        Broken.ARMOR_DAMAGED,
        Broken.CONTROLS_DAMAGED,
        Broken.TARGETING_DAMAGED,
        Broken.STRAIN,
    )
    ship = replace(usual_ship(), name="<b>Rust</b>").damaged(20, *map(Fault, faults))
    blocks = ask("ship", save_ship(RICH, ship)).blocks
    drawing = next(block.drawing for block in blocks if isinstance(block, Figure))
    for label, number in (
        ("Reflex", "10"),
        ("Pilot", "−13"),
        ("Attack", "−1"),
        ("Threshold", "75"),
    ):
        assert f"<dt>{label}</dt><dd>{number}</dd>" in drawing
    assert "&lt;b&gt;Rust" in drawing
