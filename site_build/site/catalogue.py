"""The calculators' own pages, and their index."""

from typing import NamedTuple

from macros.markup import literal
from rules_py.core.campaign import RULESETS, Campaign
from rules_py.core.catalogue import calculators
from site_build.site.listings import Entry, cards


class Shelf(NamedTuple):
    """The calculators of one ruleset."""

    ruleset: str
    title: str
    calculators: tuple[Entry, ...]


def shelves(campaign: Campaign) -> tuple[Shelf, ...]:
    """The campaign's calculators by ruleset, the GM's own first."""
    with campaign.in_play():
        every = sorted(calculators(), key=lambda calculator: calculator.title.casefold())
    titles = {"campaign": "This campaign", **RULESETS, "general": "Any game"}
    entries: dict[str, list[Entry]] = {ruleset: [] for ruleset in titles}
    for each in every:
        entries[each.ruleset].append(Entry(f"calculators/{each.name}/", each.title, each.summary))
    return tuple(
        Shelf(name, titles[name], tuple(found)) for name, found in entries.items() if found
    )


def calculator_pages(campaign: Campaign) -> dict[str, str]:
    """A page for each calculator, and one that lists them all."""
    pages = {}
    index = ["# Calculators", "Each shows its working, and its link gives anyone the same result."]
    for shelf in shelves(campaign):
        index += [f"## {literal(shelf.title)}", cards(shelf.calculators, "../")]
        for url, title, summary in shelf.calculators:
            fence = f'```calculator\nname: "{url.split("/")[1]}"\n```'
            pages[f"{url[:-1]}.md"] = f"# {literal(title)}\n\n{literal(summary)}\n\n{fence}\n"
    return pages | {"calculators/index.md": "\n\n".join(index) + "\n"}
