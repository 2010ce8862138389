import gzip
import json

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from macros.secrets import passages
from site_build.cli import main
from site_build.notes.model import Passage
from tests.vaults import CONFIG, Published, notebook, write

PLOT = "The **harbour** master is [[Orin|Orin's]] lost father, and knows it."
VAULT = {
    "Note.md": f"They meet at the end of the pier.\n\n> [!secret]\n> {PLOT}\n> ![[door.png]]",
    "GM/Plan.md": "---\na: b\n---\nThey meet at the end of the pier, where assassins wait in a.",
    "GM/map.png": "the map",
    "GM/logo.png": "the logo",
    "index.md": "![[public logo.png]]",
    "public logo.png": "the logo",
    "door.png": "the door",
}


def scan(tmp_path, extra, vault=VAULT, *, generated=None, skip=(), **outside):
    write(tmp_path / "notes", vault)
    book = notebook(tmp_path / "notes")
    publication = Published(book, generated=generated).publication
    site = {f"{url}index.html": page.html for url, page in publication.pages.items()}
    site |= {url: file.read_bytes() for url, file in publication.attachments.items()}
    write(tmp_path / "site", site | extra)
    return book.leak_scan(**outside).search(tmp_path / "site", skip)


def test_what_is_also_public_is_no_leak(tmp_path):
    assert scan(tmp_path, {"a.html": "<p>harbour master is Orin</p>"}) == []


@pytest.mark.parametrize(
    ("address", "content"),
    [
        ("a/index.html", "<p>The <b>Harbour</b>\nmaster is <a href='x'>Orin&#39;s</a></p>"),
        ("a.html", '<img alt="the harbour master is Orin">'),
        ("a.html", "<!-- the harbour master is Orin -->"),
        ("data.json", json.dumps({"a": ["the harbour\nmaster is Orin"]})),
        ("copy.md", PLOT),
        ("a.pf_fragment", gzip.compress(b'pagefind_dcd{"content": "the harbour master is Orin"}')),
    ],
    ids=lambda value: str(value)[:12],
)
def test_five_secret_words_fail_the_build(tmp_path, address, content):
    (leak,) = scan(tmp_path, {address: content})
    assert (leak.file, leak.line, leak.level) == ("Note.md", 4, "error")
    assert address in leak.message


def test_a_secret_page_is_searched_for_too(tmp_path):
    leaks = scan(tmp_path, {"a.txt": "where assassins wait in a"})
    assert [(leak.file, leak.line) for leak in leaks] == [("GM/Plan.md", 4)]


@pytest.mark.parametrize("file", ["GM/map.png", "door.png"])
def test_a_secret_file_is_found_under_any_name(tmp_path, file):
    (leak,) = scan(tmp_path, {"renamed.bin": VAULT[file]})
    assert (leak.file, leak.level) == (file, "error")


def test_secret_rows_of_data(tmp_path):
    rows = [Passage("data/worlds.csv", 7, "A rebel base lies under the ice")]
    site = {"worlds.json": '["A rebel base lies under the ice"]'}
    assert [(leak.file, leak.line) for leak in scan(tmp_path, site, secrets=rows)] == [rows[0][:2]]
    assert scan(tmp_path, site, secrets=rows, public=[rows[0].text]) == []
    assert scan(tmp_path, site, secrets=rows, skip=["worlds"]) == []


def test_a_generated_page_cannot_excuse_a_secret_of_the_data(tmp_path):
    said = "A rebel base lies under the ice"
    page = {"galaxy/hoth.md": said}
    (leak,) = scan(tmp_path / "row", {}, generated=page, secrets=[Passage("a.csv", 7, said)])
    assert "galaxy/hoth/" in leak.message
    assert scan(tmp_path / "note", {}, {"GM/Hoth.md": f"---\nabout: {said}\n---"}, generated=page)
    assert not scan(tmp_path / "prose", {}, {"GM/Hoth.md": said}, generated=page)


def test_public_data_that_a_generated_page_puts_side_by_side_is_no_leak(tmp_path):
    lanes = "Corellian Run, Perlemian Trade Route"
    vault = {"GM/Hoth.md": f"---\nlanes: {lanes}\n---"}
    public = ["Perlemian Trade Route", "Corellian Run"]
    assert not scan(tmp_path, {}, vault, generated={"a.md": lanes}, public=public)


