"""Fights run through the board's own buttons, with the dice fixed."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

import pytest

from rules_py import Records, Refusal
from rules_py.browser import reply
from rules_py.core.records import read_records
from rules_py.saga.combat.crew import Role, roles_of
from rules_py.saga.combat.fight import FIGHT, Fight, Phase
from rules_py.saga.combat.gunnery import best_line
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.combat.maneuvers import Maneuver, dc_of, landing
from rules_py.saga.combat.muster import Member
from rules_py.saga.combat.roster import vessel_of
from rules_py.saga.combat.vessel import Side, Stance
from rules_py.saga.ships.buying import STARTING_DAMAGE
from rules_py.saga.ships.faults import Broken, Fault
from rules_py.saga.ships.record import save_ship, saved_ship
from rules_py.saga.ships.stock import stock_ship
from rules_py.saga.trade.goods import Category, Quality
from rules_py.saga.trade.log import LOG, Cargo, Log
from tests.support import ask, press


def vessel(hull, crew=(), **changes):
    return replace(vessel_of(stock_ship(hull), [member.hand() for member in crew]), **changes)


def tie(**changes):
    """A foe three hexes east, at rest and facing west. Its Pilot bonus is +10."""
    return vessel("TIE fighter", **{"name": "Foe", "place": (3, 0), "heading": 3, **changes})


class Board:
    def __init__(self, *ships, records=None):
        ours = [replace(ship, side=Side.PARTY) for ship in ships[:1]]
        self.records = records or Records().with_(FIGHT, Fight((*ours, *ships[1:])))

    @classmethod
    def acting(cls, ship, foe=None):
        """In the action phase, with nobody moved and the first ship's turn."""
        board = cls(ship, foe or tie()).do("begin", rolls="20 1 1 20")
        return board.hold()

    def hold(self):
        while "fly" in self.buttons():
            self.do("fly")
        return self.do("open-actions")

    def next_round(self, rolls="1 20"):
        number = self.fight.round
        while self.fight.round == number:
            self.do("end-turn", rolls=rolls)
        return self

    def do(self, action, **inputs):
        self.records = press("combat-board", action, self.records, **inputs)
        return self

    def refuses(self, action, because, **inputs):
        with pytest.raises(Refusal, match=because) as refused:
            self.do(action, **inputs)
        assert refused.value.rule

    def buttons(self, **inputs):
        return ask("combat-board", self.records, **inputs).actions

    @property
    def up(self):
        return ask("combat-board", self.records).values["acting"]

    @property
    def fight(self):
        return self.records[FIGHT]

    def __getitem__(self, at):
        return self.fight.ships[at]


def moving(ship):
    """In the maneuver phase, with a ship about to move."""
    return Board(ship, tie()).do("begin", rolls="20 1 1 20")


def test_maneuvers_and_their_dcs():
    ends = [landing(Hex(0, 0), 0, maneuver, 3) for maneuver in Maneuver]
    ahead = (3, 0)
    assert ends == [
        (ahead, 4), (ahead, 5), ((3, -1), 0), (ahead, 0),
        ((2, 1), 0), (ahead, 1), (ahead, 2), (ahead, 3),
    ]  # fmt: skip
    assert [dc_of(maneuver, 3) for maneuver in Maneuver] == [19, 10, 15, None, 15, 10, 19, 24]
    assert [dc_of(Maneuver.BANK_LEFT, speed) for speed in range(5)] == [None, None, None, 10, 15]


def test_the_lowest_pilot_moves_first_and_the_highest_initiative_acts_first():
    board = Board(tie(name="A"), tie(name="B"), tie(name="C")).do("begin", rolls="5 9 7 12 3 18")
    order = []
    for action in ["fly"] * 3 + ["open-actions"] + ["end-turn"] * 3:
        order.append(board.up)
        board.do(action)
    assert order == ["B", "A", "C", "The GM", "B", "C", "A"]
    assert (board.fight.round, board.fight.phase) == (2, Phase.MANEUVER)


