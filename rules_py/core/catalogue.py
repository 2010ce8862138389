"""Finding calculators, rules and record sections by name, importing as little as possible.

Nothing registers itself. A calculator of ours is the module of its name in a ruleset's
`calculators` package; a rule is under the first two parts of its dotted name.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from rules_py.core.calculator import Calculator
from rules_py.core.campaign import RULESETS, in_play
from rules_py.core.errors import RulesError, nearest
from rules_py.core.records import Section
from rules_py.core.rule import Rule
from rules_py.core.words import slug

__all__ = [
    "RULESETS", "calculators", "defined", "find_calculator", "find_rule", "find_section", "rules",
]  # fmt: skip


def calculators() -> list[Calculator[...]]:
    """This campaign's calculators: the GM's own, then ours by ruleset and name."""
    found = _own_calculators()
    for ruleset in _rulesets():
        for module in _modules(f"rules_py.{ruleset}.calculators"):
            for calculator in _calculators_in(module):
                found.setdefault(calculator.name, calculator)
    return list(found.values())


def find_calculator(name: str) -> Calculator[...]:
    """The calculator of a name. A GM's own replaces ours."""
    wanted = slug(name)
    if own := _own_calculators().get(wanted):
        return own
    for ruleset in _rulesets() if wanted else ():
        module = _module(f"rules_py.{ruleset}.calculators.{wanted.replace('-', '_')}")
        for calculator in _calculators_in(module) if module else ():
            return calculator
    hint = nearest(name, (calculator.name for calculator in calculators()))
    raise RulesError(f"This campaign has no calculator called “{name}”.{hint}")


def rules() -> dict[str, Rule[Any]]:
    """Every rule of every ruleset, by name."""
    return {
        name: rule
        for ruleset in ("general", *RULESETS)
        for name, rule in _defined(f"rules_py.{ruleset}", Rule).items()
    }


def find_rule(name: str) -> tuple[Rule[Any], str] | None:
    """The rule that a dotted name lies in, and the path of the rest, in its usual spelling."""
    steps = [step if step.lstrip("-").isdecimal() else slug(step) for step in name.split(".")]
    spelled = [step.replace("-", "_") for step in steps]
    if len(steps) < 3 or not all(step.isidentifier() for step in spelled[:2]):
        return None
    known = _defined(f"rules_py.{spelled[0]}.{spelled[1]}", Rule)
    for length in range(len(steps), 2, -1):
        if rule := known.get(".".join(spelled[:length])):
            return rule, ".".join(steps[length:])
    return None


def defined(kind: type) -> list[Any]:
    """Every value of a kind that this campaign's rulesets and own calculators define."""
    packages = [*(f"rules_py.{ruleset}" for ruleset in _rulesets()), *in_play().own_calculators]
    values = (v for name in packages for module in _modules(name) for v in vars(module).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, kind)))


def find_section(name: str) -> Section[Any] | None:
    """The section of the records with this name, if this campaign's rulesets have it.

    Its name is that of the module that defines it, so one import finds it.
    """
    steps = name.split(".")
    if steps[0] not in _rulesets() or not all(step.isidentifier() for step in steps):
        return None
    values = vars(module).values() if (module := _module(f"rules_py.{name}")) else ()
    return next((v for v in values if isinstance(v, Section) and v.name == name), None)


def _rulesets() -> tuple[str, ...]:
    return (*in_play().rulesets, "general")


def _own_calculators() -> dict[str, Calculator[...]]:
    return {
        slug(calculator.name): calculator
        for name in in_play().own_calculators
        for calculator in _calculators_in(import_module(name))
    }


def _calculators_in(module: ModuleType) -> list[Calculator[...]]:
    values = vars(module).values()
    return [v for v in values if isinstance(v, Calculator) and v.module == module.__name__]


@cache
def _module(name: str) -> ModuleType | None:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # it exists, but something that it imports does not
        return None


def _modules(name: str) -> Iterator[ModuleType]:
    from pkgutil import iter_modules  # the browser seldom needs a listing

    if module := _module(name):
        yield module
        for inner in iter_modules(getattr(module, "__path__", [])):
            yield from _modules(f"{name}.{inner.name}")


@cache
def _defined(package: str, kind: type) -> dict[str, Any]:
    values: list[Any] = [value for module in _modules(package) for value in vars(module).values()]
    prefix = package.removeprefix("rules_py.") + "."
    named: list[Any] = [value for value in values if isinstance(value, kind)]
    return {value.name: value for value in named if value.name.startswith(prefix)}
