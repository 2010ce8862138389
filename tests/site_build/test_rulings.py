import re

from rules_py.core.campaign import Campaign
from site_build.site.rulings import rulings_page
from site_build.site.settings import RULEBOOK


def page(**settings):
    campaign = Campaign(**settings)
    with campaign.in_play():
        return rulings_page(campaign).get("rules/rulings.md")


def test_every_callout_is_gathered_under_a_link_to_its_heading():
    texts = [file.read_text("utf-8") for file in RULEBOOK.glob("*/*.md")]
    assert len(re.findall(r"(?m)^\*\*\[", page())) == sum(t.count("] Our ruling") for t in texts)
    assert "**[Joining late](saga/characters.md#joining-late).** Round the party's" in page()


def test_only_the_rulesets_that_are_on():
    assert "saga/" not in page(rulesets=("hives",))
    assert page(rulesets=()) is None


def test_a_default_that_the_gm_replaced_is_no_longer_ours():
    assert "`rule: saga.calendar.month_days`" in page()
    assert "month_days" not in page(house_rules={"saga.calendar.month_days": {"": 35}})
