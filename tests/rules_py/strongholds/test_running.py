"""Planning a whole stronghold, and running it."""

import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations, product
from math import ceil
from random import Random

import pytest

from rules_py import Dice, Figure, Records, Refusal
from rules_py.core.campaign import Campaign
from rules_py.core.result import walk
from rules_py.general.books import BOOKS, Books
from rules_py.strongholds import construction, personnel
from rules_py.strongholds.base import BASE, Base, Building, Crew, Job
from rules_py.strongholds.footprint import laid_out
from rules_py.strongholds.kinds import Duty, Rank, Resource, Task, Terms
from rules_py.strongholds.month import run_month
from rules_py.strongholds.operation import Operation
from rules_py.strongholds.plan import Wanted, planned, weeks_to_build
from rules_py.strongholds.shortfalls import shortfalls
from rules_py.strongholds.stations import can_staff
from rules_py.strongholds.structures.catalogue import STRUCTURES, find, names
from rules_py.strongholds.structures.structure import Group
from tests.support import ask, press

HIRED = Crew(terms=Terms.EMPLOYEES)


def base(*structures, crews=(), **more):
    buildings = (
        s if isinstance(s, Building) else Building(at, s) for at, s in enumerate(structures)
    )
    return Base("Keep", buildings=tuple(buildings), crews=crews, **{"land": 10**4} | more)


def lacks(stronghold):
    return [shortfall.what for shortfall in shortfalls(Operation(stronghold))]


def month(stronghold, purse=10**6, rolls=(), **more):
    return run_month(stronghold, purse, Dice(1, rolls), **more)


def holding(credits_, stronghold=None):
    records = Records().with_(BOOKS, Books(opening_purse=credits_))
    return records.with_(BASE, stronghold) if stronghold else records


@pytest.mark.parametrize("tier", range(6))
def test_a_party_can_build_power_house_feed_and_defend_a_stronghold_at_every_tier(tier):
    wanted = [
        Wanted("Turret", level=min(tier, 1)),
        Wanted("Barracks", count=2),
        Wanted("Mess Hall", count=2),
        Wanted("Refresher"),
        Wanted("Food Farm", count=2),
        Wanted("Wall", count=4),
        Wanted("Power Generator"),
    ]
    crews = (Crew(units=4), Crew(Rank.GUARD))
    stronghold = planned(Base("Keep", settled=False, crews=crews), wanted, tier)
    dice = Dice(tier)
    for _ in range(24):
        stronghold = run_month(stronghold, 10**6, dice)
    operation = Operation(stronghold)
    assert (stronghold.tier, stronghold.jobs, stronghold.crews) == (tier, (), crews)
    assert shortfalls(operation) == []
    assert operation.stopped == {}
    assert any(s.group is Group.SECURITY and s.staff for _, s in operation.working())


@pytest.mark.parametrize(
    "name", ["Food Farm", "Exotic Farm", "Quarry", "Exotic Mine", "Luxury Mine"]
)
def test_a_farm_or_mine_repays_its_cost_in_one_to_three_years(name):
    block = find(name)
    crew = replace(HIRED, rank=block.rank, specialties=(block.specialty,) * bool(block.specialty))
    stronghold, dice, earned = base(name, crews=(crew,), tier=block.tier), Dice(7), 0
    for _ in range(300):
        stronghold = run_month(stronghold, 10**6, dice)
        earned += stronghold.reports[-1].income - stronghold.reports[-1].spent
    expected = sum(Operation(stronghold).budget().values())
    assert abs(Fraction(earned, 300) / expected - 1) < Fraction(1, 5)
    cost = ask("stronghold-build", structure=name, have_materials="no").values["credits"]
    assert 12 <= cost / expected <= (cost + personnel.hiring_cost(crew)) / expected <= 36


