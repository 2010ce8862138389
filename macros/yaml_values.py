"""Reads the YAML in front matter and fences into plain JSON values, within limits.

PyYAML parses; the values are put together here, because its loaders expand aliases without
bound, keep only the last of two equal keys, and turn `No`, `+5` and `1:30` into other things.
"""

import re
from typing import Any

import yaml

from macros import limits
from macros.markup import printable

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(\.\d{0,9}[1-9])?", re.ASCII)

Entry = tuple[str, Any, int]
"""A top-level key, its value, and its line counted from 0."""


class BadYaml(ValueError):
    """The text is not `key: value` lines, or is past a limit."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


def scalar(text: str) -> Any:
    """An unquoted value: a number only where it would be written back the same."""
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _WORDS.get(text, text)


def read_entries(text: str) -> list[Entry]:
    """Every top-level entry in order, repeated keys included."""
    try:
        return _Reader(text).entries()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it holds a character that YAML forbids"
        raise BadYaml(problem, mark.line if mark else 0) from error


def read_mapping(text: str) -> dict[str, Any]:
    return {key: value for key, value, _ in read_entries(text)}


def strings_in(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in strings_in(item)]
    return []


class _Reader:
    def __init__(self, text: str) -> None:
        self._events = yaml.parse(text, _LOADER)
        self._anchors: dict[str, tuple[Any, int, int, int]] = {}
        self._values = self._characters = self._deepest = 0

    def entries(self) -> list[Entry]:
        found: list[Entry] = []
        for event in self._events:
            if isinstance(event, yaml.MappingStartEvent):
                found += self._pairs(1)
            elif isinstance(event, yaml.NodeEvent):
                raise BadYaml("expected lines of `key: value`", _line(event))
        return found

    def _pairs(self, depth: int) -> list[Entry]:
        pairs = []
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise BadYaml("a value that starts with `{{` needs quotes", _line(key))
            pairs.append((printable(key.value), self._value(next(self._events), depth), _line(key)))
        return pairs

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise BadYaml("a value that starts with `*` needs quotes", _line(event))
            value, values, characters, deepest = self._anchors[event.anchor]
            self._spend(event, values, characters, depth + deepest)
            return value
        values, characters = self._values, self._characters
        self._spend(event, 1, len(getattr(event, "value", "")), depth)
        if isinstance(event, yaml.ScalarEvent):
            value = printable(event.value) if event.style else scalar(event.value)
        elif isinstance(event, yaml.MappingStartEvent):
            value = {key: item for key, item, _ in self._pairs(depth + 1)}
        else:
            value = self._items(event, depth + 1)
        if event.anchor:
            cost = self._values - values, self._characters - characters, self._deepest - depth
            self._anchors[event.anchor] = (value, *cost)
        return value

    def _items(self, start: Any, depth: int) -> Any:
        items = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._value(event, depth))
        if start.flow_style and len(items) == 1 and isinstance(items[0], list):
            # To YAML an unquoted [[link]] is a list in a list.
            return "[[" + ", ".join(map(str, items[0])) + "]]"
        return items

    def _spend(self, event: Any, values: int, characters: int, depth: int) -> None:
        self._values += values
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if self._values > limits.YAML_VALUES or self._characters > limits.YAML_CHARACTERS:
            raise BadYaml(
                f"it expands past the limit of {limits.YAML_VALUES:,} values", _line(event)
            )
        if depth > limits.NESTING:
            raise BadYaml(f"it is nested more than {limits.NESTING} deep", _line(event))


def _line(event: Any) -> int:
    return int(event.start_mark.line)
