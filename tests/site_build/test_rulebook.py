from rules_py.core.campaign import Campaign
from site_build.site.rulebook import rulebook_page


def test_the_first_page_names_and_credits_only_the_rulesets_in_play():
    page = rulebook_page(Campaign(("forum", "communities")))["rules/index.md"]
    assert "Tremayne" in page
    assert "JD Wiker" in page
    assert "Hives" not in page
    assert "HoloNet" not in page
