"""A rule's value, written once, with where it came from and how a campaign overrides it."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, is_dataclass, replace
from typing import Any, Generic, TypeVar

from rules_py.core.campaign import consult, in_play, per_campaign
from rules_py.core.dice import Roll
from rules_py.core.plain import field_types, reader, to_plain
from rules_py.core.words import Choice, slug

T = TypeVar("T")


class Origin(Choice):
    """Who chose a value."""

    SOURCE = "source"
    BASE_GAME = "base-game"
    PROJECT_DEFAULT = "project-default"
    HOUSE_RULE = "house-rule"


@dataclass(frozen=True, eq=False)
class Rule(Generic[T]):
    """A number, switch, roll or whole table that pages show and calculators use.

    A table is a mapping, a frozen dataclass or a tuple of them, nested as needed. A GM overrides
    one cell by its dotted path. An `int` cell takes only whole numbers, so write a price or rate
    as a `Fraction`. A tuple of plain values is one cell, which a GM may make longer or shorter.
    """

    name: str
    """Dotted. Its first two parts name the module or package that defines it."""
    default: T
    label: str
    page: str
    """Where the rulebook explains it, such as `saga/hyperspace#fuel`."""
    _: KW_ONLY
    unit: str = ""
    origin: Origin = Origin.SOURCE
    origins: Mapping[str, Origin] = field(default_factory=dict)
    """The cells of another origin, by dotted path, row or column."""
    by: str = ""
    """The heading over a table's keys."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """Column headings, where a field's name will not do."""
    least: int | None = None
    """The lowest that an override may be: by default zero, unless the rule has a negative cell."""
    most: int | None = None
    positive: bool = False
    """Whether zero is refused too, as for anything that we divide by."""

    @property
    def value(self) -> T:
        """The value in this campaign. Read it when needed, never at import."""
        consult(self)
        return _overridden(self) if self.name in in_play().house_rules else self.default

    def origin_of(self, path: str = "") -> Origin:
        """Who chose the cell at a dotted path."""
        if path in in_play().house_rules.get(self.name, ()):
            return Origin.HOUSE_RULE
        named = {".".join(map(slug, key.split("."))): who for key, who in self.origins.items()}
        return next((named[key] for key in (path, *path.split(".")) if key in named), self.origin)


def parts(value: Any) -> list[tuple[Any, Any, Any]] | None:
    """A table's keys, values and their types, or None for a single cell."""
    if isinstance(value, Mapping):
        return [(key, item, _type_of(item)) for key, item in value.items()]
    if is_dataclass(value) and not isinstance(value, Roll):
        return [(key, getattr(value, key), kind) for key, kind in field_types(type(value)).items()]
    if isinstance(value, tuple) and value and parts(value[0]) is not None:
        return [(at, item, type(item)) for at, item in enumerate(value, 1)]
    return None


def below(path: str, key: Any) -> str:
    """The dotted path of a key inside the table at `path`."""
    name = str(to_plain(key))
    step = name if isinstance(key, int) else slug(name)  # a negative key keeps its sign
    return f"{path}.{step}" if path else step


def cells(value: Any, path: str = "", kind: Any = None) -> Iterator[tuple[str, Any, Any]]:
    """Every cell of a value, with its dotted path and its type."""
    if (inner := parts(value)) is None:
        yield path, value, kind or _type_of(value)
    for key, item, item_kind in inner or ():
        yield from cells(item, below(path, key), item_kind)


def _type_of(value: Any) -> Any:
    if isinstance(value, tuple | frozenset):
        item: Any = _type_of(next(iter(value), ""))
        return tuple[item, ...] if isinstance(value, tuple) else frozenset[item]
    return int | None if value is None else type(value)


@per_campaign
def _overridden(rule: Rule[T]) -> T:
    changes = in_play().house_rules[rule.name]

    def rebuilt(value: Any, path: str, kind: Any) -> Any:
        if (inner := parts(value)) is None:
            return reader(kind)(changes[path]) if path in changes else value
        items = {key: rebuilt(item, below(path, key), item_kind) for key, item, item_kind in inner}
        if isinstance(value, Mapping):
            return items
        return tuple(items.values()) if isinstance(value, tuple) else replace(value, **items)

    value: T = rebuilt(rule.default, "", _type_of(rule.default))
    return value