def test_tied_pilots_move_together_and_may_share_a_hex():
    board = Board(tie(place=(1, 0), heading=0), tie()).do("begin", rolls="1 2 7 7")
    assert board.do("fly", speed=1)[0].place == (1, 0)
    board.do("fly", speed=1)
    assert (board[0].place, board[1].place, board[0].hp) == ((2, 0), (2, 0), 60)
    assert {"defensive-1", "defensive-2"} <= set(board.buttons())


def test_speed_limits():
    board = moving(vessel("X-wing", speed=1))  # Pilot +9, top speed 4
    board.refuses("fly", "maximum speed of 4", speed=5)
    board.refuses("fly", "DC 20", speed=3)
    board.do("leap", speed=4, rolls="11")
    assert board.do("fly", speed=4)[0].place == (4, 0)


@pytest.mark.parametrize(("face", "steps"), [(7, 0), (6, 1)])
def test_a_failed_change_of_speed_is_final_and_may_strain_the_ship(face, steps):
    board = moving(vessel("X-wing", speed=1)).do("leap", speed=4, rolls=face)
    assert board[0].condition == steps
    assert "leap" not in board.buttons(speed=4)
    board.refuses("fly", "has failed", speed=4)


@pytest.mark.parametrize(("face", "heading", "steps"), [(10, 2, 0), (6, 0, 0), (5, 0, 1)])
def test_a_failed_maneuver_flies_straight(face, heading, steps):
    ship = moving(vessel("X-wing", speed=3)).do("fly", maneuver="hard-right", rolls=face)[0]
    assert (ship.place, ship.heading, ship.condition) == ((3, 0), heading, steps)


def test_only_a_trained_pilot_takes_ten():
    plot = {"maneuver": "hard-right", "rolls": 1}
    assert moving(vessel("X-wing", speed=3)).do("fly-ten", **plot)[0].heading == 2
    novice = vessel("X-wing", [Member(trained_pilot=False)], speed=3)
    assert "fly-ten" not in moving(novice).buttons(**plot)


def test_damage_slows_a_ship_without_a_check():
    assert moving(vessel("A-wing", speed=6, steps=4)).do("fly")[0].place == (3, 0)


def test_turrets_and_defensive_flying_are_set_just_after_moving():
    board = Board(vessel("YT-1300", heading=2), tie()).do("begin", rolls="20 1 1 20")
    assert "turret-1-1-0" not in board.buttons()
    board.do("fly").do("turret-1-1-0").do("defensive-1")
    assert (board[0].weapons[0].facing, board[0].reflex) == (4, 14)
    assert "turret-1-1-0" not in board.do("fly").buttons()
    board.do("open-actions").do("fire", rolls="2")
    assert "2 +2 = 4" in board.fight.log[-1]  # +2 +2, −5 +5 at three hexes, −2 defensive
    assert board.next_round().do("fly")[0].reflex == 12


def test_firing_needs_the_arc_the_range_and_an_action():
    Board.acting(vessel("X-wing", heading=1)).refuses("fire", "30 degrees", ship=2)
    far = Board.acting(vessel("X-wing"), tie(place=(11, 0)))
    far.refuses("fire", "out of range", ship=2, weapon=1)
    far.do("fire", ship=2, weapon=2, rolls="1")
    far.refuses("fire", "standard action", ship=2, weapon=1)


def test_faults_tell_on_attacks_and_piloting():
    faults = (
        Fault(Broken.TARGETING_DAMAGED),
        Fault(Broken.CONTROLS_DAMAGED),
        Fault(Broken.WEAPON_DAMAGED, "Proton torpedo launcher"),
        Fault(Broken.WEAPON_DISABLED, stock_ship("X-wing").weapons[0].name),
    )
    board = Board.acting(vessel("X-wing", faults=faults))
    board.refuses("fire", "disabled", ship=2, weapon=1)
    board.do("fire", rolls="7" + " 3" * 9)  # +2 +3 +5 −2 just meets Reflex 15
    assert board[1].hp == 60 - (27 - 10)
    assert "12 +7 = 19" in board.do("increase-speed", rolls=12).fight.log[-1]


