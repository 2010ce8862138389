"""A stronghold's tier and size, and how much punishment its structures take."""

from dataclasses import dataclass

from rules_py import Origin, Rule

TOP_TIER = 5
LARGE = "large"
"""The largest size that an unimproved Temperature Control covers."""


@dataclass(frozen=True)
class Tier:
    """What reaching a tier costs before size, and what it gives."""

    credits: int
    work: int
    hit_die: int
    armor_class: int


_OURS = Origin.PROJECT_DEFAULT
_HP, _TOUGH = "strongholds/damage#hit-points", "strongholds/damage#toughness"
TIERS = Rule(
    "strongholds.tiers.table",
    {
        0: Tier(0, 0, 4, 12),
        1: Tier(5_000, 4_000, 6, 13),
        2: Tier(10_000, 6_000, 8, 14),
        3: Tier(20_000, 10_000, 10, 15),
        4: Tier(35_000, 15_000, 12, 16),
        5: Tier(60_000, 20_000, 20, 17),
    },
    "Tiers",
    "strongholds/tiers#raising-the-tier",
    by="Tier",
    headings={"armor_class": "AC"},
    origin=_OURS,
)
SIZES = Rule(
    "strongholds.tiers.sizes",
    {
        "small": {"at_least": 0, "multiple": 1},
        "medium": {"at_least": 150, "multiple": 2},
        LARGE: {"at_least": 350, "multiple": 3},
        "huge": {"at_least": 750, "multiple": 4},
        "gargantuan": {"at_least": 1_500, "multiple": 6},
        "colossal": {"at_least": 3_000, "multiple": 8},
        "vast": {"at_least": 6_000, "multiple": 12},
        "expansive": {"at_least": 12_000, "multiple": 16},
    },
    "Stronghold sizes",
    "strongholds/tiers#size",
    by="Size",
    headings={"at_least": "Squares, at least"},
    origin=_OURS,
    origins={"huge.at_least": Origin.SOURCE},
)
BASE_TOUGHNESS = Rule("strongholds.tiers.base_toughness", 10, "Toughness at tier 0", _TOUGH)
TIER_TOUGHNESS = Rule("strongholds.tiers.tier_toughness", 2, "Toughness for each tier", _TOUGH)
MOST_TOUGHNESS = Rule("strongholds.tiers.most_toughness", 20, "Highest toughness", _TOUGH)
SUPERFICIAL_DICE = Rule(
    "strongholds.tiers.superficial_dice", 4, "Hit dice in a wall", _HP, origin=_OURS
)
STRUCTURAL_DICE = Rule(
    "strongholds.tiers.structural_dice", 6, "Hit dice in a frame", _HP, origin=_OURS, least=1
)
SQUARES_A_DIE = Rule(
    "strongholds.tiers.squares_a_die", 5, "Squares for each further die", _HP, origin=_OURS, least=1
)
IMMUNITIES = Rule(
    "strongholds.tiers.immunities",
    ("necrotic", "poison", "psychic"),
    "Damage that structures ignore",
    "strongholds/damage#traits",
)
RESISTANCES = Rule(
    "strongholds.tiers.resistances",
    ("energy", "kinetic"),
    "Unenhanced damage that reinforced structures resist",
    "strongholds/damage#traits",
)


def size_of(squares: int) -> str:
    """The size of a stronghold with so much floor."""
    fitting = [size for size, row in SIZES.value.items() if row["at_least"] <= squares]
    return fitting[-1] if fitting else next(iter(SIZES.value))


def toughness(tier: int) -> int:
    """The toughness score at a tier."""
    return min(BASE_TOUGHNESS.value + TIER_TOUGHNESS.value * tier, MOST_TOUGHNESS.value)


def modifier(score: int) -> int:
    """What a toughness score adds to saves, repairs and superficial hit points."""
    return (score - 10) // 2


def damage_taken(amount: int, kind: str, *, reinforced: bool, enhanced: bool) -> int:
    """What a structure loses to one hit."""
    if kind in IMMUNITIES.value:
        return 0
    return amount // 2 if reinforced and not enhanced and kind in RESISTANCES.value else amount
