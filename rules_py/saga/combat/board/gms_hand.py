"""The buttons with which a GM overrules the board."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules_py import Action, Roll
from rules_py.saga.combat import referee
from rules_py.saga.combat.board.desk import Desk
from rules_py.saga.combat.fight import Phase
from rules_py.saga.combat.piloting import settle
from rules_py.saga.combat.roster import leave
from rules_py.saga.combat.vessel import Stance
from rules_py.saga.damage import DamageType

GROUP = "GM's hand, and ending the fight"


def gms_hand(desk: Desk, damage: Roll, kind: DamageType, stance: Stance) -> Iterator[Action]:
    """Hazards and corrections for the ship chosen, and the end of the fight."""
    fight, dice, at = desk.fight, desk.dice, desk.chosen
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
            yield desk.action(key, label, partial(change, at=at, dice=dice), GROUP, ship=at + 1)
        if fight.phase is not Phase.SETUP:
            lifted = {"ship": str(at + 1), "hex": str(fight.ships[at].hex)}
            yield Action("lift", f"Move {name} by hand", sets=lifted, group=GROUP)
            yield desk.action(
                "leave", f"{name} escapes", lambda f: settle(leave(f, at), dice), GROUP
            )
    instead = "Cost a lasting step" if fight.reroll else "Reroll"
    label = f"{instead} when system damage cannot apply"
    yield desk.action("reroll", label, lambda f: replace(f, reroll=not f.reroll), GROUP)
    if fight.phase is not Phase.SETUP:
        yield desk.ending()._replace(group=GROUP)
