"""Days and months as the Saga rules count them."""

from fractions import Fraction

from rules_py import Origin, Rule
from rules_py.core.numbers import Number, half_up

_PAGE = "saga/realspace#days-and-months"
DAY_HOURS = Rule("saga.calendar.day_hours", 24, "Hours in a day", _PAGE, positive=True)
WORKDAY_HOURS = Rule("saga.calendar.workday_hours", 10, "Hours in a workday", _PAGE, positive=True)
MONTH_DAYS = Rule(
    "saga.calendar.month_days",
    30,
    "Days in a month",
    _PAGE,
    origin=Origin.PROJECT_DEFAULT,
    positive=True,
)


def days_aboard(hours: Number) -> int:
    """A trip's length to the nearest day. Even a short one counts as a day."""
    return max(1, half_up(Fraction(hours, DAY_HOURS.value)))
