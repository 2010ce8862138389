"""The calculators' own pages, and their index."""

import re
from typing import NamedTuple

from macros.markup import literal
from rules_py.core.campaign import RULESETS, Campaign
from rules_py.core.catalogue import calculators
from site_build.site.listings import Entry, cards
from site_build.site.settings import RULEBOOK

_LONGEST_SHELF = 12


class Shelf(NamedTuple):
    """The calculators of one ruleset, or of one chapter of a large one."""

    ruleset: str
    title: str
    calculators: tuple[Entry, ...]

    @property
    def names(self) -> list[str]:
        return [entry.url.split("/")[1] for entry in self.calculators]


def shelves(campaign: Campaign) -> tuple[Shelf, ...]:
    """The campaign's calculators: the GM's own, the dice and the books, then each ruleset's."""
    with campaign.in_play():
        every = sorted(calculators(), key=lambda calculator: calculator.title.casefold())
    found = []
    for ruleset, title in {"campaign": "This campaign", "general": "Any game", **RULESETS}.items():
        own = [each for each in every if each.ruleset == ruleset]
        chapters = _chapters(ruleset) if ruleset in RULESETS and len(own) > _LONGEST_SHELF else {}
        entries: dict[str, list[Entry]] = {name: [] for name in (*chapters.values(), title)}
        for each in own:
            entry = Entry(f"calculators/{each.name}/", each.title, each.summary)
            entries[chapters.get(each.page, title)].append(entry)
        found += [Shelf(ruleset, name, tuple(held)) for name, held in entries.items() if held]
    return tuple(found)


def _chapters(ruleset: str) -> dict[str, str]:
    """The heading that each of a ruleset's pages is listed under in its index."""
    index = (RULEBOOK / ruleset / "index.md").read_text(encoding="utf-8")
    return {
        f"{ruleset}/{page}": f"{ruleset.title()}: {chapter.splitlines()[0]}"
        for chapter in index.split("\n## ")[1:]
        for page in re.findall(r"\]\(([\w-]+)\.md\)", chapter)
    }


def calculator_pages(campaign: Campaign) -> dict[str, str]:
    """A page for each calculator, and one that lists them all."""
    pages = {}
    index = [
        "# Calculators",
        "Each shows its working, and its link gives anyone the same inputs and dice.",
    ]
    for shelf in shelves(campaign):
        index += [f"## {literal(shelf.title)}", cards(shelf.calculators, "../")]
        for name, (url, title, summary) in zip(shelf.names, shelf.calculators, strict=True):
            fence = f'```calculator\nname: "{name}"\n```'
            pages[f"{url[:-1]}.md"] = f"# {literal(title)}\n\n{literal(summary)}\n\n{fence}\n"
    return pages | {"calculators/index.md": "\n\n".join(index) + "\n"}
