"""Exact numbers, read as people type them and written as people read them."""

import re
from fractions import Fraction

from rules_py.core.errors import RulesError

Number = int | Fraction

LARGEST = 10**24
"""No number that we read may be larger: far above any galaxy's people or credits."""

_SCALES = {
    "": 1, "k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6,
    "b": 10**9, "bn": 10**9, "billion": 10**9, "trillion": 10**12, "quadrillion": 10**15,
}  # fmt: skip
_SHAPE = re.compile(r"[x×]? ?([-+]?) ?([\d.,' _]*\d\.?)(e[-+]?\d\d?|/0*[1-9]\d*)? ?([a-z]*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' _])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def read_number(text: str) -> Fraction:
    """The number meant by `1,000,000`, `1 000 000`, `1e6`, `2 billion`, `x2`, `+5`, `1,5`, `1/2`.

    A lone point is a decimal point. A comma groups thousands if it can, so `1,500` is 1500.
    """
    tidy = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    shape = _SHAPE.fullmatch(tidy) if len(tidy) <= 60 else None
    if shape and (scale := _SCALES.get(shape[4].rstrip("x"))):
        digits = shape[2]
        if (grouped := _GROUPED.fullmatch(digits)) and not re.fullmatch(r"\d+\.\d+", digits):
            digits = digits.replace(grouped[1], "")
        digits = digits.replace(",", ".")
        if re.fullmatch(r"\d*\.?\d*", digits):
            tail = shape[3] or ""
            number = (
                Fraction(digits) / int(tail[1:]) if tail[:1] == "/" else Fraction(digits + tail)
            ) * scale
            if number <= LARGEST:
                return -number if shape[1] == "-" else number
    raise RulesError(f"“{text[:40]}” is not a number that we can read.")


def half_up(number: Number) -> int:
    """Round as the table does. Python's `round` sends halves to the even side."""
    return _half_up(number.numerator, number.denominator)


def _half_up(above: int, below: int) -> int:
    return (2 * above + below) // (2 * below)


def show(number: Number | float, places: int = 2) -> str:
    """`1,234.5`, with more places only if a small number would otherwise read as zero."""
    if type(number) is int:
        return f"{number:,}".replace("-", "−")
    above, below = number.as_integer_ratio()  # a chart shows hundreds, and fractions are slow
    while places and above and abs(above) * 10**places < 5 * below and places < 6:
        places += 1
    whole, part = divmod(_half_up(abs(above) * 10**places, below), 10**places)
    text = f"{whole:,}" + f".{part:0{places}}".rstrip("0").rstrip(".")
    return f"−{text}" if above < 0 and text != "0" else text


def signed(number: Number) -> str:
    """A modifier: `+4`, `−2`, `+0`."""
    return show(number) if number < 0 else f"+{show(number)}"


def percent(chance: Number | float) -> str:
    """A chance from 0 to 1. Only what is certain reads as 0% or 100%."""
    above, below = chance.as_integer_ratio()
    if 0 < 1000 * above < below:
        return "<0.1%"
    if 0 < 1000 * (below - above) < below:
        return ">99.9%"
    return f"{show(chance * 100, 1)}%"


def spell(number: Number) -> str:
    """Text that `read_number` reads back exactly: a decimal if there is one, or else `1/3`."""
    if number.denominator == 1:
        return str(number.numerator)
    if 10**12 % number.denominator:
        return str(number)
    whole, part = divmod(abs(number.numerator) * 10**12 // number.denominator, 10**12)
    return f"{'-' if number < 0 else ''}{whole}.{part:012}".rstrip("0")


def counted(number: Number, one: str, many: str = "") -> str:
    """`1 day`, `2 days`."""
    return f"{show(number)} {one if number == 1 else many or one + 's'}"
