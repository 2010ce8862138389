import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from site_build.deploy import public_repository
from site_build.deploy.workflow import WORKFLOW, add_workflow, source_of, workflow_text

REPOSITORY = Path(__file__).parents[3]
CONFIG = """site_name: T
theme: material
docs_dir: public
plugins:
- compendium:
    rulesets: [saga]
"""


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


def test_a_public_repository_is_checked_before_anything_is_built():
    steps = yaml.safe_load(workflow_text("."))["jobs"]["build"]["steps"]
    guard, build = (step for step in steps[3:] if "run" in step)
    assert guard["if"] == "${{ !github.event.repository.private }}"
    assert guard["run"] == f"python -m {public_repository.__name__}"
    assert build["run"].startswith("compendium build ")


@pytest.mark.parametrize(
    ("file", "text", "blamed"),
    [
        ("docs/Duke.md", "Open.\n\n> [!secret]\n> A traitor.", "docs/Duke.md"),
        ("docs/Duke.md", "---\nsecret: true\n---\nA traitor.", "docs/Duke.md"),
        ("docs/Duke.md", "Open. %% A traitor. %%", "docs/Duke.md"),
        ("docs/GM/map.png", "A traitor's lair.", "docs/GM"),
        ("data/worlds.csv", "name,x,y,secret\nHome,1,1,\ntraitor,2,2,yes\n", "data/"),
        ("docs/Duke.md", "Open.", None),
        ("docs/unused.png", "Not published, but no secret.", None),
    ],
)
def test_secrets_fail_unless_they_are_examples(tmp_path, monkeypatch, file, text, blamed):
    for folder in ("docs/GM" if "GM" in file else "docs", "data", "public"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / file).write_text(text, encoding="utf-8")
    (tmp_path / "mkdocs.yml").write_text(CONFIG, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(public_repository.main)
    assert result.exit_code == bool(blamed)
    assert not blamed or ("repository is public" in result.output and blamed in result.output)
    assert "traitor" not in result.output

    (tmp_path / "mkdocs.yml").write_text(f"{CONFIG}    secrets_are_examples: true", "utf-8")
    assert CliRunner().invoke(public_repository.main).exit_code == 0
