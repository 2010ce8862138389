import os

import pytest
from click.testing import CliRunner
from mkdocs.commands.build import build
from mkdocs.config import load_config

from site_build.cli import main
from tests.vaults import SECRET, Published, notebook, publish, write

HIDDEN = "---\nsecret: true\n---\nxyzzy"


@pytest.mark.parametrize(
    "header",
    [
        "---\nsecret: true\n---",
        "---\nprivate: true\n---",
        "---\ndraft: true\n---",
        "---\npublish: false\n---",
        "---\nSecret: Yes\n---",
        '---\nsecret: "true"\n---',
        "---\nsecret: true # for now\nsecret: false\n---",
        "---\nreveal: 2030-06-16\n---",
        "---\nreveal: 16 June 2030\n---",
        "\ufeff---\nsecret: true\n---",
        "\n \n---\nsecret: true\n---",
        "--- \r\nsecret: true\r\n---\r",
        "---\rsecret: true\r...\r",
    ],
)
def test_secret_front_matter(header):
    site = publish(f"{header}\nxyzzy")
    assert SECRET not in site.everything
    assert [(hidden.file, hidden.line) for hidden in site.publication.hidden] == [("Note.md", 0)]
    assert not site.problems


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("---\ntitle: Act 1: Arrival\nsecret: true\n---", 2),
        ("---\na: 1\nsecret: is the traitor\n---", 3),
        ("---\nsecret:true\n---", 2),
        ("---\na: 1\n\tsecret: true\n---", 3),
        ("---\nsecret: true\n--", 2),
        ("---\npublish: later\n---", 2),
        ("---\nreveal: 01/02/2020\n---", 2),
        ("---\nhidden: true\n---", 2),
        ("---\ngm-only: yes\n---", 2),
        ("---\ntags: [npc, gm-only]\n---", 2),
        ("+++\nsecret = true\n+++", 1),
        ("---\ntags:\n  secret: true\n---", 2),
        ("---\xa0\nsecret:\xa0true\n---", 2),
        ("---\nvisibility: GM\n---", 2),
        ("---\ndg-publish: false\n---", 2),
        ("---\ntags: npc, Secret\n---", 2),
        ("#gm-only", 1),
        ("#secret/plot", 1),
        ("---\nplayer_visible: false\n---", 2),
        ("---\ntitle: Arrival secret: true\n---", 2),
        ("---\nprivat: true\n---", 2),
        ("---\npubish: false\n---", 2),
        ("---\nreveal_date: 2099-01-01\n---", 2),
        ("# Title\n---\nsecret: true\n---", 3),
        ("<%* a %>\n---\na: 1\n---\n\nsecret:: true", 6),
    ],
)
def test_doubtful_front_matter_hides_and_warns(header, line):
    site = publish(f"{header}\nxyzzy")
    assert SECRET not in site.everything
    assert site.places == [("Note.md", line)]


@pytest.mark.parametrize(
    "entry",
    [
        "publish:",
        "secret: false",
        "draft: No",
        "reveal: 2030-06-15",
        "gm: Sam",
        "published: 2020",
        "tags: [secret-door, gm]",
        "primate: true",
        "revealed: by Orin",
    ],
)
def test_public_front_matter(entry):
    site = publish(f"---\n{entry}\n---\nshown")
    assert site.texts("p")[0] == "shown"
    assert not site.problems


@pytest.mark.parametrize(
    "path",
    ["GM/a.md", "x/_dm/y/a.md", "Secrets/a.md", "_PRIVATE/a.md", ".trash/a.md", "Templates/a.md"],
)
def test_secret_folders(path):
    site = publish({path: SECRET, "secret_lore/b.md": "shown"})
    assert set(site.publication.pages) == {"", "secret-lore/", "secret-lore/b/"}
    assert not site.problems


@pytest.mark.parametrize(
    "path",
    [
        "GM Notes/a.md",
        "Secret/a.md",
        "99 - GM/a.md",
        "DM notes.md",
        "Session 3 GM notes.md",
        "_hidden/a.md",
        "Spoilers/a.md",
        "DM Section/a.md",
    ],
)
def test_nearly_secret_folders(path):
    site = publish({path: SECRET})
    assert set(site.publication.pages) == {""}
    assert len(site.problems) == 1


