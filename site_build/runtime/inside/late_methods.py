"""Compiles each method of a dataclass when it is first used, which for most of them is never.

Compiling them all at once is nearly half of the time that importing the rules takes in a browser.
The methods are still the ones that `dataclasses` writes.
"""

import dataclasses
from collections.abc import Callable
from functools import cache, partial
from typing import Any

_Builder = vars(dataclasses)["_FuncBuilder"]


class _LateMethod:
    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = cache(make)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self._make().__get__(instance, owner)


class _LateBuilder:
    """Stands in for the builder that `dataclasses` gives each class's methods to."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._methods: dict[str, tuple[Any, dict[str, Any]]] = {}

    def add_fn(self, name: str, *code: Any, **options: Any) -> None:
        self._methods[name] = code, options

    def add_fns_to_class(self, cls: type) -> None:
        for name, (_, options) in self._methods.items():
            if options.get("unconditional_add") or name not in vars(cls):
                setattr(cls, name, _LateMethod(partial(self._compile, cls, name)))

    def _compile(self, cls: type, name: str) -> Any:
        code, options = self._methods[name]
        builder = _Builder(self._namespace)
        builder.add_fn(name, *code, **options | {"unconditional_add": True})
        builder.add_fns_to_class(cls)
        return vars(cls)[name]


def install() -> None:
    vars(dataclasses)["_FuncBuilder"] = _LateBuilder
