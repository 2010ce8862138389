"""`new`, `build` and `serve`, and MkDocs's own commands, as a GM runs them."""

import gzip
import mimetypes
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import pytest
from click.testing import CliRunner
from mkdocs.__main__ import cli as mkdocs

from site_build.cli import main
from site_build.plugin import load_settings
from site_build.site.preview import Preview
from site_build.site.server import Server

REPOSITORY = Path(__file__).parents[2]
CONFIG = """\
site_name: Rim <b>& Beyond
site_url: https://example.org/campaign/
theme: material
docs_dir: public
plugins:
  - compendium:
      rulesets: []
"""
NOTES = {
    "index.md": "# The Rim\n\nAsk [[Orin]].",
    "People/Orin.md": "A pilot.\n\n> [!secret]\n> He is the quisling.",
    "People/Vessa.md": "A wayfarer. See [[Orin]].",
    "GM/Plans.md": "The moon is a counterfeit.",
}


def run(*args, status=0, command=main):
    result = CliRunner().invoke(command, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")


def contents(site):
    """Every file of a site, with the search index unpacked."""
    files = {f.relative_to(site).as_posix(): f.read_bytes() for f in site.rglob("*") if f.is_file()}
    return {path: gzip.decompress(data) if ".pf_" in path else data for path, data in files.items()}


def holding(site, word):
    files = contents(site).items()
    return [path for path, data in files if word.encode() in data and "/python/" not in path]


@pytest.fixture
def campaign(tmp_path):
    folder = tmp_path / "campaign"
    write(folder, {"mkdocs.yml": CONFIG, "public/CNAME": "rim.example"})
    write(folder / "docs", NOTES)
    return folder


def test_new_then_build_gives_a_site_with_the_rulebook_and_no_secrets(tmp_path):
    run("new", tmp_path / "far-rim", "--rulesets", "saga")
    run("build", tmp_path / "far-rim", "--strict")
    site = tmp_path / "far-rim" / "site"
    assert "<title>Far Rim</title>" in (site / "index.html").read_text("utf-8")
    assert 'class="cc-badge"' in (site / "rules/saga/hyperspace/index.html").read_text("utf-8")
    assert "data-own-page" in (site / "calculators/hyperspace/index.html").read_text("utf-8")
    assert not holding(site, "harbourmaster")
    assert [
        path.name for path in (site / "rules").iterdir() if path.name in ("forum", "hives")
    ] == []


def test_new_takes_the_rulesets_that_the_gm_names(tmp_path):
    run("new", tmp_path / "all")
    run("new", tmp_path / "two", "--rulesets", "Hives, forum")
    run("new", tmp_path / "none", "--rulesets", "none")
    assert len(load_settings(tmp_path / "all").rulesets) == 5
    assert load_settings(tmp_path / "two").rulesets == ("forum", "hives")
    assert load_settings(tmp_path / "none").rulesets == ()
    assert not (tmp_path / "none/data/worlds.csv").exists()
    assert "sage is not one of saga" in run("new", tmp_path / "x", "--rulesets", "sage", status=2)


def test_new_from_a_vault_neither_copies_it_nor_writes_to_it(tmp_path):
    vault, folder = tmp_path / "Bo's vault #1", tmp_path / "c"
    write(vault, NOTES)
    write(folder, {".gitignore": "mine"})
    before = contents(vault)
    run("new", folder, "--from", vault)
    assert load_settings(folder).notes == vault.resolve()
    assert not holding(folder, "A pilot")
    assert {"mine", "/site-gm/", "/.cache/"} <= set(
        (folder / ".gitignore").read_text("utf-8").split()
    )
    assert "inside your notes" in run("new", vault / "site", "--from", vault, status=1)
    (vault / ".obsidian").mkdir()
    assert "--from" in run("new", vault, status=1)
    assert "already has" in run("new", folder, status=1)
    assert contents(vault) == before


def test_a_gm_build_is_marked_and_separate_and_a_player_build_leaves_none_of_it(campaign):
    run("build", campaign, "--gm")
    out = campaign / "site-gm"
    assert not (campaign / "site").exists()
    assert "people/orin/index.html" in holding(out, "quisling")
    assert "GM’s copy" in (out / "index.html").read_text("utf-8")
    assert not (out / "service-worker.js").exists()
    assert (out / ".gitignore").read_bytes() == b"*\n"
    run("build", campaign, "--out", out)
    assert holding(out, "quisling") == holding(out, "counterfeit") == holding(out, "Plans") == []


def test_mkdocs_builds_the_same_site(campaign):
    run("build", campaign, "--out", campaign / "ours")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", campaign / "mkdocs.yml"]
    subprocess.run(command, cwd=REPOSITORY, check=True, capture_output=True)
    files = contents(campaign / "site")
    assert files == contents(campaign / "ours")
    assert files["CNAME"] == b"rim.example"
    assert b"Rim &lt;b&gt;&amp; Beyond" in files["index.html"]
    assert b"<b>" not in files["index.html"]
    assert not re.search(rb'(href|src)="(?!/campaign/|#)', files["404.html"])
    # With no ruleset it is a site for any game.
    assert not [path for path in files if "saga" in path or path.startswith("rules/")]
    assert not holding(campaign / "site", "yperspace jump")


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        (["gh-deploy"], "compendium deploy"),
        (["build", "--dirty"], "compendium build"),
        (["serve", "--dirty"], "compendium serve"),
    ],
)
def test_mkdocs_commands_that_keep_withdrawn_pages_are_refused(campaign, args, advice):
    assert advice in run(*args, "-q", "-f", campaign / "mkdocs.yml", status=1, command=mkdocs)
    assert not (campaign / "site").exists()


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        # A builder that ignores plugins, as Zensical does, publishes all of `docs_dir`.
        (CONFIG.replace("docs_dir: public\n", ""), "`docs_dir` is published as it is"),
        (CONFIG + "      notes: nowhere\n", "does not exist"),
        (CONFIG + "      publsh: marked\n", "publsh"),
        (CONFIG + "publish: marked\n", "indent `publish`"),
        (CONFIG + "exclude_docs: People/\n", "hides no notes"),
        (CONFIG.replace("[]", "[sage]"), "sage"),
        (CONFIG.partition("plugins")[0], "must list `compendium`"),
        ("plugins: [compendium: {publish: marked}]\n" + CONFIG, "`plugins` is given twice"),
        (CONFIG + "      publish: marked\n      publish: all\n", "`publish` is given twice"),
        (CONFIG + "compendium:\n  publish: marked\n", "indented like this"),
        (CONFIG + "  - compendium:\n      publish: marked\n", "indented like this"),
        (CONFIG + "    publish: marked\n", "indented like this"),
        (CONFIG.replace("material", "{name: material, language: english}"), "english"),
        ("site_name: [", "line 1"),
    ],
)
def test_a_wrong_configuration_is_refused_with_its_cause(campaign, config, cause):
    write(campaign, {"mkdocs.yml": config})
    assert cause in run("build", campaign, status=1)


