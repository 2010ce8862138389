"""Mending a droid or an object."""

from fractions import Fraction
from functools import partial
from typing import Annotated, Literal

from rules_py import Block, Dice, Input, Note, Part, Refusal, Result, Step, Value, calculator, show
from rules_py.core.odds import mean
from rules_py.saga.ships.gear import (
    DROID_FACTOR,
    OBJECT_HP,
    REPAIR_DC,
    REPAIR_HOURS,
    REPAIR_PARTS,
    droid_hp,
)
from rules_py.saga.ships.inputs import Check, Haste, Mechanics, TakeTen, Trained
from rules_py.saga.ships.mechanics import (
    PARTS_SAVED,
    WASTE,
    Mechanic,
    hours_spent,
    parts_used,
    parts_wasted,
    percent_saved,
)


def _of_droid(label: str, least: int) -> Input:
    return Input(label, least=least, most=30, when=lambda inputs: inputs["patient"] == "droid")


@calculator("Droid and object repair", page="saga/parts")
def repair(
    dice: Dice,
    patient: Annotated[Literal["droid", "object"], Input("Mending")] = "droid",
    level: Annotated[int, _of_droid("Its level", 0)] = 3,
    strength: Annotated[int, _of_droid("Its Strength modifier", -5)] = 2,
    missing: Annotated[
        int | None, Input("Hit points lost", least=0, most=10**6, blank="plenty")
    ] = None,
    mechanics: Mechanics = 8,
    haste: Haste = 0,
    trained: Trained = True,
    take_10: TakeTen = False,
    check: Check = None,
) -> Result:
    """The hit points, parts and time for one repair, on average and rolled."""
    if not trained:
        raise Refusal("That takes training in Mechanics.", field="trained", rule=REPAIR_DC)
    mechanic, dc = Mechanic(mechanics, haste=haste, take_10=take_10), REPAIR_DC.value
    hours, droid = REPAIR_HOURS.value / 2**haste, patient == "droid"
    faces = {0: Fraction(1)} if droid else _object_faces()

    def restored(face: int, margin: int) -> int:
        hp = max(0, droid_hp(level, strength, margin) if droid else face + margin)
        return hp if missing is None else min(hp, missing)

    def parts_for(face: int, margin: int) -> int:
        return parts_used(restored(face, margin) * REPAIR_PARTS.value, margin)

    bare = sum(share * restored(face, 0) for face, share in faces.items())
    waste = parts_wasted(bare * REPAIR_PARTS.value)
    odds = mechanic.prospects(dc)
    average_hp, average_parts = (
        sum(share * mean(odds.margins, partial(outcome, face)) for face, share in faces.items())
        for outcome in (restored, parts_for)
    )

    tries = mechanic.tries(dc, dice, "Mechanics", check)
    face = 0 if droid else dice.roll(OBJECT_HP.value, "hit points").total
    hp, parts = restored(face, tries.margin), parts_for(face, tries.margin)
    source = f"{DROID_FACTOR.value} × ({level} + {max(0, strength)}" if droid else f"({face}"
    capped = ", all that it had lost" if hp == missing else ""
    saved = show(percent_saved(tries.margin))
    rolled: list[Block] = [
        *tries.log,
        Step(f"{source} + {tries.margin} over the DC) gives {hp} hit points{capped}", REPAIR_DC),
        Step(f"{hp} × {show(REPAIR_PARTS.value)} less {saved}% = {parts} parts", PARTS_SAVED),
        Value("hp", "Hit points", hp),
        Value("parts", "Parts", parts + tries.failures * waste),
        Value("hours", "Time", hours_spent(hours, tries.failures), "h"),
    ]
    cleared = [Note("A success also ends the droid’s persistent conditions.", rule=REPAIR_DC)]
    return Result(
        [
            Value("success_chance", "First try", odds.first_try, "chance", lead=True),
            Value("mean_hp", "Average HP", average_hp, lead=True),
            Value("mean_parts", "Average parts", average_parts + odds.failures * waste, lead=True),
            Value("dc", "DC", mechanic.dc(dc)),
            Value("mean_hours", "Average time", hours_spent(hours, odds.failures), "h"),
            *cleared * droid,
            Part("Rolled", rolled),
        ],
        working=[Step(f"Each failure spoils {waste} parts; the averages count that.", WASTE)],
    )


def _object_faces() -> dict[int, Fraction]:
    from rules_py.core.roll_odds import odds_of  # only objects roll for their hit points

    return odds_of(OBJECT_HP.value)
