import json

from playwright.sync_api import expect

from tests.browser.forms import Form

FULL_STORAGE = """() => {
    IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
}"""


def gain(form, since):
    return int(form.value("purse")) - since


def export(form):
    form.form.locator(".calc-records details").evaluate("fold => fold.open = true")
    with form.page.expect_download() as download:
        form.form.get_by_role("button", name="Export", exact=True).click()
    form.settle()
    return download.value.path().read_text(encoding="utf-8")


def import_text(form, text):
    file = {"name": "records.json", "mimeType": "application/json", "buffer": text.encode()}
    form.form.locator("input[type=file]").set_input_files(file)
    form.settle()


def test_saving_undoing_exporting_and_importing(page, site_url):
    form = Form.open(page, site_url, "books")
    start = int(form.value("purse"))
    form.fill(memo="<b>Bounty</b>", amount=500).act("receive").fill(amount=120)
    form.form.locator('[data-action="pay"]').dblclick()
    assert gain(form.settle(), start) == 380
    expect(form.form.locator(".calc-voice.aloud")).to_contain_text("380 credits in the purse")

    page.reload()
    assert gain(form.settle(), start) == 380
    expect(form.form.get_by_role("cell", name="<b>Bounty</b>")).to_be_visible()
    expect(form.form.locator(".calc-records")).to_contain_text("never exported")
    saved = export(form)
    expect(form.form.locator(".calc-records")).to_contain_text("last exported")
    assert gain(form.press("Undo: Pay 120"), start) == 500

    import_text(form, json.dumps(json.loads(saved) | {"format": 99}))
    expect(form.form.locator(".calc-notice")).to_contain_text("newer site")
    assert gain(form, start) == 500
    import_text(form, saved)
    assert gain(form, start) == 380

    # With the storage full, the change is kept in memory and can still be exported.
    page.evaluate(FULL_STORAGE)
    form.fill(memo="Unsaved", amount=1).act("receive")
    expect(form.form.get_by_text("would not save")).to_be_visible()
    assert "Unsaved" in export(form)


def test_two_tabs_do_not_overwrite_each_other(page, host, site_folder):
    origin = host(campaign=site_folder, other=site_folder)
    first = Form.open(page, f"{origin}/campaign/", "books")
    start = int(first.value("purse"))
    deaf = page.context.new_page()
    deaf.add_init_script("BroadcastChannel = class { postMessage() {} }")
    second = Form.open(deaf, f"{origin}/campaign/", "books")

    first.fill(amount=100).act("receive")
    second.fill(amount=7).press("Receive")
    expect(second.form.locator(".calc-notice")).to_contain_text("changed in another tab")
    assert gain(second.act("receive"), start) == 107

    listening = Form.open(deaf.context.new_page(), f"{origin}/campaign/", "books")
    page.reload()
    first.settle().press("Undo")
    expect(listening.form.locator('[data-value="purse"]')).to_have_attribute(
        "value", str(start + 100)
    )
    assert gain(Form.open(page, f"{origin}/other/", "books"), start) == 0
