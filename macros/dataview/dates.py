"""Dates, which are their ISO text, and the lengths of time between them."""

import calendar
import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from macros.dataview.syntax import Unsupported

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?")
_AMOUNT = re.compile(r"(-?\d{1,9}(?:\.\d+)?) *([a-z]+)(?:,| |and\b)*")
_MONTH = 365.25 / 12
_DAYS = {
    **dict.fromkeys(("second", "sec", "s"), 1 / 86_400),
    **dict.fromkeys(("minute", "min", "m"), 1 / 1440),
    **dict.fromkeys(("hour", "hr", "h"), 1 / 24),
    **dict.fromkeys(("day", "d"), 1),
    **dict.fromkeys(("week", "wk", "w"), 7),
}
_MONTHS = {"month": 1, "mo": 1, "year": 12, "yr": 12}
# Luxon's tokens, which Dataview uses.
_TOKENS = {
    "yyyy": "{0.year:04}", "yy": "{0:%y}", "y": "{0.year}", "MMMM": "{0:%B}", "MMM": "{0:%b}",
    "MM": "{0:%m}", "M": "{0.month}", "dd": "{0:%d}", "d": "{0.day}", "EEEE": "{0:%A}",
    "EEE": "{0:%a}", "cccc": "{0:%A}", "ccc": "{0:%a}", "HH": "{0:%H}", "hh": "{0:%I}",
    "mm": "{0:%M}", "ss": "{0:%S}", "a": "{0:%p}", "D": "{0.month}/{0.day}/{0.year}",
    "DD": "{0:%b} {0.day}, {0.year}", "DDD": "{0:%B} {0.day}, {0.year}",
    "DDDD": "{0:%A}, {0:%B} {0.day}, {0.year}",
}  # fmt: skip


class Duration(NamedTuple):
    """Months are kept apart from days, as their length depends on where they start."""

    months: int = 0
    days: float = 0

    def in_units(self, unit: str) -> float | None:
        name = unit.removesuffix("s")
        size = _DAYS.get(name) or _MONTHS.get(name, 0) * _MONTH
        return (self.months * _MONTH + self.days) / size if size else None

    def __str__(self) -> str:
        amounts = {"month": self.months, "day": self.days}
        parts = [f"{n:g} {unit}{'s' * (abs(n) != 1)}" for unit, n in amounts.items() if n]
        return ", ".join(parts) or "0 days"


def moment(value: Any) -> datetime | None:
    if isinstance(value, str) and _ISO.fullmatch(value):
        with suppress(ValueError):
            return datetime.fromisoformat(value)
    return None


def duration(text: Any) -> Duration | None:
    """From words such as `1 year, 2 weeks`."""
    if not isinstance(text, str) or not text or _AMOUNT.sub("", text.lower()).strip():
        return text if isinstance(text, Duration) else None
    months = days = 0.0
    for amount, written in _AMOUNT.findall(text.lower()):
        unit = written.removesuffix("s") or written
        if unit not in _DAYS and unit not in _MONTHS:
            return None
        months += float(amount) * _MONTHS.get(unit, 0)
        days += float(amount) * _DAYS.get(unit, 0)
    return Duration(int(months), days + (months - int(months)) * _MONTH)


def combine(left: Any, right: Any, sign: int) -> Any:
    """The sum, or with a sign of -1 the difference. None unless they are dates or durations."""
    start = moment(left)
    if start and sign < 0 and (other := moment(right)):
        return Duration(0, (start - other) / timedelta(days=1))
    if not (start or isinstance(left, Duration)) or (length := duration(right)) is None:
        return None
    if start is None:
        return Duration(left.months + sign * length.months, left.days + sign * length.days)
    year, month = divmod(start.year * 12 + start.month - 1 + sign * length.months, 12)
    day = min(start.day, calendar.monthrange(year, month + 1)[1])
    end = start.replace(year, month + 1, day) + timedelta(days=sign * length.days)
    return end.isoformat(" ", "minutes").removesuffix(" 00:00")


def part_of(value: Any, name: str) -> Any:
    """`.year` of a date, or `.days` of a duration."""
    if isinstance(value, Duration):
        return value.in_units(name)
    if (when := moment(value)) is None:
        return None
    _, week, weekday = when.isocalendar()
    parts = {"weekyear": week, "weekday": weekday}
    return getattr(when, name) if name in ("year", "month", "day", "hour") else parts.get(name)


def formatted(value: Any, pattern: str) -> str | None:
    if (when := moment(value)) is None:
        return None

    def token(found: re.Match[str]) -> str:
        if found[1] is None and found[0] not in _TOKENS:
            raise Unsupported(f"`{found[0]}` in a date's format is not supported")
        return _TOKENS[found[0]].format(when) if found[1] is None else found[1]

    return re.sub(r"'([^']*)'|([A-Za-z])\2*", token, pattern)
