"""The papers that are bought with a ship, and what an inspector makes of the rest."""

from collections.abc import Iterator
from dataclasses import replace

from rules_py import Block, Choice, Note, Part, Refusal, Step, Table, show
from rules_py.saga.ships.fittings import Availability
from rules_py.saga.ships.law import (
    CAPTAINS_LICENSE,
    PERMIT,
    SHIPS_LICENSE,
    Locale,
    Offense,
    offenses,
    permit_price,
    sentence_for,
    unpermitted,
    with_permits,
)
from rules_py.saga.ships.ship import Ship


class Permits(Choice):
    """Which permits to buy."""

    ALL = "all"
    CIVILIAN = "civilian", "All but military"
    NONE = "none"


def with_papers(
    ship: Ship, permits: Permits, ships: bool, captains: bool
) -> tuple[Ship, list[tuple[str, int]]]:
    """The ship with its permits and licenses, and the price of each kind that costs anything."""
    wanted = [
        fitting
        for fitting in unpermitted(ship)
        if permits is Permits.ALL
        or (permits is Permits.CIVILIAN and fitting.availability is not Availability.MILITARY)
    ]
    ship, cost = with_permits(ship, wanted)
    if ships and (lacking := unpermitted(ship)):
        raise Refusal(
            f"A ship’s license needs every permit, and {lacking[0].name} has none. "
            "Buy the permits, or do without the license.",
            field="ships_license",
            rule=SHIPS_LICENSE,
        )
    papers = (
        ("Permits", cost),
        ("Ship’s license", SHIPS_LICENSE.value * ships),
        ("Captain’s license", CAPTAINS_LICENSE.value * captains),
    )
    licensed = replace(ship, ships_license=ships, captains_license=captains)
    return licensed, [paper for paper in papers if paper[1]]


def permit_steps(ship: Ship) -> Iterator[Step]:
    """The working of each permit's price."""
    for fitting in ship.fittings:
        if fitting.permit:
            share = f"{show(PERMIT.value[fitting.availability])}% of {show(fitting.price)}"
            cost = show(permit_price(fitting) or 0)
            yield Step(f"{fitting.name}, {fitting.availability}: {share} = {cost} credits", PERMIT)


def inspection(ship: Ship) -> Iterator[Block]:
    """What a buyer should know of the law."""
    if any(f.permit and f.availability is Availability.MILITARY for f in ship.fittings):
        yield Note("Military permits seldom go to civilians. Ask the GM.", "warning", PERMIT)
    if found := offenses(ship):
        listing = Table("", ("Offense", "Severity"), found)
        yield Part("If it is inspected", [listing, by_locale(found)])


def by_locale(found: list[Offense], here: Locale | None = None) -> Table:
    """The sentence under each kind of law."""
    rows = [(where.label, sentence_for(found, where).label) for where in Locale]
    marked = [list(Locale).index(here)] if here else []
    return Table("Region by region", ("Law", "If caught"), rows, marked)
