import threading

from playwright.sync_api import expect

from tests.browser.forms import Form
from tests.browser.small_campaign import SNAPSHOT, SNAPSHOT_SAVED, editions, server, until  # noqa: F401

# ruff: noqa: F811

FETCHED = "performance.getEntriesByType('resource').some(({name}) => name.includes('%s'))"


def open_odd(page, server, query=""):
    return Form.open(page, f"{server.origin}/rim/", "odd", query)


def has_fetched(page, part):
    return page.workers[-1].evaluate(FETCHED % part)


def test_only_what_is_needed_is_downloaded_and_all_of_it_from_the_site(page, server):
    seen = []
    page.context.on("request", lambda request: seen.append(request.url))
    page.goto(f"{server.origin}/rim/orin/", wait_until="networkidle")
    assert not [path for path in server.requested if "/python/" in path or "/worker" in path]

    server.requested.clear()
    form = Form.open(page, f"{server.origin}/rim/", "hyperspace")
    assert not [path for path in server.requested if "icepool" in path or "combat" in path]
    assert len(server.requested) == len(set(server.requested))
    assert server.bytes_sent < 5_000_000
    assert form.fill(parsecs=2400).value("hours") == "96"
    assert all(url.startswith(f"{server.origin}/rim/") for url in seen)
    assert all(path.startswith("/rim/") for path in server.requested)


def test_idle_time_fetches_the_chapters_rules_but_no_data_and_nothing_large(page, server):
    form = Form.open(page, f"{server.origin}/rim/", "hyperspace")
    until(page.workers[0], FETCHED % "calculators.destinations.")
    assert form.fill(parsecs=2400).value("hours") == "96"
    assert has_fetched(page, "calculators.freight.")
    for unwanted in ("data/galaxy", "icepool", "characters."):
        assert not has_fetched(page, unwanted)


def test_each_failed_download_leaves_the_default_answer_a_message_and_a_retry(page, server):
    form = Form(page, "odd")
    files = ["worker.js", "manifest.", ".wasm", "asm.mjs", "start.bin", "core."]
    for number, name in enumerate(files):
        server.drops = lambda path, name=name: "/assets/" in path and name in path
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        if number:
            form.press("Try again")
        else:
            open_odd(page, server)
        expect(form.form.get_by_role("alert"), name).to_contain_text("could not be downloaded")
        assert form.value("price") == "50"

    form.fill(divisor=5)
    server.drops = lambda path: path.endswith("calendar.bin") and "/lib/" in path
    assert form.press("Try again").value("price") == "10"
    expect(form.fill(mode="calendar").form.get_by_role("alert")).to_contain_text("downloaded")
    server.drops = lambda _: False
    assert form.press("Try again").value("other") == "6"


def test_a_connection_that_dies_silently_loses_nothing_that_was_typed(page, server):
    back = threading.Event()
    server.drops = lambda path: path.endswith(".wasm") and not back.wait()
    page.clock.install()
    page.goto(f"{server.origin}/rim/calculators/odd/")
    form = Form(page, "odd")
    expect(form.form).to_have_attribute("data-state", "loading")
    form.control("divisor").fill("5")
    while form.form.get_attribute("data-state") == "loading":
        page.clock.fast_forward(61_000)
    expect(form.form.get_by_role("alert")).to_contain_text("could not be downloaded")
    back.set()
    assert form.press("Try again").value("price") == "10"


def test_a_fault_or_a_runaway_is_reported_and_the_calculator_carries_on(page, server):
    page.clock.install()
    form = open_odd(page, server)
    alert = form.fill(divisor=0).form.get_by_role("alert")
    expect(alert).to_contain_text("ZeroDivisionError")

    with page.workers[0].expect_event("close"):
        form.fill(divisor=2).control("mode").fill("spin")
        while form.form.get_attribute("data-state") == "loading":
            page.wait_for_timeout(500)  # the limit runs from when the worker says it has begun
            page.clock.fast_forward(11_000)
    expect(alert).to_contain_text("stopped after 10 seconds")
    assert form.fill(mode="").value("price") == "25"
    assert len(page.workers) == 1


def test_a_repeat_visit_restores_python_and_a_damaged_snapshot_does_no_harm(page, server):
    open_odd(page, server)
    assert has_fetched(page, "start.bin")
    until(page, SNAPSHOT_SAVED)
    drawn = {open_odd(page, server, "?mode=random").value("other") for _ in range(2)}
    assert not has_fetched(page, "start.bin")
    assert len(drawn) == 2
    assert Form(page, "odd").fill(mode="calendar").value("other") == "6"

    page.evaluate(
        f"""{SNAPSHOT}.then(async (cache) => {{
            for (const key of await cache.keys()) await cache.put(key, new Response("damaged!"));
        }})"""
    )
    assert open_odd(page, server, "?divisor=10").value("price") == "5"
    assert has_fetched(page, "start.bin")


def test_the_snapshot_takes_in_the_rules_that_a_later_visit_opens_with(page, server):
    def open_freight():
        form = Form.open(page, f"{server.origin}/rim/", "freight", "?seed=7")
        return form.value("total"), has_fetched(page, "calculators.freight.")

    saved = f"{SNAPSHOT}.then(async (cache) => (await cache.matchAll())[1]?.headers.get('id'))"
    open_odd(page, server)
    until(page, SNAPSHOT_SAVED)
    first = page.evaluate(saved)
    total, fetched = open_freight()
    assert fetched
    until(page, f"{saved}.then((id) => id && id !== '{first}')")
    assert open_freight() == (total, False)
    drawn = {open_odd(page, server, "?mode=random").value("other") for _ in range(2)}
    assert len(drawn) == 2
