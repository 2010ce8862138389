"""What every panel beside the board works with: the fight, the GM's taps, and buttons."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from rules_py import Action, Dice, Records, Step, percent, show
from rules_py.core.odds import D20, check_chance
from rules_py.html.markup import Child, Html, tag
from rules_py.saga.combat.aftermath import finish
from rules_py.saga.combat.fight import FIGHT, Fight
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.combat.maneuvers import Maneuver
from rules_py.saga.combat.piloting import mover
from rules_py.saga.combat.rounds import turns
from rules_py.saga.combat.vessel import Vessel, Weapon
from rules_py.saga.condition import TRACK_STEPS

UNTAPPED = dict.fromkeys(("ship", "weapon", "speed", "maneuver", "hex"), "")
"""The inputs that taps set, cleared."""


class Taps(NamedTuple):
    """What the GM has pointed at. None of it is kept in the records."""

    ship: int | None
    weapon: int | None
    speed: int | None
    maneuver: Maneuver | None
    hex: Hex | None


class Desk:
    """Makes the buttons of one answer, and gathers their actions and the working."""

    def __init__(self, fight: Fight, records: Records, dice: Dice, taps: Taps) -> None:
        self.fight, self.records, self.dice, self.taps = fight, records, dice, taps
        self.actions: list[Action] = []
        self.working: list[Step] = []

    @property
    def up(self) -> int | None:
        """The ship whose pilot or crew must decide now."""
        return next((turn.ship for turn in turns(self.fight)), mover(self.fight))

    @property
    def chosen(self) -> int | None:
        """The ship that the GM's buttons apply to: the one tapped, the one up, or the first."""
        present = [at for at, _ in self.fight.present()]
        return next((at for at in (self.taps.ship, self.up, *present) if at in present), None)

    def action(
        self, key: str, label: str, change: Callable[[Fight], Fight], group: str = "", **keep: Any
    ) -> Action:
        """A change to the fight. It clears the taps, but for those to keep."""

        def changed() -> Records:
            return self.records.with_(FIGHT, change(replace(self.fight, fresh=0)))

        return Action(key, label, changed, UNTAPPED | _texts(keep), group)

    def ending(self) -> Action:
        """The action that ends the fight, which changes the party's ship as well."""
        end = partial(finish, replace(self.fight, fresh=0), self.records)
        return Action("finish", "End the fight", end, UNTAPPED)

    def real_die(self) -> Html:
        """A list to pick the next d20 from, for a table that rolls its own."""
        typed = " ".join(map(str, self.dice.typed))
        return picker("Next d20", "rolls", ["", *map(str, D20)], typed, blank="we roll it")

    def button(self, action: Action, *face: Child, **attributes: Any) -> Html:
        """A button for an action, showing its label unless it is given another face."""
        return tag(
            "button", face or action.label, type="button", **self.offer(action), **attributes
        )

    def offer(self, action: Action) -> dict[str, str]:
        """The attribute that makes any element an action's button."""
        self.actions.append(action)
        return {"data_action": action.key}

    def weapon_of(self, ship: Vessel) -> Weapon | None:
        """The weapon tapped, or else the ship's first."""
        at = self.taps.weapon
        if at is not None and at < len(ship.weapons):
            return ship.weapons[at]
        return ship.weapons[0] if ship.weapons else None


def setting(**inputs: Any) -> dict[str, str]:
    """The attribute that makes any element set inputs when tapped."""
    return {"data_set": json.dumps(_texts(inputs))}


def choice(face: Child, sets: Mapping[str, str], chosen: bool, **attributes: Any) -> Html:
    """One of a row of options."""
    pressed = "true" if chosen else "false"
    return tag("button", face, type="button", aria_pressed=pressed, **sets, **attributes)


def picker(label: str, name: str, values: Iterable[str], chosen: str, blank: str = "") -> Html:
    """A list that sets one of the form's inputs, from beside the board."""
    options = [
        tag("option", value or blank, value=value, selected=value == chosen)
        for value in dict.fromkeys([*values, chosen])
    ]
    pick = tag("select", options, name=name)
    return tag("label", tag("small", label), pick, class_="board-picker", data_key=name)


def row(label: str, buttons: Child, kind: str = "") -> Html:
    """Buttons side by side, under a small heading."""
    return tag(
        "div",
        label and tag("small", label),
        buttons,
        class_=f"board-row {kind}",
        role="group" if label else None,
        aria_label=label or None,
        data_key=label or kind,
    )


def title(text: str, aside: str = "") -> Html:
    """A panel's heading."""
    return tag("p", tag("strong", text), aside and (" ", tag("span", aside)), class_="board-title")


def odds_at(bonus: int, dc: int) -> str:
    """`DC 15, 60%`."""
    return f"DC {dc}, {percent(check_chance(bonus, dc))}"


def card(ship: Vessel) -> Html:
    """A ship's state at a glance."""
    figures = {
        "HP": f"{show(ship.hp)}/{show(ship.build.max_hp)}",
        "SR": f"{ship.shields}/{ship.max_shields}" if ship.build.shields else "none",
        "DR": show(ship.build.reduction),
        "Reflex": show(ship.reflex),
        "Threshold": show(ship.threshold),
        "Speed": f"{ship.speed}/{ship.top_speed}",
        "Ion": show(ship.ion),
        "Track": "●" * ship.condition + "○" * (TRACK_STEPS - ship.condition),
    }
    states = {"Flying defensively": ship.defensive, "Boosted": ship.boosted, "Aided": ship.aided}
    notes = [name for name, holds in states.items() if holds]
    notes += [fault.label for fault in ship.faults] + [f"{f.label} (rigged)" for f in ship.rigged]
    return tag(
        "div",
        title(ship.name, ship.status),
        tag("dl", (tag("div", tag("dt", name), tag("dd", text)) for name, text in figures.items())),
        notes and tag("p", ". ".join(notes) + "."),
        class_=f"board-card {ship.side}",
        data_key="card",
    )


def _texts(inputs: Mapping[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in inputs.items()}
