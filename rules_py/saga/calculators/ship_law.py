"""What an inspection would find, and what it would cost."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Input,
    Note,
    Records,
    Refusal,
    Result,
    Step,
    Table,
    Value,
    calculator,
    show,
)
from rules_py.general.books import Posting, post
from rules_py.general.world_input import a_world
from rules_py.saga.ships.law import (
    CAPTAINS_LICENSE,
    LOCALE,
    SENTENCES,
    SEVERITY,
    SHIPS_LICENSE,
    Breach,
    Government,
    Offense,
    locale_of,
    offenses,
    sentence_for,
    unpermitted,
    with_permits,
)
from rules_py.saga.ships.papers import by_locale
from rules_py.saga.ships.record import save_ship, saved_ship
from rules_py.saga.ships.ship import Ship


@calculator("Ship inspection", page="saga/ship-law")
def ship_law(
    records: Records,
    world: Annotated[str, a_world("World", blank="any")] = "",
    region: Annotated[
        str, Input(options=lambda _: LOCALE.default, when=lambda inputs: not inputs["world"])
    ] = "Mid Rim",
    government: Government = Government.USUAL,
    found: Annotated[
        tuple[Breach, ...],
        Input("Offenses", help="With none ticked, we inspect the party’s ship."),
    ] = (),
) -> Result:
    """The fine or the jail time for missing papers, here and in every other region."""
    if world:
        region = _region_of(world)
    if region not in LOCALE.value:
        raise Refusal("Choose a region.", field="region")
    here, ship = locale_of(region, government), saved_ship(records)
    blocks: list[Block] = []
    if ship and not found:
        charges = offenses(ship)
        blocks += _papers(records, ship)
        if not charges:
            blocks.append(Note(f"The papers of {ship.name} are in order.", "good"))
    else:
        if not found:
            blocks.append(Note("The party has no ship yet, so here is one with no papers."))
        breaches = dict.fromkeys(found or (Breach.CAPTAIN, Breach.SHIP, Breach.WEAPON))
        charges = [Offense(breach.label, SEVERITY.value[breach]) for breach in breaches]
    sentence = sentence_for(charges, here)
    if charges:
        rows = [(*charge, SENTENCES.value[here][charge.severity].label) for charge in charges]
        blocks += [Table("Here", ("Offense", "Severity", "Alone"), rows), by_locale(charges, here)]
    if sentence.fine and ship:
        fine = Posting(f"Fine, {world or region}", -sentence.fine)
        blocks.append(
            Action("fine", f"Pay {show(sentence.fine)} credits", lambda: post(records, fine))
        )
    return Result(
        [
            Value("fine", "Fine", sentence.fine, "cr", lead=True),
            Value("jail", "Jail", sentence.jail or "None", lead=True),
            Value("bribe", "Or a bribe", sentence.bribe, lead=True),
            Value("law", "Law", here, lead=True),
            *blocks,
        ],
        working=[
            Step(f"{region}, government {government.label.lower()}: {here.label} law", LOCALE),
            Step(f"All offenses together: {sentence.label.lower()}", SENTENCES),
        ],
    )


def _region_of(name: str) -> str:
    from rules_py.general.worlds import galaxy

    if (region := galaxy().world(name, "world").region_name) not in LOCALE.value:
        message = f"We do not know the law of {name}’s region. Clear the world and pick a region."
        raise Refusal(message, field="world", rule=LOCALE)
    return region


def _papers(records: Records, ship: Ship) -> Iterator[Action]:
    def buy(key: str, what: str, after: Ship, cost: int) -> Action:
        return Action(
            key,
            f"{what}: {show(cost)} credits",
            lambda: save_ship(post(records, Posting(what, -cost)), after),
        )

    if lacking := unpermitted(ship):
        yield buy("permits", "Missing permits", *with_permits(ship, lacking))
    elif not ship.ships_license:
        yield buy("ship", "Ship’s license", replace(ship, ships_license=True), SHIPS_LICENSE.value)
    if not ship.captains_license:
        after = replace(ship, captains_license=True)
        yield buy(
            "captain", "Captain’s license, for a trained pilot", after, CAPTAINS_LICENSE.value
        )
