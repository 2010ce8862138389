"""Finding a structure by name. A GM's own replaces ours."""

from typing import Annotated

from rules_py import Input, Refusal, Rule
from rules_py.core.campaign import per_campaign
from rules_py.core.dataset import Dataset
from rules_py.core.errors import nearest
from rules_py.core.words import slug
from rules_py.strongholds.structures import stand_ins, surviving
from rules_py.strongholds.structures.structure import StatBlock, Structure

STRUCTURES = Dataset(
    __name__,
    "structures",
    Structure,
    also={"structure": "name", "cost": "credits", "time": "work", "manpower": "staff"},
)

_BLOCKS: dict[str, StatBlock] = {
    slug(block.label): block
    for module in (surviving, stand_ins)
    for block in vars(module).values()
    if isinstance(block, Rule)
}
_SHORTENED = {slug(name): slug(block.label) for name, block in surviving.FULL_NAMES.items()}


@per_campaign
def _own() -> dict[str, Structure]:
    return {_key(structure.name): structure for structure in STRUCTURES.rows}


def _key(name: str) -> str:
    return _SHORTENED.get(slug(name), slug(name))


@per_campaign
def names() -> list[str]:
    """Everything that can be built, in order of name."""
    ours = {key: block.label for key, block in _BLOCKS.items()}
    return sorted((ours | {key: own.name for key, own in _own().items()}).values(), key=slug)


@per_campaign
def find(name: str) -> Structure | None:
    """The structure of a name, if this campaign has it."""
    if (key := _key(name)) in _own():
        return _own()[key]
    return Structure(block.label, **block.value) if (block := _BLOCKS.get(key)) else None


def structure_of(name: str) -> Structure:
    """A saved building's structure. One that the GM has since removed costs and does nothing."""
    return find(name) or Structure(name, 0, 0)


def require(name: str, field: str) -> Structure:
    """The structure that a player named, or a refusal."""
    if structure := find(name):
        return structure
    message = f"There is no structure called “{name}”.{nearest(name, names())}"
    raise Refusal(message, field=field, rule="strongholds/building#kinds-of-structure")


def page_of(name: str) -> StatBlock | str:
    """Where the rulebook describes a structure."""
    own = _key(name) in _own()
    return "strongholds/building" if own else _BLOCKS.get(_key(name), "strongholds/building")


# Any name is let through, so that `require` can also read the source's longer names.
StructureName = Annotated[str, Input("Structure", options=lambda _: names(), any_name=True)]
