import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from rules_py.core.campaign import Campaign
from site_build.cli import main
from site_build.runtime.bundle import bundle
from site_build.runtime.own_calculators import load_own_calculators
from site_build.runtime.trial import ask_pyodide
from tests.support import ask

HEAD = 'from rules_py import calculator\n@calculator("Mine")\n'
GOOD = HEAD + "def mine(n: int = 2):\n    return {'twice': n * 2}\n"


@pytest.fixture
def load(tmp_path):
    def write_and_load(**files):
        (tmp_path / "calculators").mkdir(exist_ok=True)
        for name, text in files.items():
            content = text if isinstance(text, bytes) else text.encode()
            (tmp_path / "calculators" / f"{name}.py").write_bytes(content)
        modules, problems = load_own_calculators(tmp_path)
        return Campaign(rulesets=(), own_calculators=modules), [str(each) for each in problems]

    yield write_and_load
    load_own_calculators(tmp_path / "none")


def test_the_example_that_new_writes_is_ten_lines_and_works_from_the_command_line(tmp_path):
    CliRunner().invoke(main, ["new", str(tmp_path)])
    assert len((tmp_path / "calculators/split_loot.py").read_bytes().splitlines()) == 10
    arguments = [
        "calc",
        "split-loot",
        "loot=1,000",
        "crew=3",
        "--json",
        "--campaign",
        str(tmp_path),
    ]
    printed = CliRunner().invoke(main, arguments).output
    assert json.loads(printed)["values"] == {"each_crew_member": 266, "ship_fund": 202}


def test_the_guides_example_works(load):
    guide = Path(__file__).parents[3] / "docs/guide/own-calculators.md"
    *_, example = re.findall(r"```python\n(.*?)```", guide.read_text(encoding="utf-8"), re.DOTALL)
    campaign, problems = load(scavenge=example)
    assert problems == []
    with campaign.in_play():
        assert ask("scavenge", hours=2, wreck="cruiser", rolls="3 4").values["credits"] == 3500


def test_an_edit_is_seen_at_once_and_leaves_no_litter(load, tmp_path):
    for text, expected in ((GOOD, 4), (GOOD.replace("n * 2", "n * 3"), 6)):
        with load(mine=text)[0].in_play():
            assert ask("mine").values == {"twice": expected}
    assert [file.name for file in (tmp_path / "calculators").iterdir()] == ["mine.py"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mine", b"\xef\xbb\xbf" + GOOD.replace("\n", "\r\n").encode()),
        ("My Calculator-2", GOOD),
    ],
)
def test_files_as_people_save_and_name_them(load, tmp_path, name, content):
    campaign, problems = load(**{name: content})
    assert problems == []
    assert bundle(campaign, tmp_path, tmp_path / "site").problems == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GOOD + "def broken(:\n", "mine.py:5: error: SyntaxError"),
        (GOOD + "\nlimit = 1 / 0\n", "mine.py:6: error: ZeroDivisionError"),
        (GOOD + "import not_installed\n", "mine.py:5: error: ModuleNotFoundError"),
        (GOOD + "raise SystemExit\n", "mine.py:5: error: SystemExit"),
        (HEAD + "def mine(n=2): ...\n", "mine.py:2: error: The input n needs a type"),
        (f"{GOOD}# é\n".encode("cp1252"), "mine.py:1: error: Save this file as UTF-8"),
        (GOOD.encode("utf-16"), "mine.py:1: error: Save this file as UTF-8"),
        ("def mine(n: int = 2): ...\n", "mine.py:1: warning: There is no calculator here"),
    ],
)
def test_a_fault_is_reported_with_file_and_line(load, tmp_path, text, expected):
    campaign, [problem] = load(mine=text)
    assert problem.startswith(f"calculators/{expected}")
    assert campaign.own_calculators == ()


def test_two_calculators_may_not_share_a_name(load):
    assert load(a=GOOD, b=GOOD)[1] == [
        "calculators/b.py:2: error: calculators/a.py also has a calculator “mine”."
    ]


@pytest.mark.parametrize("module", ["tkinter", "yaml", "site_build.cli", "multiprocessing.pool"])
def test_an_import_that_the_browser_lacks_is_a_build_error(load, tmp_path, module):
    campaign, _ = load(mine=f"{GOOD}def seldom():\n    import {module}\n")
    [problem] = bundle(campaign, tmp_path, tmp_path / "site").problems
    assert str(problem).startswith(f"calculators/mine.py:6: error: “{module}” is not available")


def test_what_works_here_but_not_in_a_browser_is_a_build_error(load, tmp_path):
    threads = "def mine():\n    __import__('threading').Thread().start()\n    return {}\n"
    reads = "def reads():\n    return {'size': len(open(__file__).read())}\n"
    campaign, problems = load(mine=HEAD + threads, reads=HEAD + reads)
    assert problems == []
    found = bundle(campaign, tmp_path, tmp_path / "site").problems
    assert [(p.file, p.line, p.message.split(":")[1]) for p in found] == [
        ("calculators/mine.py", 4, " RuntimeError"),
        ("calculators/reads.py", 4, " FileNotFoundError"),
    ]


def test_a_dataclass_behaves_in_the_browser_as_it_does_here(load, tmp_path):
    text = """def mine():
    from dataclasses import FrozenInstanceError, dataclass, field, replace
    @dataclass(frozen=True, order=True, slots=True)
    class Crate:
        tons: int = 1
        label: str = field(default_factory=str, compare=False)
    @dataclass
    class Hold:
        crate: Crate
        def __repr__(self):
            return "mine"
    try:
        Crate().tons = 2
    except FrozenInstanceError:
        return {
            "shown": repr(replace(Crate(), label="a")).split(".")[-1] + repr(Hold(Crate())),
            "distinct": len({Crate(1, "a"), Crate(1, "b"), Crate(2)}),
            "ordered": Crate(1) < Crate(2) and Hold(Crate()) == Hold(Crate()),
            "hashable": Hold.__hash__ is not None,
        }
"""
    written = bundle(load(mine=HEAD + text)[0], tmp_path, tmp_path / "site")
    [reply] = ask_pyodide(tmp_path / "site", written.manifest, [{"calculator": "mine"}])
    shown = "Crate(tons=1, label='a')mine"
    assert reply["values"] == {"shown": shown, "distinct": 2, "ordered": True, "hashable": False}


def test_the_rest_of_the_library_loads_on_demand_and_unused_files_stay_home(load, tmp_path):
    text = """def mine():
    import asyncio, datetime, decimal, statistics, icepool
    from calculators._shared import BONUS
    return {
        "day": datetime.datetime.strptime("2 Jan 2000", "%d %b %Y").strftime("%A"),
        "byte": "é".encode("cp1252")[0],
        "median": statistics.median([1, 9, 4]) + BONUS,
        "sum": str(decimal.Decimal("0.1") * 3),
        "mean": (2 @ icepool.d6).mean(),
        "real": hasattr(asyncio, "Queue"),
    }
"""
    campaign, _ = load(mine=HEAD + text, _shared="BONUS = 1", _draft="VILLAIN = 'Orin'")
    site = tmp_path / "site"
    written = bundle(campaign, tmp_path, site)
    [reply] = ask_pyodide(site, written.manifest, [{"calculator": "mine"}])
    expected = {"day": "Sunday", "byte": 0xE9, "median": 5, "sum": "0.3", "mean": 7, "real": True}
    assert reply.get("values", reply) == expected
    assert "_draft" not in (site / written.manifest).read_text(encoding="utf-8")
