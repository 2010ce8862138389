"""The rows of a table that is rolled on, as GMs write them."""

import math
import re
from typing import NamedTuple

_NUMBER = r"-?\d{1,9}(?![\dd])"
_SPAN = re.compile(
    rf"\s*(?:(?P<sign>[<>]=?|[≤≥]|up to) *)?(?P<low>{_NUMBER})"
    rf"(?: *(?:-|–|—|to|\.\.) *(?P<high>{_NUMBER})"
    r"|(?P<up> ?\+| or (?:more|higher|above|greater))"
    r"|(?P<down> or (?:less|lower|below|fewer)|-(?!\w)))?"
    r"(?P<more> *(?:,|/|or|&) *(?=\d))?",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """A table's row: the totals that lead to it, and what it says."""

    spans: tuple[tuple[float, float], ...]
    text: str

    def covers(self, total: int) -> bool:
        """Whether a total leads to this row."""
        return any(low <= total <= high for low, high in self.spans)


def read_row(line: str) -> Row:
    """A row that begins `4`, `2-5`, `96-00`, `1, 3`, `12+` or `2 or less`, or has no totals."""
    spans, at = [], 0
    while span := _SPAN.match(line, at):
        low, high = (_face(span[end] or span["low"]) for end in ("low", "high"))
        sign = (span["sign"] or "").lower()
        if span["up"] or sign in (">", ">=", "≥"):
            low, high = low + (sign == ">"), math.inf
        elif span["down"] or sign:
            low, high = -math.inf, high - (sign == "<")
        spans.append((low, high))
        at = span.end()
        if not span["more"]:
            break
    return Row(tuple(spans), line[at:].lstrip(" .:)").strip())


def _face(text: str) -> float:
    """Percentile dice show 100 as 00."""
    return 10 ** len(text) if text in ("00", "000") else int(text)
