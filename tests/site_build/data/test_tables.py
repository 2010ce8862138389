from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

import pytest

from rules_py import Input
from rules_py.core.dataset import Dataset
from site_build.data.datasets import read_dataset
from site_build.data.files import Findings
from site_build.data.on_demand import open_campaign


@dataclass(frozen=True)
class Crate:
    name: str
    unit_price: Annotated[int, Input(least=0)]
    tons: Fraction = Fraction(1)
    tags: tuple[str, ...] = ()
    sealed: bool = False


CRATES = Dataset(__name__, "crates", Crate, also={"cost": "unit_price"})
EXPECTED = [
    {"name": "Épice", "unit_price": 1500, "tons": "1.125", "tags": ["a", "b"], "sealed": True},
    {"name": "Ore", "unit_price": 20, "tons": 1, "tags": [], "sealed": False},
]


def read(tmp_path, name, content, gm=False):
    (tmp_path / "data").mkdir(exist_ok=True)
    data = content if isinstance(content, bytes) else content.encode()
    (tmp_path / "data" / name).write_bytes(data)
    findings = Findings()
    return read_dataset(CRATES, tmp_path, findings, gm=gm), findings


CLEAN = 'name,unit_price,tons,tags,sealed\nÉpice,1500,1.125,"a, b",yes\nOre,20,,,\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("crates.csv", CLEAN),
        ("crates.csv", CLEAN.replace("Ore", "Subtotal:,1500\nOre").replace("1.125", "1.125 t")),
        ("Crates.CSV", CLEAN.replace("\n", "\r\n").encode("utf-16")),
        ("crates.csv", CLEAN.replace("1500", '"1,500"').encode("cp1252")),
        (
            "crates.csv",
            (
                "Our crates, by name\n;;\nNAME;Cost (cr);Tons;Tags;Sealed;Mine\n\n"
                "Épice;1.500;1,125;a, b;x;?\n;;;\n Ore ;20\n"
            ),
        ),
        (
            "crates.yml",
            (
                "crates:\n- Name: Épice\n  cost: 1,500\n  tons: 1.125\n  tags: [a, b]\n"
                "  sealed: yes\n- {name: Ore, unit price: 20}\n"
            ),
        ),
        ("crates.yml", "Épice: {cost: 1500, tons: 1.125, tags: a;b, sealed: on}\nOre: {cost: 20}"),
        (
            "crates.json",
            (
                '[{"name": "Épice", "unitPrice": 1500, "tons": 1.125, "tags": ["a", "b"],'
                ' "sealed": true}, {"name": "Ore", "cost": 20, "tons": null}]'
            ),
        ),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name, content):
    rows, findings = read(tmp_path, name, content)
    assert (rows, findings.problems) == (EXPECTED, [])


@pytest.mark.parametrize("mark", ["yes", "TRUE", "x", "until act 2"])
def test_a_secret_row_is_dropped_and_handed_to_the_leak_scan(tmp_path, mark):
    text = f"name,cost,Secret?,Why\nOre,1,no,\nKyber,2,{mark},A trap\n"
    rows, findings = read(tmp_path, "crates.csv", text)
    assert [row["name"] for row in rows] == ["Ore"]
    assert findings.secrets == [("data/crates.csv", 3, "Kyber\n2\nA trap")]
    assert len(read(tmp_path, "crates.csv", text, gm=True)[0]) == 2


@pytest.mark.parametrize(
    ("heading", "public", "secret"),
    [
        ("Public?", "yes", "no"),
        ("Known to players", "", "FALSE"),
        ("Spoiler", "It glows", "x"),
        ("Is hidden (y/n)", "n", "y"),
    ],
)
def test_a_column_that_is_nearly_the_secret_one_hides_and_warns(tmp_path, heading, public, secret):
    text = f"name,cost,{heading},Sold\nOre,1,{public},no\nKyber,2,{secret},yes\n"
    rows, findings = read(tmp_path, "crates.csv", text)
    assert [row["name"] for row in rows] == ["Ore"]
    assert [(problem.line, problem.level) for problem in findings.problems] == [(3, "warning")]


def test_a_secret_mark_is_inherited_through_a_yaml_merge(tmp_path):
    text = "- &a {name: A, cost: 1, secret: true}\n- {<<: *a, name: B}\n"
    assert read(tmp_path, "crates.yml", text)[0] == []


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("crates.csv", "name;cost;tons\nOre;1;1,500\n", 2, "thousands or a decimal"),
        ("crates.csv", "name,cost,secret\nOre,1,500,yes\n", 2, "more cells"),
        ("crates.csv", "name,cost,secert\nOre,1,yes\n", 2, "Did you mean secret"),
        ("crates.csv", 'name,cost,tons\n"Ore,1,1\nTin,2,2\n', 2, "never closed"),
        ("crates.csv", "name,cost\n\nOre,-1\n", 3, "Ore: unit_price: expected a whole number from"),
        ("crates.csv", "Ore,1\n", 1, "No row of headings"),
        ("crates.yml", BOMB, 1, "levels"),
        ("crates.xlsx", "PK", 1, "Save it as CSV"),
    ],
)
def test_a_doubtful_table_stops_with_its_line_and_cause(tmp_path, name, text, line, words):
    [problem] = read(tmp_path, name, text)[1].errors
    assert problem.line == line
    assert words in problem.message


@pytest.mark.parametrize("name", ["Crates - Sheet1.csv", "crates (1).csv", "crates.csv.txt"])
def test_a_file_that_is_nearly_named_right_gets_a_warning(tmp_path, name):
    for other in ("crates.csv", "crates.xlsx", "crates-sold.csv"):
        read(tmp_path, other, CLEAN)
    rows, findings = read(tmp_path, name, "name,cost\nTin,1")
    assert rows == EXPECTED
    assert [(p.file, p.level) for p in findings.problems] == [(f"data/{name}", "warning")]


def test_an_opened_campaign_reads_a_dataset_only_when_asked(tmp_path):
    read(tmp_path, "crates.csv", CLEAN)
    campaign, _ = open_campaign(tmp_path)
    assert not list(campaign.data)
    with campaign.in_play():
        assert CRATES.rows[1] == Crate("Ore", 20)
