"""Typed values to plain JSON and back, for house rules, campaign data, records and inputs.

Reading is forgiving about spelling and strict about meaning: a key that it does not know is an
error, never dropped.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from rules_py.core.dice import Roll
from rules_py.core.errors import RulesError, nearest
from rules_py.core.numbers import LARGEST, read_number, spell
from rules_py.core.words import listed, slug, titled

T = TypeVar("T")
Reader = Callable[[Any], Any]

LONGEST_TEXT = 10_000
_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)


class Misfit(RulesError):
    """Plain data that is not of the type wanted, and the keys that lead to it."""

    def __init__(self, reason: str, path: tuple[str, ...] = ()) -> None:
        super().__init__(f"{'.'.join(path)}: {reason}" if path else reason)
        self.reason = reason
        self.path = path


def to_plain(value: Any) -> Any:
    """A value as JSON holds it. A fraction stays exact, as text."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    if isinstance(value, Roll):
        return str(value)
    if is_dataclass(value):  # ahead of the abstract types, which are slow to test for
        return {name: to_plain(getattr(value, name)) for name in field_types(type(value))}
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else spell(value)
    if isinstance(value, frozenset):
        return sorted(to_plain(item) for item in value)
    return {str(to_plain(key)): to_plain(item) for key, item in value.items()}


def from_plain(kind: type[T], data: Any) -> T:
    """Plain data as a `kind`, or a `Misfit`."""
    value: T = reader(kind)(data)
    return value


def field_types(row: Any) -> dict[str, Any]:
    """The type of each field of a dataclass, in order."""
    return _field_types(row)


@cache
def _field_types(row: Any) -> dict[str, Any]:
    hints = get_type_hints(row, include_extras=True)
    return {field.name: hints[field.name] for field in fields(row)}


