"""A character's career, played through the pages."""

from playwright.sync_api import expect

from tests.browser.forms import Form


def test_from_creation_to_level_six_and_a_craft_check(page, site_url):
    builder = Form.open(page, site_url, "character")
    builder.fill(name="Kira", first_class="tech-specialist", charisma=9, intelligence=15)
    builder.fill(subskills="Craft (Droid)", **{"levels.1.feat": "Skill Focus (Craft (Droid))"})
    builder.act("save")
    assert builder.value("hit_points") == "21"

    builder.form.get_by_role("link", name="Level up").click()
    level_up = Form(page, "level-up").settle()
    level_up.fill(path="scout", feat="Dodge", talent="Evasion").act("level-up")
    level_up.fill(first="intelligence", second="charisma").act("level-up")
    level_up.fill(path="tech-specialist").act("level-up")
    level_up.act("level-up")

    level_up.form.get_by_role("link", name="Open the sheet").click()
    builder = Form(page, "character").settle()
    sheet = builder.form.locator(".sheet")
    expect(sheet).to_contain_text("Level 6 · Tech Specialist 4, Scout 2")
    assert builder.value("hit_points") == str(18 + 3 * 3 + 2 * 4)
    page.emulate_media(media="print")
    expect(sheet).to_be_visible()
    expect(builder.control("name")).to_be_hidden()
    page.emulate_media(media="screen")

    # INT 16, trained, focused, and four levels in the one class that has Craft.
    craft = Form.open(page, site_url, "craft")
    craft.press(f"Kira, Droid: {3 + 5 + 5 + 2}").fill(price=500, take_10=True)
    assert (craft.value("check"), craft.value("parts")) == ("25", "200")
