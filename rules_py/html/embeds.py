"""What a page can ask for by name: a calculator, a rule's value or a rule's table."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from rules_py.core.answer import Answer, answer
from rules_py.core.calculator import Calculator
from rules_py.core.campaign import per_campaign
from rules_py.core.catalogue import find_calculator, find_rule, rules
from rules_py.core.errors import RulesError, nearest
from rules_py.core.records import Records
from rules_py.core.rule import Rule, parts
from rules_py.html.form import form_inside
from rules_py.html.markup import Html, rule_address, tag
from rules_py.html.rule_values import cell_html, names_in, table_html, value_at


def calculator_html(
    name: str, presets: Mapping[str, Any], *, root: str, form_id: str, own_page: bool = False
) -> Html:
    """A form with its default answer already in it. A wrong preset is a `RulesError`."""
    calculator = find_calculator(name)
    given = dict(_flat(presets))
    first = _first_answer(calculator, tuple(given.items()))
    if faults := [refusal for refusal in first.refusals if refusal.field in given]:
        raise RulesError(" ".join(f"{refusal.field}: {refusal}" for refusal in faults))
    if own_page:
        heading = calculator.page and tag(
            "a", "Read the rules", href=rule_address(calculator.page, root)
        )
    else:
        heading = tag("a", calculator.title, href=f"{root}calculators/{calculator.name}/")
    return tag(
        "form",
        tag("div", heading, tag("span", class_="calc-status", role="status"), class_="calc-head"),
        tag("div", form_inside(first, form_id, root), class_="calc-body"),
        id=form_id,
        class_="calc",
        aria_label=calculator.title,
        autocomplete="off",
        data_calculator=calculator.name,
        data_state="static",
        data_presets=json.dumps(given) if given else None,
        data_own_page=own_page,
        data_records=bool(calculator.parameter_for(Records)),
        data_pagefind_ignore="all",
    )


@per_campaign
def _first_answer(calculator: Calculator[...], given: tuple[tuple[str, str], ...]) -> Answer:
    """Most calculators are on their own page and beside their rule."""
    return answer(calculator, dict(given))


def rule_html(name: str, *, root: str) -> Html:
    """One value, for a sentence. The sentence supplies the unit."""
    rule, path, value = _look_up(name)
    if parts(value) is not None:
        raise RulesError(f"{name} is a table: show it with rule-table, or name one of its cells.")
    return cell_html(rule, path, value)


def rule_table_html(name: str, *, root: str) -> Html:
    """A table of values."""
    rule, path, value = _look_up(name)
    if parts(value) is None:
        raise RulesError(f"{name} is one value: show it with `rule: {name}`.")
    return table_html(rule, path, value)


def _look_up(name: str) -> tuple[Rule[Any], str, Any]:
    if found := find_rule(name.strip()):
        try:
            return *found, value_at(*found)
        except KeyError:
            pass
    names = names_in(found[0]) if found else rules()
    raise RulesError(f"There is no rule called {name}.{nearest(name, names, always=True)}")


def _flat(presets: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Presets as YAML gives them, under the flat names that forms use."""
    for key, value in presets.items():
        name = f"{prefix}{key}"
        if isinstance(value, list) and value and all(isinstance(row, Mapping) for row in value):
            for number, row in enumerate(value, 1):
                yield from _flat(row, f"{name}.{number}.")
        elif isinstance(value, list):
            yield name, ", ".join(map(str, value))
        else:
            yield name, "" if value is None else str(value)
