"""The index of calculators."""

from rules_py.core.campaign import Campaign
from site_build.site.catalogue import shelves


def test_the_books_come_first_and_a_large_ruleset_is_split_into_its_chapters():
    titles = {
        shelf.title: [entry.title for entry in shelf.calculators] for shelf in shelves(Campaign())
    }
    assert "The party's books" in next(iter(titles.values()))
    assert "Shipyard" in titles["Saga: Owning a ship"]
    assert "Stronghold planner" in titles["Galactic Strongholds"]
    assert "Saga house rules" not in titles  # each of its calculators has a chapter
