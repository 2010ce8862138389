"""A saved character's sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules_py import Action, Block, Note, Part, Records, Result, calculator, calculator_link, show
from rules_py.general.books import Posting, post
from rules_py.saga.calculators.character import inputs_for
from rules_py.saga.characters import legality, party, printed
from rules_py.saga.characters.build import EXAMPLE
from rules_py.saga.characters.sheet import Sheet
from rules_py.saga.characters.traits import DEFENSES


@calculator("Character sheet", page="saga/characters")
def character_sheet(records: Records, character: party.Saved = "") -> Result:
    """A saved character's sheet, to play from or print."""
    saved = party.chosen(records, character)
    member = saved or party.Member(EXAMPLE)
    sheet = Sheet(member.character)
    leads = [
        v._replace(lead=True) for v in printed.values(sheet) if v.key in ("hit_points", *DEFENSES)
    ]
    blocks = [
        *leads,
        *_ways_on(records, saved),
        printed.printed(sheet, member),
        printed.explained(sheet, leads),
    ]
    if saved:
        forget = partial(party.remove, records, saved)
        remove = Action("remove", f"Remove {saved.character.name}", forget, {"character": ""})
        blocks += [*legality.still_to_choose(sheet), Part("Retire", [remove], folded=True)]
    return Result(blocks)


def _ways_on(records: Records, saved: party.Member | None) -> Iterator[Block]:
    if saved:
        yield calculator_link("Level up", "level-up", character=saved.character.name)
        yield calculator_link("Edit", "character", **inputs_for(saved.character))
        if own := saved.character.credits:
            label = f"Put {show(own)} credits in the party's purse"
            yield Action("pool", label, partial(_pool, records, saved, own))
    else:
        yield Note("Nobody is saved yet, so this is an example.")
    yield calculator_link("New" if saved else "Make a character", "character")


def _pool(records: Records, member: party.Member, own: int) -> Records:
    records = post(records, Posting(f"From {member.character.name}", own))
    return party.keep(records, replace(member, character=replace(member.character, credits=0)))
