"""A calculator's inputs: what each accepts, derived from its type."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, is_dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from inspect import Parameter
from typing import Any, get_args, get_origin

from rules_py.core.dice import Roll
from rules_py.core.errors import RulesError, nearest
from rules_py.core.numbers import Number, show
from rules_py.core.plain import Misfit, choices_of, field_types, reader, to_plain, unwrap
from rules_py.core.records import Records
from rules_py.core.words import listed, slug, titled

_LONGEST_NAME = 200


@dataclass(frozen=True, eq=False)
class Input:
    """What a type alone cannot say about an input: `Annotated[int, Input("Days", least=1)]`."""

    label: str = ""
    _: KW_ONLY
    unit: str = ""
    help: str = ""
    least: Number = -(10**9)
    most: Number = 10**9
    longest: int = _LONGEST_NAME
    """The most characters in a text, items in a list, or rows."""
    blank: str = ""
    """What leaving it empty means, shown as its placeholder."""
    group: str = ""
    """Inputs that share a group are folded away together under its name."""
    when: Callable[[Mapping[str, Any]], bool] | None = None
    """Given the inputs above it, whether it applies. If not, it is hidden and has its default."""
    given_by: str = ""
    """An input above it which, once filled in, gives its value: it then starts out blank."""
    topic: str = ""
    """The records fill it in from their `Offer`s on this topic."""
    options: Callable[[Records], Iterable[str]] | None = None
    """The names that a `str` may be, from the campaign or the records. A list has a tick each."""
    search: bool = False
    """Whether its options complete as one types. They are not loaded while it is empty."""
    any_name: bool = False
    """Whether its options are only suggestions, so that any other name is taken too."""
    hidden: bool = False
    """Whether it has no control, being set by buttons and figures."""


@dataclass(frozen=True, eq=False)
class Field:
    """One input, with its type taken apart."""

    name: str
    kind: Any
    """The type of one value: of an item, if the input is a list."""
    default: Any
    about: Input
    optional: bool
    many: bool

    @classmethod
    def of(cls, name: str, annotation: Any, default: Any) -> "Field":
        """The field for a typed parameter. A type that text cannot give is a `TypeError`."""
        if annotation is None or default is Parameter.empty:
            raise TypeError(f"The input {name} needs a type and a default: `{name}: int = 1`.")
        kind, optional, notes = unwrap(annotation)
        many = get_origin(kind) is tuple
        if many:
            kind = unwrap(get_args(kind)[0])[0]
        reader(kind)
        about = plain = Input()
        for note in notes:  # a later `Input` adds to an earlier one, so an alias can be refined
            if isinstance(note, Input):
                changes = {
                    key: set_to
                    for key, set_to in vars(note).items()
                    if set_to != getattr(plain, key)
                }
                about = replace(about, **changes)
        return cls(name, kind, default, about, optional, many)

    @property
    def label(self) -> str:
        """What the form calls it."""
        return self.about.label or titled(self.name)

    @property
    def is_number(self) -> bool:
        """Whether its values are numbers."""
        return self.kind in (int, Fraction, float)

    @cached_property
    def choices(self) -> dict[str, str]:
        """The fixed set that it picks from, as names and labels."""
        return {str(to_plain(member)): label for member, label in choices_of(self.kind).items()}

    @cached_property
    def columns(self) -> "tuple[Field, ...]":
        """The fields of each row, if it is a tuple of dataclasses, which all have defaults."""
        return fields_of(self.kind) if self.many and is_dataclass(self.kind) else ()

    @property
    def accepts(self) -> str:
        """What may be typed, in words."""
        about = self.about
        if self.is_number:
            noun = "a whole number" if self.kind is int else "a number"
            one = f"{noun} from {show(about.least)} to {show(about.most)}"
        elif self.kind is str:
            one = "a name" if about.options else f"text of up to {show(about.longest)} characters"
        else:
            others = {bool: "yes or no", Roll: "a roll such as 2d6+1"}
            one = others.get(self.kind) or listed(self.choices, "or")
        return (
            f"a list of up to {about.longest} with commas between, each {one}" if self.many else one
        )

    def spell(self, value: Any) -> str:
        """A value as the text that reads back to it."""
        if isinstance(value, tuple | list):
            return ", ".join(self.spell(item) for item in value)
        if isinstance(value, bool):
            return "true" if value else "false"
        if self.is_number and not self.many and value and abs(value) >= 10_000 and not value % 1:
            return f"{int(value):,}"
        return "" if value is None else str(to_plain(value))

    def read(self, text: str, records: Records) -> Any:
        """The value that was typed, or a `RulesError` that says what is accepted."""
        text = text.strip()
        if not self.many:
            return None if self.optional and not text else self._read_one(text, records)
        items = [item.strip() for item in re.split(r"[,;\s]" if self.is_number else "[,;]", text)]
        items = [item for item in items if item]
        if len(items) > self.about.longest:
            raise self._refusal()
        return tuple(self._read_one(item, records) for item in items)

    def completions(self, text: str, records: Records) -> list[str]:
        """The first few options that go on from what was typed."""
        done, comma, typing = text.rpartition(",") if self.many else ("", "", text)
        if not (self.about.options and (start := slug(typing))):
            return []
        found = _holding(tuple(self.about.options(records)), start)
        return [f"{done}{comma and ', '}{name}" for name in found]

    def _refusal(self) -> RulesError:
        return RulesError(f"{self.label} takes {self.accepts}.")

    def _read_one(self, text: str, records: Records) -> Any:
        if self.kind is Roll:
            return Roll(text)
        if self.is_number and self.about.unit:
            text = text.removesuffix(self.about.unit)
            if self.about.unit == "credits":
                text = text.removesuffix("cr")  # as results show it
        try:
            value = reader(self.kind)(text)
        except Misfit:
            raise self._refusal() from None
        if self.is_number and not self.about.least <= value <= self.about.most:
            raise self._refusal()
        if self.kind is str and len(value) > (_LONGEST_NAME if self.many else self.about.longest):
            raise self._refusal()
        if self.about.options and value and not self.about.any_name:
            return self._named(value, tuple(self.about.options(records)), records)
        return value

    def _named(self, text: str, options: tuple[str, ...], records: Records) -> str:
        if text in options:
            return text
        if name := _by_slug(options).get(slug(text)):
            return name
        if starts := self.completions(text, records):
            hint = f" Did you mean {starts[0]}?"
        elif len(options) <= 12:
            hint = f" It takes {listed(options, 'or')}." if options else ""
        else:
            hint = nearest(text, (name for name in options if name[:1].lower() == text[0].lower()))
        raise RulesError(f"{self.label}: there is no “{text}”.{hint}")


def fields_of(kind: Any) -> tuple[Field, ...]:
    """The inputs that a dataclass's fields make."""
    return tuple(
        Field.of(name, annotation, getattr(kind, name, Parameter.empty))
        for name, annotation in field_types(kind).items()
    )


@lru_cache(maxsize=16)
def _by_slug(names: tuple[str, ...]) -> dict[str, str]:
    return {slug(name): name for name in reversed(names)}


@lru_cache(maxsize=256)
def _holding(options: tuple[str, ...], start: str) -> list[str]:
    """The first few options that hold some text, beginning with those that start with it."""
    names = _by_slug(options)
    found = sorted((not key.startswith(start), key) for key in names if start in key)
    return [names[key] for _, key in found[:8]]
