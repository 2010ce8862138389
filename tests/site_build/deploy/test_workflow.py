import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from site_build.deploy import actions
from site_build.deploy.workflow import WORKFLOW, add_workflow, source_of, workflow_text

REPOSITORY = Path(__file__).parents[3]
CONFIG = (
    "site_name: T\ntheme: material\ndocs_dir: public\nplugins:\n- compendium:\n    rulesets: []\n"
)


def test_our_own_workflow_is_the_one_that_gms_get():
    assert (REPOSITORY / WORKFLOW).read_text(encoding="utf-8") == workflow_text(".")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_workflows_pass_actionlint(tmp_path):
    add_workflow(tmp_path)
    files = [tmp_path / WORKFLOW, *(REPOSITORY / WORKFLOW.parent).iterdir()]
    checked = subprocess.run(["actionlint", *files], capture_output=True, check=False)
    assert (checked.returncode, checked.stdout) == (0, b"")


def test_the_workflow_installs_what_the_gm_installed(tmp_path):
    cloned = {"url": "https://example.org/cc.git", "vcs_info": {"commit_id": "abc123"}}
    steps = yaml.safe_load(workflow_text(source_of(cloned, tmp_path)))["jobs"]["build"]["steps"]
    assert steps[2]["env"] == {"SOURCE": "git+https://example.org/cc.git@abc123"}

    (tmp_path / ".github").mkdir()
    (wheel := tmp_path / "my downloads.whl").write_bytes(b"wheel")
    assert (tmp_path / source_of({"url": wheel.as_uri()}, tmp_path)).parent.name == ".github"
    assert (tmp_path / ".github" / wheel.name).read_bytes() == b"wheel"
    assert source_of({}, tmp_path) == ""


@pytest.mark.parametrize(
    ("private", "note", "option", "built"),
    [
        ("false", "Open.\n\n> [!secret]\n> A traitor.", "", False),
        ("false", "---\nsecret: true\n---\nA traitor.", "", False),
        ("false", "Open. %% A traitor. %%", "", False),
        ("false", "Open.", "", True),
        ("true", "Open. %% A traitor. %%", "", True),
        ("false", "Open. %% A traitor. %%", "    secrets_are_examples: true", True),
    ],
)
def test_secrets_in_a_public_repository_fail(tmp_path, monkeypatch, private, note, option, built):
    for folder in ("docs", "public"):
        (tmp_path / folder).mkdir()
    (tmp_path / "mkdocs.yml").write_text(CONFIG + option, encoding="utf-8")
    (tmp_path / "docs/Duke.md").write_text(note, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    calls = []
    monkeypatch.setattr(actions, "build_site", lambda settings, _: calls.append(settings.base_path))
    arguments = ["--private", private, "--site-url", "https://ana.github.io/rim", "--out", "site"]
    result = CliRunner().invoke(actions.main, arguments)
    assert (result.exit_code, calls) == ((0, ["/rim/"]) if built else (1, []))
    assert built or ("repository is public" in result.output and "docs/Duke.md" in result.output)
    assert "traitor" not in result.output
