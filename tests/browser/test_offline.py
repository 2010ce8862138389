import json

import pytest
from playwright.sync_api import expect

from tests.browser.forms import Form
from tests.browser.small_campaign import editions, server, until  # noqa: F401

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


def catch_up(page):
    """Wait for the service worker of the edition now on the server to take over."""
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
    page.goto(f"{site}rules/")
    expect(page.locator("h1")).to_have_text("You are offline")

    server.drops = lambda _: False
    server.sites["/rim/"] = editions[1]
    page.goto(site)
    catch_up(page)
    assert not page.evaluate(saved(f"{site}orin/"))
    assert page.evaluate(saved(f"{other}orin/"))
    cut_off(server, page)
    assert prices(page, site) == ("7", "70")


def test_a_returning_player_gets_the_new_house_rule_at_once(page, server, editions):
    site = f"{server.origin}/rim/"
    assert prices(page, site) == ("5", "50")
    until(page, saved(f"{site}fuel/"))
    server.sites["/rim/"] = editions[1]
    page.goto("about:blank")
    assert prices(page, site) == ("7", "70")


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

    server.sites["/rim/"] = editions[1]
    catch_up(page)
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

    page.get_by_role("button", name="Remove offline copy").click()
    expect(button).to_be_visible()
    assert not page.evaluate(saved(f"{site}fuel/"))


def test_full_storage_is_reported_and_calculators_still_work(page, server):
    site = f"{server.origin}/rim/"
    page.goto(site)
    quota = {"origin": server.origin, "quotaSize": 2_000_000}
    session = page.context.new_cdp_session(page)
    session.send("Storage.overrideQuotaForOrigin", quota)
    page.get_by_role("button", name="Save for offline").click()
    expect(page.locator("#offline")).to_contain_text("no room")
    assert prices(page, site) == ("5", "50")
