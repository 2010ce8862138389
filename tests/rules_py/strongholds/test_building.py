"""Single structures, against the source's stat blocks and worked figures."""

from fractions import Fraction

import pytest

from rules_py import Refusal
from rules_py.strongholds import calendar, tiers
from rules_py.strongholds.structures.catalogue import find
from site_build.data.campaign import read_campaign
from tests.support import ask

# Tier, credits, credits without materials, work, upkeep, power, staff and square feet.
STAT_BLOCKS = {
    "Temperature Control": (1, 3500, 3800, 4000, 450, 2, 1, 100),
    "Refresher Rooms": (0, 750, 750, 1000, 50, 0, 0, 50),
    "Utility Relay": (1, 500, 650, 500, 50, 0, 0, 25),
    "Utility Pipes": (0, 100, 100, 100, 5, 0, 0, 0),
    "Hypercomm Relay": (1, 1500, 1800, 2000, 100, 1, 0, 25),
    "Cafeteria": (4, 15000, 15000, 10000, 750, 2, 2, 6000),
    "Security Camera Booth": (2, 5000, 5300, 5000, 400, 2, 1, 625),
    "Orbital Sensor Suite": (1, 5000, 5150, 4000, 300, 1, 1, 500),
    "Workshop": (1, 4500, 4500, 6000, 250, 1, 0, 900),
    "Large Living Quarters": (4, 25000, 25000, 20000, 1400, 2, 0, 2500),
    "Prison Block": (4, 8000, 13350, 6000, 600, 2, 1, 600),
    "Medium Garage": (3, 7500, 7500, 6000, 300, 2, 0, 2400),
    "Large Garage": (5, 17500, 17500, 15000, 750, 3, 0, 2400),
    "Farm (Food resource)": (0, 4000, 4000 + 120, 3000, 400, 0, 1, 500),
    "Farm (Exotic resource)": (1, 4500, 4500 + 300, 3500, 400, 0, 1, 625),
    "Mine (Exotic Materials)": (3, 6500, 6800, 6000, 650, 2, 1, 900),
    "Mineshaft (Luxury Materials)": (3, 8500, 8800, 8000, 1250, 2, 1, 900),
}


def price(structure, **inputs):
    return ask("stronghold-build", structure=structure, **inputs).values


def pick(values, *keys):
    return tuple(values[key] for key in keys)


