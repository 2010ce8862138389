import os
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from site_build.cli import main
from site_build.deploy.branch import PagesBranch
from site_build.deploy.git import GitError, git, without_sign_in
from site_build.deploy.remote import find_remote, site_address

CONFIG = (
    "site_name: Test\ntheme: material\ndocs_dir: public\nplugins:\n- compendium: {rulesets: []}\n"
)


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
    return folder


@pytest.fixture(autouse=True)
def awkward_git_settings(tmp_path, monkeypatch):
    """No name or email, and settings that would each spoil a site."""
    ignored = write(tmp_path, {"ignored": "*.wasm\n*.bin\n"}) / "ignored"
    settings = f"[core]\nautocrlf = true\nexcludesFile = {ignored.as_posix()}\n"
    write(tmp_path, {"gitconfig": settings + "[commit]\ngpgSign = true\n"})
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--bare", "--object-format=sha1", "remote.git")
    return tmp_path / "remote.git"


@pytest.fixture
def campaign(tmp_path):
    notes = {"docs/Orin.md": "Orin flies the Kestrel.", "docs/GM/Plot.md": "The duke is a traitor."}
    return write(tmp_path / "my campaign", {"mkdocs.yml": CONFIG, "public/.gitkeep": "", **notes})


def deploy(campaign, *arguments):
    return CliRunner().invoke(main, ["deploy", str(campaign), *map(str, arguments)])


def push(remote, branch, files):
    work = write(remote.with_name(f"work-{branch}"), files)
    git(work, "init")
    git(work, "add", "--all")
    git(work, "commit", "--no-gpg-sign", "-m", "By hand")
    git(work, "push", "--force", str(remote), f"HEAD:refs/heads/{branch}")


def branch_of(remote, name="scratch"):
    remote.with_name(name).mkdir()
    return PagesBranch(str(remote), remote.with_name(name))


def tiny_site(folder, marker="player"):
    return write(folder, {".compendium": marker, "index.html": "Hello\r\n"})


def test_a_redeploy_leaves_nothing_of_a_page_that_is_now_secret(campaign, remote):
    push(remote, "main", {"README.md": "Hello"})
    push(remote, "gh-pages", {"CNAME": "rim.example.org"})
    main_before = git(remote, "rev-parse", "main")

    first = deploy(campaign, "--remote", remote)
    assert "https://rim.example.org/" in first.output
    assert "Kestrel" in git(remote, "show", "gh-pages:orin/index.html")
    write(campaign, {"docs/Orin.md": "---\nsecret: true\n---\nOrin flies the Kestrel."})
    assert deploy(campaign).exit_code == 0  # to the same place, remembered

    assert git(remote, "rev-list", "--count", "gh-pages") == "1"
    names = git(remote, "ls-tree", "-r", "--name-only", "gh-pages").splitlines()
    assert {"index.html", ".nojekyll", "service-worker.js"} <= set(names)
    assert any(name.endswith("pyodide.asm.wasm") for name in names)
    assert not [name for name in names if "orin" in name or name.endswith((".md", ".yml"))]
    assert git(remote, "grep", "-l", "Test", "gh-pages", "--", "index.html")
    with pytest.raises(GitError, match=r"^$"):  # git's way of finding nothing
        git(remote, "grep", "-l", "-E", "Kestrel|traitor", "gh-pages")
    assert git(remote, "show", "gh-pages:CNAME") == "rim.example.org"
    assert git(remote, "for-each-ref", "--format=%(refname:short)").split() == ["gh-pages", "main"]
    assert git(remote, "rev-parse", "main") == main_before
    assert not (campaign / ".git").exists()