@pytest.mark.parametrize(
    ("written", "rulesets"),
    [
        ("", ()),
        ("saga", ("saga",)),
        ("none", ()),
        ("hives, saga", ("saga", "hives")),
        ("[Forum]", ("forum",)),
    ],
)
def test_rulesets_as_people_write_them(campaign, written, rulesets):
    write(campaign, {"mkdocs.yml": CONFIG.replace("[]", written)})
    assert load_settings(campaign).rulesets == rulesets


def test_settings_that_have_no_effect_are_named(campaign, capsys):
    extensions = "markdown_extensions: [admonition, pymdownx.keys, toc: {permalink: true}]\n"
    write(campaign, {"mkdocs.yml": f"{CONFIG}  - search\n{extensions}nav: [index.md]\n"})
    load_settings(campaign)
    assert "no effect on this site: nav, pymdownx.keys, search." in capsys.readouterr().err


def test_a_missing_file_that_a_setting_names_is_reported(campaign, capsys):
    styles = "extra_css: ['a.css?v=2', b.css, https://example.org/c.css]\n"
    write(campaign, {"mkdocs.yml": CONFIG + styles, "public/a.css": ""})
    load_settings(campaign)
    assert re.findall(r"There is no (\S+)", capsys.readouterr().err) == ["b.css"]


def test_a_note_put_in_the_public_folder_is_not_published(campaign):
    write(campaign, {"public/Recap.md": "%% Orin lied. %%", "public/404.html": "Lost"})
    assert "public/Recap.md:1: warning" in run("build", campaign)
    assert not holding(campaign / "site", "Orin lied")
    assert (campaign / "site/404.html").read_bytes() == b"Lost"


def test_warnings_fail_only_a_strict_build_which_keeps_the_last_site(campaign):
    write(campaign, {"docs/Log.md": "\nSee [[Nobody]]."})
    assert "Log.md:2: warning" in run("build", campaign)
    before = contents(campaign / "site")
    write(campaign, {"docs/New.md": "Fresh."})
    assert "Log.md:2: warning" in run("build", campaign, "--strict", status=1)
    assert contents(campaign / "site") == before


@pytest.mark.parametrize("end", [subprocess.Popen.kill, subprocess.Popen.terminate])
def test_a_build_ended_midway_leaves_the_last_good_site(campaign, end):
    run("build", campaign)
    before, beside = contents(campaign / "site"), set(campaign.iterdir())
    write(campaign, {"docs/New.md": "Fresh."})
    # It halts with its pages written and their index begun.
    halting = (
        "import time; from site_build.cli import main; from site_build.site.build import Site\n"
        "Site._leak_scan = lambda *_: print('midway', flush=True) or time.sleep(60)\n"
        "main()"
    )
    command = [sys.executable, "-c", halting, "build", campaign]
    with subprocess.Popen(command, cwd=REPOSITORY, stdout=subprocess.PIPE) as build:
        assert build.stdout.readline().strip() == b"midway"
        end(build)
    assert contents(campaign / "site") == before
    if end is subprocess.Popen.terminate and sys.platform != "win32":  # it could clear up
        assert set(campaign.iterdir()) == beside
    run("build", campaign)
    assert (campaign / "site/new/index.html").exists()