def test_the_planners_outpost():
    values = ask("stronghold").values
    assert values["building_cost"] == 3150 + 4000 + 3500 + 750 + 4120 + 3300
    assert (values["hiring_cost"], values["work"], values["weeks"]) == (1000, 16500, 4)
    # Upkeep, wages, and what is left of 13 crates when 30 people have eaten for 28 days.
    assert values["balance"] == -1200 - 500 + (13 - Fraction(30 * 28, 96)) * 60
    assert values["missing"] == "Nothing"


def test_land_in_instalments_and_a_benefactor():
    plot = {"structures": "", "crews": "", "settled": "yes", "land": 100}
    assert ask("stronghold", **plot).values["cost"] == 10_000
    assert ask("stronghold", **plot, building_share=75).values["cost"] == 2500
    records = press("stronghold", "found", holding(20_000), **plot, instalments=10)
    assert records[BOOKS].purse == 19_000
    assert press("stronghold-month", "year", records)[BOOKS].purse == 10_000
    assert month(base("Storehouse", upkeep_share=30)).reports[-1].spent == 35


@pytest.mark.parametrize("seed", range(12))
def test_the_plan_takes_as_long_as_building_it_does(seed):
    random = Random(seed)
    choices = ["Food Farm", "Quarry", "Barracks", "Exotic Farm", "Workshop", "Wall"]
    wanted = [Wanted(name, random.randint(1, 2)) for name in random.sample(choices, 4)]
    crews = (replace(HIRED, units=random.randint(1, 4)), Crew(Rank.TRAINED))
    stronghold = planned(base(crews=crews), wanted, 1)
    weeks = weeks_to_build(stronghold, [q.work for q in construction.projected(stronghold)[1]])
    while stronghold.jobs and stronghold.months < 12:
        stronghold = month(stronghold)
    assert (None if stronghold.jobs else stronghold.months) == (weeks and ceil(weeks / 4))


def test_a_plan_pays_the_average_price_for_slaves():
    assert (
        ask("stronghold", **{"crews.1.terms": "slaves", "crews.1.units": 2}).values["hiring_cost"]
        == 625
    )


def test_the_plan_costs_what_building_it_does():
    wanted = [Wanted("Cafeteria"), Wanted("Landing Pad"), Wanted("Camera Booth", level=2)]
    start = planned(Base("Keep", crews=(replace(HIRED, units=50),), upkeep_share=100), wanted, 4)
    # The pad makes it Large from the start. The booth is built at tier 2, and the cafeteria at 4.
    expected = 3000 + 3 * (5000 + 10_000 + 20_000 + 35_000) + 10_300 + 60_000 + 2 * 5000
    assert sum(quote.with_materials({}) for quote in construction.projected(start)[1]) == expected
    built = month(start)
    assert (built.reports[-1].spent, built.jobs, built.tier) == (expected, (), 4)


@pytest.mark.parametrize(
    ("stronghold", "missing"),
    [
        (base("Workshop"), ["tier"]),
        (base(Building(1, "Power Generator", level=2), tier=1), ["tier"]),
        (base("Workshop", tier=1, settled=False), ["power"]),
        (base("Hypercomm Relay", "Hypercomm Relay", tier=1), ["only one"]),
        (base("Storehouse", land=24), ["land"]),
        (base("Storehouse", Building(2, "Storehouse", upstairs=True), land=25), []),
        (base("Food Farm"), ["staff"]),
        (base(crews=(Crew(),)), ["beds", "refreshers", "food"]),
        (base("Refresher", crews=(replace(HIRED, units=5),)), []),
        (base("Refresher", crews=(replace(HIRED, units=6),)), ["refreshers"]),
        (base("Large Living Quarters", "Mess Hall", crews=(Crew(),), tier=4), []),
        (base(crews=(Crew(terms=Terms.DROIDS),)), []),
        (base("Refresher", crews=(HIRED,), settled=False), ["employees"]),
        (base("Refresher", crews=(replace(HIRED, rank=Rank.GREEN),)), ["guard posts"]),
        (base(terrain="airless"), ["air"]),
        (base("Storehouse", Building(2, "Blast Door", host="Storehouse"), tier=1), []),
        (base("Storehouse", *[Building(2, "Blast Door", host="Storehouse")] * 2, tier=1), ["room"]),
        (
            base("Storehouse", *[Building(2, "Fine Furnishings", host="Storehouse")] * 2, tier=5),
            ["room"],
        ),
        (base("Death Ray"), ["stat blocks"]),
    ],
)
def test_what_is_missing(stronghold, missing):
    assert lacks(Records().with_(BASE, stronghold)[BASE]) == missing