def unwrap(kind: Any) -> tuple[Any, bool, tuple[Any, ...]]:
    """A type without its wrappers: the type, whether it may be None, and its annotations."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        inner, optional, notes = unwrap(parts[0])
        return inner, optional, (*notes, *parts[1:])
    if origin in (Union, UnionType):
        others = [part for part in parts if part is not NoneType]
        if len(others) == 1 or set(others) == {int, Fraction}:
            inner, _, notes = unwrap(others[0] if len(others) == 1 else Fraction)
            return inner, NoneType in parts, notes
    return kind, False, ()


def choices_of(kind: Any) -> dict[Any, str]:
    """The members of an enum or `Literal` with their labels. Other types have none."""
    if get_origin(kind) is Literal:
        return {member: titled(str(member)) for member in get_args(kind)}
    members = getattr(kind, "__members__", {})
    return {
        member: getattr(member, "label", titled(key.lower())) for key, member in members.items()
    }


def reader(kind: Any) -> Reader:
    """The function that reads a type, made once."""
    return _reader(kind)


@cache
def _reader(kind: Any) -> Reader:
    inner, optional, _ = unwrap(kind)
    read = _bare_reader(inner)
    return (lambda data: None if data is None else read(data)) if optional else read


def _bare_reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _SCALARS:
        return _SCALARS[kind]
    if choices := choices_of(kind):
        return _choice_reader(choices)
    if origin in (tuple, frozenset):
        return _list_reader(origin, parts)
    if origin in (Mapping, dict):
        read_key, read_item = reader(parts[0]), reader(parts[1])
        return lambda data: {
            _at(key, read_key, key): _at(key, read_item, item)
            for key, item in _expect(data, dict, "names with values").items()
        }
    if is_dataclass(kind):
        return _row_reader(kind)
    raise TypeError(f"{getattr(kind, '__name__', kind)} is not a type that can be read from text.")


def _expect(data: Any, kinds: Any, wanted: str) -> Any:
    if not isinstance(data, kinds):
        raise _misfit(wanted, data)
    return data


def _misfit(wanted: str, data: Any) -> Misfit:
    shapes = {NoneType: "nothing", list: "a list", dict: "names with values"}
    return Misfit(f"expected {wanted}, found {shapes.get(type(data)) or f'“{str(data)[:40]}”'}.")


def _at(key: object, read: Reader, data: Any) -> Any:
    try:
        return read(data)
    except Misfit as misfit:
        raise Misfit(misfit.reason, (str(key), *misfit.path)) from None


def _number(data: Any) -> Fraction:
    if type(data) is int and abs(data) <= LARGEST:
        return Fraction(data)
    try:
        return read_number(str(_expect(data, (str, float), "a number")))
    except RulesError:
        raise _misfit("a number", data) from None


def _whole(data: Any) -> int:
    if type(data) is int and abs(data) <= LARGEST:
        return data
    if (number := _number(data)).denominator != 1:
        raise _misfit("a whole number", data)
    return number.numerator


def _flag(data: Any) -> bool:
    if type(data) is bool:
        return data
    if (flag := _FLAGS.get(str(_expect(data, (str, int), "yes or no")).strip().lower())) is None:
        raise _misfit("yes or no", data)
    return flag


def _text(data: Any) -> str:
    if len(text := str(_expect(data, (str, int, float), "text"))) > LONGEST_TEXT:
        raise _misfit(f"at most {LONGEST_TEXT:,} characters", data)
    return text


def _roll(data: Any) -> Roll:
    try:
        return Roll(_text(data))
    except RulesError as error:
        raise Misfit(str(error)) from None


_SCALARS: dict[Any, Reader] = {
    bool: _flag,
    int: _whole,
    Fraction: _number,
    float: lambda data: float(_number(data)),
    str: _text,
    Roll: _roll,
}


def _choice_reader(choices: Mapping[Any, str]) -> Reader:
    names = {str(to_plain(member)): member for member in choices}
    spellings = {slug(label): member for member, label in choices.items()}
    spellings |= {slug(name): member for name, member in names.items()}
    wanted = listed(names, "or")

    def read(data: Any) -> Any:
        text = str(_expect(data, (str, int), wanted))
        if (member := names.get(text, MISSING)) is MISSING:
            member = spellings.get(slug(text), MISSING)
        if member is MISSING:
            raise _misfit(wanted, data)
        return member

    return read


def _list_reader(container: Any, parts: tuple[Any, ...]) -> Reader:
    fixed = container is tuple and parts[-1] is not ...

    def read(data: Any) -> Any:
        items = _expect(data, (list, tuple), "a list")
        if fixed and len(items) != len(parts):
            raise Misfit(f"expected a list of {len(parts)}, found {len(items)}.")
        readers = [reader(part) for part in parts] if fixed else [reader(parts[0])] * len(items)
        return container([_at(at + 1, readers[at], item) for at, item in enumerate(items)])

    return read


def _row_reader(row: Any) -> Reader:
    required = [f.name for f in fields(row) if f.default is f.default_factory is MISSING]
    readers: dict[str, Reader] = {}

    def read(data: Any) -> Any:
        if not readers:  # made on first use, as a row may hold rows of its own type
            readers.update({name: reader(kind) for name, kind in field_types(row).items()})
        values = {}
        for key, item in _expect(data, dict, "names with values").items():
            name = key if key in readers else slug(str(key)).replace("-", "_")
            if name not in readers:
                raise Misfit(f"no such entry.{nearest(name, readers)}", (str(key),))
            try:  # not through `_at`, as this runs for every field of every record
                values[name] = readers[name](item)
            except Misfit as misfit:
                raise Misfit(misfit.reason, (str(key), *misfit.path)) from None
        if missing := [name for name in required if name not in values]:
            raise Misfit(f"{listed(missing)} must be given.")
        try:
            return row(**values)
        except RulesError as error:  # a row may check itself
            raise Misfit(str(error)) from None

    return read
