"""A hex board to run a starship fight on."""

from typing import Annotated

from rules_py import Dice, Input, Records, Result, Roll, calculator
from rules_py.saga.combat.board.desk import Desk, Taps
from rules_py.saga.combat.board.gms_hand import GROUP as _GM
from rules_py.saga.combat.board.gms_hand import gms_hand
from rules_py.saga.combat.board.recruits import GROUP as _ADD
from rules_py.saga.combat.board.recruits import Recruits
from rules_py.saga.combat.board.screen import ZOOMS, screen
from rules_py.saga.combat.fight import FIGHT, MOST_SHIPS, Phase
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.combat.maneuvers import Maneuver
from rules_py.saga.combat.muster import Member
from rules_py.saga.combat.roster import (
    USUAL_FOE,
    refreshed,
    usual_fight,
)
from rules_py.saga.combat.vessel import EDGE, FASTEST, LONGEST, Side, Stance
from rules_py.saga.damage import DamageType
from rules_py.saga.ships.stock import hulls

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
    hex: Annotated[tuple[int, ...], Input(least=-EDGE, most=EDGE, longest=2, hidden=True)] = (),  # noqa: A002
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
    hands = [member.hand(records) for member in crew]
    recruits = Recruits(hull, number, side, name, length, players, hands)
    blocks = screen(desk, recruits, zoom, full)
    if fight.phase is not Phase.OVER:
        blocks += [*recruits.buttons(desk), *gms_hand(desk, damage, damage_type, stance)]
    return Result(blocks, working=desk.working)
