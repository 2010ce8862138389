import pytest
from click.testing import CliRunner

from macros import limits
from site_build.cli import main
from site_build.notes import reading
from tests.vaults import CONFIG, Published, notebook, publish, write

NOTE = "---\ntitle: Épée\n---\n“Quoted” – text\n\n%% hidden %%\n- a\n\t- b\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(encoding, line_end):
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    saved = (mark + NOTE.replace("\n", line_end)).encode(encoding)
    assert publish(saved).pages == publish(NOTE).pages


@pytest.mark.parametrize(
    ("entry", "title", "tags"),
    [
        ("icon: bug", "Note", ()),
        ("template: npc", "Note", ()),
        ("title: Null", "Null", ()),
        ("title: 1984", "1984", ()),
        ("title: [a, b]", "Note", ()),
        ("tags: one", "Note", ("one",)),
        ("Tags: one, two", "Note", ("one", "two")),
        ("tags:\n- '#one'\n-\n- [x]", "Note", ("one",)),
        ("created: 2023-13-45", "Note", ()),
        ("a: !!python/object/apply:os.getcwd []", "Note", ()),
    ],
)
def test_odd_front_matter_gives_a_page(entry, title, tags):
    site = publish(f"---\n{entry}\n---\ntext")
    assert (site.pages["Note.md"].title, site.pages["Note.md"].tags) == (title, tags)
    assert not site.problems


def test_invalid_yaml_with_no_secrecy_key_is_published_with_a_warning():
    site = publish("---\ntags: [a]\ntitle: Act 1: Arrival\ndate: {{date}}\n---\ntext")
    page = site.pages["Note.md"]
    assert (page.title, page.tags, site.texts("p")[0]) == ("Act 1: Arrival", ("a",), "text")
    assert site.places == [("Note.md", 3)]


@pytest.mark.parametrize(
    ("text", "title", "contents"),
    [
        ("# A note of debt\n## A", "A note of debt", ["A"]),
        ("## NOTE\n### A", "NOTE", ["A"]),
        ("# Overview\n## A", "Note", ["Overview", "A"]),
        ("> [!infobox]\n> # Card\n\n# `= this.file.name`\n## A", "Note", ["A"]),
        ("# History\n# Plans", "Note", ["History", "Plans"]),
        ("# `= this.file.name`\n## `= this.file.ext`", "Note", ["md"]),
        ("", "Note", []),
    ],
)
def test_titles(text, title, contents):
    site = publish(text)
    assert site.pages["Note.md"].title == site.texts("h1")[0] == title
    assert [heading.title for heading in site.pages["Note.md"].contents] == contents


@pytest.mark.parametrize("name", ["jump-drives", "README", "Jump_Drives", "index"])
def test_a_name_that_was_not_written_to_be_read_gives_way_to_the_heading(name):
    assert publish({f"{name}.md": "# Getting about"}).pages[f"{name}.md"].title == "Getting about"


def test_a_fault_in_one_note_stops_nothing_else(monkeypatch):
    draft_page = reading.draft_page
    monkeypatch.setattr(
        reading, "draft_page", lambda part, **how: draft_page(part if part.text else None, **how)
    )
    site = publish({"Bad.md": "", "Note.md": "text"})
    assert set(site.publication.pages) == {"", "note/"}
    assert site.places == [("Bad.md", 1)]


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a" * (limits.NOTE_BYTES + 1), "larger than 5 MB"),
        ("|a|b|\n|-|-|\n" + "|1|2|\n" * 80_000, "200,000 lines"),
        ("---\na: " + "x" * 900_000 + "\n---\n" + "`= this.a` " * 20, "one page can hold"),
        ("> " * 5000 + "a", "nested more than 40"),
        ("".join("  " * n + "- a\n" for n in range(60)), "nested more than 40"),
        (f"---\n{LAUGHS}---", "20,000 values"),
        (f"```statblock\n{LAUGHS}```", "20,000 values"),
        ("---\na: " + "[" * 50 + "]" * 50 + "\n---", "nested more than 40"),
        ("---\na: " + "[" * 100_000 + "\n---", "nest"),
        ("[" * 100_000, "2,000 marks"),
        ("`= " + "(" * 500 + "1`", "nested too deeply"),
        ("```dataview\nLIST " + "a" * 5000 + "\n```", "4,000 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_limits(text, said):
    assert said in publish(text).problems[0].message


def test_html_nested_past_the_limit_is_text():
    assert publish("<div>" * 50_000).pages["Note.md"].html.count("<div>") == limits.OPEN_TAGS


@pytest.mark.parametrize(
    "text",
    ["---\n" + "a" * 300_000 + "\n---", "> [!secret]\n> " + "a" * 300_000, "# [[#a]]\n" * 2000],
    ids=["a long key", "a long secret word", "equal headings"],
)
def test_what_once_took_minutes(text, tmp_path):
    write(tmp_path, {"notes/Note.md": text})
    assert "Note.md" in Published(book := notebook(tmp_path / "notes")).pages
    assert not book.leak_scan().search(tmp_path / "site")


@pytest.mark.parametrize(("copies", "notes", "said"), [(1, 12, "8 deep"), (20, 5, "can hold")])
def test_embed_limits(copies, notes, said):
    site = publish({f"{n}.md": f"![[{n + 1}]] " * copies * (n < notes - 1) for n in range(notes)})
    assert any(said in problem.message for problem in site.problems)
    assert site.pages["0.md"].html.count('class="embed"') < 2 * limits.EMBEDS


def test_check_lists_everything_at_once(tmp_path):
    write(
        tmp_path,
        {
            "mkdocs.yml": CONFIG.replace("[]", "[saga]"),
            "public/.keep": "",
            "docs/Vessa.md": "---\na: b: c\n---\nShe fears [[The Traitor]].\n\n%% why %%",
            "docs/Note.md": "[[Vesa]]\n```calculator\nname: dise\n```",
            "docs/GM/The Traitor.md": "",
            "data/ships.csv": "name,size,hp,secret\nGhost,huge,9,yes",
        },
    )
    result = CliRunner().invoke(main, ["check", str(tmp_path)])
    assert result.exit_code == 0
    for line in (
        "docs/GM/The Traitor.md: it is in the folder GM",
        "docs/Vessa.md:6: a comment",
        "data/ships.csv:2: a secret row, Ghost",
        "docs/Vessa.md:4: “The Traitor” leads to docs/GM/The Traitor.md",
        "docs/Note.md:1: warning: Nothing is called “Vesa”. Did you mean “Vessa”?",
        "docs/Note.md:2: warning: This campaign has no calculator called “dise”.",
        "docs/Vessa.md:2: warning: The front matter is not YAML",
    ):
        assert line in result.output
    assert CliRunner().invoke(main, ["check", str(tmp_path), "--strict"]).exit_code == 1
