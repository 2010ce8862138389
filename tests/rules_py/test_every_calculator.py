"""What must hold for every calculator and rule, whoever adds it."""

import json
import re
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest

from benchmarks.generated_inputs import some_inputs
from rules_py.browser import reply
from rules_py.core.catalogue import calculators, find_calculator, find_rule, rules
from rules_py.core.plain import reader, to_plain
from rules_py.core.records import Records, read_records
from rules_py.core.rule import cells
from site_build.data.campaign import read_campaign

SAMPLE, _ = read_campaign(Path(__file__).parents[2])
NAMES = [calculator.name for calculator in calculators()]
TRIES = 15


@pytest.fixture(autouse=True)
def _sample():
    with SAMPLE.in_play():
        yield


def check_reply(request):
    """Ask, and check what is true of any reply."""
    shown = reply(request)
    assert shown["say"], request
    assert not shown["notice"], request
    assert "<img" not in shown["html"], request
    assert not re.search(r"\b(nan|inf|None|Fraction)\b\(|=\"(nan|-?inf)\"", shown["html"]), request
    json.dumps(shown["values"], allow_nan=False)
    return shown


@pytest.mark.parametrize("name", NAMES)
def test_the_defaults_give_an_answer(name):
    assert find_calculator(name).summary
    assert check_reply({"calculator": name})["ok"]


@pytest.mark.parametrize("name", NAMES)
def test_any_inputs_give_a_result_or_a_refusal_that_their_link_repeats(name):
    random = Random(name)
    for seed in range(TRIES):
        inputs = some_inputs(find_calculator(name), random)
        shown = check_reply({"calculator": name, "inputs": inputs, "seed": seed})
        if shown["ok"] and seed % 3 == 0:
            linked = dict(parse_qsl(urlsplit(shown["link"]).query, keep_blank_values=True))
            again = reply({"calculator": name, "inputs": linked, "seed": seed + 100})
            assert again["values"] == shown["values"], inputs


def test_pressing_buttons_at_random_never_leaves_records_that_cannot_be_shown():
    random, changes = Random(1), 0
    names = [name for name in NAMES if find_calculator(name).parameter_for(Records)]
    rich = {"calculator": "books", "inputs": {"amount": "5 million"}, "action": "receive"}
    stored = reply(rich)["records"]
    for seed in range(12 * len(names)):
        name = random.choice(names)
        inputs = some_inputs(find_calculator(name), random, read_records(stored))
        request = {"calculator": name, "seed": seed, "records": stored}
        request["inputs"] = inputs if seed % 2 else {}
        if buttons := re.findall(r'data-action="([^"&]+)"', check_reply(request)["html"]):
            pressed = reply(request | {"action": random.choice(buttons)})
            changes += "records" in pressed
            stored = pressed.get("records", stored)
    assert changes > len(names)
    for name in NAMES:
        check_reply({"calculator": name, "records": stored})


def test_every_rule_can_be_found_and_overridden_by_name():
    for name, rule in rules().items():
        assert find_rule(name) == (rule, "")
        paths = [path for path, _, _ in cells(rule.default)]
        assert len(set(paths)) == len(paths), name
        for path, value, kind in cells(rule.default):
            assert find_rule(f"{name}.{path}".rstrip(".")) == (rule, path)
            assert reader(kind)(to_plain(value)) == value, (name, path)
