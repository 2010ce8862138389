"""The Dark Side tracker on a phone."""

from playwright.sync_api import expect

from tests.browser.forms import Form


def test_a_character_falls_and_starts_on_the_road_back(new_page, site_url):
    page = new_page(viewport={"width": 360, "height": 740})
    tracker = Form.open(page, site_url, "dark-side").fill(name="Vex", wisdom=10, score=8)
    tracker.act("power").act("power")
    expect(tracker.form).to_contain_text("Vex has fallen")

    tracker = Form.open(page, site_url, "dark-side").act("quest").act("finish")
    assert (tracker.value("score"), tracker.value("force_points")) == ("9", "4")
