"""A fight on the combat board, run by touch on a tablet and by keyboard."""

from playwright.sync_api import expect

from tests.browser.forms import Form

TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "reduced_motion": "reduce"}


def open_board(page, site_url):
    """Python's answer does not wait for the script that turns taps and arrow keys into hexes."""
    board = Form.open(page, site_url, "combat-board")
    main = page.locator('script[src$="main.js"]')
    main.evaluate("main => import(new URL('combat-board.js', main.src))")
    return board


def test_a_fight_from_setup_to_the_ships_record(new_page, site_url):
    page = new_page(**TABLET)
    Form.open(page, site_url, "shipyard").fill(name="Wren", hull="YT-1300").act("buy")
    board = open_board(page, site_url).press("Full screen")
    hexes, news = board.form.locator("svg.hexes"), board.form.locator(".board-news")
    card = board.form.locator(".board-card")

    def tap(name):
        hexes.get_by_role("button", name=name, exact=True).tap()
        board.settle()

    def fixed(dice, action):
        board.fill(rolls=dice).act(action)

    # Put the first fighter on the empty hex that is four to the east of the party's ship.
    tap("TIE fighter 2")
    board.act("remove")
    tap("TIE fighter")
    ours, foe = (hexes.locator(".token .ring").nth(at).bounding_box() for at in (0, 1))
    middle = (ours["x"] + foe["x"] + ours["width"]) / 2, ours["y"] + ours["height"] / 2
    page.touchscreen.tap(*middle)
    board.settle()
    tap("Put TIE fighter at 0, 0, heading west")

    # Initiative for the four aboard and the fighter, then both Pilot checks.
    fixed("1 1 1 1 20 1 20", "begin")
    assert board.value("phase") == "maneuver"
    board.act("fly")
    board.form.get_by_role("group", name="Speed").get_by_role("button", name="0").tap()
    board.settle().form.locator('[data-action="fly"]').tap()
    expect(board.form.locator(".calc-notice")).to_contain_text("DC 20")
    expect(board.form.locator(".calc-notice a")).to_have_attribute(
        "href", "/campaign/rules/saga/starship-combat/#speed"
    )
    tap("Speed 2")
    expect(hexes.locator(".arc")).to_have_count(6)
    board.act("fly").act("open-actions")

    tap("Wren")
    board.form.locator('select[name="rolls"]').select_option("2")
    board.settle().act("fire")
    expect(news).to_contain_text("Miss: 2 +9 = 11")
    board.press("Undo")
    fixed("20 5 5 5 5 7", "fire")
    expect(news).to_contain_text("engine controls damaged")

    page.reload()
    expect(board.settle().form.locator(".calc-notice")).to_be_empty()
    assert (board.value("round"), board.value("acting")) == ("1", "TIE fighter")
    tap("Wren")
    expect(card).to_contain_text("Engine controls damaged")
    left = card.locator("dd").first.inner_text().split("/")[0]
    board.fill(damage="1").act("finish")

    ship = Form.open(page, site_url, "ship")
    assert ship.value("hp") == left == "55"
    expect(ship.form).to_contain_text("Engine controls damaged")


def test_a_round_is_played_by_keyboard(page, site_url):
    board = open_board(page, site_url)

    def keys(*names):
        for name in names:
            page.keyboard.press(name)
            board.settle()

    board.form.locator(".board-order button").last.focus()
    keys("Enter", "ArrowLeft", "ArrowDown")
    board.form.get_by_role("button", name="Put TIE fighter 2 at 4, -1, heading west").focus()
    keys("Enter")
    expect(board.form.locator('[data-key="Roster"]')).to_contain_text("4, -1")

    # The focus stays on the next thing to do, so one key plays on whatever the dice say.
    board.form.locator('[data-action="begin"]').focus()
    for _ in range(20):
        keys("Enter")
        if board.value("round") == "2":
            break
    assert board.value("round") == "2"