def test_a_secret_folders_own_page_is_secret():
    site = publish({"GM.md": SECRET, "GM/a.md": SECRET, "Ranks/Private.md": "shown"})
    assert set(site.publication.pages) == {"", "ranks/", "ranks/private/"}
    assert "GM.md" in [hidden.file for hidden in site.publication.hidden]


@pytest.mark.parametrize("title", ["The Secret: Part 1", "First Draft: The Levy"])
def test_a_word_in_a_broken_title_is_no_key(title):
    site = publish(f"---\ntitle: {title}\n---\nshown")
    assert site.pages["Note.md"].title == title
    assert site.places == [("Note.md", 2)]


def test_the_template_folder_that_obsidian_names():
    config = {".obsidian/templates.json": '{"folder": "Meta/Forms"}'}
    site = publish({**config, "Meta/Forms/a.md": SECRET, "Templates/Lich.md": ""})
    assert set(site.publication.pages) == {"", "templates/", "templates/lich/"}


def test_publishing_only_what_is_marked():
    yes = "---\npublish: true\n---\n"
    files = {"a.md": yes, "b.md": SECRET, "c.md": "---\npublish:\n---", "GM/d.md": yes}
    assert set(publish(files, only_marked=True).publication.pages) == {"", "a/"}


def test_only_files_that_public_passages_use():
    site = publish(
        {
            "Note.md": '![[a.png]] <img src="b.png">\n\n> [!secret]\n> ![[c.png]]\n%%[[d.pdf]]%%',
            "Hidden.md": HIDDEN + "![[e.png]]",
            **dict.fromkeys(["a.png", "b.png", "c.png", "d.pdf", "e.png", "f.png"], "."),
        }
    )
    assert list(site.publication.attachments) == ["files/a.png", "files/b.png"]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("GM/map.png", "."),
        ("map.csv", "name,Secret\na,yes"),
        ("map.canvas", "{}"),
        ("map.tsv", "name\tGM only\na\tyes"),
        ("map.html", "<!-- gm-only -->a<!-- /gm-only -->"),
        ("map.txt", "> [!secret] a"),
        ("map.txt", "a %% b %%"),
        ("map.txt", "## GM Notes\na"),
        ("map.md.bak", "---\nsecret: true\n---\na"),
    ],
)
def test_a_secret_file_is_not_published_even_if_embedded(path, content):
    site = publish({"Note.md": f"a\n![[{path}]]", path: content})
    assert not site.publication.attachments
    assert "map" not in site.everything
    assert site.places == [("Note.md", 2)]


def test_embeds_bring_no_secret_text():
    site = publish(
        {
            "Note.md": "![[xyzzy]]![[xyzzy#Part]]![[Mixed#Part]]![[Mixed#^b]]![[Mixed#GM Notes]]",
            "xyzzy.md": HIDDEN + "\n## Part\nxyzzy",
            "Mixed.md": "## Part\nshown\n\n> [!gm]\n> xyzzy ^b\n\n## GM Notes\nxyzzy",
        }
    )
    assert SECRET not in site.everything
    assert site.texts(".embed p") == ["shown"]


def test_a_link_to_a_secret_page_is_only_its_text():
    text = "Ask [[GM/xyzzy#xyzzy|the stranger]]\nor [[GM/Orin#xyzzy]]."
    site = publish({"Note.md": text, "GM/xyzzy.md": "", "GM/Orin.md": ""})
    assert str(site.soup().p) == "<p>Ask the stranger<br/>\nor Orin.</p>"
    assert site.publication.mentions == (
        ("Note.md", 1, "the stranger", "GM/xyzzy.md"),
        ("Note.md", 2, "Orin", "GM/Orin.md"),
    )


@pytest.mark.parametrize(
    "value",
    [
        '"[[xyzzy]]"',
        "[[xyzzy]]",
        '["[[Note]]", "[[xyzzy|a]]"]',
        '"of [a](xyzzy.md)"',
        '"[[Order]]"',
        '"[[GM/xyzzy, not yet written]]"',
    ],
)
def test_a_property_that_links_to_a_secret_is_dropped(value):
    site = publish(
        {
            "Note.md": f"---\nallegiance: {value}\nrank: 3\nunasked: plugh\n---\n"
            "> [!infobox]\n> `= this.allegiance` `= this.rank`",
            "index.md": "```dataview\nTABLE allegiance, file.outlinks WHERE rank\n```\n"
            "```dataview\nLIST WHERE allegiance\n```\n```dataview\nLIST FROM [[xyzzy]]\n```",
            "xyzzy.md": "---\nsecret: true\naliases: Order\n---",
        }
    )
    assert site.texts(".infobox") == ["- 3"]
    assert site.texts("td, li", "index.md") == ["Note", "-", ""]
    assert SECRET not in site.everything
    assert "allegiance" not in site.pages["Note.md"].properties
    assert not any("plugh" in page.html for page in site.pages.values())


