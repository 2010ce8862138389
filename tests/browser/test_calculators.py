"""The main job: a player reads the rules, changes a number, and Python answers."""

from playwright.sync_api import expect

from tests.browser.forms import Form

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def dice_of(form):
    return form.form.locator(".calc-steps").first.inner_text()


def test_the_default_answer_needs_no_script(new_page, site_url):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site_url}rules/saga/hyperspace/")
    form = Form(page, "hyperspace")
    assert (form.form.get_attribute("data-state"), form.value("hours")) == ("static", "48")


def test_a_player_works_a_jump_on_a_phone(new_page, site_url):
    page = new_page(**PHONE)
    requests, held = [], []
    page.context.on("request", lambda request: requests.append(request.url))
    page.context.route("**/*.wasm", lambda route, _: held.append(route))
    page.goto(f"{site_url}rules/saga/hyperspace/", wait_until="domcontentloaded")
    form = Form(page, "hyperspace")

    # What is typed while Python loads is kept, and the old answer is not passed off as current.
    form.control("parsecs").fill("2,000")
    expect(form.form).to_have_attribute("data-stale", "")
    expect(form.form.locator(".calc-status")).to_contain_text("Starting")
    while not held:
        page.wait_for_timeout(20)
    for route in held:
        route.continue_()
    page.context.unroute("**/*.wasm")
    assert form.settle().value("hours") == "80"
    expect(form.control("parsecs")).to_be_focused()

    form.fill(parsecs="far")
    expect(form.form.locator(".calc-fault")).to_contain_text("Distance takes a number from 0")
    expect(form.control("parsecs")).to_have_value("far")
    expect(form.form.locator("data")).to_have_count(0)

    form.control("parsecs").fill("")
    form.control("parsecs").press_sequentially("1e3")
    form.settle().fill(route="minor", cautious=True, hyperdrive="x1")
    assert (form.value("hours"), form.value("dc")) == ("100", "10")
    expect(form.form.locator(".calc-voice")).to_contain_text("Time: 100 h.")

    form.form.get_by_text("More legs").click()
    form.press("Add").fill(**{"legs.1.parsecs": 200}).press("Add")
    assert form.value("base_hours") == "85"
    assert form.press("Remove").value("base_hours") == "75"
    assert form.press("Reset").value("hours") == "48"
    expect(form.control("cautious")).not_to_be_checked()

    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [url for url in requests if not url.startswith((site_url, "blob:", "data:"))] == []


def test_a_link_ticks_its_boxes(page, site_url):
    expect(
        Form.open(page, site_url, "hyperspace", "?cautious=true").control("cautious")
    ).to_be_checked()


def test_a_link_repeats_the_dice_and_a_new_visit_does_not(new_page, site_url):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    query = "?expression=12d1000&fbclid=1"
    form = Form.open(page, site_url, "dice", query)
    seen = {dice_of(form), dice_of(form.press("Roll again"))}
    form.form.get_by_text("Copy link").click()
    expect(form.form.locator(".calc-voice")).to_have_text("Copied.")
    link, shared = page.evaluate("navigator.clipboard.readText()"), dice_of(form)
    expect(page).to_have_url(link)

    friend = new_page()
    friend.goto(link)
    assert dice_of(Form(friend, "dice").settle()) == shared
    for _ in range(2):
        seen.add(dice_of(Form.open(page, site_url, "dice", query)))
    assert len(seen) == 4


def test_back_brings_back_the_dice_and_what_was_typed(page, site_url):
    def leave_and_return(form):
        page.locator(".cc-brand").click()
        expect(form.form).to_have_count(0)
        page.go_back()
        return form.settle()

    dice = Form.open(page, site_url, "dice", "?expression=12d1000")
    rolled = dice_of(dice)
    assert dice_of(leave_and_return(dice)) == rolled

    page.goto(f"{site_url}rules/saga/hyperspace/")
    jump = Form(page, "hyperspace").settle().fill(parsecs=2000)
    assert leave_and_return(jump).value("hours") == "80"
    page.reload()
    assert jump.settle().value("hours") == "80"
