"""A character's career, played through the pages on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.forms import Form


def follow(form, link, name):
    form.form.get_by_role("link", name=link).click()
    return Form(form.page, name).settle()


def test_from_creation_to_level_six_and_a_craft_check(new_page, site_url):
    page = new_page(viewport={"width": 360, "height": 740})
    builder = Form.open(page, site_url, "character")
    builder.fill(name="Kira", first_class="tech-specialist", charisma=10, intelligence=15)
    builder.fill(**{"levels.1.path": "scout"})
    expect(builder.form.locator(".calc-fault")).to_contain_text("a second class must wait for 3")
    builder.fill(subskills="Craft (Droid)", **{"levels.1.path": "same"})
    builder.fill(**{"levels.1.feat": "Skill Focus (Craft (Droid))"}).act("save")

    level_up = follow(builder, "Level up", "level-up")
    level_up.fill(path="scout", feat="Dodge", talent="Evasion").act("level-up")
    level_up.press("INT 15").press("CON 13").act("level-up")
    level_up.fill(path="tech-specialist").act("level-up").act("level-up")

    saved = follow(level_up, "Open the sheet", "character-sheet")
    sheet = saved.form.locator(".sheet")
    expect(sheet).to_contain_text("Level 6 · Tech Specialist 4, Scout 2")
    # Three full d6, three average d6, two average d8, and CON 14 at every level.
    assert saved.value("hit_points") == str(18 + 3 * 3 + 2 * 4 + 6 * 2)
    page.emulate_media(media="print")
    expect(sheet).to_be_visible()
    expect(saved.control("character")).to_be_hidden()
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1
    page.emulate_media(media="screen")
    expect(follow(saved, "Edit", "character").form).to_contain_text("Kira is saved")

    # INT 16, trained, focused, and four levels in the one class that has Craft.
    craft = Form.open(page, site_url, "craft")
    craft.press(f"Kira, Droid: {3 + 5 + 5 + 2}").fill(price=500, take_10=True)
    assert (craft.value("check"), craft.value("parts")) == ("25", "200")
