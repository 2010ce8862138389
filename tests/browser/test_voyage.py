"""A tramp freighter's evening, by touch on a phone."""

import pytest
from playwright.sync_api import expect

from site_build.galaxy.entries import starter_worlds
from tests.browser.forms import Form

PLACES = {world.name: world.place for world in starter_worlds().values()}


@pytest.fixture
def phone(new_page):
    return new_page(viewport={"width": 360, "height": 760}, has_touch=True, is_mobile=True)


class StarMap:
    def __init__(self, page):
        self.page, self.canvas = page, page.locator(".star-map canvas[data-view]")
        self.canvas.evaluate("canvas => canvas.scrollIntoView({block: 'center'})")

    def view(self):
        """The middle and the scale, once any change is painted."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return [float(part) for part in self.canvas.get_attribute("data-view").split()]

    def pick(self, world, button):
        (x, y), (east, north, scale) = PLACES[world], self.view()
        box = self.canvas.bounding_box()
        right, down = (x - east) * scale, (north - y) * scale
        self.canvas.tap(position={"x": box["width"] / 2 + right, "y": box["height"] / 2 + down})
        expect(self.page.locator(".star-map-card b")).to_have_text(world)
        self.page.get_by_role("button", name=button).tap()

    def swipe(self, *fingers):
        """Each finger goes from one number of pixels right of the middle to another."""
        box, screen = self.canvas.bounding_box(), self.page.context.new_cdp_session(self.page)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, at in (("touchStart", 0), ("touchMove", 1), ("touchEnd", None)):
            points = [] if at is None else [{"x": x + finger[at], "y": y} for finger in fingers]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_crew_picks_two_worlds_flies_and_finds_its_books_updated(phone, site_url):
    # With a bonus of 30 no jump can fail, so the ship arrives whatever the dice say.
    voyage = Form.open(phone, site_url, "voyage", "?use_computer=30&stake=0")
    sky = StarMap(phone)
    phone.get_by_role("button", name="Fit the course").tap()
    sky.pick("Bespin", "From here")
    voyage.settle()
    sky.pick("Kinyen", "To here")
    voyage.settle()

    hours = abs(complex(*PLACES["Bespin"]) - complex(*PLACES["Kinyen"])) / 100 * 2
    days = int(hours / 24 + 0.5) + 1
    expect(voyage.form.locator("figcaption").first).to_contain_text("Bespin to Kinyen")
    assert float(voyage.value("hours")) == pytest.approx(hours, abs=0.1)
    assert int(voyage.value("days")) == days
    lines = voyage.form.locator("table", has_text="Expected profit").locator("td.number")
    *parts, total = (int(t.replace(",", "").replace("−", "-")) for t in lines.all_inner_texts())
    assert total == int(voyage.value("profit")) == pytest.approx(sum(parts), abs=3)

    voyage.act("fly")
    assert (voyage.value("location"), int(voyage.value("day"))) == ("Kinyen", 1 + days)
    expect(voyage.form.get_by_text("The purse went from")).to_be_in_viewport()
    purse = voyage.value("purse")
    voyage.form.get_by_role("link", name="The books").first.tap()
    books = Form(phone, "books").settle()
    assert books.value("purse") == purse
    expect(books.form).to_contain_text("Docking, Kinyen")
    assert Form.open(phone, site_url, "destinations").value("origin") == "Kinyen"


def test_one_finger_moves_the_map_and_two_zoom_it(phone, site_url):
    Form.open(phone, site_url, "route")
    sky = StarMap(phone)
    east, north, scale = sky.view()
    sky.swipe((-30, 30))
    assert sky.view() == pytest.approx([east - 60 / scale, north, scale], rel=0.01)
    sky.swipe((-30, -60), (30, 60))
    assert sky.view()[2] == pytest.approx(2 * scale, rel=0.01)
    expect(phone.locator(".star-map-card")).to_be_hidden()


def test_the_galaxy_is_downloaded_only_once_a_world_is_typed(page, site_url):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    jump = Form.open(page, site_url, "hyperspace")
    assert not [url for url in fetched if "galaxy" in url]
    jump.fill(origin="tato")
    expect(jump.form.locator('datalist option[value="Tatooine"]')).to_be_attached()
    assert [url for url in fetched if "galaxy" in url]