def test_properties_inside_a_comment_are_not_read():
    site = publish("---\nrank: 3\n%%\nrole: xyzzy\n%%\n---\n`= this.rank` `= this.role`")
    assert site.texts("p") == ["3 -"]


def test_the_templates_of_a_vault_inside_the_notes():
    config = {"Game/.obsidian/templates.json": '{"folder": "Forms"}'}
    assert SECRET not in publish({**config, "Game/Forms/a.md": SECRET}).everything


def test_a_drawing_is_shown_by_its_exported_picture_or_not_at_all():
    drawing = "---\nexcalidraw-plugin: parsed\n---\n# Text Elements\nxyzzy"
    drawings = dict.fromkeys(["A.excalidraw.md", "B.excalidraw.md", "C.md"], drawing)
    site = publish(
        {"Note.md": "![[A.excalidraw|300]]\n![[B.excalidraw]]", "A.excalidraw.svg": ".", **drawings}
    )
    assert site.targets("Note.md", "img[width='300']", "src") == ["files/a-excalidraw.svg"]
    assert site.places == [("Note.md", 2)]
    assert "export" in site.problems[0].message
    assert SECRET not in site.everything


def test_comments_and_secret_keys_in_front_matter():
    header = (
        "title: Orin %% xyzzy %%\ngm_notes: xyzzy\nsecrets: [xyzzy]\na: [{secret: yes, b: xyzzy}]"
    )
    site = publish(f"---\n{header}\n---\n`= this.file.frontmatter`")
    assert site.pages["Note.md"].title == "Orin"
    assert SECRET not in site.everything


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("- [[xyzzy]]\n\t- [[xyzzy]]\n- [[Open]]", ["Open"]),
        ("- <b>[[xyzzy]]</b>\n- :FasKey: [[xyzzy]]<br>\n- b", ["b"]),
        ("1. **[xyzzy](xyzzy.md)**\n2. see [[xyzzy|him]]", ["see him"]),
        ("| a | b |\n|-|-|\n| [[xyzzy|him]] | c |", ["him", "c"]),
        ("- [ ] ![[xyzzy]]\n- b", ["b"]),
        ("- [[xyzzy]], [[xyzzy|a]]\n- **[[xyzzy]]**: #npc\n- [[GM/gone xyzzy]]\n- b", ["b"]),
        ("| a | b |\n|-|-|\n| [[xyzzy]] | - |", []),
        (
            (
                "%% DATAVIEW_PUBLISHER: start\n```dataview\nLIST\n```\n%%\n"
                "- [[xyzzy]]: xyzzy\n- b\n%% DATAVIEW_PUBLISHER: end %%"
            ),
            ["b"],
        ),
        ("%% Zoottelkeeper: Beginning %%\n [[xyzzy]]\n [[Open]]\n%% Zoottelkeeper: End %%", []),
        ("| a | b |\n|-|-|\n| [[xyzzy]] | |\n| [[Open]] | c |", ["Open", "c"]),
        (
            (
                "%% Begin Waypoint %%\n- **xyzzy**\n\t- [[xyzzy]]\n- [[xyzzy]] (new)\n"
                "- [[Open]]\n\n"
                "%% End Waypoint %%\n\n- ask [[xyzzy|him]]"
            ),
            ["Open", "ask him"],
        ),
        (
            (
                "<!-- QueryToSerialize: TABLE a -->\n<!-- SerializedQuery: TABLE a -->\n\n"
                "| f | a |\n"
                "|-|-|\n| [[xyzzy]] | xyzzy |\n| [[Open]] | c |\n<!-- SerializedQuery END -->"
            ),
            ["Open", "c"],
        ),
    ],
)
def test_items_and_rows_that_name_a_secret_are_dropped(text, left):
    site = publish({"Note.md": text, "xyzzy.md": HIDDEN, "Open.md": ""})
    assert site.texts("li, td") == left
    assert SECRET not in site.everything
    assert not site.problems