@pytest.mark.parametrize(("pads", "level", "covered"), [(1, 0, True), (2, 0, False), (2, 1, True)])
def test_temperature_control_covers_one_size_more_a_level(pads, level, covered):
    control = Building(9, "Temperature Control", level)
    crews = (Crew(Rank.TRAINED, terms=Terms.DROIDS),)
    cold = base(control, *["Landing Pad"] * pads, crews=crews, tier=1, terrain="harsh")
    assert ("climate" not in lacks(Records().with_(BASE, cold)[BASE])) == covered


@pytest.mark.parametrize(
    ("structure", "crew", "staffed"),
    [
        ("Camera Booth", Crew(Rank.GREEN), True),
        ("Camera Booth", Crew(Rank.SKILLED, specialties=("perception",)), True),
        ("Camera Booth", Crew(Rank.EXPERT), False),
        ("Turret", Crew(Rank.GREEN), False),
        ("Turret", Crew(Rank.VETERAN), True),
        ("Luxury Mine", Crew(Rank.EXPERT, specialties=("Cooking",)), False),
        ("Luxury Mine", Crew(Rank.EXPERT, specialties=("Cooking", "mining tools")), True),
        ("Food Farm", Crew(Rank.GUARD), False),
        ("Cafeteria", Crew(), False),
    ],
)
def test_who_can_staff_what(structure, crew, staffed):
    assert (not Operation(base(structure, crews=(crew,))).stopped) == staffed


def test_units_swap_posts_to_open_every_structure():
    posts = ["Camera Booth", "Luxury Mine", "Exotic Farm", "Turret", "Guard Post", "Food Farm"]
    specialties = (), ("Perception",), ("Mining tools",), ("Perception", "Mining tools")
    ranks = Rank.TRAINED, Rank.SKILLED, Rank.SKILLED, Rank.EXPERT
    kinds = [Crew(r, specialties=s) for r, s in zip(ranks, specialties, strict=True)]
    kinds += [Crew(Rank.GREEN), Crew(Rank.VETERAN)]
    for names_, crews in product(combinations(posts, 3), permutations(kinds, 3)):
        blocks = list(map(find, names_))
        possible = any(all(map(can_staff, order, blocks)) for order in permutations(crews))
        assert (not Operation(base(*names_, crews=crews)).stopped) == possible


def test_a_structure_uses_up_crates_from_the_stores_or_buys_them():
    refinery = {"name": "Refinery", "credits": 1, "work": 1, "uses": "exotics", "uses_crates": 3}
    with Campaign(data={STRUCTURES.name: [refinery]}).in_play():
        stronghold = base("Refinery", stores={Resource.EXOTICS: 1})
        assert Operation(stronghold).budget() == {"Exotics": -900}
        assert (month(stronghold).stores, month(stronghold).reports[-1].spent) == ({}, 600)
        broke = month(stronghold, purse=599)
        assert (broke.stores, broke.reports[-1].events) == (
            {"exotics": 1},
            ("Stopped, unpaid: Refinery",),
        )


def test_the_grid_supplies_what_generators_do_not():
    stronghold = base("Large Garage", "Large Garage", "Power Generator", tier=5)
    assert month(stronghold).reports[-1].spent == 750 + 750 + 150 + 100


def test_residents_eat_from_the_stores_and_buy_the_rest():
    after = month(base(crews=(Crew(),), stores={Resource.FOOD: 1}))
    assert (after.reports[-1].spent, after.pounds, after.stores) == (100 + 2 * 120, 288 - 280, {})


