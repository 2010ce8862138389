"""Running the party's stronghold."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Dice,
    Input,
    Note,
    Part,
    Records,
    Result,
    Step,
    Table,
    Value,
    calculator,
    calculator_link,
    counted,
    show,
)
from rules_py.general.books import BOOKS, Posting, post
from rules_py.strongholds import calendar, construction, orders, overview
from rules_py.strongholds.base import BASE, Base, Report
from rules_py.strongholds.footprint import footprint
from rules_py.strongholds.month import run_month
from rules_py.strongholds.operation import SALES, Operation
from rules_py.strongholds.plan import EXAMPLE_PURSE, example

_MONTH = "strongholds/running#a-month"


@calculator("Run a stronghold", page="strongholds/running")
def stronghold_month(
    dice: Dice,
    records: Records,
    sell: Annotated[bool, Input("Sell the produce")] = True,
) -> Result:
    """Pay the bills, build, repair and harvest, a month at a time."""
    base, purse = records[BASE], records[BOOKS].purse
    if base.name:
        season, year = calendar.SEASON_MONTHS.value, calendar.year_months()
        run = partial(_run, records, dice, sell)
        opening: list[Block] = [
            Action("month", "Run a month", partial(run, 1)),
            Action("season", "Run a season", partial(run, season)),
            Action("year", "Run a year", partial(run, year)),
            calculator_link("Give orders", "stronghold-orders"),
        ]
        if (due := (records[BOOKS].day - base.day) // calendar.month_days()) > 0:
            behind = f"It is day {show(records[BOOKS].day)}, and {base.name} is"
            opening.append(Note(f"{behind} {counted(due, 'month')} behind."))
        closing: list[Block] = [
            Action("abandon", f"Give up {base.name}", lambda: records.with_(BASE, Base()))
        ]
    else:
        base = run_month(example(), EXAMPLE_PURSE, dice, sell=sell)
        purse = EXAMPLE_PURSE + base.reports[-1].income - base.reports[-1].spent
        opening = [
            Note("This is a month at an example outpost. Found your own to run it here."),
            calculator_link("Stronghold planner", "stronghold"),
        ]
        closing = []
    operation = Operation(base)
    balance, budget = overview.budget(operation)
    future, quotes = construction.projected(base)
    # Bills fall due before anything is sold.
    if purse < -sum(amount for line, amount in operation.budget().items() if line != SALES):
        broke = "The purse is short of a month's bills. Staff may desert and structures stop."
        opening.append(Note(broke, "warning", "strongholds/running#when-the-money-runs-out"))
    standing = {building.number for building in base.buildings}
    return Result(
        [
            Value("months", "Months", base.months, lead=True),
            Value("purse", "Purse", purse, "cr", lead=True),
            balance,
            *opening,
            *_reports(base.reports),
            *_jobs(records, base, quotes),
            Part(
                f"{base.name}, as it stands",
                [
                    *overview.missing(operation),
                    Value("tier", "Tier", base.tier),
                    Value("structures", "Structures", len(base.buildings)),
                    *overview.figures(operation),
                    *footprint(future, {b.number for b in future.buildings} - standing),
                ],
            ),
            budget._replace(folded=True),
            overview.structures(operation),
            overview.holdings(operation),
            *([Part("Leaving", closing, folded=True)] if closing else []),
        ]
    )


def _run(records: Records, dice: Dice, sell: bool, months: int) -> Records:
    base, purse = records[BASE], records[BOOKS].purse
    income = spent = 0
    for _ in range(months):
        base = run_month(base, purse + income - spent, dice, sell=sell)
        income, spent = income + base.reports[-1].income, spent + base.reports[-1].spent
    span = counted(months, "month")
    # Days that the party has already spent elsewhere passed here too.
    today = records[BOOKS].day
    day = min(records[BASE].day, today) + months * calendar.month_days()
    return post(
        records,
        Posting(f"{base.name}: costs for {span}", -spent),
        Posting(f"{base.name}: sales for {span}", income),
        days=max(day - today, 0),
    ).with_(BASE, replace(base, day=day))


def _reports(reports: tuple[Report, ...]) -> Iterator[Part]:
    def told(report: Report) -> list[Block]:
        money = f"Month {report.month}: spent {show(report.spent)}, earned {show(report.income)}."
        return [Note(money, rule=_MONTH), *map(Step, report.events)]

    if reports:
        yield Part("The last month", told(reports[-1]))
    if earlier := reports[-2::-1] if len(reports) > 1 else ():
        yield Part("Earlier months", [b for each in earlier for b in told(each)], folded=True)


def _jobs(records: Records, base: Base, quotes: list[construction.Quote]) -> Iterator[Part]:
    def cancel(at: int) -> Records:
        return records.with_(BASE, orders.cancel(base, at))

    rows = [
        (
            str(job),
            construction.own_share(quote.with_materials({}), base.building_share),
            quote.work,
            Action(f"cancel-{at + 1}", "Cancel", partial(cancel, at)),
        )
        for at, (job, quote) in enumerate(zip(base.jobs, quotes, strict=True))
    ]
    if rows:
        yield Part("Work ordered", [Table("", ("Job", "To pay", "Work left", ""), rows)])
