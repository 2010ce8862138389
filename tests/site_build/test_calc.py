import json

import pytest
from click.testing import CliRunner

from site_build.commands.calc import command
from tests.vaults import CONFIG, write


@pytest.fixture
def calc(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(command, arguments)


def test_json_has_plain_values(calc):
    values = json.loads(calc("hyperspace", "parsecs=1,000", "route=Minor", "--json").output)[
        "values"
    ]
    assert (values["hours"], values["mishap_chance"]) == (100, 0.25)


def test_text_shows_the_working(calc):
    assert "1,200 parsecs ÷ 50 an hour = 24 base hours" in calc("hyperspace").output


def test_a_seed_repeats_and_no_seed_does_not(calc):
    def roll(*seed):
        return json.loads(calc("dice", "expression=9d1000", "--json", *seed).output)["working"]

    assert roll("--seed", "4") == roll("--seed", "4")
    assert roll() != roll()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hyperspace", "parsecs=far"], "parsecs: Distance takes a number from 0"),
        (["hyperspace", "route=scenic"], "route: Route takes super-hyperroute, major"),
        (["hyperspace", "parsec=1"], "Did you mean parsecs?"),
        (["hyperspace", "parsecs"], "key=value"),
        (["hyperspace", "haste=1", "haste=2"], "haste: it is given twice"),
        (["hyperspce"], "Did you mean hyperspace?"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_field(calc, arguments, message):
    printed = calc(*arguments)
    assert printed.exit_code == 2
    assert message in printed.stderr


def test_listing(calc):
    assert "passengers" in calc("--list").output
    assert "legs.N.route=minor" in calc("hyperspace", "--list").output


def test_what_is_kept_between_answers_follows_every_edit(tmp_path):
    def values(*arguments):
        printed = CliRunner().invoke(command, [*arguments, "--json", "--campaign", str(tmp_path)])
        return json.loads(printed.output)["values"] if printed.exit_code == 0 else printed.output

    (tmp_path / "mkdocs.yml").write_text("site_name: Rim\n", encoding="utf-8")
    (tmp_path / "data").mkdir()
    rules = tmp_path / "data" / "house-rules.yml"
    for price in (7, 10):
        rules.write_text(f"saga.ships.fuel_price: {price}", encoding="utf-8")
        assert [values("hyperspace")["fuel_cost"] for _ in range(2)] == [120 * price] * 2
    rules.write_text("saga.ships.fuel_price: dear", encoding="utf-8")
    assert all("expected a number" in values("hyperspace") for _ in range(2))
    rules.unlink()
    assert values("hyperspace")["fuel_cost"] == 600


def test_the_kept_galaxy_follows_the_notes_the_table_and_the_settings(tmp_path):
    def parsecs():
        journey = ["route", "origin=Home", "destination=Away", "--json", "--campaign", tmp_path]
        printed = CliRunner().invoke(command, list(map(str, journey)))
        return json.loads(printed.output)["values"]["parsecs"] if printed.exit_code == 0 else None

    def away(x, more=""):
        return {"docs/Away.md": f"---\ntype: world\nx: {x}\ny: 0\n{more}---\n"}

    (tmp_path / "public").mkdir()
    write(tmp_path, {"mkdocs.yml": CONFIG, "data/worlds.csv": "name,x,y\nHome,0,0\n", **away(30)})
    assert [parsecs(), parsecs()] == [30, 30]
    write(tmp_path, away(400))
    assert parsecs() == 400
    write(tmp_path, {"data/worlds.csv": "name,x,y\nHome,100,0\n"})
    assert parsecs() == 300
    write(tmp_path, {"mkdocs.yml": CONFIG.replace("notes: docs", "publish: marked")})
    assert parsecs() is None
    write(tmp_path, away(400, "publish: true\n"))
    assert parsecs() == 300
    assert (tmp_path / ".cache/calc/.gitignore").read_text(encoding="utf-8") == "*\n"
