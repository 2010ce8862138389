from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules_py import Dice, Refusal, Roll
from rules_py.saga.combat.breakage import break_systems, smoulder
from rules_py.saga.combat.harm import after_hit, hit_on
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.combat.ranges import arc
from rules_py.saga.combat.roster import vessel_of
from rules_py.saga.combat.shots import Shot
from rules_py.saga.damage import DamageType
from rules_py.saga.ships.faults import Broken, Fault
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.stock import stock_ship
from tests.support import ask


def attack(**inputs):
    return ask("starship-attack", **inputs).values


def landed(damage, **inputs):
    """A plain hit on an X-wing: 120 HP, SR 15, DR 10, threshold 46."""
    return attack(**{"target": "X-wing", "damage": damage, "rolls": "19", **inputs})


def vessel(hull, **changes):
    return replace(vessel_of(stock_ship(hull)), **changes)


def broken(ship, *faces, **options):
    dice = Dice(0, faces)
    after, told = break_systems(ship, dice, **options)
    assert len(dice.throws) == len(faces)
    return after, " ".join(step.text for step in told)


@pytest.mark.parametrize(
    ("weapon", "ends"),
    [
        ("cannon", (1, 2, 5, 10)),
        ("ion", (2, 4, 10, 20)),
        ("missile", (3, 6, 15, 30)),
        ("turbolaser", (4, 8, 20, 40)),
    ],
)
def test_range_bands(weapon, ends):
    def at(hexes):
        return attack(weapon=weapon, hexes=hexes, bearing="in-arc")["range_modifier"]

    assert [at(end) for end in ends] == [0, -2, -5, -10]
    assert [at(end + 1) for end in ends[:-1]] == [-2, -5, -10]
    with pytest.raises(Refusal, match="out of range"):
        at(ends[-1] + 1)


def test_the_arc_includes_its_edges():
    assert len(arc(Kind.CANNON)) - 1 == 60
    assert len(arc(Kind.ION)) - 1 == 220
    assert Hex(1, 1) in arc(Kind.CANNON)
    assert Hex(0, 1) not in arc(Kind.CANNON)


def test_net_modifiers_across_an_ion_cannons_arc():
    lines = arc(Kind.ION)
    assert [lines[Hex(q, 0)].net for q in (0, 2, 4, 10, 20)] == [0, 5, 3, 0, -5]
    assert {line.net for way, line in lines.items() if way.r} == {0, -2, -5, -10}


def test_outside_the_arc_is_refused_unless_in_the_same_hex():
    with pytest.raises(Refusal, match="30 degrees") as refused:
        attack(bearing="outside")
    assert refused.value.rule.name == "saga.combat.arc"
    assert attack(bearing="outside", hexes=0)["range_modifier"] == 0


def test_the_attack_bonus():
    assert attack(base_attack=4, ship_int=3, hexes=2, bearing="ahead")["attack_bonus"] == 10


def test_reflex():
    assert [attack(target=hull)["reflex"] for hull in ("X-wing", "YT-1300")] == [18, 12]
    assert attack(target="X-wing", stance="flat-footed")["reflex"] == 12
    assert attack(target="X-wing", stance="out-of-control")["reflex"] == 12
    assert attack(target="X-wing", dexterity=-2, stance="flat-footed")["reflex"] == 10
    assert attack(target="X-wing", defensive=True, condition=3)["reflex"] == 18 + 2 - 5
    assert attack(target="Ghtroc 720", stance="immobile")["reflex"] == 14 - 7
    assert attack(target="Ghtroc 720", ion=111)["reflex"] == 14 - 7


def test_naturals_hit_and_miss_whatever_the_bonus():
    assert attack(other=-50)["hit_chance"] == Fraction(1, 20)
    assert attack(other=50)["hit_chance"] == Fraction(19, 20)


@pytest.mark.parametrize(
    ("damage", "hp", "shields", "steps"),
    [(15, 120, 15, 0), (16, 120, 10, 0), (30, 115, 10, 0), (71, 74, 10, 0), (72, 73, 10, 1)],
)
def test_shields_then_reduction_then_threshold(damage, hp, shields, steps):
    values = landed(damage)
    assert (values["hp_left"], values["shields_left"], values["steps_down"]) == (hp, shields, steps)


def test_the_track_lowers_the_threshold_and_five_steps_disable():
    assert landed(62, condition=4)["state"] == "Disabled"
    assert landed(61, condition=4)["state"] == "Flying"
    assert landed(145)["state"] == "Destroyed"


def test_ion_is_counted_apart():
    values = landed(72, weapon="ion")
    assert (values["hp_left"], values["steps_down"]) == (120, 2)
    assert landed(45, weapon="ion", ion=100)["state"] == "Flying"
    assert landed(46, weapon="ion", ion=100)["state"] == "Disabled by ion"


