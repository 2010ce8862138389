"""A structure's stat block, and what its levels and the stronghold's tier make of it."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Annotated, Any, NamedTuple

from rules_py import Choice, Input, Origin, Refusal, Rule
from rules_py.core.words import slug
from rules_py.strongholds import land, tiers
from rules_py.strongholds.kinds import Rank, Resource


class Group(Choice):
    """What a structure is for."""

    UTILITY = "utility"
    GENERAL = "general"
    SUITE = "suite"
    PRODUCTION = "production"
    SECURITY = "security"
    MODIFICATION = "modification", "Room modification"
    ROOM_UPGRADE = "room-upgrade"


class Service(Choice):
    """Something that a stronghold either has or lacks."""

    CLIMATE = "climate"
    AIR = "air"
    COMMAND = "command"


class Hardness(NamedTuple):
    """How a structure stands up to attack."""

    armor_class: int
    toughness: int
    superficial: int
    structural: int


Amount = Annotated[int, Input(least=0, most=10**9)]
Few = Annotated[int, Input(least=0, most=100)]
Feet = Annotated[int, Input(least=0, most=10_000)]


@dataclass(frozen=True)
class Structure:
    """A stat block. A field that starts `level_` is added for each level."""

    name: str
    credits: Amount
    work: Amount
    group: Group = Group.GENERAL
    tier: Annotated[int, Input(least=0, most=tiers.TOP_TIER)] = 0
    width: Feet = 0
    depth: Feet = 0
    buried: bool = False
    unique: bool = False
    basic: Few = 0
    premium: Few = 0
    reinforced: Few = 0
    sample: bool = False
    """Whether building it takes a crate of what it produces."""
    upkeep: Amount = 0
    uses: Resource | None = None
    uses_crates: Amount = 0
    """The crates of `uses` that are part of its monthly upkeep."""
    power: Few = 0
    staff: Few = 0
    rank: Rank = Rank.UNTRAINED
    specialty: str = ""
    """What skilled staff must know. Skilled workers who know it may also fill a guard's post."""
    generates: Amount = 0
    beds: Amount = 0
    own_refreshers: bool = False
    refreshers: Few = 0
    diners: Amount = 0
    storage: Amount = 0
    service: Service | None = None
    produces: Resource | None = None
    crates: Amount = 0
    capacity: Amount = 0
    capacity_of: str = ""
    dc: Few = 0
    armor_class: Few = 0
    toughness: Few = 0
    hit_points: Amount = 0
    upgrades: bool = False
    level_upkeep: Amount = 0
    level_power: Few = 0
    level_staff: Annotated[Fraction, Input(least=0, most=100)] = Fraction(0)
    level_squares: Amount = 0
    level_generates: Amount = 0
    level_capacity: Amount = 0

    def __post_init__(self) -> None:
        if (self.crates or self.sample) and self.produces is None:
            raise Refusal("“crates” and “sample” need a resource under “produces”.")
        if self.uses_crates and self.uses is None:
            raise Refusal("“uses_crates” needs a resource under “uses”.")

    @property
    def is_fitting(self) -> bool:
        """Whether it goes inside another structure, and takes no space."""
        return self.group in (Group.MODIFICATION, Group.ROOM_UPGRADE)

    @property
    def has_posts(self) -> bool:
        """Whether it needs staff, at any level."""
        return bool(self.staff or self.level_staff)

    @property
    def materials(self) -> dict[Resource, int]:
        """The crates that building it takes."""
        crates = {
            Resource.BASIC: self.basic,
            Resource.PREMIUM: self.premium,
            Resource.REINFORCED: self.reinforced,
        }
        if self.sample and self.produces:
            crates[self.produces] = crates.get(self.produces, 0) + 1
        return {resource: count for resource, count in crates.items() if count}

    def squares(self, level: int = 0) -> int:
        """Its floor. Each level adds an annex."""
        if self.buried or self.is_fitting:
            return 0
        return land.squares(self.width, self.depth) + self.level_squares * level

    def upkeep_at(self, level: int) -> int:
        """Credits a month."""
        return self.upkeep + self.level_upkeep * level

    def power_at(self, level: int) -> int:
        """Units of power used."""
        return self.power + self.level_power * level

    def generates_at(self, level: int) -> int:
        """Units of power made."""
        return self.generates + self.level_generates * level

    def staff_at(self, level: int) -> int:
        """Units that must be stationed in it."""
        return self.staff + floor(self.level_staff * level) if level else self.staff

    def hardness(self, tier: int, level: int = 0) -> Hardness:
        """The better of its own figures and the stronghold's, one by one."""
        row = tiers.TIERS.value[tier]
        toughness = tiers.toughness(tier)
        walls = tiers.SUPERFICIAL_DICE.value * (row.hit_die + tiers.modifier(toughness))
        frame = tiers.STRUCTURAL_DICE.value + self.squares(level) // tiers.SQUARES_A_DIE.value
        return Hardness(
            max(row.armor_class, self.armor_class),
            max(toughness, self.toughness),
            max(walls, self.hit_points),
            max(frame * row.hit_die, 1),
        )


StatBlock = Rule[dict[str, Any]]

_HEADINGS = {
    "width": "Width, feet",
    "depth": "Depth, feet",
    "unique": "Only one",
    "basic": "Basic components",
    "premium": "Premium components",
    "reinforced": "Reinforced materials",
    "sample": "Needs a sample crate",
    "staff": "Staff, units",
    "rank": "Staffed by",
    "generates": "Power made",
    "storage": "Storage, crates",
    "crates": "Usual crates a month",
    "dc": "DC",
    "armor_class": "AC",
    "hit_points": "Superficial hit points",
    "upgrades": "Has levels",
    "level_upkeep": "Each level: upkeep",
    "level_power": "Each level: power",
    "level_staff": "Each level: staff",
    "level_squares": "Each level: squares",
    "level_generates": "Each level: power made",
    "level_capacity": "Each level: capacity",
}
_PAGES = {
    Group.UTILITY: "utilities",
    Group.GENERAL: "facilities",
    Group.SUITE: "suites",
    Group.PRODUCTION: "production",
}


def stat_block(
    name: str, origin: Origin, group: Group, *, ours: str = "", **stats: Any
) -> StatBlock:
    """A structure as a rule of only the lines that apply. `ours` names a line that we supplied."""
    return Rule(
        f"strongholds.structures.{slug(name).replace('-', '_')}",
        {"group": group, "tier": 0, **stats},
        name,
        f"strongholds/{_PAGES.get(group, 'security')}#{slug(name)}",
        origin=origin,
        origins={ours: Origin.PROJECT_DEFAULT} if ours else {},
        by="Statistic",
        headings=_HEADINGS,
        most=10**6,
    )
