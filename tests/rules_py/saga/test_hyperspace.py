from fractions import Fraction
from itertools import product

import pytest

from rules_py import Refusal
from tests.support import ask

# The authors' table: a row for each resource, a column for each age of data.
DC_TABLE = {
    ("navicomputer", True): (0, 5, 10, 15, 20),
    ("navicomputer", False): (5, 10, 15, 20, 25),
    ("damaged-navicomputer", True): (10, 15, 20, 25, 30),
    ("damaged-navicomputer", False): (15, 20, 25, 30, 35),
    ("astromech", True): (5, 10, 15, 20, 25),
    ("astromech", False): (10, 15, 20, 25, 30),
    ("none", True): (15, 20, 25, 30, 35),
    ("none", False): (20, 25, 30, 35, 40),
}
TRIP = {"parsecs": 1200, "route": "major", "hyperdrive": 2, "size": "colossal", "use_computer": 4}
KEYS = ("base_hours", "hours", "dc", "fuel_liters", "fuel_cost", "mishap_chance")


def jump(**inputs):
    return ask("hyperspace", **TRIP | inputs).values


def test_a_plain_jump():
    values = jump(navigator="navicomputer", data_age="month")
    assert [values[key] for key in KEYS] == [24, 48, 15, 120, 600, Fraction(1, 4)]
    assert values["overall_risk"] == Fraction(1, 3)


def test_a_cautious_hasty_jump_on_a_damaged_navicomputer():
    values = jump(
        navigator="Damaged Navicomputer", holonet=True, data_age="week", cautious=True, haste=1
    )
    assert [values[key] for key in KEYS] == [24, 96, 15, 240, 1200, Fraction(1, 2)]
    assert values["plot_seconds"] == 60


@pytest.mark.parametrize(("navigator", "holonet"), DC_TABLE)
def test_every_dc(navigator, holonet):
    ages = ("day", "week", "month", "year", "older")
    found = tuple(jump(navigator=navigator, holonet=holonet, data_age=age)["dc"] for age in ages)
    assert found == DC_TABLE[navigator, holonet]


def test_legs_add_up():
    legs = {"legs.1.parsecs": 100, "legs.1.route": "uncharted", "legs.2.parsecs": 50}
    assert jump(**legs, **{"legs.2.route": "super hyperroute"})["base_hours"] == Fraction(89, 2)


def test_only_a_backup_drive_burns_more():
    assert jump(hyperdrive="x12")["fuel_liters"] == 120
    assert jump(hyperdrive="x12", backup=True)["fuel_liters"] == 1440


def test_the_untrained_need_a_navicomputer():
    assert jump(trained=False)["dc"] == 15
    with pytest.raises(Refusal, match="trained"):
        jump(trained=False, navigator="astromech")


def bill(bonus, dc, fuel):
    """Fuel and average repairs, from every pair of dice that ends the plotting."""
    costs = []
    for first, second in product(range(1, 21), repeat=2):
        miss = dc - bonus - second
        if first + bonus >= dc:
            costs.append(0)
        elif miss > 0:
            drive = 10_000 if second == 1 or miss >= 10 else 2500 if miss >= 5 else 0
            costs.append(120 * min(25, 5 * miss) // 100 * 100 + drive)
    return fuel + Fraction(sum(costs), len(costs))


@pytest.mark.parametrize("bonus", [-8, 0, 4, 9, 13, 14])
def test_odds_against_brute_force(bonus):
    values = jump(use_computer=bonus)
    both = sum(max(pair) + bonus < 15 for pair in product(range(1, 21), repeat=2))
    assert values["mishap_chance"] == Fraction(both, 400)
    assert values["caution_saving"] == bill(bonus, 15, 600) - bill(bonus, 10, 1200)


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [
        ("11", {"outcome": "Arrives safely"}),
        ("10 11 11", {"outcome": "Arrives safely"}),
        # The second check sets the harm: a miss by 2, then by 7.
        ("9 4 20", {"outcome": "Stranded", "hp_lost": 30, "drive": "disabled"}),
        ("4 9 15", {"hp_lost": 12, "drive": "working", "rolled_hours": 144, "rolled_liters": 360}),
        ("9 1 20", {"drive": "destroyed"}),
        ("9 10 1 17 19", {"outcome": "Arrives after a mishap", "rolled_hours": 144}),
        ("9 10 2 10 10 10 10", {"hp_lost": 6 + 40 - 15}),
        ("9 10 9 15", {"hp_lost": 6}),
        ("9 10 9 14 5 5 5 5", {"hp_lost": 6 + 20 - 15}),
        ("9 10 3 4", {"outcome": "Stranded", "drive": "disabled"}),
    ],
)
def test_the_jump_rolled(rolls, expected):
    assert jump(rolls=rolls).items() >= expected.items()


def test_the_ships_state_matters():
    assert jump(rolls="9 10 6", condition=4)["outcome"] == "Stranded"
    assert jump(rolls="9 10 20", hp_down=114)["outcome"] == "Ship destroyed"
    assert jump(rolls="1 1 20", use_computer=14)["outcome"] == "Arrives safely"
    assert jump(navigator="damaged-navicomputer", data_age="day", rolls="10 20")["hp_lost"] == 6
    assert jump(check=14, rolls="10 20")["hp_lost"] == 6


def test_realspace():
    legs = {"legs.1.hop": "orbit", "legs.2.hop": "system-edge", "legs.3.hop": "moon"}
    values = ask("realspace", sublight=4, size="gargantuan", **legs).values
    assert (values["hours"], values["fuel_cost"]) == (Fraction(251, 40), 251)


def test_cronau_radiation_fades_by_the_completed_hour():
    values = ask("cronau", hours=1.5, use_computer=9, rolls="11 10").values
    assert values["dc"] == 20
    assert (values["detect_chance"], values["trace_chance"]) == (Fraction(1, 2), Fraction(1, 4))
    assert values["outcome"] == "Detected, not traced"
