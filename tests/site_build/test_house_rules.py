import json
from dataclasses import replace
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner

from rules_py.core.answer import answer
from rules_py.core.catalogue import calculators
from rules_py.core.rule import cells
from rules_py.html.embeds import calculator_html, rule_html, rule_table_html
from site_build.commands.calc import command
from site_build.data.campaign import read_campaign
from site_build.data.house_rules import read_house_rules
from tests.support import ask

SAMPLE, _ = read_campaign(Path(__file__).parents[2])
CLEAN = "saga.ships.fuel_price: 7.5\nsaga.hyperspace.speed.major: 60\n"


@pytest.fixture
def read(tmp_path):
    def write_and_read(text, encoding="utf-8", name="house-rules.yml"):
        (tmp_path / "data").mkdir(exist_ok=True)
        (tmp_path / "data" / name).write_bytes(text.encode(encoding))
        return read_campaign(tmp_path)

    return write_and_read


def test_one_override_changes_prose_tables_calculators_and_the_command_line(read, tmp_path):
    campaign, problems = read(CLEAN)
    assert not problems
    with campaign.in_play():
        prose = rule_html("saga.ships.fuel_price", root="")
        table = rule_table_html("saga.hyperspace.speed", root="")
        form = calculator_html("hyperspace", {}, root="", form_id="a")
    assert ">7.5<" in prose
    assert ">60<" in table
    assert 'data-value="fuel_cost" value="750"' in form
    assert [html.count(">House rule<") for html in (prose, table, form)] == [1, 1, 1]
    printed = CliRunner().invoke(command, ["hyperspace", "--json", "--campaign", str(tmp_path)])
    assert json.loads(printed.output)["values"]["fuel_cost"] == 750
    assert ask("hyperspace").values["fuel_cost"] == 600


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig", "house-rules.yml"),
        (CLEAN.replace(" ", "\xa0"), "utf-16", "House Rules.YAML"),
        (
            "# Café\nsaga:\n\tships:\n\t\tFuel Price: 7,5\n\thyperspace.speed: {Major: '060'}\n",
            "cp1252",
            "house_rules.yml",
        ),
    ],
)
def test_however_it_is_saved(read, text, encoding, name):
    campaign, problems = read(text, encoding, name)
    assert not problems
    assert campaign.house_rules == {
        "saga.ships.fuel_price": {"": "7.5"},
        "saga.hyperspace.speed": {"major": 60},
    }


@pytest.mark.parametrize("text", ["", "# none yet\n", "---\n", "{}", "saga:\n  ships:\n  # a: 1"])
def test_no_house_rules(read, text):
    campaign, problems = read(text)
    assert (campaign.house_rules, problems) == ({}, [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("saga.ships.fuel_prize: 6", "Did you mean saga.ships.fuel_price?"),
        ("saga.hyperspace.speed.mayor: 6", "Did you mean saga.hyperspace.speed.major?"),
        ("saga.ships.upkeep: lots", "expected a number, found “lots”"),
        ("saga.ships.upkeep:", "expected a number, found nothing"),
        ("saga.ships.upkeep: -1", "expected at least 0"),
        ("saga.hyperspace.speed.minor: 0", "above zero"),
        ("saga.hyperspace.holonet_dc: 2.5", "a whole number"),
        ("saga.shipping.lot_tons: 2dd6", "not a roll"),
        ("saga.ships.fuel_price: 9", "set twice"),
        ("saga: ships: 4", "not YAML"),
    ],
)
def test_a_mistake_is_an_error_with_its_line(read, line, message):
    _, [problem] = read(f"{CLEAN}{line}\n")
    assert (problem.file, problem.line, problem.level) == ("data/house-rules.yml", 3, "error")
    assert message in problem.message


def test_aliases_cannot_multiply_the_work(read):
    levels = "".join(
        f"a{n}: &a{n} {{{', '.join(f'k{k}: *a{n - 1}' for k in range(9))}}}\n" for n in range(1, 12)
    )
    _, [problem] = read(f"a0: &a0 1\n{levels}")
    assert "over 10,000 entries" in problem.message


def test_a_table_that_rerolls_forever_is_stopped(read, tmp_path):
    read("saga.hyperspace.mishaps.twice.faces: 1000000")
    arguments = ["hyperspace", "use_computer=-20", "--campaign", str(tmp_path)]
    printed = CliRunner().invoke(command, arguments)
    assert printed.exit_code == 2
    assert "rolls" in printed.output


def test_the_gm_publishes_starting_records(read):
    text = '{"format": 1, "sections": {"general.books": {"opening_purse": 250}}}'
    campaign, _ = read(text, name="records.json")
    with campaign.in_play():
        assert ask("books").values["purse"] == 250
    _, [problem] = read(text.replace("250", '"lots"'), name="records.json")
    assert "opening_purse" in problem.message


@pytest.mark.parametrize("calculator", calculators(), ids=lambda calculator: calculator.name)
def test_no_house_rule_that_is_accepted_breaks_a_calculator(calculator):
    with SAMPLE.in_play():
        used = answer(calculator, {}).consulted
    for rule, extreme in product(used, (0, 1_000_000)):
        numbers = [path for path, value, _ in cells(rule.default) if type(value) in (int, Fraction)]
        text = "".join(f"{rule.name}.{path}".rstrip(".") + f": {extreme}\n" for path in numbers)
        accepted, _ = read_house_rules(text, "house-rules.yml")
        with replace(SAMPLE, house_rules=accepted).in_play():
            worked = answer(calculator, {})
        assert worked.result or worked.refusals, text
