import re

from playwright.sync_api import expect

from site_build.plugin import load_settings
from site_build.site.build import build_site
from tests.vaults import CONFIG, write


def value(page, key):
    return page.locator(f".dice-tray data[data-value={key}]").get_attribute("value")


def test_dice_and_tables_are_rolled_by_python_from_the_first_tap(page, site_url):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{site_url}campaign/places/the-cinder-shoals/")
    roll_table = page.get_by_role("button", name="Roll 2d6")
    expect(roll_table).to_be_visible()
    assert not any("worker.js" in url or ".wasm" in url for url in fetched)

    page.get_by_role("button", name="1d4+1").click()
    tray = page.locator(".dice-tray")
    expect(tray).to_have_attribute("data-state", "ready")
    total = int(value(page, "total"))
    expect(tray).to_contain_text(f"[{total - 1}] + 1 = {total}")
    assert (value(page, "chance"), value(page, "mean")) == ("0.25", "3.5")
    expect(tray.locator(".calc-chart rect")).to_have_count(4)

    page.keyboard.press("Escape")
    expect(tray).to_have_count(0)
    page.evaluate("() => { crypto.getRandomValues = (seeds) => seeds.fill(4); }")
    roll_table.click()
    expect(tray).to_have_attribute("data-state", "ready")
    assert value(page, "total") == "3"  # Python's Random(4) begins 0.24, 0.10, 0.40
    assert value(page, "result") == "3 vulture droids, waking up"
    expect(page.locator("tr.rolled")).to_contain_text("3-5")


def test_a_failed_download_can_be_tried_again(page, site_url):
    page.context.route("**/worker.js", lambda route: route.abort())
    page.goto(f"{site_url}campaign/places/the-cinder-shoals/")
    page.get_by_role("button", name="Roll 2d6").click()
    expect(page.locator(".dice-fault")).to_contain_text("could not be downloaded")
    expect(page.get_by_role("button", name="Roll again")).to_be_focused()


def test_a_query_table_sorts_and_filters(page, site_url):
    page.goto(f"{site_url}campaign/")
    names = page.locator("table[data-query] tbody tr:visible td:first-child")
    page.get_by_role("button", name="Job").click()
    expect(names).to_have_text(
        ["Vessa Korrin", "Inspector Dray", "Orin Tal", "Mother Quill", "K-7 Ledger"]
    )
    page.get_by_role("button", name="Job").click()
    expect(names.first).to_have_text("K-7 Ledger")
    page.get_by_label("Filter rows").fill("HUMAN pil")
    expect(names).to_have_text(["Vessa Korrin"])


def test_resting_on_a_link_previews_its_section(page, site_url):
    page.goto(f"{site_url}campaign/crew/orin-tal/", wait_until="networkidle")
    page.get_by_role("link", name="the Wick").hover()
    preview = page.locator(".preview")
    expect(preview).to_contain_text("The only cantina")
    expect(preview).not_to_contain_text("space slugs")
    preview.get_by_role("link", name="Mother Quill").first.click()
    expect(page).to_have_url(f"{site_url}campaign/people/mother-quill/")
    expect(preview).to_have_count(0)


def test_a_diagram_is_drawn_and_a_wide_note_fits_a_phone(new_page, tmp_path):
    diagram = "```mermaid\ngraph LR\nOrin --> Vessa --> Quill --> Dray --> Ledger\n```\n"
    wide = '```mermaid\nno such chart\n```\n<div style="width: 900px">a</div>\n\n' + "a" * 200
    write(tmp_path, {"mkdocs.yml": CONFIG, "public/.keep": "", "docs/Map.md": diagram + wide})
    build_site(load_settings(tmp_path), site := tmp_path / "site")
    page = new_page(viewport={"width": 360, "height": 740}, service_workers="block")
    root = "http://localhost/campaign/"
    page.route("**", lambda to: to.fulfill(path=site / to.request.url.removeprefix(root)))
    page.goto(f"{root}map/index.html")
    expect(page.locator("div.diagram .node")).to_have_count(5)
    expect(page.locator("pre.diagram")).to_have_text("no such chart")
    assert page.evaluate("document.body.scrollWidth") == 360


def test_a_long_press_previews_and_a_tap_follows(new_page, site_url):
    page = new_page(has_touch=True, is_mobile=True, viewport={"width": 360, "height": 740})
    page.goto(f"{site_url}campaign/", wait_until="networkidle")
    link = page.locator("article").get_by_role("link", name="Tallow Station").first
    x, y = link.evaluate("(a) => { const [r] = a.getClientRects(); return [r.x + 5, r.y + 5]; }")
    screen = page.context.new_cdp_session(page)
    screen.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    expect(page.locator(".preview")).to_contain_text("space slugs")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    box = page.locator(".preview").bounding_box()
    assert box["x"] + box["width"] <= 360
    assert page.url == f"{site_url}campaign/"
    page.touchscreen.tap(x, y)
    expect(page).to_have_url(re.compile("tallow-station"))
