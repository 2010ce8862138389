"""A ship's life, as its crew lives it in the browser."""

import re

from playwright.sync_api import expect

from tests.browser.forms import Form

FOLLOW = """href => document.querySelector("article")
    .appendChild(Object.assign(document.createElement("a"), { href })).click()"""


def test_a_junker_is_bought_repaired_flown_fought_and_paid_for(new_page, site_url):
    page = new_page(reduced_motion="reduce")

    def visit(name, query=""):
        """By a link, as a player goes, so that one worker serves the whole story."""
        page.evaluate(FOLLOW, f"{site_url}calculators/{name}/{query}")
        return Form(page, name).settle()

    def purse():
        return int(visit("books").value("purse"))

    books = Form.open(page, site_url, "books")
    opening = int(books.fill(amount=60_000).act("receive").value("purse"))

    # Three quirks; a damaged engine, hyperdrive and sensors; a hook; and not stolen.
    yard = visit("shipyard", "?rolls=1,2,3,1,3,9,6,99")
    yard.fill(name="Wren", condition="junker", payment="purse").press("Add")
    yard.fill(**{"add.1.emplacement": "Heavy turbolaser"})
    expect(yard.form.locator(".calc-fault")).to_contain_text("needs a ship of Colossal (frigate)")
    expect(yard.form.locator('[data-action="buy"]')).to_have_count(0)
    yard.fill(**{"add.1.emplacement": "Light ion cannon"})
    price = (25_000 + 2000) // 2 + 600 + 1000 + 200
    assert yard.value("total") == str(price)
    expect(yard.form.locator(".ship-sheet")).to_contain_text("Hyperdrive damaged")
    expect(yard.act("buy").form).to_contain_text("Wren is the party’s ship")

    repairs = 60 * 100 + 3 * 2500
    workshop = visit("workshop")
    assert workshop.value("shop_cost") == str(repairs)
    expect(workshop.act("shop").form).to_contain_text("Done: Repairs, at a shop")
    expect(workshop.form).to_contain_text("Wren needs no repairs")
    assert purse() == opening - price - repairs

    voyage = visit("voyage", "?origin=Corellia&destination=Coruscant&use_computer=40")
    expect(voyage.act("fly").form).to_contain_text("Arrives safely")
    before_the_fight = purse()
    expect(page.locator("form[data-calculator=books]")).to_contain_text("Upkeep")

    board = visit("combat-board")

    def tap(name):
        board.form.locator("svg.hexes").get_by_role("button", name=name, exact=True).click()
        board.settle()

    def roll(dice, action):
        board.fill(rolls=dice).act(action)

    tap("TIE fighter 2")
    board.act("remove")
    # Initiative for the four aboard and the fighter, then both Pilot checks.
    roll("10 1 1 1 20 1 20", "begin")
    board.act("fly").act("fly").act("open-actions")
    # The fighter scores a critical hit on the engine controls, and the ion cannon answers it.
    roll("20 5 5 5 5 7", "fire")
    board.act("end-turn")
    roll("20 10 10 10 7", "fire")
    expect(board.form.locator(".board-news")).to_contain_text("TIE fighter is disabled by ion")
    board.fill(damage="1").act("finish")

    lost = 2 * 2 * (4 * 5) - 15
    sheet = visit("ship")
    assert (sheet.value("hp"), sheet.value("faults")) == (str(120 - lost), "1")
    visit("workshop").act("shop")
    assert purse() == before_the_fight - lost * 100 - 2500

    sheet = visit("ship")
    assert (sheet.value("hp"), sheet.value("faults")) == ("120", "0")
    page.emulate_media(media="print")
    expect(sheet.form.locator(".ship-sheet")).to_be_visible()
    expect(sheet.form.locator(".calc-inputs")).to_be_hidden()
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1