def test_the_search_index_is_searched_once_it_is_made(tmp_path):
    write(tmp_path / "notes", VAULT)
    Published(book := notebook(tmp_path / "notes"))
    excerpt = gzip.compress(b'pagefind_dcd{"content": "the harbour master is Orin"}')
    write(tmp_path, {"site/search/fragment/a.pf_fragment": excerpt})
    (leak,) = book.leak_scan().search_index(tmp_path / "site", "search")
    assert "search/fragment/a.pf_fragment" in leak.message


@pytest.mark.parametrize("url", ["/caf%C3%A9/", "/gone/"])
def test_an_excerpt_that_joins_its_pages_blocks_is_no_leak(tmp_path, url):
    write(tmp_path / "notes", {"GM/Plan.md": "Seek the harbour master at dawn."})
    Published(book := notebook(tmp_path / "notes"))
    excerpt = f'{{"url":"{url}","content":"Seek the harbour master. At dawn"}}'
    site = {
        "café/index.html": "<h2>Seek the harbour master</h2><p>At dawn</p>",
        "search/fragment/a.pf_fragment": gzip.compress(excerpt.encode()),
    }
    write(tmp_path / "site", site)
    assert not book.leak_scan().search_index(tmp_path / "site", "search")
    write(tmp_path / "site", {"café/index.html": "<p>Nothing of the kind</p>"})
    assert book.leak_scan().search_index(tmp_path / "site", "search")


def test_public_words_that_the_page_puts_side_by_side_are_no_leak(tmp_path):
    vault = {
        "GM/Plan.md": "Claw vs AC, 5 damage. Orin Vale, captain of the guard, is the traitor.",
        "Orin Vale.md": "---\nrole: captain of the guard\n---\n```dataview\nLIST role\n```\n"
        "```statblock\nactions:\n- name: Claw vs AC\n  desc: 5 damage\n```",
    }
    assert scan(tmp_path, {}, vault) == []


def test_a_fault_in_the_renderer_is_caught(tmp_path, monkeypatch):
    hide = passages._Pruner._hide

    def record_but_keep(self, block, kept, kind):
        hide(self, block, kept, kind)
        kept.append(block)

    monkeypatch.setattr(passages._Pruner, "_hide", record_but_keep)
    assert [(leak.file, leak.line) for leak in scan(tmp_path, {})] == [("Note.md", 4)]


def test_a_list_that_happens_to_spell_a_secret_is_no_leak(tmp_path):
    names = ["Ana", "Bo", "Cy", "Di", "Ed"]
    vault = {"GM/Suspects.md": ", ".join(names), **{f"{name}.md": "" for name in names}}
    site = {"search.json": json.dumps([". ".join(names)]), "a.html": " · ".join(names)}
    assert scan(tmp_path, site, vault) == []


def test_a_leak_stops_the_command_and_leaves_no_site(tmp_path):
    write(tmp_path, {"mkdocs.yml": CONFIG, "docs/GM/Plan.md": PLOT, "public/copy.txt": PLOT})
    result = CliRunner().invoke(main, ["build", str(tmp_path)])
    assert result.exit_code == 1
    assert "docs/GM/Plan.md:1: error: The secret words" in result.output
    assert not (tmp_path / "site").exists()


def test_a_sentence_that_a_query_makes_is_no_leak(tmp_path):
    vault = {
        "GM/Plan.md": "The traitor is a human pilot from Port Sarn.",
        "Orin.md": "---\njob: pilot\nhome: Port Sarn\nspecies: human\n---\n"
        '`= this.species + " " + this.job + " from " + this.home`',
    }
    assert scan(tmp_path, {}, vault) == []
    assert "human pilot from Port Sarn" in (tmp_path / "site/orin/index.html").read_text("utf-8")


def test_the_whole_site_pasted_into_a_secret_is_no_leak(tmp_path):
    notes = {f"docs/People/The pilot {name}.md": "#crew [[The pilot B]]" for name in "ABCDE"}
    config = CONFIG.replace("[]", "[communities]") + "copyright: Made by the Friday night crew"
    write(tmp_path, {"mkdocs.yml": config, "public/CNAME": "", **notes})
    assert CliRunner().invoke(main, ["build", str(tmp_path)]).exit_code == 0
    pages = (BeautifulSoup(f.read_bytes(), "html.parser") for f in tmp_path.rglob("index.html"))
    pasted = "\n".join(page.body.get_text(gap) for page in pages for gap in ("", " "))
    write(tmp_path, {"docs/GM/Copy.md": pasted})
    result = CliRunner().invoke(main, ["build", str(tmp_path)])
    assert result.exit_code == 0, result.output
