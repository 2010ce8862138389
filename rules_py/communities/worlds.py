"""What a world of the galaxy suggests about a community on it."""

from typing import TYPE_CHECKING

from rules_py import Origin, Rule
from rules_py.communities.sizes import Size, size_of
from rules_py.communities.species import Mix

if TYPE_CHECKING:
    from rules_py.general.worlds import World

_WORLDS = "communities/size#starting-from-a-world"
CHIEF_PORT_PERCENT = Rule(
    "communities.worlds.chief_port_percent",
    10,
    "Spacefarers who live in a world's chief port",
    _WORLDS,
    unit="%",
    origin=Origin.PROJECT_DEFAULT,
    most=100,
)
MIX_BY_PORT = Rule(
    "communities.worlds.mix_by_port",
    {
        "A": Mix.INTEGRATED,
        "B": Mix.INTEGRATED,
        "C": Mix.MIXED,
        "D": Mix.MIXED,
        "E": Mix.ISOLATED,
        "X": Mix.ISOLATED,
    },
    "Species mix by spaceport",
    "communities/species#choosing-a-column",
    by="Spaceport",
    unit="mix",
    origin=Origin.PROJECT_DEFAULT,
)
IMPERIAL_REGIONS = Rule(
    "communities.worlds.imperial_regions",
    ("Deep Core", "Core Worlds", "Colonies"),
    "Regions of Imperial worlds",
    "communities/species#choosing-a-column",
    origin=Origin.PROJECT_DEFAULT,
)


def largest_size(world: "World | None") -> Size | None:
    """The size of a world's chief port, if its population is known."""
    if world is None or world.population is None:
        return None
    return size_of(world.population * CHIEF_PORT_PERCENT.value // 100)


def usual_mix(world: "World | None", *, empire: bool) -> tuple[Mix, str]:
    """The mix to expect, and why."""
    imperial = {region.casefold() for region in IMPERIAL_REGIONS.value} if empire and world else ()
    if empire and (world is None or world.region_name.casefold() in imperial):
        return Mix.ISOLATED, "as on most Imperial worlds"
    if world and world.spaceport:
        return MIX_BY_PORT.value[world.spaceport], f"for a class {world.spaceport} spaceport"
    return Mix.MIXED, "for middling traffic"
