"""Finding freight, packing the hold, and what it pays."""

from fractions import Fraction
from math import floor

from rules_py import (
    Block,
    Dice,
    Note,
    Part,
    Result,
    Step,
    Table,
    Value,
    calculator,
    counted,
    odds_chart,
    show,
)
from rules_py.core.odds import as_counts, mean
from rules_py.saga.calendar import DAY_HOURS
from rules_py.saga.shipping import pay
from rules_py.saga.shipping.inputs import Search
from rules_py.saga.shipping.lots import LOT_TONS, Lot, best_load
from rules_py.saga.ships.topics import Hold


@calculator("Freight", page="saga/freight")
def freight(dice: Dice, search: Search, hold: Hold = Fraction(100)) -> Result:
    """The lots on offer, the best set of them for the hold, and what they pay."""
    run, bonus, days = search.run(), search.bonus, search.days
    finds, working = run.search(dice, bonus, days, search.check)
    hours = search.hours(run)
    rate = pay.freight_rate(run)

    # A lot's clock starts on the day that it is taken on.
    waits = (DAY_HOURS.value * waited for waited in reversed(range(days)))
    factors = [pay.pay_factor(run, hours + wait) for wait in waits]
    _, worth = as_counts(dict(enumerate(factors, 1)))
    lots: list[Lot] = []
    lot_roll = LOT_TONS.value
    for day, found in enumerate(finds, 1):
        for _ in range(found):
            tons = max(1, dice.roll(lot_roll, f"lot {len(lots) + 1}").total)
            lots.append(Lot(day, tons, tons * worth[day]))
    chosen = best_load(lots, floor(hold))
    taken: list[list[int]] = [[] for _ in finds]
    left: list[list[int]] = [[] for _ in finds]
    for at, lot in enumerate(lots):
        (taken if at in chosen else left)[lot.day - 1].append(lot.tons)
    tons = sum(map(sum, taken))
    total = floor(rate * sum(sum(sizes) * f for sizes, f in zip(taken, factors, strict=True)))
    rows = [
        (day + 1, _sizes(taken[day]), _sizes(left[day]), f"{show(factor * 100)}%")
        for day, factor in enumerate(factors)
    ]
    load: list[Block] = [Table("", ("Day", "Take, tons", "Leave, tons", "Pay"), rows)]
    if days > 1:
        hindsight = "This is the best load with every day's lots known. At the table, choose daily."
        load.append(Note(hindsight, rule="saga/freight#waiting-for-more"))
    odds = run.odds(bonus, days)
    return Result(
        [
            Value("lots", "Lots", len(lots), lead=True),
            Value("rate", "A ton", rate, "cr", lead=True),
            Value("pay_percent", "Pay", factors[-1] * 100, "%", lead=True),
            Value("total", "Total", total, "cr", lead=True),
            Value("tons_offered", "On offer", sum(lot.tons for lot in lots), "t"),
            Value("tons", "Loaded", tons, "t"),
            Value("mean_lots", "Average lots", days * mean(run.odds(bonus))),
            Part("The best load", load),
            odds_chart(f"Lots found in {counted(days, 'day')}", "Lots", odds, len(lots)),
        ],
        working=[
            *working,
            Step(
                f"{show(run.base_hours)} base hours × {show(pay.RATE_PER_HOUR.value)}, at least "
                f"{show(pay.LEAST_RATE.value)} = {show(rate)} credits a ton",
                pay.RATE_PER_HOUR,
            ),
            pay.clock_step(run, hours),
            Step(
                f"{counted(len(chosen), 'lot')} fill {show(tons)} of {show(hold)} tons and pay "
                f"{show(total)} credits",
                LOT_TONS,
            ),
        ],
    )


def _sizes(tons: list[int]) -> str:
    return ", ".join(map(str, sorted(tons, reverse=True))) or "—"
