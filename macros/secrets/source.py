"""A note's text while secrets are being cut from it."""

from dataclasses import dataclass, field
from typing import NamedTuple

SHOWN_START, SHOWN_END = "\ufdd0", "\ufdd1"
"""Around a comment inside a line, in a GM's build."""


class Cut(NamedTuple):
    """One secret passage: its line in the file, what kind it is, and its text."""

    line: int
    kind: str
    text: str


@dataclass
class Source:
    """The text that is left, and a record of what has gone."""

    text: str
    numbers: list[int]
    """For each line of `text`, its line in the file."""
    gm: bool = False
    """Secrets stay in place, marked."""
    cuts: list[Cut] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)
    marked: set[int] = field(default_factory=set)
    """The file's lines that are secret but kept for the GM."""
    generated: set[int] = field(default_factory=set)
    """The file's lines that a plugin wrote, listing other notes."""

    def number(self, line: int) -> int:
        return self.numbers[min(line, len(self.numbers) - 1)]

    def warn(self, line: int, message: str) -> None:
        self.warnings.append((self.number(line), message))
