"""Names as people type them, and as we show them."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Self

_IGNORED = re.compile(r"[\u0300-\u036f'’]")
_BREAKS = re.compile(r"[\W_]+")


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """A name without its case, accents or punctuation: `Super Hyperroute`, `super-hyperroute`."""
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return _BREAKS.sub("-", bare).strip("-")


def titled(name: str) -> str:
    """A name from code as a label: `fuel_price` is `Fuel price`."""
    words = name.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def listed(names: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = list(names) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


class Choice(StrEnum):
    """One of a fixed set. A member is `"its-name"`, or `"its-name", "Its label"`."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label or titled(value)
        return member
