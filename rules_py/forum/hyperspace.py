"""Travel time by the regions that a jump crosses."""

from fractions import Fraction
from typing import NamedTuple

from rules_py import Choice, Origin, Roll, Rule


class Region(Choice):
    """The rings of the galaxy, from the center out."""

    DEEP_CORE = "deep-core", "Deep Core"
    CORE = "core", "Core Worlds"
    COLONIES = "colonies"
    INNER_RIM = "inner-rim", "Inner Rim"
    EXPANSION_REGION = "expansion-region", "Expansion Region"
    MID_RIM = "mid-rim", "Mid Rim"
    OUTER_RIM = "outer-rim", "Outer Rim"
    WILD_SPACE = "wild-space", "Wild Space"


_TIME = "forum/hyperspace#travel-time"
_REGIONS = "forum/hyperspace#regions"
HOURS_IN_A_DAY = 24
WITHIN = Rule("forum.hyperspace.within", Roll("1d10"), "Hours inside one region", _TIME)
ACROSS = Rule("forum.hyperspace.across", Roll("1d12+3"), "Hours between regions", _TIME)
BORDER_DAYS = Rule("forum.hyperspace.border_days", Fraction(1), "Days for each border", _TIME)
LANE_TIME = Rule(
    "forum.hyperspace.lane_time", Fraction(50), "Time on a major lane", _TIME, unit="%"
)
RING = Rule(
    "forum.hyperspace.ring",
    {region: at for at, region in enumerate(Region, 1)},
    "The regions in order",
    _REGIONS,
    by="Region",
    unit="ring",
    origin=Origin.BASE_GAME,
)
COUNTS_AS = Rule(
    "forum.hyperspace.counts_as",
    {"Hutt Space": Region.OUTER_RIM, "Unknown Regions": Region.WILD_SPACE},
    "Regions outside the rings",
    _REGIONS,
    by="Region",
    unit="counts as",
    origin=Origin.PROJECT_DEFAULT,
)


class Trip(NamedTuple):
    """A jump, before its dice are rolled."""

    origin: Region
    destination: Region
    hyperdrive: Fraction
    major_lane: bool

    @property
    def borders(self) -> int:
        """How many it crosses."""
        return abs(RING.value[self.origin] - RING.value[self.destination])

    @property
    def roll(self) -> Roll:
        """The hours that the hyperdrive multiplies."""
        return (WITHIN if self.origin is self.destination else ACROSS).value

    def hours(self, rolled: int | Fraction) -> Fraction:
        """The whole time. The drive does not change the days, but a lane does."""
        total = rolled * self.hyperdrive + self.borders * BORDER_DAYS.value * HOURS_IN_A_DAY
        return total * LANE_TIME.value / 100 if self.major_lane else total
