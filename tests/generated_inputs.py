"""Inputs for any calculator, generated from its types."""

from fractions import Fraction
from math import ceil, floor
from random import Random

from rules_py import Records, Roll

HOSTILE = '"><img src=x onerror=alert(1)>'


def some_inputs(calculator, random: Random, records=None):
    """Text for a few of a calculator's inputs, or for all: ordinary values and the extremes."""
    share = random.choice([0.15, 0.4, 1])
    given = {}
    for field in calculator.fields:
        if field.name == "rolls" or random.random() > share:
            continue
        if not field.columns:
            given[field.name] = text_for(field, random, records)
            continue
        count = random.choice([0, 1, 2, 3, min(field.about.longest, 12)])
        given[field.name] = ",".join(map(str, range(1, count + 1)))
        for row in range(1, count + 1):
            for cell in field.columns:
                given[f"{field.name}.{row}.{cell.name}"] = text_for(cell, random, records)
    return given


def text_for(field, random, records):
    if field.optional and random.random() < 0.2:
        return ""
    count = random.randint(0, min(3, field.about.longest)) if field.many else 1
    return ", ".join(str(_value(field, random, records)) for _ in range(count))


def _value(field, random, records):
    about = field.about
    if field.is_number:
        least, most = about.least, about.most
        if field.kind is int:
            least, most = ceil(least), floor(most)
        small = random.randint(-3, 30) + (0 if field.kind is int else Fraction(1, 3))
        wide = random.randint(ceil(least), max(ceil(least), floor(most)))
        return min(most, max(least, random.choice([least, most, 0, 1, small, small, wide])))
    if field.kind is bool:
        return random.random() < 0.5
    if field.kind is Roll:
        return random.choice(["d20", "4d6kh3", "1d6*1d6", "0", "1-3d4", "20d10*5", "1000d1000000"])
    if field.choices:
        return random.choice(list(field.choices))
    if about.options:
        return random.choice([*about.options(records or Records())] or [""])
    return random.choice(["", "Vessa", "3", "-1,2", HOSTILE[: about.longest]])
