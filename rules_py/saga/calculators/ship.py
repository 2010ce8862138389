"""The party's ship: its sheet, and the small changes that need no workshop."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Annotated, TypeVar

from rules_py import (
    Action,
    Block,
    Choice,
    Input,
    Note,
    Records,
    Refusal,
    Result,
    Value,
    calculator,
    calculator_link,
    counted,
    show,
)
from rules_py.general.books import Posting, post
from rules_py.saga.ships.cargo import losing_cargo
from rules_py.saga.ships.faults import Broken, Fault
from rules_py.saga.ships.gear import SALVAGE_YIELD
from rules_py.saga.ships.mechanics import PART_PRICE
from rules_py.saga.ships.prices import FUEL_PRICE
from rules_py.saga.ships.record import fault_labels, party_ship, save_ship, saved_ship
from rules_py.saga.ships.sheet import past, sheet
from rules_py.saga.ships.ship import KILOS_IN_A_TON, Ship

T = TypeVar("T")

_MOST_FAULTS = 100
_AGAIN = "saga/system-damage#results-that-cannot-apply"


class Change(Choice):
    """Something to do to the ship."""

    FUEL = "fuel", "Buy fuel"
    PARTS = "parts", "Buy spare parts"
    DAMAGE = "damage", "Record damage"
    CORRECT = "correct", "Correct the sheet"
    SELL = "sell", "Sell or lose it"


def _for(change: Change, label: str, unit: str = "", blank: str = "") -> Input:
    return Input(
        label, unit=unit, blank=blank, least=0, when=lambda inputs: inputs["change"] is change
    )


def _weapons(records: Records) -> list[str]:
    return [weapon.name for weapon in party_ship(records).weapons]


_AS_IS = "as it is"
_CLEARED = {"change": Change.FUEL.value, "hp": "0", "disabled": "false"} | dict.fromkeys(
    (
        "liters",
        "broken",
        "weapon",
        "name",
        "hp_now",
        "fuel_now",
        "parts_now",
        "days_since_service",
        "astromech",
        "sound",
    ),
    "",
)


@calculator("Our ship", page="saga/buying-a-ship")
def ship(
    records: Records,
    change: Annotated[Change, Input("To do")] = Change.FUEL,
    liters: Annotated[Fraction | None, _for(Change.FUEL, "Fuel", "liters", "fill it")] = None,
    parts: Annotated[int, _for(Change.PARTS, "Parts")] = 1000,
    hp: Annotated[int, _for(Change.DAMAGE, "Hit points lost")] = 0,
    broken: Annotated[Broken | None, _for(Change.DAMAGE, "System", blank="None")] = None,
    weapon: Annotated[
        str,
        Input(
            options=_weapons, when=lambda inputs: inputs["broken"] and inputs["broken"].is_weapon
        ),
    ] = "",
    disabled: Annotated[bool, _for(Change.DAMAGE, "It was disabled")] = False,
    name: Annotated[str, _for(Change.CORRECT, "Name", blank=_AS_IS), Input(longest=60)] = "",
    hp_now: Annotated[int | None, _for(Change.CORRECT, "Hit points", blank=_AS_IS)] = None,
    fuel_now: Annotated[Fraction | None, _for(Change.CORRECT, "Fuel", "liters", _AS_IS)] = None,
    parts_now: Annotated[int | None, _for(Change.CORRECT, "Spare parts", blank=_AS_IS)] = None,
    days_since_service: Annotated[
        int | None, _for(Change.CORRECT, "Days since service", blank=_AS_IS), Input(most=10_000)
    ] = None,
    astromech: Annotated[bool | None, _for(Change.CORRECT, "Astromech", blank=_AS_IS)] = None,
    sound: Annotated[
        str, _for(Change.CORRECT, "Strike off a fault", blank="None"), Input(options=fault_labels)
    ] = "",
    sold_for: Annotated[int, _for(Change.SELL, "Sold for", "credits")] = 0,
) -> Result:
    """The party's ship sheet, ready to print, with its fuel, spare parts and damage."""
    ours = party_ship(records)
    blocks: list[Block] = [
        Value("hp", "Hit points", ours.hp, lead=True),
        Value("fuel", "Fuel", ours.fuel, "L", lead=True),
        Value("faults", "Faults", len(ours.faults), lead=True),
        Value("steps", "Steps", ours.lasting_steps, lead=True),
    ]
    if not saved_ship(records):
        note = Note(f"The party has no ship yet, so the calculators assume this {ours.model}.")
        return Result(
            [*blocks, note, calculator_link("Go to the shipyard", "shipyard"), sheet(ours)]
        )

    save = partial(_save, records)
    match change:
        case Change.FUEL:
            after, cost = _fuelled(ours, liters)
            if bought := after.fuel - ours.fuel:
                what = f"{show(bought)} liters"
                label = f"Buy {what} for {show(cost)} credits"
                blocks.append(save("fuel", label, after, f"Fuel, {what}", -cost))
        case Change.PARTS:
            if parts > ours.free_hold * KILOS_IN_A_TON:
                message = f"The hold has room for {show(ours.free_hold * KILOS_IN_A_TON)} parts."
                raise Refusal(message, field="parts", rule=PART_PRICE)
            cost, after = ceil(parts * PART_PRICE.value), replace(ours, parts=ours.parts + parts)
            label = f"Buy {show(parts)} parts for {show(cost)} credits"
            blocks.append(save("parts", label, after, "Spare parts", -cost))
        case Change.DAMAGE:
            after = ours.damaged(hp, *_faults(ours, broken, weapon), knocked_out=disabled)
            blocks.append(save("damage", "Record the damage", after))
        case Change.CORRECT:
            after = replace(
                _corrected(ours.mended(sound) if sound else ours, hp_now, fuel_now),
                name=name or ours.name,
                parts=_or(parts_now, ours.parts),
                days_unserviced=_or(days_since_service, ours.days_unserviced),
                astromech=_or(astromech, ours.astromech),
            )
            if after.load > max(after.hold, ours.load):
                raise Refusal("The hold has no room for so many parts.", field="parts_now")
            blocks.append(save("correct", "Save the corrections", after))
        case Change.SELL:
            laden = f" and {counted(ours.cargo, 'ton')} of cargo" if ours.cargo else ""
            label = f"Part with {ours.name}{laden} for {show(sold_for)} credits"
            empty = losing_cargo(records)
            blocks.append(_save(empty, "sell", label, None, f"Sold {ours.name}", sold_for))
    return Result([*blocks, *_advice(ours), sheet(ours), *past(ours)])