@pytest.mark.parametrize(("name", "block"), STAT_BLOCKS.items())
def test_the_seventeen_surviving_structures(name, block):
    tier, listed, bare, work, upkeep, power, staff, feet = block
    values, times = price(name, have_materials="no"), max(tier, 1)
    assert pick(values, "tier", "credits", "work") == (
        tier,
        listed * times + bare - listed,
        work * times,
    )
    assert pick(values, "upkeep", "power", "staff", "squares") == (upkeep, power, staff, feet // 25)


def test_the_worked_example():
    values = price("temperature-control", tier=3, have_materials="false", work_units=2)
    assert pick(values, "credits", "work", "workdays") == (10800, 12000, 12)


@pytest.mark.parametrize(
    ("inputs", "cost", "work"),
    [
        ({"way": "refurbish"}, 3500, 4000),
        ({"way": "retrofit"}, 7000, 4000),
        ({"way": "refurbish", "terrain": "rough", "have_materials": "no"}, 4375 + 300, 4000),
        ({"level": 2}, 7000 + 2 * 3500, 8000 + 2 * 4000),
    ],
)
def test_savings_terrain_and_levels_at_tier_two(inputs, cost, work):
    assert pick(price("temperature control", tier=2, **inputs), "credits", "work") == (cost, work)


@pytest.mark.parametrize(
    ("name", "level", "expected"),
    [
        ("Temperature Control", 2, {"upkeep": 650, "power": 4, "staff": 1, "squares": 12}),
        ("Camera Booth", 1, {"upkeep": 500, "staff": 2, "squares": 29, "capacity": 45}),
        ("Orbital Sensors", 3, {"upkeep": 600, "staff": 4}),
        ("Prison Block", 1, {"upkeep": 700, "staff": 1, "squares": 32, "capacity": 30}),
        ("Prison Block", 2, {"staff": 2}),
        ("Food Farm", 2, {"upkeep": 600, "staff": 3, "squares": 52, "crates": 13 + 7}),
        ("Exotic Farm", 1, {"upkeep": 500, "staff": 2, "squares": 41}),
        ("Exotic Mine", 1, {"upkeep": 800, "staff": 2, "squares": 36}),
        ("Luxury Mine", 1, {"upkeep": 1400, "staff": 2}),
    ],
)
def test_what_levels_add(name, level, expected):
    values = price(name, level=level)
    assert {key: values[key] for key in expected} == expected


def test_pipes_go_by_the_section():
    assert pick(price("utility pipes", length=95), "credits", "upkeep") == (1000, 50)


@pytest.mark.parametrize(
    ("name", "inputs", "field"),
    [
        ("Cafeteria", {"tier": 3}, "tier"),
        ("Food Farm", {"tier": 0, "level": 1}, "level"),
        ("Refresher", {"level": 1}, "level"),
        ("Hypercomm Relay", {"count": 2}, "count"),
        ("Cafetaria", {}, "structure"),
    ],
)
def test_a_refusal_names_its_rule(name, inputs, field):
    with pytest.raises(Refusal) as refused:
        price(name, **inputs)
    assert refused.value.field == field
    assert refused.value.rule


def test_toughness_and_security_structures():
    assert pick(price("Storehouse", tier=0), "toughness", "save") == (10, 0)
    assert pick(price("Storehouse", tier=5), "toughness", "save") == (20, 5)
    keys = "armor_class", "toughness", "superficial"
    assert pick(price("Turret", tier=0), *keys) == (16, 14, 40)
    assert pick(price("Turret", tier=3), *keys) == (16, 16, 4 * (10 + 3))


@pytest.mark.parametrize(
    ("kind", "reinforced", "enhanced", "taken"),
    [
        ("poison", False, True, 0),
        ("energy", False, False, 21),
        ("kinetic", True, False, 10),
        ("kinetic", True, True, 21),
        ("other", True, False, 21),
    ],
)
def test_immunity_and_resistance(kind, reinforced, enhanced, taken):
    assert tiers.damage_taken(21, kind, reinforced=reinforced, enhanced=enhanced) == taken


def test_sizes_and_the_calendar():
    assert [tiers.size_of(squares) for squares in (749, 750, 10**6)] == [
        "large",
        "huge",
        "expansive",
    ]
    assert calendar.month_days() == 28
    assert calendar.month_days() * calendar.year_months() == 336


def test_a_week_of_labor():
    keys = "work", "hauled", "cleared", "cleared_gargantuan", "repair_dice"
    assert pick(ask("stronghold-labor").values, *keys) == (2500, 25, 25, 5, 5)
    assert pick(ask("stronghold-labor", employees="yes").values, *keys) == (2000, 20, 20, 4, 4)


def test_gathering_against_every_roll():
    totals = [d20 + 5 + d100 for d20 in range(1, 21) for d100 in range(1, 101)]
    crates = sum((total >= 41) + (total >= 81) + (total >= 111) for total in totals)
    values = ask("stronghold-labor", gatherers="skilled").values
    assert values["gathered"] == Fraction(crates, 2000)


def test_a_gm_adds_and_replaces_structures(tmp_path):
    (tmp_path / "data").mkdir()
    table = "Structure;Cost;Time;Tier;Upkeep\nCantina;5000;4000;2;250\nbarracks;10;20;;\n"
    (tmp_path / "data/structures.csv").write_text(table, "utf-8")
    campaign, problems = read_campaign(tmp_path, rulesets=("strongholds",))
    assert problems == []
    with campaign.in_play():
        assert pick(price("cantina"), "credits", "work", "upkeep") == (10000, 8000, 250)
        assert price("Barracks")["credits"] == 10
    assert find("Cantina") is None
