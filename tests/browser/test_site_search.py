"""Search, in a small campaign whose words trip other tools."""

import pytest
from playwright.sync_api import expect

from site_build.plugin import load_settings
from site_build.site.build import build_site

HARD_WORDS = {
    "might": "Might",
    "epee": "Épée",
    "twilek": "Twi’lek",
    "yt1300": "YT-1300",
    "2d6": "(2d6+2)",
    "dex": "STR/DEX",
    "tatoine": "Tatooine",
}
FILLER = "Nothing of note was seen that day. " * 40
WIDE = "\n\n".join(
    [
        f"## {'h' * 90}",
        f"https://example.org/{'a' * 200} `{'c' * 90}` #{'t' * 90}",
        f"```\n{'code ' * 60}\n```",
        f"{'| column ' * 20}|\n{'|---' * 20}|",
        f"<table><tr>{'<td>handmade</td>' * 20}</tr></table>",
        f"> [!note] {'n' * 90}\n> - {'i' * 90}",
        f"$${' + '.join('x' * 60)}$$",
        '<div style="width: 900px">A map</div>',
        "## Last",
    ]
)
NOTES = {
    **{
        f"Titles/T{n}.md": f"---\ntitle: {word}\n---\nA name."
        for n, word in enumerate(HARD_WORDS.values())
    },
    **{
        f"Texts/Log {n}.md": f"We spoke of {word} at length."
        for n, word in enumerate(HARD_WORDS.values())
    },
    **{f"Crowd/Extra {n}.md": "A bystander." for n in range(1, 131)},
    "Orin Vale.md": "---\naliases: [The Grey Fox]\n---\nA pilot.",
    "Gossip.md": "Orin Vale this, Orin Vale that, and Orin Vale all night.",
    "L'Étoile.md": f"## Bridge\n\n{FILLER}\n\n## Cale à côté\n\nIt hides contraband. {FILLER}",
    "Cells.md": "<table><tr><th>tonnage</th><th>berths</th></tr></table>\n\nport<br>starboard",
    f"Wide {'w' * 80}.md": WIDE,
    "Markup.md": '---\ntitle: <img src=x onerror="throw 1"> Relic\n---\n`<img src=x> relic`',
}


def publish(folder, notes):
    files = {f"docs/{path}": text for path, text in notes.items()}
    files["public/CNAME"] = ""
    files["mkdocs.yml"] = (
        "site_name: Words\ntheme: material\ndocs_dir: public\nplugins: [compendium: {rulesets: []}]"
    )
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    build_site(load_settings(folder), folder / "site")
    return folder / "site"


@pytest.fixture(scope="module")
def url(tmp_path_factory, host):
    return f"{host(campaign=publish(tmp_path_factory.mktemp('search'), NOTES))}/campaign/"


def search(page, query):
    """The titles found, best first."""
    page.keyboard.press("/")
    box = page.get_by_role("searchbox")
    box.fill("")
    status = page.locator("#cc-search [role=status]")
    expect(status).to_be_empty()
    box.fill(query)
    page.wait_for_function(
        "s => /Results|Nothing|could not/.test(s.textContent)", arg=status.element_handle()
    )
    return page.locator("#cc-search li > a:first-child strong").all_text_contents()


def test_hard_words_are_found_in_titles_first_and_in_text(page, url):
    page.goto(url)
    for number, (typed, word) in enumerate(HARD_WORDS.items()):
        for query in (typed, word):
            found = search(page, query)
            assert found[0] == word, query
            assert f"Log {number}" in found, query


def test_names_aliases_typos_and_calculators(page, url):
    page.goto(f"{url}gossip/")
    assert search(page, "orin vale")[:2] == ["Orin Vale", "Gossip"]
    assert search(page, "grey fox")[0] == "Orin Vale also “The Grey Fox”"
    for typo in ("orni", "prin vale", "vale orrin"):
        assert search(page, typo)[:2] == ["Orin Vale", "Gossip"], typo
    assert search(page, "dice")[0] == "Dice"
    assert search(page, "berths starboard") == ["Cells"]
    assert search(page, "axolotl") == []
    assert search(page, "night") == ["Gossip", "Might"]  # in the site as typed, so it comes first
    assert search(page, "orinvle") == ["Orin Vale"]
    assert search(page, "hiding") == ["L'Étoile"]
    assert search(page, "pilgrim") == []
    assert search(page, "kontraband") == ["L'Étoile"]  # a word that is in no title
    assert search(page, '"vale that"') == ["Gossip"]
    assert search(page, "relic") == ['<img src=x onerror="throw 1"> Relic']
    assert page.locator("#cc-search img").count() == 0


def test_one_tap_opens_search_and_a_result_leads_to_its_section(new_page, url):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True)
    page.goto(url)
    page.get_by_role("button", name="Search").tap()
    page.keyboard.insert_text("contraband")
    page.locator("#cc-search").get_by_role("link", name="Cale à côté").tap()
    expect(page.locator("#cc-search")).to_be_hidden()
    expect(page.get_by_role("heading", name="Cale à côté")).to_be_in_viewport()


def test_the_keyboard_reaches_every_result(page, url):
    page.goto(url)
    assert len(search(page, "bystander")) < 10
    page.get_by_role("button", name="More results").press("Enter")
    expect(page.locator("#cc-search a:focus")).to_contain_text("Extra")
    search(page, "orin vale")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{url}gossip/")


def test_search_recovers_from_a_dropped_connection(page, url):
    page.goto(url)
    page.route("**/search/*", lambda route: route.abort())
    assert search(page, "contraband") == []
    expect(page.locator("#cc-search [role=status]")).to_contain_text("could not be loaded")
    assert search(page, "orni") == ["Orin Vale"]
    page.unroute("**/search/*")
    search(page, "contraband")
    expect(page.locator("#cc-search mark")).to_have_text("contraband.")


def test_search_catches_up_with_a_site_published_during_the_visit(page, host, tmp_path):
    site = publish(tmp_path, {"Hold.md": "It hides contraband."})
    page.goto(f"{host(campaign=site)}/campaign/")
    assert search(page, "hides") == ["Hold"]
    page.keyboard.press("Escape")
    publish(tmp_path, {"Hold.md": "It is empty.", "Locker.md": "It hides a blaster."})
    page.keyboard.press("/")
    expect(page.locator("#cc-search li strong")).to_have_text(["Locker"])


def test_a_large_folder_shows_the_pages_near_this_one(page, url):
    page.goto(f"{url}crowd/extra-130/")
    tree = page.locator("#cc-tree")
    expect(tree.locator("[aria-current=page]")).to_have_text("Extra 130")
    expect(tree.locator("[aria-current=page]")).to_be_in_viewport()
    tree.get_by_role("link", name="All 130 entries").click()
    expect(page.locator("article").get_by_role("link", name="Extra 1", exact=True)).to_be_visible()


def test_what_is_wide_in_a_note_does_not_widen_a_phone(new_page, url):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto(url)
    search(page, "wide")
    assert page.locator("#cc-search ul").evaluate("list => list.scrollWidth") <= 360
    assert page.evaluate("document.body.scrollWidth") == 360
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Wide")
    assert page.evaluate("document.body.scrollWidth") == 360
