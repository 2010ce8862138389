"""Every place that the rules link to exists in the built rulebook, and shows its values."""

import re
from functools import cache
from pathlib import Path

import rules_py
from rules_py.core.campaign import RULESETS
from rules_py.core.catalogue import calculators, rules

PLACE = re.compile(rf'"((?:{"|".join(RULESETS)})/[a-z0-9/-]+(?:#[a-z0-9-]+)?)"')


@cache
def text_of(file):
    return file.read_text(encoding="utf-8") if file.is_file() else ""


def test_working_links_lead_somewhere(site_folder):
    places = {rule.page for rule in rules().values()}
    places |= {calculator.page for calculator in calculators() if calculator.page}
    for source in Path(rules_py.__file__).parent.rglob("*.py"):
        places.update(PLACE.findall(text_of(source)))
    assert len(places) > 20

    def exists(place):
        page, _, anchor = place.partition("#")
        html = text_of(site_folder / "rules" / page / "index.html")
        return f'id="{anchor}"' in html if anchor else bool(html)

    assert sorted(place for place in places if not exists(place)) == []


def test_every_rule_is_shown_in_the_rulebook(site_folder):
    pages = (site_folder / "rules").glob("*/*/index.html")
    shown = {name for page in pages for name in re.findall('data-rule="([^"]+)"', text_of(page))}
    starts = {".".join(name.split(".")[:n]) for name in shown for n in range(3, 7)}
    assert sorted(rules().keys() - starts) == []
