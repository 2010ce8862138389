"""Stripping something for parts."""

from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import Annotated

from rules_py import Action, Block, Input, Note, Records, Result, Step, Value, calculator, show
from rules_py.saga.ships.gear import (
    SALVAGE_SPEED,
    SALVAGE_YIELD,
    WEAPON_SHRINK,
    ObjectSize,
    salvaged,
    true_size,
)
from rules_py.saga.ships.inputs import Price
from rules_py.saga.ships.record import save_ship, saved_ship
from rules_py.saga.ships.ship import KILOS_IN_A_TON


@calculator("Salvage", page="saga/parts")
def salvage(
    records: Records,
    price: Price = 25_000,
    size: ObjectSize = ObjectSize.HUGE,
    weapon: Annotated[bool, Input("It is a weapon of that listed size")] = False,
    workers: Annotated[int, Input(least=1, most=10_000)] = 1,
) -> Result:
    """The parts in a wreck, a droid or a gadget, and the time to strip them."""
    actual = true_size(size) if weapon else size
    parts = salvaged(price, actual)
    minutes = Fraction(parts, SALVAGE_SPEED.value * workers)
    blocks: list[Block] = [
        Value("parts", "Parts", parts, lead=True),
        Value("minutes", "Time", minutes, "min", lead=True),
        Value("hours", "In hours", minutes / 60, "h"),
        Value("tons", "Weight", Fraction(parts, KILOS_IN_A_TON), "t"),
    ]
    if parts and (ship := saved_ship(records)) and not ship.destroyed:
        stowed = min(parts, floor(ship.free_hold * KILOS_IN_A_TON))
        if stowed < parts:
            blocks.append(Note(f"{ship.name} has room for {show(stowed)} of them.", "warning"))
        if stowed:
            loaded = replace(ship, parts=ship.parts + stowed)
            label = f"Stow {show(stowed)} parts aboard"
            blocks.append(Action("stow", label, lambda: save_ship(records, loaded)))
    shrunk = [Step(f"A {size} weapon is a {actual} object", WEAPON_SHRINK)] * weapon
    share, speed = show(SALVAGE_YIELD.value[actual]), SALVAGE_SPEED.value
    return Result(
        blocks,
        working=[
            *shrunk,
            Step(f"{share}% of {show(price)}, rounded down = {show(parts)} parts", SALVAGE_YIELD),
            Step(f"{workers} working at {speed} a minute: {show(minutes)} minutes", SALVAGE_SPEED),
        ],
    )
