"""The home page: a banner, the GM's own words, then ways into the sections and calculators."""

import re
from html import escape

from site_build.site.catalogue import Shelf
from site_build.site.listings import Entry, cards, columns, link
from site_build.site.settings import Settings
from site_build.site.tree import Tree

_TITLE = re.compile(r"<h1\b.*?</h1>", re.DOTALL)
_NAMED_ON_A_CARD = 4


def home_html(tree: Tree, settings: Settings, shelves: tuple[Shelf, ...]) -> str:
    """The home page's article."""
    home = tree.pages[""]
    title = _TITLE.search(home.html)
    top = tree.folders.get("", [])
    sections = [page for page in top if page.url in tree.folders]
    notes = [Entry(page.url, page.title) for page in top if page.url not in tree.folders]
    ways = [Entry("calculators/", "Open the calculators"), Entry("rules/", "Read the rules")]
    parts = [
        # Without our rulesets, the game may have nothing to do with space.
        '<div class="cc-hero">' if settings.rulesets else '<div class="cc-hero cc-any-game">',
        title[0] if title else "",
        f"<p>{escape(settings.description)}</p>" if settings.description else "",
        "<p data-pagefind-ignore>",
        *(link(way, "./") for way in ways if way.url in tree.pages),
        "</p></div>",
        _TITLE.sub("", home.html, count=1),
        "<div data-pagefind-ignore><h2>Explore</h2>",
        cards((Entry(page.url, page.title, _sample(tree, page.url)) for page in sections), "./"),
        columns(notes, "./"),
        "<h2>Calculators</h2>",
    ]
    for shelf in shelves:
        parts += [f"<h3>{escape(shelf.title)}</h3>", columns(shelf.calculators, "./", chips=True)]
    return "".join([*parts, "</div>"])


def _sample(tree: Tree, folder: str) -> str:
    entries = tree.folders[folder]
    names = " · ".join(page.title for page in entries[:_NAMED_ON_A_CARD])
    more = len(entries) - _NAMED_ON_A_CARD
    return f"{names} · {more:,} more" if more > 0 else names
