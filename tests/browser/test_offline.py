import json

import pytest
from playwright.sync_api import expect

from tests.browser.forms import Form
from tests.browser.small_campaign import MAP, SNAPSHOT_SAVED, editions, server, until  # noqa: F401

# ruff: noqa: F811


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow")


def saved(address):
    return f"caches.match({json.dumps(address)}).then(Boolean)"


def cut_off(server, page):
    """The browser's ordinary cache would otherwise stand in for ours."""
    server.drops = lambda _: True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def prices(page, site):
    """Of fuel: a liter in the page's prose, and ten as Python works it out."""
    page.goto(f"{site}fuel/")
    form = Form(page, "odd").settle()
    assert form.form.get_attribute("data-state") == "ready"
    return page.locator(".rule-value").first.inner_text().split()[0], form.value("price")


def redeploy(page, server, edition):
    """Publish an edition, and wait for its service worker to take over.

    The page must be at rest: a request during the handover wakes the old worker and puts it off.
    """
    page.locator("#offline button").wait_for()
    page.wait_for_load_state("networkidle")
    server.sites["/rim/"] = edition
    until(
        page,
        """navigator.serviceWorker.ready.then(async (registration) => {
            await registration.update();
            const { installing, waiting, active } = registration;
            return !installing && !waiting && active.state === "activated";
        })""",
    )


def test_a_first_visit_works_offline_and_follows_a_redeploy(page, server, editions):
    site, other = f"{server.origin}/rim/", f"{server.origin}/rim-2/"
    page.goto(f"{other}orin/")
    until(page, saved(f"{other}orin/"))
    assert prices(page, site) == ("5", "50")
    for file in editions[0].glob("assets/*/*/pyodide.*"):
        until(page, saved(site + file.relative_to(editions[0]).as_posix()))
    page.goto(f"{site}orin/")
    until(page, saved(f"{site}orin/"))

    cut_off(server, page)
    page.evaluate("caches.delete('compendium:/rim/:snapshot')")
    assert prices(page, site) == ("5", "50")
    until(page, SNAPSHOT_SAVED)
    page.goto(f"{site}rules/")
    expect(page.locator("h1")).to_have_text("You are offline")

    server.drops = lambda _: False
    page.goto(site)
    redeploy(page, server, editions[1])
    assert not page.evaluate(saved(f"{site}orin/"))
    assert page.evaluate(saved(f"{other}orin/"))
    old_rules = next(editions[0].glob("assets/rules/manifest.*")).relative_to(editions[0])
    assert not page.evaluate(saved(site + old_rules.as_posix()))
    assert not page.evaluate(saved(f"{site}{old_rules.as_posix()}?front"))  # nor their snapshot
    cut_off(server, page)
    assert prices(page, site) == ("7", "70")


def test_a_returning_player_gets_the_new_house_rule_at_once(page, server, editions):
    site = f"{server.origin}/rim/"
    assert prices(page, site) == ("5", "50")
    until(page, saved(f"{site}fuel/"))
    server.sites["/rim/"] = editions[1]
    page.goto("about:blank")
    assert prices(page, site) == ("7", "70")


def test_a_site_that_is_taken_down_leaves_the_device(page, server, tmp_path):
    site = f"{server.origin}/rim/"
    page.goto(f"{site}orin/")
    until(page, saved(f"{site}orin/"))
    (tmp_path / "404.html").write_text("There is no site here.", encoding="utf-8")
    server.sites["/rim/"] = tmp_path
    page.goto(site)
    until(page, saved(f"{site}orin/") + ".then((kept) => !kept)")


def test_one_button_saves_pages_search_and_calculators(page, server, editions):
    site = f"{server.origin}/rim/"
    page.goto(site)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], site)
    size = sum(file.stat().st_size for file in editions[0].rglob("*") if file.is_file()) / 1e6
    button = page.get_by_role("button", name="Save for offline")
    assert abs(int(button.inner_text().split("(")[1].split()[0]) - size) < 1.1

    server.drops = lambda path: path.endswith(".wasm")
    button.click()
    expect(page.locator("#offline")).to_contain_text("broke off")
    server.drops = lambda _: False
    button.click()
    expect(page.locator("#offline")).to_contain_text("The whole site is saved")

    redeploy(page, server, editions[1])
    cut_off(server, page)
    page.goto(site)
    page.keyboard.press("/")
    page.keyboard.type("zweihander")
    page.locator("#cc-search").get_by_role("link", name="Armoury").first.click()
    page.locator("article").get_by_role("link", name="Épée").click()
    expect(page.locator("article h1")).to_have_text("Épée & co")
    form = Form.open(page, site, "odd", "?mode=calendar")
    assert form.value("other") == "6"
    assert form.fill(mode="").value("price") == "70"
    assert not page.evaluate(saved(f"{site}orin/"))
    assert page.evaluate(f"fetch('{site}{MAP}').then((map) => map.text())") == "Redrawn"

    page.get_by_role("button", name="Remove offline copy").click()
    expect(button).to_be_visible()
    assert not page.evaluate(saved(f"{site}fuel/"))


def test_full_storage_costs_neither_the_calculators_nor_the_records(page, server):
    """There is room for neither the engine nor the snapshot, let alone the site."""
    site = f"{server.origin}/rim/"
    session = page.context.new_cdp_session(page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": server.origin, "quotaSize": 1e6})
    books = Form.open(page, site, "books")
    purse = int(books.value("purse"))
    books.fill(amount=500).act("receive")

    page.get_by_role("button", name="Save for offline").click()
    expect(page.locator("#offline")).to_contain_text("no room")
    until(page, "navigator.storage.estimate().then(({ usage }) => usage < 500_000)")
    books.fill(amount=20).act("receive")
    assert prices(page, site) == ("5", "50")
    assert int(Form.open(page, site, "books").value("purse")) == purse + 520


def test_a_site_at_the_root_keeps_nothing_of_its_owners_other_sites(page, server, editions):
    server.sites["/"] = editions[1]
    page.goto(f"{server.origin}/armoury/")
    until(page, "Boolean(navigator.serviceWorker.controller)")
    page.goto(f"{server.origin}/rim/orin/")
    kept = "caches.open('compendium:{}:files').then((cache) => cache.keys())"
    until(page, kept.format("/rim/") + ".then((all) => all.some(({url}) => url.endsWith('orin/')))")
    addresses = page.evaluate(kept.format("/") + ".then((all) => all.map(({ url }) => url))")
    assert f"{server.origin}/" in addresses
    assert not [address for address in addresses if "/rim/" in address]
