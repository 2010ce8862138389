"""Moving about the sample and reading it: on a phone, in both themes, and on paper."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
RULES = "rules/saga/hyperspace/"
READY = "form[data-calculator][data-state=ready]"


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
    page.locator("article").evaluate("a => a.innerHTML = '<div style=\"width: 400px\">wide</div>'")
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


def test_paper_gets_dark_text_and_no_controls(new_page, site_url):
    page = new_page(color_scheme="dark")
    page.goto(f"{site_url}guide/commands/")
    page.emulate_media(media="print")
    for part in ("#cc-find", "#cc-tree", "#cc-contents"):
        expect(page.locator(part)).to_be_hidden()
    colour = page.locator("article p").first.evaluate("p => getComputedStyle(p).color")
    assert max(map(int, re.findall(r"\d+", colour)[:3])) < 80


@pytest.mark.parametrize(
    ("scheme", "viewport"), [("light", PHONE), ("dark", {"width": 1366, "height": 800})]
)
def test_axe_finds_nothing_serious(new_page, site_url, scheme, viewport):
    page = new_page(color_scheme=scheme, viewport=viewport)

    def faults():
        violations = Axe().run(page).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        return [(each["id"], node["html"]) for each in serious for node in each["nodes"]]

    for path in ("", "guide/configuration/", "404.html"):
        page.goto(site_url + path)
        expect(page.locator("#cc-tree a").first).to_be_attached()
        assert faults() == [], path
    page.keyboard.press("/")
    page.keyboard.insert_text("fuel")
    expect(page.locator("#cc-search mark").first).to_be_visible()
    assert faults() == []
