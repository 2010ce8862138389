"""A roll on any table, such as one in a GM's notes."""

import re
from contextlib import suppress
from typing import Annotated

from rules_py import Block, Dice, Input, Refusal, Result, Roll, Step, Value, calculator
from rules_py.core.errors import RulesError
from rules_py.core.odds import chance
from rules_py.core.roll_odds import odds_of
from rules_py.general.table_rows import read_row

_POOL = r"\d*d(?:\d+\b|%|\d+(?:k[hl]?|d[hl])\d*\b|\d+(?=x\d))"
_DICE = re.compile(rf"`([^`]+)`|\b{_POOL}(?: *[-+*x×] *(?:{_POOL}|\d+\b(?![,.]\d)))*")
_DIE = Roll("d6")
_TABLE = "1-3: Empty space; 4-5: 1d4+1 pirates; 6: A wreck with 2d6*100 credits aboard"


@calculator("Roll on a table")
def roll_table(
    dice: Dice,
    die: Annotated[Roll, Input("Roll")] = _DIE,
    table: Annotated[
        str, Input("Rows", help="Totals, then the result. End each row with ;", longest=500_000)
    ] = _TABLE,
) -> Result:
    """Roll on a table of your own, and roll any dice in the result."""
    rows = [read_row(line) for line in table.split("\n" if "\n" in table else ";")]
    if not any(row.spans for row in rows):
        raise Refusal("Begin each row with its totals, as in 1-3: Empty space.", field="table")
    total, working = dice.roll(die, "the table")
    steps = [Step(f"{die}: {working} = {total}")]

    def place(outcome: int) -> int:
        return next((at for at, row in enumerate(rows, 1) if row.covers(outcome)), 0)

    def roll_inside(written: re.Match[str]) -> str:
        try:
            roll = Roll(written[1] or written[0])
        except RulesError:
            return written[1] or written[0]
        rolled = dice.roll(roll, "the result")
        steps.append(Step(f"{roll}: {rolled.working} = {rolled.total}"))
        return str(rolled.total)

    number = place(total)
    result = _DICE.sub(roll_inside, rows[number - 1].text) if number else "No row has this total."
    blocks: list[Block] = [
        Value("total", "Rolled", total, lead=True),
        Value("result", "Result", result, lead=True),
    ]
    if number:
        blocks.append(Value("row", "Row", number))
        with suppress(Refusal):  # the odds of a huge roll are not worked out
            row = rows[number - 1]
            likely = chance(odds_of(die), lambda face: row.covers(face) and place(face) == number)
            blocks.append(Value("chance", "Chance of this row", likely, "chance"))
    return Result([*blocks, *steps])