def test_the_address_comes_from_the_remote(campaign, remote, tmp_path):
    """Git itself turns the GitHub address into the local repository."""
    url = "https://github.com/Ana/outer-rim.git"
    git(tmp_path, "config", "--global", f"url.{remote.as_posix()}.insteadOf", url)
    git(tmp_path, "config", "--global", "protocol.https.allow", "never")
    assert "https://ana.github.io/outer-rim/" in deploy(campaign, "--remote", url).output
    assert 'href="/outer-rim/assets/' in git(remote, "show", "gh-pages:404.html")


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("https://github.com/Ana/Outer-Rim", "https://ana.github.io/Outer-Rim/"),
        ("github.com/ana/rim/settings/pages", "https://ana.github.io/rim/"),
        (" https://www.github.com/ana/rim.v2.git/ ", "https://ana.github.io/rim.v2/"),
        ("git@github.com:ana/rim.git", "https://ana.github.io/rim/"),
        ("git@github.com:77/rim.git", "https://77.github.io/rim/"),
        ("ssh://git@ssh.github.com:443/ana/rim.git", "https://ana.github.io/rim/"),
        ("https://token@github.com/Ana/ana.github.io", "https://ana.github.io/"),
        ("https://example.org/github.com/ana/rim", None),
    ],
)
def test_site_addresses(tmp_path, given, address):
    assert site_address(find_remote(tmp_path, given), None) == address


def test_a_token_in_the_address_is_never_shown():
    assert without_sign_in("at https://ana:tok@github.com/a/b") == "at https://github.com/a/b"
    assert (
        without_sign_in("ssh://ana@example.org/b") == "ssh://ana@example.org/b"
    )  # it needs the name


def test_only_the_campaigns_own_origin_is_a_default(campaign, remote):
    git(campaign.parent, "init")
    git(campaign.parent, "remote", "add", "origin", str(remote))
    assert "--remote" in deploy(campaign).output
    assert find_remote(campaign.parent, None) == str(remote.resolve())


def test_a_gm_build_is_refused(campaign, remote, tmp_path):
    assert "never published" in deploy(campaign, "--gm", "--remote", remote).output
    with pytest.raises(click.ClickException, match="Only a player build"):
        branch_of(remote).replace_with(tiny_site(tmp_path / "site", "gm"))
    assert git(remote, "for-each-ref") == ""


def test_a_failed_build_or_a_missing_repository_publishes_nothing(campaign, remote):
    assert "Nothing was published" in deploy(campaign, "--remote", remote / "typo").output
    write(campaign, {"calculators/bad.py": "def ("})
    assert "calculators/bad.py:1" in deploy(campaign, "--remote", remote).output
    assert git(remote, "for-each-ref") == ""


def test_someone_elses_branch_is_saved_before_it_is_replaced(remote, tmp_path):
    push(remote, "gh-pages", {"index.html": "My blog"})
    push(remote, "gh-pages", {"post.html": "A post"})
    branch = branch_of(remote)
    copy = branch.keep_if_foreign(tmp_path)
    branch.replace_with(tiny_site(tmp_path / "site"))
    assert git(remote, "cat-file", "-s", "gh-pages:index.html") == "7"  # its CR is still there
    git(tmp_path, "clone", "--branch=gh-pages", str(copy), "restored")
    assert git(tmp_path / "restored", "show", "HEAD~:index.html") == "My blog"
    assert branch_of(remote, "again").keep_if_foreign(tmp_path) is None


def test_a_domain_set_during_the_build_is_not_overwritten(remote, tmp_path):
    branch = branch_of(remote)
    push(remote, "gh-pages", {"CNAME": "rim.example.org"})
    with pytest.raises(GitError, match="Nothing was published"):
        branch.replace_with(tiny_site(tmp_path / "site"))
    assert git(remote, "show", "gh-pages:CNAME") == "rim.example.org"


@pytest.mark.skipif(os.name == "nt", reason="The hook ends a POSIX process group.")
def test_a_deploy_killed_while_pushing_loses_nothing(campaign, remote, tmp_path):
    branch_of(remote).replace_with(tiny_site(tmp_path / "site"))
    before = git(remote, "rev-parse", "gh-pages")
    hook = write(remote, {"hooks/pre-receive": "#!/bin/sh\nkill -9 0\n"}) / "hooks/pre-receive"
    hook.chmod(0o755)
    command = [sys.executable, "-m", "site_build", "deploy", campaign, "--remote", remote]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    # In a session of its own, so that the hook's group is the deploy and nothing else.
    assert (
        subprocess.run(command, env=environment, start_new_session=True, check=False).returncode
        == -9
    )
    assert git(remote, "rev-parse", "gh-pages") == before
    assert (campaign / "docs/GM/Plot.md").is_file()

    hook.unlink()
    assert deploy(campaign, "--remote", remote).exit_code == 0
    assert "Kestrel" in git(remote, "show", "gh-pages:orin/index.html")