@pytest.mark.parametrize(("roll", "spent"), [(25, 100), (26, 0)])
def test_droids_cost_a_wage_when_they_malfunction(roll, spent):
    assert month(base(crews=(Crew(terms=Terms.DROIDS),)), rolls=[roll]).reports[-1].spent == spent


def test_a_harvest_is_sold_or_stored():
    mine = Building(1, "Luxury Mine", level=2)
    crew = replace(HIRED, rank=Rank.SKILLED, units=3, specialties=("Mining tools",))
    stronghold = base(mine, crews=(crew,), tier=3)
    assert month(stronghold, rolls=[100, 1, 4]).reports[-1].income == (16 + 2 + 5) * 325
    stored = month(stronghold, rolls=[100, 1, 4], sell=False)
    assert (stored.stores, stored.reports[-1].income) == ({Resource.LUXURIES: 10}, 13 * 325)


def test_gatherers_add_one_check_to_each_units_d100():
    crew = replace(HIRED, rank=Rank.TRAINED, units=2, duty=Duty.MATERIALS)
    rolls = [10, 28, 29] + [20, 59, 100] + [1, 1, 1] * 2
    assert month(base(crews=(crew,)), rolls=rolls, sell=False).stores == {"materials": 1 + 2 + 3}


def test_when_the_money_runs_out():
    after = month(base("Food Farm", crews=(replace(HIRED, units=3),)), purse=250)
    report = after.reports[-1]
    assert (after.crews[0].units, report.spent, report.income) == (2, 200, 0)
    assert report.events[1:] == ("Stopped, unpaid: Food Farm", "Paid: 200 for wages and food")
    jobs = (Job(Task.NEW, Building(1, "Barracks")), Job(Task.NEW, Building(2, "Corridor")))
    assert month(base(crews=(HIRED,), jobs=jobs), purse=4099).jobs == jobs


def test_work_carries_over_and_waits_for_power():
    job = Job(Task.NEW, Building(1, "Large Living Quarters"))
    assert month(base(crews=(HIRED,), jobs=(job,), tier=4)).jobs[0].work_left == 80_000 - 8000
    wild = base(crews=(Crew(),), jobs=(Job(Task.NEW, Building(1, "Barracks")),), settled=False)
    waiting = month(wild)
    assert (waiting.buildings, waiting.jobs[0].work_left) == ((), 0)
    records = press("stronghold-orders", "order", holding(0, waiting), structure="Power Generator")
    assert len(month(records[BASE]).buildings) == 2


def test_damage_wrecks_and_repairs_mend_one_pool_a_week():
    records = holding(0, base("Storehouse", crews=(Crew(terms=Terms.DROIDS),), tier=1))
    hit = {"order": "damage", "which": "0. Storehouse", "amount": 500}
    wrecked = press("stronghold-orders", "order", records, **hit)[BASE]
    assert (wrecked.buildings[0].superficial_lost, wrecked.buildings[0].structural_lost) == (28, 66)
    assert Operation(wrecked).stopped == {0: "wrecked"}
    # Three weeks of 5 × (4 + 1) clear the frame, and the fourth goes on the walls.
    mended = month(wrecked, rolls=[100] + [4] * 20)
    assert (mended.buildings[0].superficial_lost, mended.buildings[0].structural_lost) == (3, 0)
    assert mended.reports[-1].spent == 50 + 4 * 100


