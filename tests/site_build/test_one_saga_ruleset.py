"""The two Saga rulesets link to each other, but a campaign may have just one."""

import re
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from site_build.cli import main

CONFIG = "site_name: One\ntheme: material\ndocs_dir: public\nplugins:\n- compendium:\n"


@pytest.mark.parametrize(("ruleset", "other"), [("saga", "forum"), ("forum", "saga")])
def test_it_builds_strictly_with_no_dead_link(tmp_path, ruleset, other):
    for folder in ("docs", "public"):
        (tmp_path / folder).mkdir()
    (tmp_path / "mkdocs.yml").write_text(f"{CONFIG}    rulesets: [{ruleset}]\n", "utf-8")
    site = tmp_path / "site"
    built = CliRunner().invoke(main, ["build", str(tmp_path), "--strict", "--out", str(site)])
    assert built.exit_code == 0, built.output
    assert not (site / "rules" / other).exists()

    targets = {
        (page.parent / urlsplit(address).path).resolve()
        for page in site.rglob("index.html")
        for address in re.findall(r'<a [^>]*href="(?!\w+:)([^"]*)"', page.read_text("utf-8"))
    }
    assert (site / "rules" / ruleset / "hyperspace").resolve() in targets
    assert [target for target in targets if not target.exists()] == []
