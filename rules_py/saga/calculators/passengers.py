"""Finding passengers, and what they pay."""

from typing import Annotated

from rules_py import Dice, Input, Result, Step, Value, calculator, counted, odds_chart, show
from rules_py.core.odds import mean
from rules_py.saga.calendar import days_aboard
from rules_py.saga.shipping import pay
from rules_py.saga.shipping.inputs import Search
from rules_py.saga.ships.topics import Berths


@calculator("Passengers", page="saga/passengers")
def passengers(
    dice: Dice,
    search: Search,
    berths: Berths = None,
    luxury: Annotated[bool, Input("Luxury cabins")] = False,
) -> Result:
    """How many passengers turn up, what they pay, and what they cost to keep."""
    run, bonus, days = search.run(), search.bonus, search.days
    finds, working = run.search(dice, bonus, days, search.check)
    count = sum(finds)
    odds = run.odds(bonus, days)

    def boarding(found: int) -> int:
        return found if berths is None else min(found, berths)

    hours = search.hours(run)
    fare, factor = pay.fare(run, luxury), pay.pay_factor(run, hours)
    carried = boarding(count)
    credits_for, per = (fare * factor).as_integer_ratio()
    total = carried * credits_for // per
    days_kept, daily = days_aboard(hours), pay.daily_upkeep(luxury)
    upkeep = carried * days_kept * daily
    average = mean(odds, lambda found: boarding(found) * credits_for // per)
    comfort = f", × {show(pay.LUXURY_FACTOR.value)} for luxury" if luxury else ""
    return Result(
        [
            Value("count", "Found", count, lead=True),
            Value("fare", "Fare", fare, "cr", lead=True),
            Value("pay_percent", "Pay", factor * 100, "%", lead=True),
            Value("total", "Total", total, "cr", lead=True),
            Value("carried", "Carried", carried),
            Value("upkeep", "Their upkeep", upkeep, "cr"),
            Value("profit", "After upkeep", total - upkeep, "cr"),
            Value("mean_count", "Average found", days * mean(run.odds(bonus))),
            Value("mean_total", "Average total", average, "cr"),
            Value("none_chance", "Finding nobody", odds.get(0, 0), "chance"),
            odds_chart(f"Passengers found in {counted(days, 'day')}", "Passengers", odds, count),
        ],
        working=[
            *working,
            Step(
                f"{show(run.base_hours)} base hours × {show(pay.FARE_PER_HOUR.value)}, at least "
                f"{show(pay.LEAST_FARE.value)}{comfort} = {show(fare)} credits a head",
                pay.FARE_PER_HOUR,
            ),
            pay.clock_step(run, hours),
            Step(
                f"{carried} aboard × {show(fare)} × {show(factor * 100)}% = {show(total)} credits",
                pay.FARE_PER_HOUR,
            ),
            Step(
                f"{carried} aboard × {counted(days_kept, 'day')} × {show(daily)} = "
                f"{show(upkeep)} credits of upkeep",
                pay.LUXURY_UPKEEP,
            ),
        ],
    )
