"""A hex board to run a starship fight on."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from rules_py import Action, Dice, Input, Records, Result, Roll, calculator
from rules_py.saga.combat import referee
from rules_py.saga.combat.board.desk import Desk, Taps
from rules_py.saga.combat.board.screen import ZOOMS, screen
from rules_py.saga.combat.crew import Hand
from rules_py.saga.combat.fight import FIGHT, MOST_SHIPS, Fight, Phase
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.combat.maneuvers import Maneuver
from rules_py.saga.combat.muster import Member, muster
from rules_py.saga.combat.piloting import settle
from rules_py.saga.combat.roster import (
    USUAL_FOE,
    join,
    join_party,
    leave,
    refreshed,
    usual_fight,
    vessel_of,
)
from rules_py.saga.combat.vessel import EDGE, FASTEST, LONGEST, Side, Stance
from rules_py.saga.damage import DamageType
from rules_py.saga.ships.record import party_ship
from rules_py.saga.ships.stock import hulls, stock_ship

_ADD, _GM = "Add ships and crews", "GM's hand, and ending the fight"
_CREW = (Member(),)
_HAZARD = Roll("4d10")
Tapped = Annotated[int | None, Input(least=1, most=1000, hidden=True)]


@calculator("Combat board", page="saga/starship-combat")
def combat_board(
    records: Records,
    dice: Dice,
    hull: Annotated[str, Input(options=lambda _: hulls(), group=_ADD)] = USUAL_FOE,
    number: Annotated[int, Input("How many", least=1, most=MOST_SHIPS, group=_ADD)] = 1,
    side: Annotated[Side, Input(group=_ADD)] = Side.ENEMY,
    name: Annotated[str, Input("Call it", longest=30, blank="by its hull", group=_ADD)] = "",
    length: Annotated[
        int | None, Input(unit="hexes", least=1, most=LONGEST, blank="by size", group=_ADD)
    ] = None,
    players: Annotated[bool, Input("Player characters aboard", group=_ADD)] = False,
    crew: Annotated[
        tuple[Member, ...],
        Input(
            help="One nameless pilot stands for a whole crew with the same bonuses.",
            longest=12,
            group=_ADD,
        ),
    ] = _CREW,
    damage: Annotated[Roll, Input("Hazard's damage", group=_GM)] = _HAZARD,
    damage_type: Annotated[DamageType, Input(group=_GM)] = DamageType.BLUDGEONING,
    stance: Annotated[Stance, Input("Make it", group=_GM)] = Stance.FLAT_FOOTED,
    hex: Annotated[  # noqa: A002
        tuple[int, ...],
        Input(
            "Move it to hex", blank="such as 3, -2", least=-EDGE, most=EDGE, longest=2, group=_GM
        ),
    ] = (),
    ship: Tapped = None,
    weapon: Tapped = None,
    speed: Annotated[int | None, Input(least=0, most=2 * FASTEST, hidden=True)] = None,
    maneuver: Annotated[Maneuver | None, Input(hidden=True)] = None,
    zoom: Annotated[int, Input(least=ZOOMS[0], most=ZOOMS[-1], hidden=True)] = 0,
    full: Annotated[bool, Input(hidden=True)] = False,
) -> Result:
    """Run a starship fight on a hex board, and write the damage to the party's ship."""
    fight = refreshed(records[FIGHT], records) if FIGHT in records else usual_fight(records, dice)
    taps = Taps(
        ship - 1 if ship and ship <= len(fight.ships) else None,
        weapon and weapon - 1,
        speed,
        maneuver,
        Hex(*hex) if len(hex) == len(Hex._fields) else None,
    )
    desk = Desk(fight, records, dice, taps)
    blocks = screen(desk, zoom, full)
    hands = [member.hand(records) for member in crew]

    def add(fight: Fight) -> Fight:
        model = vessel_of(stock_ship(hull), hands, length)
        model = replace(model, name=name or model.name, players=players)
        for _ in range(number):
            fight = join(fight, model, side, dice)
        return fight

    if fight.phase is not Phase.OVER:
        blocks.append(desk.action("add", f"Add {number} × {name or hull}", add, _ADD))
        blocks += [*_crewing(desk, hands), *_gms_hand(desk, damage, damage_type, stance)]
    return Result(blocks, working=desk.working)


def _chosen(desk: Desk) -> int | None:
    """The ship tapped. While setting up, the panel starts on the first."""
    at = desk.taps.ship or 0 if desk.fight.phase is Phase.SETUP else desk.taps.ship
    return at if at in dict(desk.fight.present()) else None


def _crewing(desk: Desk, hands: list[Hand]) -> Iterator[Action]:
    ours, at = party_ship(desk.records), _chosen(desk)
    if not (desk.fight.ours or ours.destroyed):
        change = partial(join_party, ship=ours, dice=desk.dice, hands=hands)
        yield desk.action("add-ours", f"Add the party's ship, {ours.name}", change, _ADD)
    if at is None or desk.fight.phase is not Phase.SETUP:
        return
    ship = desk.fight.ships[at]

    def recrew(fight: Fight) -> Fight:
        return fight.with_ship(at, replace(ship, crew=muster(hands, ship.crew)))

    yield desk.action("crew", f"Give this crew to {ship.name}", recrew, _ADD, ship=at + 1)


def _gms_hand(desk: Desk, damage: Roll, kind: DamageType, stance: Stance) -> Iterator[Action]:
    fight, dice, at = desk.fight, desk.dice, _chosen(desk)
    if at is not None:
        name = fight.ships[at].name
        stance = Stance.ALERT if fight.ships[at].stance is stance else stance
        changes = {
            "stance": (
                f"Make {name} {stance.label.lower()}",
                partial(referee.set_stance, stance=stance),
            ),
        }
        # Until the fight begins, the party's ship takes its damage from its record.
        if not (fight.phase is Phase.SETUP and fight.ours and fight.ours.ship == at):
            changes |= {
                "deal": (f"Deal {damage} to {name}", partial(referee.deal, roll=damage, kind=kind)),
                "sabotage": (f"Roll system damage on {name}", partial(referee.sabotage)),
                "step-down": (f"{name}: a step down", partial(referee.shift, down=True)),
                "step-up": (f"{name}: a step up", partial(referee.shift, down=False)),
            }
        for key, (label, change) in changes.items():
            yield desk.action(key, label, partial(change, at=at, dice=dice), _GM, ship=at + 1)
        if fight.phase is not Phase.SETUP:
            yield desk.action("leave", f"{name} escapes", lambda f: settle(leave(f, at), dice), _GM)
    instead = "Cost a lasting step" if fight.reroll else "Reroll"
    label = f"{instead} when system damage cannot apply"
    yield desk.action("reroll", label, lambda f: replace(f, reroll=not f.reroll), _GM)
    if fight.phase is not Phase.SETUP:
        yield desk.ending()._replace(group=_GM)
