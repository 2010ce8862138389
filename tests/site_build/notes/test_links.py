import os
import re
import sys
import unicodedata

import pytest

from rules_py.core.campaign import Campaign
from tests.vaults import Published, notebook, publish, write


def test_a_bar_in_a_table_cell():
    table = "| a | b | c |\n|-|-|-|\n| [[Vessa\\|home]] | ![[map.png\\|400]] | end |"
    site = publish({"Note.md": table, "Vessa.md": "", "map.png": "."})
    assert site.texts("td") == ["home", "", "end"]
    assert site.targets() == ["vessa/"]
    assert [image["width"] for image in site.soup().select("img")] == ["400"]


@pytest.mark.parametrize("link", ["[[Orin]]", "[[orin.md|a]]", "[a](Orin.md)"])
@pytest.mark.parametrize(
    ("others", "opened"),
    [
        (["Orin.md", "npcs/Orin.md", "a/Orin.md"], "orin/"),
        (["npcs/Orin.md", "a/Orin.md"], "npcs/orin/"),
        (["a/b/c/Orin.md", "far/Orin.md"], "far/orin/"),
    ],
)
def test_the_note_that_obsidian_would_open(link, others, opened):
    site = publish({"npcs/Note.md": link, **dict.fromkeys(others, "")})
    assert site.targets("npcs/Note.md") == [opened]


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("[[b/Jump Drive]]", "a/b/jump-drive/"),
        ("[[Motivator]]", "a/b/jump-drive/"),
        ("[x](Jump%20Drive.md#Second%20part)", "a/b/jump-drive/#second-part"),
        ("[x](<../a/b/Jump Drive.md#second-part>)", "a/b/jump-drive/#second-part"),
        ("[[Jump Drive#Second part#Cost]]", "a/b/jump-drive/#cost-1"),
        ("[[Jump Drive#^Fuel-1]]", "a/b/jump-drive/#^fuel-1"),
        ("[[#Here]]", "c/note/#here"),
        ("[x](index.md)", "c/"),
        ("[x](../a/b/)", "a/b/"),
        ("[x](../../a/b/jump-drive/#cost)", "a/b/jump-drive/#cost"),
        ('<a href="Jump Drive.md">x</a>', "a/b/jump-drive/"),
    ],
)
def test_ways_to_link(link, target):
    drive = "---\naliases: [Motivator]\n---\n### Cost\n## Second part\n### Cost\ntext ^fuel-1"
    files = {"a/b/Jump Drive.md": drive, "index.md": "", "c/index.md": ""}
    site = publish({"c/Note.md": f"{link}\n\n## Here", **files})
    assert site.targets("c/Note.md") == [target]
    assert not site.problems


def test_a_note_beside_a_folder_of_its_name():
    site = publish({"Ships.md": "a", "Ships/index.md": "b", "Note.md": "[[Ships]] [[Ships/index]]"})
    assert site.targets() == [site.pages["Ships.md"].url, "ships/"]
    assert site.pages["Ships.md"].url != "ships/"


@pytest.mark.parametrize(("other", "url"), [("a.md", "ships/"), ("Ships.md", "ships/ships/")])
def test_a_note_named_after_its_folder_is_the_folders_page(other, url):
    assert publish({"Ships/Ships.md": "", other: ""}).pages["Ships/Ships.md"].url == url


@pytest.mark.skipif(sys.platform != "linux", reason="other file systems ignore case")
def test_names_that_differ_only_by_case():
    site = publish({"Orin.md": "a", "orin.md": "b", "Note.md": "[[Orin]] [[orin]]"})
    assert site.targets() == [site.pages["Orin.md"].url, site.pages["orin.md"].url]
    assert len({url.lower() for url in site.targets()}) == 2


def test_one_link_and_one_backlink_whatever_the_case():
    site = publish({"Jump Drive.md": "", "Note.md": "[[jump drive]]"})
    assert site.targets() == ["jump-drive/"]
    assert site.pages["Jump Drive.md"].backlinks == (("Note", "note/"),)


def test_an_anchor_with_an_apostrophe_and_an_accent():
    site = publish({"Void's Rim.md": "## L'Étoile", "Note.md": "[[Void's Rim#L'Étoile]]"})
    url, _, anchor = site.targets()[0].partition("#")
    assert url == site.pages["Void's Rim.md"].url
    assert site.soup("Void's Rim.md").find(id=anchor).text == "L'Étoile"
    assert site.texts("a") == ["Void's Rim > L'Étoile"]


def test_a_decomposed_accent():
    site = publish({unicodedata.normalize("NFD", "Épée.md"): "", "Note.md": "[[Épée]]"})
    assert site.targets() == ["épée/"]


@pytest.mark.parametrize(
    "name",
    ["C# notes", "100% sure", "50%20", "Who?", "R&D", "a  b", "🚀", "con", "x" * 200, "Search"],
)
def test_awkward_names_get_addresses_that_work_anywhere(name):
    if os.name == "nt" and name in ("Who?", "con", "x" * 200):
        pytest.skip("Windows cannot store this name")
    site = publish({f"{name}.md": "", f"{name}.png": ".", "Note.md": f"[[{name}]] ![[{name}.png]]"})
    url = site.pages[f"{name}.md"].url
    assert site.targets() == [url]
    assert re.fullmatch(r"[a-z0-9-]{1,80}/", url)
    assert url not in ("con/", "search/")
    assert site.targets("Note.md", "img", "src") == list(site.publication.attachments)


