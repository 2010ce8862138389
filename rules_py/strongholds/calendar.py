"""The stronghold calendar, and the work that fits in it."""

from rules_py import Rule

_PAGE, _WORK = "strongholds/running#the-calendar", "strongholds/building#time"
WEEK_DAYS = Rule("strongholds.calendar.week_days", 7, "Days in a week", _PAGE, least=1, most=100)
MONTH_WEEKS = Rule(
    "strongholds.calendar.month_weeks", 4, "Weeks in a month", _PAGE, least=1, most=20
)
SEASON_MONTHS = Rule(
    "strongholds.calendar.season_months", 3, "Months in a season", _PAGE, least=1, most=12
)
YEAR_SEASONS = Rule(
    "strongholds.calendar.year_seasons", 4, "Seasons in a year", _PAGE, least=1, most=12
)
DAILY_WORK = Rule("strongholds.calendar.daily_work", 500, "A unit's work in a day", _WORK, least=1)
WORKDAYS = Rule("strongholds.calendar.workdays", 5, "Workdays in a week", _WORK, least=1, most=100)
EMPLOYEE_WORKDAYS = Rule(
    "strongholds.calendar.employee_workdays", 4, "An employee's workdays", _WORK, least=1, most=100
)


def month_days() -> int:
    """The days in a month."""
    return WEEK_DAYS.value * MONTH_WEEKS.value


def year_months() -> int:
    """The months in a year."""
    return SEASON_MONTHS.value * YEAR_SEASONS.value


def workdays(*, employees: bool) -> int:
    """The days that a unit works each week."""
    return (EMPLOYEE_WORKDAYS if employees else WORKDAYS).value
