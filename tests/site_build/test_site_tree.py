import json

import pytest

from site_build.notes.model import Page
from site_build.site.tree import Tree


def entries(folder, *pages):
    files = dict(Tree({page.url: page for page in pages}).files())
    return [title for _, title, *_ in json.loads(files[f"nav/{folder}entries.json"])]


def page(url, title, kind="note", html=""):
    return Page(f"{title}.md", url, kind, title, html)


def test_folders_come_first_and_numbers_count():
    pages = (
        page("s-10/", "Session 10"),
        page("s-2/", "session 2"),
        page("z/", "Z"),
        page("z/a/", "A"),
    )
    assert entries("", *pages) == ["Z", "session 2", "Session 10"]


def test_sections_come_before_the_rules_and_loose_notes_after():
    pages = page("calculators/", "Calculators"), page("rules/", "Rules"), page("worlds/", "Worlds")
    pages += page("worlds/b/", "B"), page("a/", "A")
    assert entries("", *pages) == ["Worlds", "Rules", "Calculators", "A"]


@pytest.mark.parametrize(
    ("kind", "html", "order"),
    [
        ("rule", '<a href="%C3%A9/">', ["É", "A", "B"]),
        ("note", '<a href="%C3%A9/">', ["A", "B", "É"]),
        ("note", '<a href="../f/b/"><a href="%C3%A9/"><a href="a/"><a href="b/">', ["B", "É", "A"]),
    ],
)
def test_an_index_orders_its_folder_unless_it_is_a_note_that_mentions_a_few(kind, html, order):
    pages = page("f/", "F", kind, html), page("f/a/", "A"), page("f/b/", "B"), page("f/é/", "É")
    assert entries("f/", *pages) == order


def test_the_headings_of_an_index_group_its_folder():
    html = (
        '<h2 id="crew">Crew &amp; co</h2><a href="../f/d/"><a href="c/"><h2>Foes</h2><a href="b/">'
    )
    pages = [page("f/", "F", "note", html + '<a href="a/">')]
    pages += [page(f"f/{name}/", name.upper()) for name in "abcd"]
    files = dict(Tree({page.url: page for page in pages}).files())
    assert [(row[1], row[3]) for row in json.loads(files["nav/f/entries.json"])] == [
        ("D", "Crew & co"),
        ("C", "Crew & co"),
        ("B", "Foes"),
        ("A", "Foes"),
    ]


def test_a_link_to_a_namesake_in_another_folder_does_not_list_a_page():
    index, orin = (
        page("people/", "People", html='<a href="../ships/orin/">'),
        page("people/orin/", "Orin"),
    )
    assert Tree({index.url: index, orin.url: orin}).unlisted(index) == [orin]
