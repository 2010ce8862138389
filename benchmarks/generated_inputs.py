"""Inputs for any calculator, generated from its types. The tests use them too."""

from fractions import Fraction
from math import ceil, floor
from random import Random

from rules_py import Records, Roll
from rules_py.core.calculator import Calculator
from rules_py.core.inputs import Field

_MARKUP = '"><img src=x onerror=alert(1)>'
_ROLLS = ("d20", "4d6kh3", "1d6*1d6", "0", "1-3d4", "20d10*5", "1000d1000000")


def some_inputs(
    calculator: Calculator[...], random: Random, records: Records | None = None
) -> dict[str, str]:
    """Text for a few of a calculator's inputs, or for all: ordinary values and the extremes."""
    records = records or Records()
    share = random.choice([0.15, 0.4, 1])
    given = {}
    for field in calculator.fields:
        if field.name == "rolls" or random.random() > share:
            continue
        if not field.columns:
            given[field.name] = _text(field, random, records)
            continue
        rows = range(1, random.choice([0, 1, 2, 3, min(field.about.longest, 12)]) + 1)
        given[field.name] = ",".join(map(str, rows))
        for row in rows:
            for cell in field.columns:
                given[f"{field.name}.{row}.{cell.name}"] = _text(cell, random, records)
    return given


def _text(field: Field, random: Random, records: Records) -> str:
    if field.optional and random.random() < 0.2:
        return ""
    count = random.randint(0, min(3, field.about.longest)) if field.many else 1
    return ", ".join(str(_value(field, random, records)) for _ in range(count))


def _value(field: Field, random: Random, records: Records) -> object:
    about = field.about
    if field.is_number:
        least, most = about.least, about.most
        if field.kind is int:
            least, most = ceil(least), floor(most)
        small = random.randint(-3, 30) + Fraction(0 if field.kind is int else 1, 3)
        wide = random.randint(ceil(least), max(ceil(least), floor(most)))
        drawn = Fraction(random.choice([least, most, 0, 1, small, small, wide]))
        return min(Fraction(most), max(Fraction(least), drawn))
    if field.kind is bool:
        return random.random() < 0.5
    if field.kind is Roll:
        return random.choice(_ROLLS)
    if field.choices:
        return random.choice(list(field.choices))
    if about.options:
        return random.choice([*about.options(records)] or [""])
    return random.choice(["", "Vessa", "3", "-1,2", _MARKUP[: about.longest]])