def test_a_note_that_embeds_itself_and_one_that_embeds_two_sections():
    site = publish(
        {
            "A.md": "text\n\n![[A]]",
            "B.md": "## One\nfirst\n### Inner\ninner\n## Two\nsecond\n## Three\nthird",
            "Note.md": "![[B#One]]\n![[B#Three]]",
        }
    )
    assert site.places == [("A.md", 3)]
    assert site.texts(".embed p") == ["first", "inner", "third"]
    assert not site.soup().select("[id]")


@pytest.mark.parametrize(
    ("block", "shown"),
    [
        ("one\ntwo ^id", "one two"),
        ("- one\n- two ^id\n\t- three", "two three"),
        ("- one\n- two\n\n^id", "one two"),
        ("> [!tip] one\n> - two\n^id", "one two"),
        ("> [!tip] one\n> two ^id", "one two"),
        ("| one |\n|-|\n| two |\n^id", "one two"),
    ],
)
def test_embedded_blocks(block, shown):
    site = publish({"B.md": f"above\n\n{block}\n\nbelow", "Note.md": "![[B#^id]]"})
    assert " ".join(site.soup().select_one(".embed").get_text(" ").split()) == f"B {shown}"


def test_an_embedded_section_takes_no_half_of_a_box_with_it():
    boxed = "## A\n<details>\n\n## B\nb\n\n</details>\n\n<div>\n\n## C\n\n</div>"
    html = publish({"B.md": boxed, "Note.md": "![[B#B]]"}).pages["Note.md"].html
    assert "details" not in html
    assert html.count("<div") == html.count("</div>")


def test_an_embedded_note_keeps_its_picture():
    site = publish({"a/b/Ship.md": "![](deck.png)", "a/b/deck.png": ".", "index.md": "![[Ship]]"})
    for page in ("index.md", "a/b/Ship.md"):
        assert site.targets(page, "img", "src") == list(site.publication.attachments)


def test_sound_and_documents():
    site = publish({"Note.md": "![[a.mp3]] ![[b.pdf#page=3]]", "a.mp3": ".", "b.pdf": "."})
    assert site.targets("Note.md", "audio, iframe", "src") == ["files/a.mp3", "files/b.pdf#page=3"]


@pytest.mark.parametrize("link", ["[[Vesa]]", "[Vesa](Vesa.md)", "![[Vesa.png]]", "![](Vesa.png)"])
def test_a_dead_link(link):
    site = publish(
        {"Note.md": f"---\na: b\n---\none\ntwo {link}", "Vessa.md": "", "Vessa.png": "."}
    )
    assert site.texts(".missing")[0].startswith("Vesa")
    assert not site.soup().select("[href], [src]")
    assert site.places == [("Note.md", 5)]
    assert "Did you mean “Vessa" in site.problems[0].message


def test_a_dead_anchor_still_reaches_the_page():
    site = publish({"Note.md": "[[B#Histroy]]", "B.md": "## History"})
    assert site.targets() == ["b/"]
    assert "Did you mean “History”" in site.problems[0].message


def test_home_folder_and_tag_pages():
    site = publish({"People/Session 10.md": "#npc/rival", "People/Session 2.md": "#NPC"})
    assert site.targets("index.md") == ["people/"]
    assert site.texts("li", "People/index.md") == ["Session 2", "Session 10"]
    assert site.targets("People/Session 10.md") == ["tags/npc/rival/"]
    assert site.texts("li", "tags/npc/index.md") == ["#npc/rival", "Session 2", "Session 10"]


def test_notes_that_are_one_folder_of_a_vault(tmp_path):

    write(tmp_path, {".obsidian/app.json": "{}", "Game/Note.md": "[[Game/a/B]]", "Game/a/B.md": ""})
    assert Published(notebook(tmp_path / "Game")).targets() == ["a/b/"]


@pytest.fixture
def rulebook(tmp_path):
    pages = {
        "saga/index.md": "[jump](jump.md#the-plot) and\n[hives](../hives/cities.md#size)",
        "saga/jump.md": "## The plot\nours",
        "hives/cities.md": "## Size",
    }
    write(tmp_path, pages)
    return tmp_path


def test_a_link_into_a_ruleset_that_is_off_is_plain_text(rulebook):
    site = publish({"index.md": "", "jump.md": ""}, Campaign(("saga",)), rulebook=rulebook)
    assert site.targets("rules/saga/index.md") == ["rules/saga/jump/#the-plot"]
    assert site.texts("p", "rules/saga/index.md") == ["jump and hives"]
    assert "rules/hives/cities.md" not in site.pages
    assert not site.problems


def test_a_gms_page_replaces_ours_unless_it_is_secret(rulebook):
    mine = "## The plot\nmine"
    for text, shown in ((mine, "mine"), (f"---\nsecret: true\n---\n{mine}", "ours")):
        site = publish({"rules/saga/jump.md": text}, rulebook=rulebook)
        assert site.texts("p", "rules/saga/jump.md") == [shown]
        assert site.targets("rules/saga/index.md")[0] == "rules/saga/jump/#the-plot"