def test_a_secret_that_reaches_the_site_by_another_way_fails_the_build(campaign):
    write(campaign, {"public/leak.html": "<p>The moon is a counterfeit.</p>"})
    assert "Plans.md" in run("build", campaign, status=1)
    assert not (campaign / "site").exists()


def test_the_gm_preview_is_for_this_computer_only(campaign):
    assert "this computer only" in run("serve", campaign, "--gm", "--host", "0.0.0.0", status=2)


@contextmanager
def serving(campaign):
    (scratch := campaign.parent / "scratch").mkdir()
    with Server("127.0.0.1", 0) as server:
        preview = Preview(partial(load_settings, campaign), server, scratch)
        stop = threading.Event()
        following = threading.Thread(target=preview.run, args=(stop,))
        following.start()
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            stop.set()
            following.join()
            server.shutdown()


def get(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.server_port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.text = response.read().decode(errors="replace")
    connection.close()
    return response


def eventually(holds):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        try:
            if holds():
                return
        except FileNotFoundError:
            pass  # caught in the middle of an update
        time.sleep(0.1)
    assert holds()


def test_a_preview_follows_every_kind_of_change_and_equals_a_clean_build(campaign):
    write(campaign, {"mkdocs.yml": CONFIG.replace("[]", "[saga]")})
    write(campaign, {"docs/Fuel.md": "It costs `rule: saga.ships.fuel_price`."})
    toll = (
        "from rules_py.core.calculator import calculator\n@calculator('Toll')\n"
        "def toll(tons: int = 2):\n    return {'credits': tons * RATE}\n"
    )
    with serving(campaign) as server:

        def shows(path, text):
            eventually(lambda: text in get(server, f"/campaign/{path}").text)

        for rate in (111, 222):
            write(campaign, {"calculators/toll.py": toll.replace("RATE", str(rate))})
            shows("calculators/toll/", f'value="{rate * 2}"')
        write(campaign, {"data/house-rules.yml": "saga.ships.fuel_prise: 731"})
        shows("fuel/", "fuel_prise")
        write(campaign, {"data/house-rules.yml": "saga.ships.fuel_price: 731"})
        shows("fuel/", ">731<")
        write(campaign, {"docs/People/Vessa.md": "---\nsecret: true\n---\nA wayfarer."})
        write(campaign, {"docs/Ships/Kite.md": "Flown by [[Orin]]."})
        shows("people/vessa/", "Off the charts")
        shows("people/orin/", "Kite")

        clean = campaign.parent / "clean"
        command = [sys.executable, "-m", "site_build", "build", campaign, "--out", clean]
        subprocess.run(command, cwd=REPOSITORY, check=True, capture_output=True)
        expected = contents(clean)
        eventually(lambda: contents(server.site) == expected)
        assert not holding(server.site, "Vessa")


@pytest.mark.parametrize(
    "command",
    [("site_build", "serve", "--port", "{port}"), ("mkdocs", "serve", "-a", "127.0.0.1:{port}")],
    ids=["compendium", "mkdocs"],
)
def test_either_serve_command_withdraws_a_note_that_is_made_secret(campaign, command, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(REPOSITORY))
    with Server("127.0.0.1", 0) as vacated:
        arguments = [part.format(port=vacated.server_port) for part in command]

    def status(path):
        with suppress(ConnectionError):
            return get(vacated, f"/campaign/people/{path}/").status

    with subprocess.Popen([sys.executable, "-m", *arguments], cwd=campaign) as serve:
        try:
            eventually(lambda: status("vessa") == 200)
            write(campaign, {"docs/People/Vessa.md": "---\nsecret: true\n---\nA wayfarer."})
            eventually(lambda: status("vessa") == 404)
            eventually(lambda: status("orin") == 200)
        finally:
            serve.terminate()


def test_the_preview_serves_as_a_browser_needs(campaign, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    with serving(campaign) as server:
        for pattern, media_type in {
            "*.mjs": "text/javascript",
            "*.wasm": "application/wasm",
        }.items():
            path = next(server.site.rglob(pattern)).relative_to(server.site).as_posix()
            assert get(server, f"/campaign/{path}").getheader("Content-Type") == media_type
        assert get(server, "/").getheader("Location") == "/campaign/"
        assert get(server, "/campaign/people").getheader("Location") == "/campaign/people/"
        assert 'rel="manifest"' not in get(server, "/campaign/").text
        assert get(server, "/campaign/nowhere/").status == get(server, "/people/").status == 404
        assert get(server, "/campaign/", Host="other.example").status == 403


def test_a_page_does_not_grow_with_the_site(campaign):
    run("build", campaign)
    before = (campaign / "site/people/vessa/index.html").read_bytes()
    write(campaign / "docs/People", {f"Extra {n}.md": "An extra." for n in range(30)})
    run("build", campaign)
    assert (campaign / "site/people/vessa/index.html").read_bytes() == before