def test_a_long_ship_turns_on_its_middle_and_fires_from_each_turret():
    ship = vessel("Imperial I Star Destroyer")
    assert ship.hexes == [(q, 0) for q in range(-3, 4)]
    ranges = [best_line(ship, weapon, tie(place=(10, 0))).hexes for weapon in ship.weapons]
    assert ranges == [7, 9, 10, 11, 13]
    assert best_line(tie(place=(4, 0)), tie().weapons[0], ship).hexes == 1


def test_roles_follow_from_stations():
    crew = vessel("YT-1300").crew
    assert roles_of(crew[0], crew) == (Role.PILOT, Role.COPILOT, Role.OPERATOR)
    assert roles_of(crew[1], crew) == (Role.GUNNER,)
    assert Role.OPERATOR not in roles_of(crew[0], (crew[0], replace(crew[1], role=Role.OPERATOR)))
    assert roles_of(tie().crew[0], tie().crew) == tuple(Role)


def test_increase_speed_lasts_one_maneuver():
    board = Board.acting(vessel("X-wing", speed=4)).do("increase-speed", rolls=11).next_round()
    assert board.do("fly", speed=5)[0].place == (9, 0)
    board.hold().next_round().refuses("fly", "maximum speed of 4", speed=5)
    assert Board.acting(vessel("X-wing")).do("increase-speed", rolls=6)[0].condition == 1


def test_a_copilot_aids_the_next_pilot_check():
    board = Board.acting(vessel("YT-1300")).do("aid", rolls=12).next_round("5 20")
    assert board[0].order == 5 + 8 - 10 + 2
    assert "aid" not in Board.acting(tie(place=(0, 0))).buttons()


def test_a_pilot_has_no_move_action_so_recharging_takes_two_turns():
    board = Board.acting(vessel("A-wing", shields_lost=10)).do("recharge")
    assert (board[0].shields, board[0].crew[0].left) == (5, ())
    board.next_round().hold().do("recharge", rolls=12)
    assert board[0].shields == 10
    assert "fire" in board.buttons()


@pytest.mark.parametrize(("face", "steps"), [(11, 2), (12, 1)])
def test_rerouting_power(face, steps):
    ship = vessel("X-wing", steps=1, ion_steps=1)
    assert Board.acting(ship).do("reroute", rolls=face)[0].condition == steps


def test_rerouting_takes_training_an_engineer_and_a_step_that_does_not_last():
    strained = vessel("X-wing", faults=(Fault(Broken.STRAIN),))
    untrained = vessel("X-wing", [Member(mechanics=None)], steps=1)
    gunner = vessel("Y-wing", [Member(), Member(Role.GUNNER)], steps=1)
    for ship in (strained, untrained, gunner):
        assert "reroute" not in Board.acting(ship).buttons()
    board = Board.acting(gunner).do("station-2-engineer").do("reroute")
    assert board[0].crew[1].progress == 2


def test_a_jury_rig_needs_the_right_place_and_holds_until_the_end():
    faults = (Fault(Broken.SHIELDS_DISABLED), Fault(Broken.FUEL_LEAK))
    board = Board.acting(vessel("YT-2400", faults=faults))
    assert "rig-2" not in board.buttons()
    assert Board(records=board.records).do("rig-1", rolls=16)[0].shields == 0
    assert board.do("rig-1", rolls=17)[0].shields == 30
    assert board.do("finish")[0].shields == 0
    assert "rig-2" in Board.acting(vessel("X-wing", faults=faults)).buttons()