@pytest.mark.parametrize("under", ["xyzzy", "[[Open|xyzzy]]"])
def test_what_is_under_a_dropped_item_goes_with_a_warning(under):
    site = publish({"Note.md": f"- a\n- [[xyzzy]]\n\t- {under}", "xyzzy.md": HIDDEN, "Open.md": ""})
    assert site.texts("li") == ["a"]
    assert site.places == [("Note.md", 2)]


def test_prose_straight_after_a_generated_list_is_kept():
    text = "%% Begin Waypoint %%\n- [[xyzzy]]\n%% End Waypoint %%\nshown"
    assert publish({"Note.md": text, "xyzzy.md": HIDDEN}).texts("p, li") == ["shown"]


@pytest.mark.parametrize(
    "text",
    [
        "<center>[[xyzzy|a stranger]]</center>",
        "```timeline\n[[xyzzy|a stranger]]\n```",
        "```statblock\nname: not: YAML\nally: [[xyzzy|a stranger]]\n```",
        "\t- [[xyzzy|a stranger]]",
        "```mermaid\nA --> a stranger %% xyzzy\n```",
        "a stranger ![[GM/xyzzy.png]]",
    ],
)
def test_text_that_is_shown_as_typed_names_no_secret(text):
    site = publish({"Note.md": text, "xyzzy.md": HIDDEN})
    assert "a stranger" in site.soup().text
    assert SECRET not in site.everything


@pytest.mark.parametrize("secret", ["> [!secret]\n> a", "```ad-secret\na\n```"])
def test_an_embed_of_a_secret_block_leaves_no_trace(secret):
    site = publish({"Note.md": "![[Orin#^plot]]", "Orin.md": f"{secret}\n\n^plot\nshown"})
    assert not site.soup().select(".embed")
    assert site.texts("p", "Orin.md") == ["shown"]
    assert not site.problems


def test_a_link_that_would_open_a_secret_does_not_fall_to_its_namesake():
    site = publish({"Note.md": "Ask [[Orin]].", "Orin.md": HIDDEN, "npcs/Orin.md": ""})
    assert site.targets() == []
    assert site.pages["npcs/Orin.md"].backlinks == ()


def test_a_secret_leaves_no_backlink_tag_or_folder():
    site = publish(
        {"Note.md": "", "xyzzy/a.md": HIDDEN + " #xyzzy [[Note]]", "b.md": "%%[[Note]]%%"}
    )
    assert SECRET not in site.everything
    assert site.pages["Note.md"].backlinks == ()


def test_data_readers_learn_that_a_worlds_note_is_secret():
    (world,) = publish({"GM/Ilum.md": "---\nworld: Ilum\n---"}).front_matter
    assert (world.name, world.properties, world.secret) == ("Ilum", {"world": "Ilum"}, True)


@pytest.mark.skipif(os.name == "nt", reason="making links needs a privilege")
def test_symbolic_links(tmp_path):
    notes = tmp_path / "notes"
    write(tmp_path, {"out/a.md": SECRET, "notes/GM/b.md": SECRET, "notes/Note.md": "shown"})
    links = {"a.md": "../out/a.md", "folder": "../out", "b.md": "GM/b.md", "loop": "loop"}
    for name, target in {**links, "Twin.md": "Note.md"}.items():
        (notes / name).symlink_to(target)
    site = Published(notebook(notes))
    assert set(site.publication.pages) == {"", "note/", "twin/"}
    assert site.places == [("a.md", 1), ("folder", 1), ("loop", 1)]


def test_a_builder_that_ignores_plugins_finds_no_notes(tmp_path):
    write(tmp_path, {"vault/GM/a.md": SECRET, "vault/b.md": f"%% {SECRET} %%"})
    campaign = tmp_path / "campaign"
    CliRunner().invoke(main, ["new", str(campaign), "--from", str(tmp_path / "vault")])
    build(load_config(str(campaign / "mkdocs.yml"), plugins=[]))
    built = [file.read_bytes() for file in (campaign / "site").rglob("*.html")]
    assert built
    assert SECRET.encode() not in b"".join(built)


def test_the_gm_gets_secret_pages_and_files_marked():
    site = publish({"Note.md": "[[a]] ![[map.png]]", "a.md": HIDDEN, "GM/map.png": "."}, gm=True)
    assert site.texts(".secret-page", "a.md") == ["Players do not get this page: secret: true."]
    assert site.targets("Note.md", "a.secret") == ["a/"]
    assert site.targets("Note.md", ".secret img", "src") == list(site.publication.attachments)
