import json
import marshal
import subprocess
import sys
import zlib
from dataclasses import replace

import click
import pytest

from rules_py.core.campaign import Campaign
from site_build.runtime import bytecode, pyodide
from site_build.runtime.bundle import bundle
from site_build.runtime.bytecode import Source
from site_build.runtime.cache import cached
from site_build.runtime.imports import imports_of
from site_build.runtime.npm import copy_pinned
from site_build.runtime.rules import reachable

SAGA = Campaign(rulesets=("saga",), data={"worlds": [{"name": "Épée"}]})


def manifest_of(campaign, out):
    return json.loads((out / bundle(campaign, out, out).manifest).read_bytes())


def test_the_site_gets_bytecode_and_licences_but_no_source(tmp_path):
    written = bundle(SAGA, tmp_path, tmp_path)
    on_disk = {
        file.relative_to(tmp_path).as_posix() for file in tmp_path.rglob("*.*") if file.is_file()
    }
    assert on_disk == written.files
    assert not [path for path in on_disk if path.endswith((".py", ".zip"))]
    notices = (tmp_path / written.engine / "NOTICES.txt").read_text(encoding="utf-8")
    for needed in (
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION",
        "MIT License",
    ):
        assert needed in notices
    assert f"github.com/pyodide/pyodide/tree/{pyodide.VERSION}" in notices


def test_a_house_rule_renames_only_the_files_that_it_changes(tmp_path):
    before = bundle(SAGA, tmp_path, tmp_path)
    changed = replace(SAGA, house_rules={"saga.ships.fuel_price": {"": 75}})
    after = bundle(changed, tmp_path, tmp_path)
    assert after.version != before.version
    assert {path.split(".")[0] for path in after.files - before.files} == {
        "assets/data/campaign",
        "assets/rules/manifest",
    }


def test_a_warm_bundle_is_the_same_and_never_starts_pyodide(tmp_path, monkeypatch):
    first = bundle(SAGA, tmp_path, tmp_path / "first")
    monkeypatch.setattr(bytecode, "run_in_pyodide", None)
    assert bundle(SAGA, tmp_path, tmp_path / "second") == first


def test_rulesets_that_are_off_are_not_shipped(tmp_path):
    manifest = manifest_of(Campaign(rulesets=()), tmp_path)
    shipped = set()
    for file in tmp_path.glob("assets/rules/*.bin"):
        shipped.update(marshal.loads(zlib.decompress(file.read_bytes())))
    assert {name.split(".")[1] for name in shipped if name.startswith("rules_py.")} == {
        "browser",
        "core",
        "general",
        "html",
    }
    assert "dice" in manifest["needs"]
    assert "hyperspace" not in manifest["needs"]


def test_a_calculator_has_all_its_imports_fetched_ahead_in_few_files(tmp_path):
    manifest = manifest_of(SAGA, tmp_path)
    listing = "import sys, rules_py.saga.calculators.combat_board; print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", listing], capture_output=True, check=True)
    ours = [name for name in ran.stdout.decode().split() if name.startswith("rules_py")]
    files = {manifest["chunks"][name] for name in [*ours, "icepool"]}
    assert files <= {*manifest["always"], *manifest["needs"]["combat-board"]}
    assert len(files) < len(ours) / 3
    assert manifest["chunks"]["rules_py.saga.combat.fight"] not in manifest["needs"]["hyperspace"]


def test_a_dataset_is_a_file_of_its_own(tmp_path):
    manifest = manifest_of(SAGA, tmp_path)
    assert json.loads((tmp_path / manifest["datasets"]["worlds"]).read_bytes()) == [
        {"name": "Épée"}
    ]
    assert "Épée" not in (tmp_path / manifest["campaign"]).read_text(encoding="utf-8")


def test_imports_are_found_wherever_they_are():
    text = (
        "from . import b\n"
        "if TYPE_CHECKING:\n    import p.typed\n"
        "def later():\n    from ..c import name\n"
        "try:\n    import numpy\nexcept ImportError:\n    pass\n"
    )
    paths = ["p/__init__.py", "p/q/__init__.py", "p/q/b.py", "p/c.py", "p/typed.py"]
    sources = [Source("p/q/a.py", text), *(Source(path, "") for path in paths)]
    found = [(i.module, i.line, i.at_once, i.optional) for i in imports_of(sources[0])]
    assert found == [("p.q", 1, True, False), ("p.c", 5, False, False), ("numpy", 7, True, True)]
    by_name = {source.name: source for source in sources}
    assert set(reachable(["p.q.a"], by_name)) == set(by_name) - {"p.typed"}


def test_a_download_that_is_not_the_pinned_one_is_refused(tmp_path):
    (tmp_path / "pyodide.mjs").write_text("export {};", encoding="utf-8")
    with pytest.raises(click.ClickException, match=r"pyodide\.mjs is not the file"):
        copy_pinned(tmp_path, pyodide.PINNED, tmp_path / "kept")


def test_an_interrupted_entry_is_not_left_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPENDIUM_CACHE", str(tmp_path))

    def interrupted(path):
        path.write_bytes(b"half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("entry", interrupted)
    assert cached("entry", lambda path: path.write_bytes(b"whole")).read_bytes() == b"whole"
