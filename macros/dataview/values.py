"""Dataview's values, and its operators and functions on them."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from macros import limits
from macros.dataview import dates
from macros.dataview.syntax import Unsupported


@dataclass(frozen=True, slots=True)
class NoteLink:
    """Two links are equal when they open the same file, however they are written."""

    path: str
    label: str = field(compare=False)
    written: str = field(default="", compare=False)
    """The link's target as typed, where it names a heading or a file that may not exist."""
    embedded: bool = field(default=False, compare=False)


def text_of(value: Any) -> str:
    if isinstance(value, NoteLink):
        return f"{'!' * value.embedded}[[{value.written or value.path}|{value.label}]]"
    if isinstance(value, list):
        return _bounded(", ".join(map(text_of, value)))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {text_of(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.12g}"
    return "-" if value is None else str(value)


def _bounded(text: str) -> str:
    if len(text) > limits.NOTE_BYTES:
        raise Unsupported("its result is too long")
    return text


def order(value: Any) -> tuple[int, Any]:
    """A key under which any two values can be compared, with empty ones first."""
    if isinstance(value, list):
        return 1, [order(item) for item in value]
    if isinstance(value, NoteLink):
        return 3, value.path.lower()
    if isinstance(value, dates.Duration):
        return 6, value.in_units("days")
    if isinstance(value, int | float):
        return 2 if isinstance(value, bool) else 4, value
    return (0, 0) if value is None else (5, text_of(value).casefold())


def _arithmetic(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def apply(left: Any, right: Any) -> Any:
        if left is None or right is None:
            return None
        if not (isinstance(left, int | float) and isinstance(right, int | float)):
            raise TypeError("Arithmetic works only on numbers, dates and durations.")
        return operation(float(left), float(right))

    return apply


def _subtract(left: Any, right: Any) -> Any:
    return dates.combine(left, right, -1) or _arithmetic(operator.sub)(left, right)


def _add(left: Any, right: Any) -> Any:
    if later := dates.combine(left, right, 1):
        return later
    if isinstance(left, str) or isinstance(right, str):
        return _bounded(text_of(left) + text_of(right))
    if isinstance(left, list) and isinstance(right, list):
        return left + right
    return _arithmetic(operator.add)(left, right)


def contains(whole: Any, part: Any) -> bool:
    if isinstance(whole, list):
        return any(contains(item, part) for item in whole)
    if isinstance(part, str) and isinstance(whole, str | dict | NoteLink):
        return part in (whole.label if isinstance(whole, NoteLink) else whole)
    return bool(whole == part)


def _each(function: Callable[..., Any]) -> Callable[..., Any]:
    """Dataview's functions pass over a list's items, and leave an empty value empty."""

    def apply(value: Any, *others: Any) -> Any:
        if isinstance(value, list):
            return [apply(item, *others) for item in value]
        return None if value is None else function(value, *others)

    return apply


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _spread(arguments: tuple[Any, ...]) -> list[Any]:
    """One list, or several values."""
    return _listed(arguments[0]) + list(arguments[1:])


def _round(number: float, digits: float = 0) -> float:
    scale = 10.0 ** int(digits)
    return math.floor(number * scale + 0.5) / scale


def _number(value: Any) -> float | None:
    """The first number in a text, such as `50 credits`."""
    if isinstance(value, int | float):
        return value
    found = re.search(r"-?\d+(?:\.\d+)?", text_of(value))
    return float(found[0]) if found else None


def _replace(text: Any, old: str, new: str) -> str:
    if text_of(text).count(old) * len(new) > limits.NOTE_BYTES:
        raise Unsupported("its result is too long")
    return text_of(text).replace(old, new)


_lower = _each(lambda value: value.lower() if isinstance(value, str) else value)

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": lambda a, b: order(a) < order(b),
    "<=": lambda a, b: order(a) <= order(b),
    ">": lambda a, b: order(a) > order(b),
    ">=": lambda a, b: order(a) >= order(b),
    "+": _add,
    "-": _subtract,
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(lambda a, b: a / b if b else None),
    "%": _arithmetic(lambda a, b: math.fmod(a, b) if b else None),
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "all": lambda *items: all(_spread(items)),
    "any": lambda *items: any(_spread(items)),
    "average": lambda items: sum(_listed(items)) / len(_listed(items)) if items else None,
    "ceil": _each(math.ceil),
    "choice": lambda test, yes, no: yes if test else no,
    "contains": contains,
    "dateformat": _each(dates.formatted),
    "default": lambda value, fallback: fallback if value is None else value,
    "dur": _each(dates.duration),
    "econtains": lambda whole, part: (
        part in whole if isinstance(whole, list) else contains(whole, part)
    ),
    "embed": _each(lambda link: replace(link, embedded=True)),
    "endswith": _each(lambda text, end: text_of(text).endswith(end)),
    "floor": _each(math.floor),
    "icontains": lambda whole, part: contains(_lower(whole), _lower(part)),
    "join": lambda items, glue=", ": _bounded(glue[:100].join(map(text_of, _listed(items)))),
    "length": lambda value: len(value if isinstance(value, str | dict) else _listed(value)),
    "list": lambda *items: list(items),
    "lower": _lower,
    "max": lambda *items: max(_spread(items), key=order, default=None),
    "min": lambda *items: min(_spread(items), key=order, default=None),
    "nonnull": lambda *items: [item for item in _spread(items) if item is not None],
    "number": _each(_number),
    "replace": _each(_replace),
    "reverse": lambda items: _listed(items)[::-1],
    "round": _each(_round),
    "sort": lambda items: sorted(_listed(items), key=order),
    "startswith": _each(lambda text, start: text_of(text).startswith(start)),
    "string": text_of,
    "striptime": _each(lambda day: day[:10] if dates.moment(day) else None),
    "sum": lambda items: sum(_listed(items)),
    "upper": _each(lambda value: value.upper() if isinstance(value, str) else value),
}
