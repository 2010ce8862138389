"""Bringing ships onto the board, and taking them off it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from rules_py import Dice, Origin, Records, Refusal, Rule
from rules_py.saga.combat.crew import Hand
from rules_py.saga.combat.fight import MOST_SHIPS, Fight, Ours, Phase
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.combat.muster import muster, rested, told_apart, usual_stations
from rules_py.saga.combat.rounds import with_initiative
from rules_py.saga.combat.vessel import FASTEST, LONGEST, Build, Side, Vessel, Weapon
from rules_py.saga.condition import TRACK_STEPS
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.record import HANGAR, party_ship, saved_ship
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import Size
from rules_py.saga.ships.stock import stock_ship, uncited

USUAL_FOE = "TIE fighter"
LENGTH = Rule(
    "saga.combat.length",
    dict(zip(Size, (1, 1, 1, 1, 7, 9), strict=True)),
    "Length on the board",
    "saga/starship-combat#large-ships",
    by="Size",
    unit="hexes",
    origin=Origin.PROJECT_DEFAULT,
    least=1,
    most=LONGEST,
)
_STARTS = {Side.PARTY: (Hex(-4, 0), 0), Side.ENEMY: (Hex(4, 0), 3), Side.THIRD: (Hex(2, -5), 1)}


def vessel_of(ship: Ship, hands: Sequence[Hand] = (), length: int | None = None) -> Vessel:
    """A ship as the board needs it, with any damage that it already has."""
    length = length or LENGTH.value[ship.size]
    armed = [(fitting, fitting.damage) for fitting in ship.weapons if fitting.damage]
    weapons = tuple(
        # Turrets are spread along the keel. Fixed weapons fire from the bow.
        Weapon(
            fitting.name,
            fitting.kind,
            damage,
            fitting.turret,
            (length - 1) // 2
            - (length * (2 * at + 1) // (2 * len(armed)) if fitting.turret else 0),
        )
        for at, (fitting, damage) in enumerate(armed)
    )
    build = Build(
        size=ship.size,
        max_hp=ship.max_hp,
        shields=ship.shield_rating,
        reduction=ship.damage_reduction,
        threshold=ship.threshold,
        armor=ship.armor,
        dexterity=ship.dex_modifier,
        intelligence=ship.int_modifier,
        speed=ship.speed,
        hyperdrive=bool(ship.fitted(Kind.HYPERDRIVE)),
        navicomputer=bool(ship.fitted(Kind.NAVICOMPUTER)),
        length=length,
        worn=ship.missed_maintenance,
    )
    steps = TRACK_STEPS if ship.knocked_out else 0
    crew = muster(hands, usual_stations(ship))
    return Vessel(ship.name, build, ship.hp, weapons, crew, steps=steps, faults=ship.faults)


def stock_vessel(hull: str, hands: Sequence[Hand] = (), length: int | None = None) -> Vessel:
    """A ship straight from the catalogue."""
    with uncited():
        return vessel_of(stock_ship(hull), hands, length)


def join(fight: Fight, ship: Vessel, side: Side, dice: Dice, speed: int | None = None) -> Fight:
    """Put a ship in the first free place on its side. A latecomer moves from the next round."""
    if len(fight.ships) >= MOST_SHIPS:
        raise Refusal(f"The board holds up to {MOST_SHIPS} ships.")
    taken = {place for _, other in fight.present() for place in other.hexes}
    start, heading = _STARTS[side]
    top = min(ship.top_speed, FASTEST)
    ship = replace(
        ship,
        name=told_apart(ship.name, [other.name for other in fight.ships]),
        side=side,
        heading=heading,
        speed=min(top, (top + 1) // 2 if speed is None else speed),
    )
    for number in count():
        rank, file = divmod(number, 5)
        abreast = (file + 1) // 2 * (1 if file % 2 else -1)
        way = Hex(-abreast - 2 * rank - ship.build.length // 2, 2 * abreast).turned(heading)
        ship = replace(ship, place=(start.q + way.q, start.r + way.r))
        if taken.isdisjoint(ship.hexes):
            break
    if fight.phase is not Phase.SETUP:
        crew = tuple(replace(hand, done=True) for hand in with_initiative(ship, dice).crew)
        ship, fight = replace(ship, crew=crew), fight.noting(f"{ship.name} joins the fight")
    return replace(fight, ships=(*fight.ships, ship))


def join_party(fight: Fight, records: Records, dice: Dice, hands: Sequence[Hand] = ()) -> Fight:
    """Bring in the ship from the records, whose damage will be written back."""
    ship = party_ship(records)
    vessel = replace(vessel_of(ship, hands), players=True)
    fight = join(fight, vessel, Side.PARTY, dice)
    return replace(fight, ours=_ours(len(fight.ships) - 1, records))


def usual_fight(records: Records, dice: Dice, hands: Sequence[Hand] = ()) -> Fight:
    """What the board starts with: the party's ship, and two fighters closing on it."""
    fight = Fight()
    if not party_ship(records).destroyed:
        fight = join_party(fight, records, dice, hands)
    foe = stock_vessel(USUAL_FOE)
    return join(join(fight, foe, Side.ENEMY, dice), foe, Side.ENEMY, dice)


def next_fight(last: Fight, records: Records, dice: Dice) -> Fight:
    """A new board, where the party's ship has the crew that it had in the last fight."""
    crew = last.ships[last.ours.ship].crew if last.ours else ()
    same = last.ours and last.ours.number == records[HANGAR].number
    fight = usual_fight(records, dice, [rested(hand, records) for hand in crew] if same else ())
    return replace(fight, reroll=last.reroll)


def refreshed(fight: Fight, records: Records) -> Fight:
    """While setting up, the party's ship follows its record, which may have changed since."""
    ship = saved_ship(records)
    if fight.phase is not Phase.SETUP or not fight.ours or not ship or ship.destroyed:
        return fight
    old, ours = fight.ships[fight.ours.ship], _ours(fight.ours.ship, records)
    new = vessel_of(ship)
    new = replace(
        new,
        crew=old.crew if ours.number == fight.ours.number else new.crew,
        side=old.side,
        players=old.players,
        place=old.place,
        heading=old.heading,
        speed=min(old.speed, new.top_speed),
        stance=old.stance,
    )
    return replace(fight.with_ship(ours.ship, new), ours=ours)


def leave(fight: Fight, at: int) -> Fight:
    """Take a ship off the board. Once the fight is on, it stays in the roster with its damage."""
    ship, ours = fight.ships[at], fight.ours
    if fight.phase is not Phase.SETUP:
        return fight.with_ship(at, replace(ship, away=True)).noting(f"{ship.name} leaves the fight")
    if ours:
        ours = None if ours.ship == at else replace(ours, ship=ours.ship - (ours.ship > at))
    ships = (*fight.ships[:at], *fight.ships[at + 1 :])
    return replace(fight, ships=ships, ours=ours, plans=(), just_moved=())


def _ours(at: int, records: Records) -> Ours:
    ship = party_ship(records)
    return Ours(at, records[HANGAR].number, ship.hp, ship.faults)
