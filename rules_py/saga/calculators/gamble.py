"""A day's gambling."""

from typing import Annotated

from rules_py import (
    Action,
    Block,
    Dice,
    Input,
    Note,
    Records,
    Result,
    Step,
    Value,
    calculator,
    counted,
    odds_chart,
    show,
    signed,
)
from rules_py.core.odds import D20, chance, evenly
from rules_py.general.books import Posting, post
from rules_py.saga import gambling
from rules_py.saga.skill_inputs import bonus_in, total_of


@calculator("Gamble", page="saga/gambling")
def gamble(
    dice: Dice,
    records: Records,
    bonus: Annotated[int, bonus_in("Gamble")] = 6,
    ante: Annotated[int, Input(unit="credits", least=1, most=10**9)] = 100,
    check: Annotated[
        int | None, total_of("Gamble"), Input(help="For a natural 1 or 20, use Roll real dice.")
    ] = None,
    table_limit: Annotated[int | None, Input(least=1, most=10**9, blank="the usual")] = None,
) -> Result:
    """A day at the tables: what you win, and what you can expect to."""
    gambling.check_ante(ante, table_limit)
    if check is None:
        face = dice.die(20, "Gamble")
        antes, total = gambling.antes_won(face, bonus), gambling.counts_as(face) + bonus
        stretched = f", which counts as {total - bonus}" if total - bonus != face else ""
        how = f"d20 shows {face}{stretched}, {signed(bonus)} = {total}"
        if face == 1:
            how = "A natural 1 loses whatever the bonus"
    else:
        antes, how = gambling.antes_for(check), f"{check}, rolled at the table"
    profit = antes * ante
    odds = evenly(gambling.antes_won(each, bonus) for each in D20)
    expected = gambling.mean_antes(bonus) * ante
    blocks: list[Block] = [
        Value("profit", "Today", profit, "cr", lead=True),
        Value("expected_profit", "An average day", expected, "cr", lead=True),
        Value("win_chance", "A win", chance(odds, lambda won: won > 0), "chance", lead=True),
        Value("loss_chance", "A loss", chance(odds, lambda won: won < 0), "chance"),
        Value("worst", "Worst day", min(odds) * ante, "cr"),
        Value("best", "Best day", max(odds) * ante, "cr"),
    ]
    if expected < 0:
        blocks.append(Note("At this bonus the house wins in the end.", "warning"))
    if profit:
        label = f"{'Take' if profit > 0 else 'Pay'} {counted(abs(profit), 'credit')}"
        posting = Posting("Gambling", profit)
        blocks.append(
            Action("settle", label, lambda: post(records, posting, overdraw=True), {"check": ""})
        )
    blocks.append(odds_chart("A day's profit", "Antes won or lost", odds, antes))
    return Result(
        blocks,
        working=[
            Step(how, gambling.NATURAL_20),
            Step(f"{signed(antes)} × {show(ante)} = {show(profit)} credits", gambling.BREAK_EVEN),
            Step(
                f"The 20 faces average {show(gambling.mean_antes(bonus))} antes",
                "saga/gambling#the-odds",
            ),
        ],
    )
