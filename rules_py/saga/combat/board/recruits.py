"""The ships and crews that the GM has described, and the buttons that bring them in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules_py import Action
from rules_py.saga.combat.board.desk import Desk
from rules_py.saga.combat.crew import Hand
from rules_py.saga.combat.fight import Fight, Phase
from rules_py.saga.combat.muster import muster
from rules_py.saga.combat.roster import join, join_party, stock_vessel
from rules_py.saga.combat.vessel import Side
from rules_py.saga.ships.record import party_ship

GROUP = "Add ships and crews"


class Recruits(NamedTuple):
    """Some ships of one hull."""

    hull: str
    number: int
    side: Side
    name: str
    length: int | None
    players: bool
    hands: Sequence[Hand]

    def adding(self, desk: Desk, key: str, group: str = "") -> Action:
        """The action that puts them on the board."""

        def add(fight: Fight) -> Fight:
            model = stock_vessel(self.hull, self.hands, self.length)
            model = replace(model, name=self.name or model.name, players=self.players)
            for _ in range(self.number):
                fight = join(fight, model, self.side, desk.dice)
            return fight

        return desk.action(key, f"Add {self.number} × {self.name or self.hull}", add, group)

    def buttons(self, desk: Desk) -> Iterator[Action]:
        """Add them, add the party's ship with their crew, or give that crew to the ship chosen."""
        yield self.adding(desk, "add", GROUP)
        ours, at = party_ship(desk.records), desk.chosen
        if not (desk.fight.ours or ours.destroyed):
            change = partial(join_party, records=desk.records, dice=desk.dice, hands=self.hands)
            yield desk.action("add-ours", f"Add the party's ship, {ours.name}", change, GROUP)
        if at is None or desk.fight.phase is not Phase.SETUP:
            return
        ship = desk.fight.ships[at]

        def recrew(fight: Fight) -> Fight:
            return fight.with_ship(at, replace(ship, crew=muster(self.hands, ship.crew)))

        yield desk.action("crew", f"Give this crew to {ship.name}", recrew, GROUP, ship=at + 1)
