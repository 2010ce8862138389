"""The rulebook's first page: the rulesets that are on, and whose work they are."""

import yaml

from rules_py.core.campaign import RULESETS, Campaign
from site_build.site.settings import RULEBOOK

_PAGE = """# Rules

The rules that this campaign plays by, with a calculator beside each one that needs arithmetic.

{rulesets}

These are the work of fans. The rules and figures are theirs, and the wording is ours. Where their \
texts have gaps, we filled them with values marked **Project default**. [Rulings](rulings.md) \
lists those, and how we read each unclear rule. Values that this campaign has changed are marked \
**House rule**.
"""


def rulebook_page(campaign: Campaign) -> dict[str, str]:
    """The page, from the front matter of each ruleset's own first page."""
    items = []
    for name in campaign.rulesets:
        about = next(yaml.safe_load_all((RULEBOOK / name / "index.md").read_text("utf-8")))
        title = f"**[{RULESETS[name]}]({name}/index.md)**"
        items.append(f"- {title}. {about['description']} After {about['after']}.")
    return {"rules/index.md": _PAGE.format(rulesets="\n\n".join(items))} if items else {}