def _save(
    records: Records, key: str, label: str, after: Ship | None, memo: str = "", gain: int = 0
) -> Action:
    """Afterwards the form is cleared, so that nothing is entered twice."""

    def enter() -> Records:
        return save_ship(post(records, Posting(memo, gain)) if gain else records, after)

    return Action(key, label, enter, _CLEARED)


def _fuelled(ours: Ship, liters: Fraction | None) -> tuple[Ship, int]:
    if liters and liters > ours.tank - ours.fuel:
        message = f"The tank has room for {show(ours.tank - ours.fuel)} liters. More is cargo."
        raise Refusal(message, field="liters", rule=FUEL_PRICE)
    return ours.refuelled(liters)


def _faults(ours: Ship, broken: Broken | None, weapon: str) -> list[Fault]:
    if broken is None:
        return []
    if not ours.can_break(broken):
        raise Refusal(f"{ours.name} has no such system to break.", field="broken")
    if broken.is_weapon and not weapon:
        raise Refusal("Choose the weapon.", field="weapon")
    if not ours.can_take(Fault(broken, weapon)):
        raise Refusal(
            "That is broken already, and cannot count twice.", field="broken", rule=_AGAIN
        )
    if len(ours.faults) >= _MOST_FAULTS:
        raise Refusal(f"A sheet has room for {_MOST_FAULTS} faults.", field="broken")
    return [Fault(broken, weapon)]


def _corrected(ours: Ship, hp: int | None, fuel: Fraction | None) -> Ship:
    if hp is not None and hp > ours.max_hp:
        raise Refusal(f"It has at most {show(ours.max_hp)} hit points.", field="hp_now")
    if fuel is not None and fuel > ours.tank:
        raise Refusal(f"The tank holds {show(ours.tank)} liters.", field="fuel_now")
    return replace(ours, hp_lost=ours.max_hp - _or(hp, ours.hp), fuel=_or(fuel, ours.fuel))


def _or(typed: T | None, kept: T) -> T:
    return kept if typed is None else typed


def _advice(ours: Ship) -> Iterator[Block]:
    if ours.destroyed:
        yield Note(f"{ours.name} is destroyed, and good only for parts.", "warning", SALVAGE_YIELD)
        yield calculator_link("Salvage it", "salvage", price=ours.base_price, size="huge")
        return
    if not ours.fuel and ours.tank:
        yield Note(
            "With no fuel, neither the engines nor the hyperdrive run.", "warning", FUEL_PRICE
        )
    yield calculator_link("Workshop", "workshop")
    yield calculator_link("Running costs", "running-costs")
    yield calculator_link("Papers", "ship-law")