@pytest.mark.parametrize(
    ("role", "reaches"),
    [
        (Role.ENGINEER, {"engine", "controls", "hyperdrive", "shields", "gravity"}),
        (Role.OPERATOR, {"targeting", "navicomputer"}),
    ],
)
def test_where_the_damage_that_a_ship_is_sold_with_can_be_reached_from(role, reaches):
    def can_rig(broken):
        ship = vessel("YT-2400", [Member(), Member(role)], faults=(Fault(broken),))
        return "rig-1" in Board.acting(ship).buttons()

    assert {b.value.split("-")[0] for b in STARTING_DAMAGE.value if can_rig(b)} == reaches


def test_ramming_hurts_both_ships():
    assert "ram-2" not in Board.acting(vessel("X-wing")).buttons()
    board = Board.acting(vessel("X-wing"), tie(place=(0, 0))).do("ram-2", rolls="6 5 5 5 5 4 4 4")
    assert (board[0].hp, board[0].shields, board[1].hp) == (120 - 14, 15, 60 - 30)


def test_a_hulk_drifts_to_a_stop_and_a_held_ship_stays():
    board = Board(vessel("X-wing", speed=3, steps=5), tie(speed=2, stance=Stance.IMMOBILE))
    places = [board.do("begin")[0].place]
    places += [board.hold().next_round()[0].place for _ in range(3)]
    assert places == [(2, 0), (3, 0), (3, 0), (3, 0)]
    assert board[1].place == (3, 0)


def test_a_fire_burns_each_round():
    board = Board.acting(vessel("X-wing", faults=(Fault(Broken.ENGINE_FIRE),)))
    assert board.next_round("6")[0].hp == 114


@pytest.mark.parametrize(
    ("damage", "condition"),
    [
        ({"steps": 4, "shields_lost": 10}, 0),
        ({"ion": 200, "ion_steps": 6}, 0),
        ({"steps": 3, "ion_steps": 2}, 0),
        ({"steps": 2, "faults": (Fault(Broken.STRAIN),)}, 1),
        ({"steps": 4, "faults": (Fault(Broken.STRAIN),)}, 5),
        ({"steps": 4, "rigged": (Fault(Broken.STRAIN),)}, 1),
        ({"steps": 5}, 5),
    ],
)
def test_recovery_at_the_end(damage, condition):
    ship = Board(vessel("X-wing", **damage)).do("begin").do("finish")[0]
    assert (ship.condition, ship.ion, ship.shields_lost) == (condition, 0, 0)


def party(**changes):
    ship = replace(stock_ship("YT-2400"), name="Wren", cargo=Fraction(40), **changes)
    ore = Cargo("Ore", Category.MATERIAL, Quality.BASIC, Fraction(500), ship.cargo, 8000, "", 1)
    return Board(records=save_ship(Records(), ship).with_(LOG, Log(cargo=(ore,))))


def test_only_new_damage_is_written_back():
    board = party(hp_lost=20, faults=(Fault(Broken.FUEL_LEAK),)).do("begin")
    assert (board[0].name, board[0].hp) == ("Wren", 100)
    board.do("deal", ship=1, damage=45).do("sabotage", ship=1, rolls="1 4 18")
    board.do("leave", ship=1)
    assert saved_ship(board.records).hp == 100
    ship = saved_ship(board.do("finish").records)
    assert (ship.hp, ship.cargo, ship.disabled) == (70, 30, False)
    assert [fault.broken for fault in ship.faults] == [Broken.FUEL_LEAK, Broken.HYPERDRIVE_DISABLED]
    assert [(lot.tons, lot.paid) for lot in board.records[LOG].cargo] == [(30, 6000)]
    assert "finish" not in board.buttons()
    assert board.do("new").do("begin")[0].hp == 70


def test_being_disabled_or_destroyed_is_written_back():
    board = party().do("begin")
    for _ in range(5):
        board.do("step-down", ship=1)
    assert saved_ship(board.do("finish").records).knocked_out
    board = party().do("begin").do("deal", ship=1, damage=999)
    assert saved_ship(board.do("finish").records).destroyed
    assert not board.records[LOG].cargo