@pytest.mark.parametrize(
    ("inputs", "cost"),
    [
        ({"order": "hire", "units": 2}, 400),
        ({"order": "hire", "terms": "employees"}, 100),
        ({"order": "hire", "terms": "slaves", "rolls": "1 3"}, 300),
        ({"order": "hire", "terms": "slaves", "rolls": "1 3", "experienced": "yes"}, 100),
        ({"order": "promote", "who": "1. Green recruits (residents)"}, 300),
        ({"order": "buy", "resource": "premium", "crates": 2}, 600),
        ({"order": "sell", "resource": "food", "crates": 2}, -120),
        ({"order": "land", "squares": 10_000}, 1_000_000),
    ],
)
def test_what_orders_cost(inputs, cost):
    records = holding(10**6, base(crews=(Crew(Rank.GREEN),), stores={Resource.FOOD: 2}))
    assert press("stronghold-orders", "order", records, **inputs)[BOOKS].purse == 10**6 - cost


@pytest.mark.parametrize(
    "inputs",
    [
        {"structure": "Cafeteria"},
        {"structure": "Landing Pad"},
        {"order": "level", "which": "0. Food Farm"},
        {"order": "hire", "terms": "slaves", "rank": "trained"},
        {"order": "sell"},
        {"order": "buy", "crates": 11},
    ],
)
def test_a_forbidden_order_names_its_rule(inputs):
    with pytest.raises(Refusal) as refused:
        ask("stronghold-orders", holding(10**6, base("Food Farm", land=100)), **inputs)
    assert refused.value.rule


def test_setting_one_of_a_benefactors_shares_keeps_the_other():
    records = holding(0, base(building_share=40))
    after = press("stronghold-orders", "order", records, order="benefactor", upkeep_share=10)[BASE]
    assert (after.building_share, after.upkeep_share) == (40, 10)


def test_a_given_order_leaves_no_button_to_press_by_accident():
    records = holding(0, base("Storehouse"))
    given = ask("stronghold-orders", records).actions["order"]
    assert ask("stronghold-orders", records, **given.sets).actions == {}
    assert ask("stronghold-orders", records, order="demolish").actions == {}


def test_founding_needs_the_money_and_a_lawful_plan():
    with pytest.raises(Refusal, match="purse"):
        press("stronghold", "found", holding(999))
    assert "found" not in ask("stronghold", **{"structures.1.structure": "Cafeteria"}).actions


def test_a_season_is_84_days_and_the_books_agree_with_the_reports():
    records = press("stronghold-month", "season", press("stronghold", "found", holding(50_000)))
    net = sum(report.income - report.spent for report in records[BASE].reports)
    assert (records[BOOKS].day, records[BOOKS].purse) == (85, 49_000 + net)
    assert len(records[BASE].buildings) == 6


def test_the_footprint_is_to_scale_with_no_overlaps():
    plots = laid_out([Building(at, name) for at, name in enumerate(names())])
    cells = [
        (plot.x + x, plot.y + y)
        for plot in plots
        for x in range(plot.across)
        for y in range(plot.down)
    ]
    assert len(cells) == len(set(cells)) == sum(find(name).squares() for name in names())
    result = ask("stronghold", **{"structures.1.structure": "Cafeteria"})
    figure = next(block for block in walk(result.blocks) if isinstance(block, Figure))
    assert re.search(r'd="M0 0h20v12', figure.drawing)


def test_a_saved_stronghold_is_not_loaded_for_a_hyperspace_jump():
    script = (
        "import sys; from rules_py.browser import reply;"
        "assert reply({'calculator': 'hyperspace', 'records': sys.argv[1]})['ok'];"
        "print([m for m in sys.modules if 'strongholds' in m])"
    )
    command = [sys.executable, "-c", script, holding(0, base("Storehouse")).to_json()]
    assert subprocess.check_output(command, text=True).strip() == "[]"


@pytest.mark.parametrize(("away", "day"), [(0, 39), (10, 39), (60, 71)])
def test_days_spent_away_are_not_counted_again_by_the_stronghold(away, day):
    records = press("stronghold", "found", press("books", "wait", holding(50_000), days=10))
    if away:
        records = press("books", "wait", records, days=away)
    records = press("stronghold-month", "month", records)
    assert records[BOOKS].day == day
    assert ("1 month behind" in str(ask("stronghold-month", records).blocks)) == (away == 60)
