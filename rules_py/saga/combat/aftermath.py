"""The end of a fight: what recovers, and what goes home on the record of the party's ship."""

from collections import Counter
from dataclasses import replace

from rules_py import Records, counted
from rules_py.core.words import listed
from rules_py.saga.combat.fight import FIGHT, Fight, Ours, Phase
from rules_py.saga.combat.harm import recovered
from rules_py.saga.combat.vessel import Vessel
from rules_py.saga.ships.cargo import losing_cargo
from rules_py.saga.ships.record import HANGAR, save_ship
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.systems import SYSTEM_DAMAGE, Damage

_MOST_CARGO_HITS = 50
"""After which nothing is left to lose."""


def finish(fight: Fight, records: Records) -> Records:
    """End the fight. Only a ship that took part in it has its record changed."""
    ships = tuple(map(recovered, fight.ships))
    fight = replace(fight, ships=ships, phase=Phase.OVER, plans=(), just_moved=())
    fight = fight.noting("The fight ends. Shields and ion damage recover")
    ours, ship = fight.ours, records[HANGAR].ship
    if ours and ship and ours.number == records[HANGAR].number:
        records, news = _brought_home(records, ship, ships[ours.ship], ours)
        fight = fight.noting(f"On the record of {ship.name}: {listed(news) or 'no new damage'}")
    elif ours and ship:
        fight = fight.noting(f"{ship.name} was not in this fight, so its record is unchanged")
    return records.with_(FIGHT, fight)


def _brought_home(
    records: Records, ship: Ship, vessel: Vessel, ours: Ours
) -> tuple[Records, list[str]]:
    lost = ship.hp if vessel.destroyed else max(0, ours.hp - vessel.hp)
    faults = list((Counter(vessel.faults) - Counter(ours.faults)).elements())
    ship = ship.damaged(lost, *faults)
    # Lasting steps that disable it by themselves need mending, but no restart as well.
    knocked_out = vessel.needs_repair and not ship.disabled
    records = save_ship(records, ship.damaged(knocked_out=knocked_out))
    if ship.destroyed:
        return losing_cargo(records), ["destroyed"]
    news = [f"{counted(lost, 'hit point')} lost"] if lost else []
    news += [fault.label.lower() for fault in faults] + ["disabled"] * knocked_out
    share = SYSTEM_DAMAGE.value[Damage.CARGO_DAMAGED].percent or 0
    for _ in range(min(vessel.cargo_hits, _MOST_CARGO_HITS) if ship.cargo else 0):
        records = losing_cargo(records, share)
        news.append(f"{share}% of the cargo destroyed")
    return records, news