def test_the_board_follows_the_record_until_the_fight_begins():
    board = party(hp_lost=50).do("place-2", hex="1, 1")
    board.records = save_ship(board.records, replace(saved_ship(board.records), hp_lost=0))
    assert (board.do("begin")[0].hp, board[0].place, board[0].heading) == (120, (1, 1), 2)


@pytest.mark.parametrize(
    ("meanwhile", "lost"),
    [
        (partial(press, "ship", "correct", change="correct", name="Lark"), 30),
        (partial(press, "shipyard", "buy", name="Wren"), 0),
    ],
)
def test_damage_follows_a_renamed_ship_and_spares_a_new_one_of_the_same_name(meanwhile, lost):
    board = party().do("begin").do("deal", ship=1, damage=45)
    board.records = meanwhile(board.records)
    assert saved_ship(board.do("finish").records).hp_lost == lost


def test_a_saved_character_joins_the_crew_and_rolls_their_own_initiative():
    records = press("character", "save", name="Kira", first_class="soldier")
    crew = {"crew": "1,2", "crew.2.role": "gunner", "crew.2.who": "Kira"}
    board = Board(records=records).do("crew", **crew).do("begin", rolls="1 20")
    pilot, kira = board[0].crew
    assert (kira.name, kira.attack) == ("Kira", 2)
    assert kira.count - pilot.count == 19 + kira.initiative - pilot.initiative


def test_the_partys_crew_is_still_aboard_for_the_next_fight():
    crew = {"crew": "1,2", "crew.2.role": "gunner", "crew.2.name": "Bo", "crew.2.attack": 7}
    board = party().do("crew", **crew).do("begin").hold().do("end-turn").do("finish").do("new")
    assert [(h.name, h.attack, h.done) for h in board[0].crew] == [
        ("Pilot", 2, False),
        ("Bo", 7, False),
    ]


def test_the_gm_moves_a_ship_by_hand_in_the_middle_of_a_fight():
    board = Board.acting(vessel("X-wing"))
    lifted = board.buttons()["lift"].sets
    assert board.do("place-4", **{**lifted, "hex": "2, -1"})[0].place == (2, -1)
    assert board.fight.log[-1] == "The GM puts X-wing at 2, -1, heading north-west"


def test_the_board_is_limited_and_ships_start_apart():
    board = Board(records=Records()).do("add", number=36).do("add-party")
    assert len({ship.place for ship in board.fight.ships}) == 40
    with pytest.raises(Refusal, match="up to 40"):
        board.do("add")


def test_names_stay_text():
    records = press("combat-board", "add", name="<img src=x>").to_json()
    html = reply({"calculator": "combat-board", "records": records, "inputs": {"ship": "4"}})[
        "html"
    ]
    assert "&lt;img" in html
    assert "<img" not in html


@pytest.mark.parametrize("seed", range(3))
def test_any_button_gives_a_fight_that_reloads_or_a_refusal(seed):
    random, board = Random(seed), party()
    board.do("add", hull=["CR90 corvette", "Y-wing", "Imperial I Star Destroyer"][seed]).do("begin")
    for step in range(120):
        taps = {
            "ship": random.choice(["", "", 1, 2, 3, 4]),
            "speed": random.choice(["", 0, 1, 2, 5]),
            "maneuver": random.choice(list(Maneuver)),
        }
        buttons = [
            key for key in board.buttons(**taps) if key not in ("finish", "leave", "add", "lift")
        ]
        onward = [key for key in buttons if key in ("fly", "open-actions", "end-turn", "fire")]
        try:
            board.do(random.choice(random.choice([buttons, onward])), seed=step, **taps)
        except Refusal:
            continue
        assert read_records(board.records.to_json())[FIGHT] == board.fight
    assert board.fight.round > 1


def test_a_saved_fight_is_not_read_to_plot_a_jump():
    unreadable = Records({FIGHT.name: "reading this would raise"})
    assert ask("hyperspace", unreadable).values == ask("hyperspace").values
