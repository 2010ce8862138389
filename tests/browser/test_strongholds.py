"""A stronghold, from the plan to the end of its first season."""

from playwright.sync_api import expect

from tests.browser.forms import Form


def test_building_a_base_and_running_it_for_a_season(page, site_url):
    books = Form.open(page, site_url, "books")
    first_day, first_purse = int(books.value("day")), int(books.value("purse"))
    books.fill(amount=60_000).act("receive")

    planner = Form.open(page, site_url, "stronghold")
    planner.fill(name="Dustfall", **{"structures.1.structure": "Landing Pad"})
    assert "power" in planner.value("missing")
    planner.press("Add").fill(**{"structures.7.structure": "Power Generator"})
    assert planner.value("missing") == "Nothing"
    expect(planner.form.locator(".footprint g")).to_have_count(7)
    planner.act("found")

    # The two harvests are the only rolls.
    planner.form.get_by_role("link", name="Run Dustfall").click()
    running = Form(page, "stronghold-month").settle().fill(rolls="50 50")
    running.act("season")

    page.reload()
    running.settle()
    assert [running.value(key) for key in ("months", "structures", "missing")] == [
        "3",
        "7",
        "Nothing",
    ]
    expect(running.form).to_contain_text("usual at the Food Farm")
    hiring, building, wages, upkeep = 1000, 21_820, 3 * 500, 2 * 1300
    # 840 lb a month is 9 crates. Two months' food is bought, and the farm feeds the third.
    spent = hiring + building + wages + upkeep + 18 * 120
    sold = 4 + 5  # what is left of each 13 once the next month is fed
    books = Form.open(page, site_url, "books")
    assert int(books.value("day")) == first_day + 84
    assert int(books.value("purse")) == first_purse + 60_000 - spent + sold * 60
