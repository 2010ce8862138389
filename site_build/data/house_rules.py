"""Reading `data/house-rules.yml`: dotted names, nested or flat, checked against the rules."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

import yaml

from rules_py.core.catalogue import find_rule, rules
from rules_py.core.errors import RulesError, nearest
from rules_py.core.numbers import show
from rules_py.core.plain import reader, to_plain
from rules_py.core.rule import Rule, cells
from rules_py.html.rule_values import names_in
from site_build.data.documents import Unreadable, yaml_nodes
from site_build.problems import Problem

MOST_ENTRIES = 10_000
DEEPEST = 12
_NULL = "tag:yaml.org,2002:null"


def read_house_rules(text: str, file: str) -> tuple[dict[str, dict[str, Any]], list[Problem]]:
    """The overrides by rule and cell, and every fault among them."""
    try:
        found = (entry for top in yaml_nodes(text) for entry in _entries(top, (), 1))
        entries = list(islice(found, MOST_ENTRIES + 1))
    except Unreadable as error:
        return {}, [Problem(file, error.line, str(error), "error")]
    if len(entries) > MOST_ENTRIES:
        return {}, [Problem(file, 1, f"There are over {MOST_ENTRIES:,} entries.", "error")]

    overrides: dict[str, dict[str, Any]] = {}
    problems = []
    for name, line, node in entries:
        try:
            if node.tag == _NULL and not find_rule(name):  # all under it is commented out
                continue
            rule, path, value = _override(name, node)
            if overrides.setdefault(rule.name, {}).setdefault(path, value) != value:
                raise RulesError(f"{name} is set twice, to different values.")
        except RulesError as error:
            problems.append(Problem(file, line, str(error), "error"))
            if len(problems) == 100:
                break
    return overrides, problems


def _entries(
    node: yaml.Node, keys: tuple[str, ...], line: int
) -> Iterator[tuple[str, int, yaml.Node]]:
    inner: list[tuple[str, yaml.Node, yaml.Node]] = []
    if isinstance(node, yaml.MappingNode):
        inner = [(k.value if isinstance(k.value, str) else "?", k, v) for k, v in node.value]
    elif isinstance(node, yaml.SequenceNode):
        rows = enumerate(node.value, 1)
        inner = [(str(at), row, row) for at, row in rows if isinstance(row, yaml.MappingNode)]
    if inner and len(keys) < DEEPEST:
        for key, place, value in inner:
            yield from _entries(value, (*keys, key), place.start_mark.line + 1)
    elif keys or not isinstance(node, yaml.MappingNode):
        yield ".".join(keys), line, node


def _override(name: str, node: yaml.Node) -> tuple[Rule[Any], str, Any]:
    if not name:
        raise RulesError("Write each house rule as `name: value`, with a space after the colon.")
    found = find_rule(name)
    kinds = {path: kind for path, _, kind in cells(found[0].default)} if found else {}
    if not found or found[1] not in kinds:
        known = [found[0]] if found else rules().values()
        names = (cell for rule in known for cell in names_in(rule))
        raise RulesError(f"There is no rule value {name}.{nearest(name, names, always=True)}")
    rule, path = found
    try:
        value = reader(kinds[path])(_typed(node, rule.unit))
    except RulesError as error:
        raise RulesError(f"{name}: {error}") from None
    for item in value if isinstance(value, tuple) else (value,):
        if type(item) in (int, Fraction):
            _check_range(rule, name, item)
    return rule, path, to_plain(value)


def _typed(node: yaml.Node, unit: str) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [item.value if isinstance(item, yaml.ScalarNode) else [] for item in node.value]
    if isinstance(node, yaml.MappingNode):
        return {}
    return None if node.tag == _NULL else node.value.removesuffix(unit)


def _check_range(rule: Rule[Any], name: str, number: int | Fraction) -> None:
    least = rule.least
    if least is None:
        written = [value for _, value, _ in cells(rule.default)]
        flat = (n for value in written for n in (value if isinstance(value, tuple) else (value,)))
        least = -(10**15) if any(type(n) in (int, Fraction) and n < 0 for n in flat) else 0
    most = 10**15 if rule.most is None else rule.most
    if rule.positive and number <= 0:
        raise RulesError(f"{name}: expected a number above zero, found {show(number)}.")
    if not least <= number <= most:
        limit = f"at least {show(least)}" if number < least else f"at most {show(most)}"
        raise RulesError(f"{name}: expected {limit}, found {show(number)}.")
