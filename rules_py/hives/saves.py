"""Critical saving throws: when a save crits, and what that does to the damage."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from rules_py import Choice, Rule
from rules_py.core.odds import D20

RANGES = "hives/critical-saves#ranges"
WIDEST_RANGE = Rule("hives.saves.widest_range", 4, "Widest critical range", RANGES, most=10)
MAXIMUM_ON_ONE = Rule(
    "hives.saves.maximum_on_one", 1, "Fail range of “maximum damage on a 1”", RANGES, most=10
)


class Outcome(Choice):
    """Worst first."""

    CRITICAL_FAILURE = "critical-failure"
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical-success"


class Spared(Choice):
    """What a creature takes if it saves."""

    HALF = "half", "Half damage"
    NONE = "none", "No damage"
    FULL = "full", "Full damage"


def critical_range(own: int, *, maximum_on_one: bool = False, keen: int = 0) -> int:
    """How many faces crit, once everything that widens the range is counted."""
    least = MAXIMUM_ON_ONE.value if maximum_on_one else 0
    return min(max(own, least) + keen, WIDEST_RANGE.value)


class Save(NamedTuple):
    """A saving throw against an effect."""

    bonus: int
    dc: int
    fail_range: int = 0
    success_range: int = 0
    naturals: bool = False
    """The variant in which a natural 1 or 20 settles the save, and crits."""
    spared: Spared = Spared.HALF

    def passes(self, face: int) -> bool:
        """Whether a face of the d20 saves."""
        if self.naturals and face in (D20[0], D20[-1]):
            return face == D20[-1]
        return face + self.bonus >= self.dc

    def outcome(self, face: int) -> Outcome:
        """A face in a critical range crits only if the save goes that way too."""
        if self.passes(face):
            crits = face > len(D20) - max(self.success_range, self.naturals)
            return Outcome.CRITICAL_SUCCESS if crits else Outcome.SUCCESS
        crits = face <= max(self.fail_range, self.naturals)
        return Outcome.CRITICAL_FAILURE if crits else Outcome.FAILURE

    def taken(self, outcome: Outcome, rolled: int, lowest: int, highest: int) -> int:
        """The damage taken. A critical replaces the dice, and halving comes after."""
        replaced = {Outcome.CRITICAL_FAILURE: highest, Outcome.CRITICAL_SUCCESS: lowest}
        damage = max(replaced.get(outcome, rolled), 0)
        if outcome in (Outcome.FAILURE, Outcome.CRITICAL_FAILURE) or self.spared is Spared.FULL:
            return damage
        return damage // 2 if self.spared is Spared.HALF else 0

    def outcome_odds(self, faces: Mapping[int, Fraction]) -> dict[Outcome, Fraction]:
        """The chance of each outcome, from the chance of each face."""
        odds = dict.fromkeys(Outcome, Fraction(0))
        for face, share in faces.items():
            odds[self.outcome(face)] += share
        return odds

    def average_taken(self, outcome: Outcome, ways: Mapping[int, int]) -> Fraction:
        """The average damage of an outcome, from the ways to roll each total."""
        ends = min(ways), max(ways)
        total = sum(self.taken(outcome, rolled, *ends) * n for rolled, n in ways.items())
        return Fraction(total, sum(ways.values()))