def test_losing_hit_points_can_let_ion_disable():
    assert landed(46, ion=100)["state"] == "Disabled by ion"


def test_shields_do_not_stop_a_collision_or_work_on_a_hulk():
    assert hit_on(vessel("X-wing"), 30, DamageType.BLUDGEONING).total == 20
    assert hit_on(vessel("X-wing", steps=5), 30, DamageType.ENERGY).total == 20


@pytest.mark.parametrize(
    ("inputs", "sides"), [({}, 10), ({"players": True}, 20), ({"players": 1, "weapon": "ion"}, 8)]
)
def test_a_critical_doubles_damage_and_rolls_the_right_die(inputs, sides):
    assert landed(20, rolls=f"20 {sides}", **inputs)["damage_taken"] == 15
    with pytest.raises(Refusal, match=f"d{sides} .system damage"):
        landed(20, rolls=f"20 {sides + 1}", **inputs)


def test_a_critical_that_does_no_damage_breaks_nothing():
    dice = Dice(0, [20])
    assert Shot(0, Roll("12"), False, vessel("X-wing")).fire(dice).taken == 0
    assert len(dice.throws) == 1


@pytest.mark.parametrize("ion", [False, True])
def test_odds_match_brute_force(ion):
    target = vessel("A-wing", hp=50, steps=3)  # Reflex 14, SR 15, DR 10, threshold 28
    taken, stopped, stepped = Counter(), 0, 0
    for face, *dice in product(range(1, 21), range(1, 7), range(1, 7)):
        rolled = sum(dice) * 5 * (2 if face == 20 else 1) if face >= 10 else 0
        through = max(0, rolled - 25)
        taken[through] += 1
        stepped += through > 28
        stopped += through > 28 if ion else through >= 50
    odds = Shot(4, Roll("2d6x5"), ion, target).odds()
    assert odds.taken == {amount: Fraction(n, 720) for amount, n in taken.items()}
    assert odds.expected == Fraction(sum(a * n for a, n in taken.items()), 720)
    assert odds.steps_down == Fraction(stepped, 720)
    assert (odds.disabled if ion else odds.destroyed) == Fraction(stopped, 720)


def test_lasting_system_damage_tells_on_the_ship():
    ship = vessel("YT-2400", players=True)  # SR 30, speed 3, two turrets
    assert broken(ship, 2)[0].shields == 0
    assert broken(ship, 4)[0].faults == (Fault(Broken.HYPERDRIVE_DISABLED),)
    assert broken(ship, 8)[0].top_speed == 2
    worn = broken(after_hit(ship, hit_on(ship, 31, DamageType.ENERGY)), 3)[0]
    assert (worn.shields, worn.max_shields) == (15, 20)
    disarmed = broken(ship, 5, 2)[0]
    assert [disarmed.works(weapon) for weapon in ship.weapons] == [True, False]


@pytest.mark.parametrize(
    ("faces", "told"),
    [
        ((10, 2, 1, 2, 3, 4, 5, 6), "21 ion damage to Gunner"),
        ((11, 3, 4), "Fortitude 18 or less takes 4 falling damage, unless trained Acrobatics"),
        ((12, 3), "in the cargo hold"),
        ((14,), "navicomputer damaged"),
        ((15,), "−5 to Perception"),
        ((16, 3, 4), "dry in 7 hours"),
        ((17,), "50% of its full hit points"),
        ((18,), "25% is destroyed"),
        ((19,), "gravity failure"),
        ((20,), "climate control damaged"),
    ],
)
def test_the_rows_that_matter_to_those_aboard(faces, told):
    assert told in broken(vessel("YT-2400", players=True), *faces)[1]


def test_numbers_stack_and_roll_twice_can_repeat():
    ship = broken(vessel("X-wing"), 1, 1, 6, 6, 8)[0]
    assert (ship.loss(Broken.TARGETING_DAMAGED), ship.top_speed) == (4, 3)


def test_what_cannot_apply_is_rerolled_or_costs_a_lasting_step():
    assert broken(vessel("TIE fighter"), 2, 4, 7)[0].faults == (Fault(Broken.CONTROLS_DAMAGED),)
    assert broken(vessel("TIE fighter"), 2, reroll=False)[0].lasting_steps == 1
    assert broken(vessel("X-wing"), 1, 2, 2, reroll=False)[0].lasting_steps == 1


def test_fire_ignores_shields_and_a_reactor_attacks_every_round():
    faults = (Fault(Broken.ENGINE_FIRE), Fault(Broken.REACTOR_LEAK))
    ship, told = smoulder(vessel("X-wing", faults=faults), Dice(0, [4, 10, 2]))
    assert ship.hp == 116
    assert "Fortitude 15 or less takes 2 radiation" in told[-1].text
