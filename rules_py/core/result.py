"""What a calculator returns: plain data, which one renderer shows on every page."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple
from urllib.parse import urlencode

from rules_py.core.numbers import Number, percent, show, signed
from rules_py.core.odds import as_counts
from rules_py.core.plain import to_plain
from rules_py.core.records import Records
from rules_py.core.rule import Rule
from rules_py.core.words import Choice

Scalar = Number | float | bool | str

MOST_BARS = 60


def text_of(value: Any) -> str:
    """A value as a reader sees it."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Choice):
        return value.label
    if isinstance(value, tuple | frozenset):
        texts = [text_of(item) for item in value]
        return ", ".join(texts if isinstance(value, tuple) else sorted(texts)) or "—"
    if isinstance(value, int | Fraction | float):
        return show(value)
    return "—" if value is None else str(value)


class Value(NamedTuple):
    """One answer. Its key is public: `calc --json` and `data-value` both use it."""

    key: str
    label: str
    value: Scalar
    unit: str = ""
    """Shown after the number. Two are special: `chance`, from 0 to 1, and `bonus`."""
    lead: bool = False
    """Whether it is one of the two to four that stay in sight while a player types."""

    @property
    def text(self) -> str:
        """The value as shown, without its unit."""
        if self.unit == "chance" and not isinstance(self.value, str):
            return percent(self.value)
        if self.unit == "bonus" and isinstance(self.value, int):
            return signed(self.value)
        text = text_of(self.value)
        if isinstance(self.value, Fraction) and abs(self.value) >= 100 and self.value * 100 % 1:
            text = show(self.value, 0)  # it must be rounded anyway, and hundredths would be noise
        return text + ("%" if self.unit == "%" else "")

    @property
    def suffix(self) -> str:
        """The unit, where the text does not already show it."""
        return "" if self.unit in ("chance", "bonus", "%") else self.unit

    @property
    def plain(self) -> int | float | str:
        """The value for a script."""
        if isinstance(self.value, Fraction):
            return int(self.value) if self.value.denominator == 1 else float(self.value)
        return str(self.value) if isinstance(self.value, str) else self.value


class Step(NamedTuple):
    """One line of working, and the rule or rulebook page (`saga/freight#lots`) behind it."""

    text: str
    rule: Rule[Any] | str = ""


class Link(NamedTuple):
    """A link to an address inside the site, from its root."""

    text: str
    address: str


def calculator_link(text: str, name: str, /, **inputs: Any) -> Link:
    """A link to a calculator with some inputs filled in."""
    query = urlencode({key: to_plain(value) for key, value in inputs.items()})
    return Link(text, f"calculators/{name}/{'?' if query else ''}{query}")


class Action(NamedTuple):
    """A button. It changes the records, with undo, or sets inputs, or both."""

    key: str
    label: str
    change: Callable[[], Records] | None = None
    """Called only on a press. It may roll the calculator's dice, or raise a `Refusal`."""
    sets: Mapping[str, str] | None = None
    group: str = ""
    """A folded group of inputs to stand in, rather than among the results."""


Cell = Scalar | Link | Action | None


class Note(NamedTuple):
    """A sentence that stands out."""

    text: str
    tone: Literal["plain", "good", "warning"] = "plain"
    rule: Rule[Any] | str = ""


class Table(NamedTuple):
    """Rows under headings. Marked rows, counted from 0, are highlighted."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    marked: Sequence[int] = ()


class Chart(NamedTuple):
    """Named series of heights over the same labels. It also renders as a table."""

    title: str
    x_label: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[Number | float]]
    kind: Literal["bars", "lines"] = "bars"
    chances: bool = False
    marked: int | None = None


def odds_chart(
    title: str, x_label: str, odds: Mapping[int, Fraction], rolled: int | None = None
) -> Chart:
    """A distribution as bars, with neighbours grouped if there are too many to see."""
    low, high = min(odds), max(odds)
    width = 1
    starts = sorted(odds)
    if len(odds) > MOST_BARS or high - low < MOST_BARS:
        width = (high - low) // MOST_BARS + 1
        starts = list(range(low, high + 1, width))
    ways, counts = as_counts(odds)
    bars = dict.fromkeys(starts, 0)
    for total, count in counts.items():
        bars[total - (total - low) % width] += count
    heights = [Fraction(count, ways) for count in bars.values()]
    labels = [
        show(start) if width == 1 else f"{show(start)} to {show(min(start + width - 1, high))}"
        for start in starts
    ]
    marked = None
    if rolled is not None and rolled in odds:
        marked = starts.index(rolled - (rolled - low) % width)
    return Chart(title, x_label, labels, {"Chance": heights}, chances=True, marked=marked)


class Figure(NamedTuple):
    """A drawing, made with `rules_py.html.markup.tag`, and what it shows in words.

    Any element in it with `data-set` (JSON of inputs) or `data-action` (the key of one of
    `actions`) works as a button. The page's script leaves alone the attributes that an element
    lists in `data-keep`, and all that is inside one whose `data-same` has not changed.
    """

    description: str
    drawing: str
    actions: Sequence[Action] = ()
    script: str = ""
    """The file, such as `map.js`, of a module whose `attach(figure)` does pointer work."""


class Export(NamedTuple):
    """Text that a player can copy or save as a file."""

    label: str
    filename: str
    text: str


class Part(NamedTuple):
    """Blocks under a heading. A part that is folded opens on a tap."""

    title: str
    blocks: "Sequence[Block]"
    folded: bool = False


Block = Value | Step | Note | Table | Chart | Figure | Export | Link | Action | Part
"""Neighbours of one kind are shown together: values as tiles, steps as a list, buttons in a row."""


@dataclass(frozen=True)
class Result:
    """A calculator's answer."""

    blocks: Sequence[Block]
    _: KW_ONLY
    working: Sequence[Step] = ()

    @property
    def values(self) -> dict[str, Scalar]:
        """Every value by its key, exactly."""
        return {block.key: block.value for block in walk(self.blocks) if isinstance(block, Value)}

    @property
    def plain_values(self) -> dict[str, int | float | str]:
        """Every value by its key, for a script."""
        return {block.key: block.plain for block in walk(self.blocks) if isinstance(block, Value)}

    @property
    def actions(self) -> dict[str, Action]:
        """Every button by its key."""
        return {block.key: block for block in walk(self.blocks) if isinstance(block, Action)}


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block, with those inside parts and the buttons inside tables and figures."""
    for block in blocks:
        yield block
        if isinstance(block, Part):
            yield from walk(block.blocks)
        elif isinstance(block, Figure):
            yield from block.actions
        elif isinstance(block, Table):
            yield from (cell for row in block.rows for cell in row if isinstance(cell, Action))
