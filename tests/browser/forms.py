"""Using a calculator as a player does."""

from playwright.sync_api import expect

PATIENCE = 60_000


class Form:
    """One calculator on the page. Every step waits for Python's answer to it."""

    def __init__(self, page, name):
        self.page = page
        self.form = page.locator(f'form[data-calculator="{name}"]').first

    @classmethod
    def open(cls, page, site_url, name, query=""):
        page.goto(f"{site_url}calculators/{name}/{query}")
        return cls(page, name).settle()

    def settle(self):
        self.form.and_(self.page.locator('[data-state="ready"], [data-state="error"]')).wait_for(
            timeout=PATIENCE
        )
        return self

    def control(self, name):
        return self.form.locator(f'[name="{name}"]').first

    def fill(self, **inputs):
        for name, value in inputs.items():
            control = self.control(name)
            kind = control.evaluate(
                """control => {
                    const fold = control.closest("details");
                    if (fold) fold.open = true;
                    return control.type;
                }"""
            )
            if kind == "checkbox":
                control.set_checked(value)
            elif kind == "select-one":
                control.select_option(str(value))
            else:
                control.fill(str(value))
            self.settle()
        return self

    def press(self, label):
        """Press the first button whose label contains some text."""
        self.form.get_by_role("button", name=label).first.click()
        return self.settle()

    def act(self, key):
        """Press the button of an action, which must not be refused."""
        self.form.locator(f'[data-action="{key}"]').first.click()
        self.settle()
        expect(self.form.locator(".calc-notice")).to_be_empty()
        return self

    def value(self, key):
        """A value's exact text."""
        return self.form.locator(f'data[data-value="{key}"]').first.get_attribute("value")
