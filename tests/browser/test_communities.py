"""A town fixed in a page."""

from tests.browser.forms import Form


def test_a_fixed_town_is_the_one_that_was_built_until_a_part_is_rerolled(new_page, page, site_url):
    def town(form):
        return [form.value(key) for key in ("name", "population", "captain", "captain_level")]

    address = f"{site_url}campaign/places/cinderside/"
    without_python = new_page(java_script_enabled=False)
    without_python.goto(address)
    built = town(Form(without_python, "community"))

    page.goto(address)
    live = Form(page, "community").settle()
    assert town(live) == built
    assert live.fill(price=5001).value("can_buy") == "0"
    live.press("Reroll the size")
    assert live.value("population") != built[1]
    assert town(live.press("Reset")) == built
