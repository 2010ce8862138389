"""A stronghold, from the plan to the end of its first season."""

from playwright.sync_api import expect

from tests.browser.forms import Form


def test_building_a_base_and_running_it_for_a_season(page, site_url):
    books = Form.open(page, site_url, "books")
    first_day = int(books.value("day"))
    books.fill(amount=60_000).act("receive")

    planner = Form.open(page, site_url, "stronghold")
    planner.fill(name="Dustfall", **{"structures.1.structure": "Storehouse"})
    assert "power" in planner.value("missing")
    planner.press("Add").fill(**{"structures.7.structure": "Power Generator"})
    assert planner.value("missing") == "Nothing"
    expect(planner.form.locator(".footprint g")).to_have_count(7)
    planner.act("found")

    planner.form.get_by_role("link", name="Run Dustfall").click()
    running = Form(page, "stronghold-month").settle()
    before = int(running.value("purse"))
    running.act("month")
    assert 0 < int(running.value("structures")) < 7
    running.act("month").act("month")

    page.reload()
    running.settle()
    assert [running.value(key) for key in ("months", "structures", "missing")] == [
        "3",
        "7",
        "Nothing",
    ]
    expect(running.form).to_contain_text("Crates:")
    assert before - int(running.value("purse")) > 18_820 + 1500
    assert int(Form.open(page, site_url, "books").value("day")) == first_day + 84
