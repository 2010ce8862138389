"""A Tech Specialist's upgrade to a piece of equipment."""

from rules_py import Block, Dice, Part, Refusal, Result, Step, Value, calculator, show
from rules_py.saga.ships.gear import LEAST_UPGRADE_PARTS
from rules_py.saga.ships.inputs import Check, Haste, Mechanics, Price, TakeTen, Trained
from rules_py.saga.ships.mechanics import Mechanic
from rules_py.saga.ships.procedures import TUNE_PARTS, Procedure, Work


@calculator("Tech Specialist upgrade", page="saga/parts")
def tech_upgrade(
    dice: Dice,
    price: Price = 1500,
    mechanics: Mechanics = 10,
    haste: Haste = 0,
    trained: Trained = True,
    take_10: TakeTen = False,
    check: Check = None,
) -> Result:
    """The hours and parts to improve a weapon, a droid or other gear. Ships go to the workshop."""
    if not trained:
        raise Refusal(
            "That takes training in Mechanics.", field="trained", rule=LEAST_UPGRADE_PARTS
        )
    mechanic = Mechanic(mechanics, haste=haste, take_10=take_10)
    upgrade = Procedure(Work.TUNE, "Upgrade", price, least_parts=LEAST_UPGRADE_PARTS.value)
    average = upgrade.expected(mechanic)
    bill, log = upgrade.rolled(mechanic, dice, check)
    rolled: list[Block] = [
        *log,
        Value("parts", "Parts", bill.parts),
        Value("hours", "Time", bill.hours, "h"),
    ]
    least = f"{show(TUNE_PARTS.value)}% of the price, but at least {show(upgrade.least_parts)}"
    return Result(
        [
            Value("success_chance", "First try", upgrade.chance(mechanic), "chance", lead=True),
            Value("mean_parts", "Average parts", average.parts, lead=True),
            Value("mean_hours", "Average time", average.hours, "h", lead=True),
            Part("Rolled", rolled),
        ],
        working=[*upgrade.working(mechanic), Step(f"Parts are {least}", LEAST_UPGRADE_PARTS)],
    )
