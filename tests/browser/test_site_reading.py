"""Moving about the sample and reading it: on a phone, in both themes, and on paper."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
RULES = "rules/saga/hyperspace/"
READY = "form[data-calculator][data-state=ready]"
KINDS_OF_PAGE = {
    "home": "",
    "note": "campaign/",
    "stat block": "campaign/people/inspector-dray/",
    "folder": "campaign/people/",
    "tag": "tags/npc/",
    "world": "galaxy/tatooine/",
    "rules with a calculator": RULES,
    "calculators": "calculators/",
    "map": "calculators/route/",
    "board": "calculators/combat-board/",
    "code": "guide/configuration/",
    "not found": "404.html",
}
COLOUR_CHECKS = ["color-contrast", "link-in-text-block"]


def test_home_calculator_home_back_keeps_one_worker_and_a_working_form(page, site_url):
    workers, requests = [], []
    page.on("worker", lambda worker: workers.append(worker.url))
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(site_url)
    expect(page.locator("#cc-tree a").first).to_be_visible()
    assert not workers
    assert not [url for url in requests if "/python/" in url]

    page.locator('article a[href$="calculators/dice/"]').first.click()
    expect(page.locator(READY)).to_be_visible()
    page.locator("[name=expression]").fill("3d1+4")
    expect(page).to_have_url(re.compile("3d1"))
    page.locator(".cc-brand").click()
    expect(page.locator(".cc-hero")).to_be_visible()
    page.go_back()
    expect(page.locator(f"{READY} [name=expression]")).to_have_value("3d1+4")
    expect(page.locator("[data-value=total]")).to_have_attribute("value", "7")

    page.evaluate("""() => {
      const post = Worker.prototype.postMessage;
      window.asked = 0;
      Worker.prototype.postMessage = function (message) { asked++; post.call(this, message); };
    }""")
    before = page.url
    page.get_by_role("button", name="Roll again").click()
    expect(page).not_to_have_url(before)
    assert page.evaluate("asked") == 1

    page.keyboard.press("/")
    page.keyboard.insert_text("hyperspace")
    expect(page.locator("#cc-search mark").first).to_be_visible()
    assert len([url for url in workers if "pagefind" not in url]) == 1
    assert [url for url in requests if not url.startswith((site_url, "data:", "blob:"))] == []


def test_back_returns_to_the_place_and_a_link_keeps_its_query(page, site_url):
    page.goto(f"{site_url}calculators/")
    page.evaluate("window.sameVisit = true")
    link = page.locator("article a[href$='dice/']")
    link.evaluate("a => { a.search = '?expression=1d1'; a.scrollIntoView() }")
    place = page.evaluate("scrollY")
    page.locator("article a[href$='1d1']").click()
    expect(page).to_have_url(re.compile(r"/dice/\?expression=1d1"))
    expect(page).to_have_title("Dice · Campaign Compendium")
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Calculators")
    assert page.evaluate("[scrollY, window.sameVisit]") == [place, True]
    assert place > 0


def test_a_page_of_another_build_is_loaded_in_full(page, site_url):
    page.goto(site_url)
    page.evaluate("window.sameVisit = true")
    page.locator("meta[name=compendium-build]").evaluate("meta => meta.content = 'last week'")
    page.get_by_role("link", name="Open the calculators").click()
    expect(page.locator("h1")).to_contain_text("Calculators")
    assert page.evaluate("window.sameVisit") is None


def test_a_phone_has_a_menu_and_a_contents_list(new_page, site_url):
    page = new_page(viewport=PHONE)
    page.goto(site_url + RULES)
    expect(page.locator(".cc-badge")).to_have_text("Saga house rules")
    page.get_by_text("On this page").click()
    section = page.locator("#cc-contents a").nth(2)
    anchor = section.get_attribute("href")
    section.click()
    expect(page.locator(anchor)).to_be_in_viewport()
    expect(section).to_be_hidden()
    expect(page.get_by_text("On this page")).to_be_in_viewport()

    tree = page.locator("#cc-tree")
    expect(tree).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    tree.get_by_role("button", name="Pages in Guide").click()
    tree.get_by_role("link", name="Commands").click()
    expect(page).to_have_url(f"{site_url}guide/commands/")
    expect(tree).to_be_hidden()


def test_no_page_scrolls_sideways_on_a_phone(new_page, site_url, site_folder):
    page = new_page(viewport=PHONE)
    page.goto(site_url)
    paths = [f.relative_to(site_folder).as_posix() for f in site_folder.rglob("index.html")]
    too_wide = page.evaluate(
        """async ([root, paths]) => {
          const found = [];
          for (const path of paths) {
            const html = await (await fetch(root + path)).text();
            history.replaceState(null, "", root + path);
            const next = new DOMParser().parseFromString(html, "text/html");
            document.querySelector("#cc-page").replaceWith(next.querySelector("#cc-page"));
            document.querySelectorAll("article details").forEach((fold) => fold.open = true);
            if (document.body.scrollWidth > innerWidth) found.push(path);
          }
          return found;
        }""",
        [site_url, paths],
    )
    assert RULES + "index.html" in paths
    assert too_wide == []
    # Material hides what overflows, which must not blind this check.
    page.locator("article").evaluate("article => article.style.minWidth = '400px'")
    assert page.evaluate("document.body.scrollWidth > innerWidth")


def test_the_theme_follows_the_device_until_a_reader_chooses(new_page, site_url):
    page = new_page(color_scheme="dark")
    page.goto(site_url)
    body = page.locator("body")
    expect(body).to_have_attribute("data-md-color-scheme", "slate")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.goto(f"{site_url}guide/")
    expect(body).to_have_attribute("data-md-color-scheme", "default")
    assert page.evaluate("Object.keys(localStorage)") == ["/campaign/theme"]


def test_the_keyboard_alone_gets_about_the_site(new_page, site_url):
    page = new_page(viewport=PHONE)
    page.goto(f"{site_url}guide/getting-started/")
    tree, press = page.locator("#cc-tree"), page.keyboard.press
    expect(page.locator("[rel=next]")).to_be_attached()
    press("Tab")
    expect(page.get_by_role("link", name="Skip to the page")).to_be_focused()
    press("Tab")
    press("Enter")
    expect(tree).to_be_focused()
    press("Escape")
    expect(page.get_by_role("button", name="Menu")).to_be_focused()
    press("Enter")
    tree.get_by_role("button", name="Pages in Rules").press("Enter")
    expect(tree.get_by_role("link", name="Saga house rules")).to_be_visible()
    press("Tab")
    press("Enter")
    expect(page).to_have_url(f"{site_url}rules/saga/")
    expect(page.locator("#cc-page")).to_be_focused()

    page.get_by_role("button", name="Menu").press("Enter")
    tree.locator("a, button").last.press("Tab")
    expect(tree).to_be_hidden()
    page.locator("[rel=next]").press("Enter")
    expect(page).to_have_url(f"{site_url}rules/forum/")
    expect(page.locator("[rel=prev]")).to_have_text("Saga house rules")


def test_paper_gets_dark_text_the_whole_answer_and_no_controls(new_page, site_url):
    page = new_page(color_scheme="dark")
    page.goto(site_url + RULES)
    expect(page.locator(READY).first).to_be_visible()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    for part in ("#cc-find", "#cc-tree", "#cc-contents", ".cc-neighbours", ".calc-group"):
        expect(page.locator(part).first).to_be_hidden()
    expect(page.locator("article details:not([open], .calc-group)")).to_have_count(0)
    for part in ("article > p:not([class])", "data[data-value]"):
        colour = page.locator(part).first.evaluate("part => getComputedStyle(part).color")
        assert max(map(int, re.findall(r"\d+", colour)[:3])) < 80


def serious_faults(page, within="html"):
    """What axe finds in the light theme, and then in the colours of the dark one."""
    found = []
    for scheme, options in ("default", {}), ("slate", {"runOnly": COLOUR_CHECKS}):
        page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
        page.wait_for_function("document.getAnimations().every(a => !(a instanceof CSSTransition))")
        report = Axe().run(page, within, {"resultTypes": ["violations"], **options}).response
        found += [
            (scheme, violation["id"], node["html"])
            for violation in report["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
    return found


@pytest.mark.parametrize("kind", KINDS_OF_PAGE)
def test_axe_finds_nothing_serious_on_a_page(page, site_url, kind):
    assert page.goto(site_url + KINDS_OF_PAGE[kind]).ok
    expect(page.locator("#cc-tree a").first).to_be_visible()
    expect(page.locator("form[data-calculator]:not([data-state=ready])")).to_have_count(0)
    assert serious_faults(page, "html" if kind in ("home", "note") else "#cc-page") == []


def test_axe_finds_nothing_serious_in_a_phones_menu_or_search(new_page, site_url):
    page = new_page(viewport=PHONE)
    page.goto(f"{site_url}guide/reading/")
    page.get_by_role("button", name="Menu").click()
    expect(page.locator("#cc-tree [aria-current]")).to_be_visible()
    assert serious_faults(page) == []
    page.keyboard.press("/")
    page.keyboard.insert_text("fuel")
    expect(page.locator("#cc-search mark").first).to_be_visible()
    assert serious_faults(page) == []
    page.locator("#cc-search mark").first.evaluate("mark => mark.style.color = '#10162c'")
    assert {fault[0] for fault in serious_faults(page)} == {"slate"}
