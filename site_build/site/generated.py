"""Pages that are written from the campaign, as Markdown. A GM's note at the same path wins."""

from collections.abc import Callable, Mapping

from macros.markup import literal
from rules_py.core.campaign import Campaign
from site_build.galaxy.pages import world_pages
from site_build.site.catalogue import calculator_pages
from site_build.site.rulebook import rulebook_page
from site_build.site.rulings import rulings_page

WRITERS: tuple[Callable[[Campaign], Mapping[str, str]], ...] = (
    calculator_pages,
    world_pages,
    rulebook_page,
    rulings_page,
)
"""Each gives Markdown by path, such as `rules/rulings.md`, and runs with the campaign in play."""


def generated_pages(campaign: Campaign, site_name: str) -> dict[str, str]:
    """Every generated page, with a home page for a campaign that has none."""
    pages = {"index.md": f"# {literal(site_name)}\n"}
    with campaign.in_play():
        for write in WRITERS:
            pages.update(write(campaign))
    return pages
