"""A d20 check at any tier: advantage, rerolls and taking care, rolled or as exact odds."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Annotated, NamedTuple

from rules_py import Dice, Input, Refusal, Rule, Step, show, signed
from rules_py.core.odds import D20, mean
from rules_py.hives.tiers import TIERS, Tier, tier_bonus

REROLLS = "hives/checks#advantage-and-rerolls"
_CAREFUL = "hives/checks#careful-checks"
CAREFUL_MINUTES = Rule(
    "hives.checks.careful_minutes", 10, "Time for a careful check", _CAREFUL, unit="minutes"
)
CAREFUL_FACE = Rule("hives.checks.careful", 10, "A careful check's die", _CAREFUL, most=20)
CAREFUL_FACE_WITH_ADVANTAGE = Rule(
    "hives.checks.careful_with_advantage",
    15,
    "A careful check's die, with advantage",
    _CAREFUL,
    most=20,
)

Modifier = Annotated[int, Input("Other modifiers", help="Ability and items.", least=-20, most=40)]
Dc = Annotated[int, Input("DC", least=0, most=60)]
Passes = Callable[[int], bool]
"""Whether a face of the d20 succeeds. A higher face never does worse."""


class Check(NamedTuple):
    """One creature's roll, before any DC."""

    tier: Tier
    proficiency: int
    modifier: int = 0
    advantage: bool = False
    disadvantage: bool = False

    @property
    def bonus(self) -> int:
        """All that is added to the die."""
        return tier_bonus(self.tier, self.proficiency) + self.modifier

    @property
    def edge(self) -> int:
        """1 with advantage, −1 with disadvantage, and 0 with both or neither."""
        return (self.advantage or TIERS.value[self.tier].advantage) - self.disadvantage

    @property
    def rerolls(self) -> int:
        """How many of the two dice may be rolled again. It takes advantage."""
        return min(TIERS.value[self.tier].rerolls, 2) if self.edge > 0 else 0

    def careful_face(self) -> int:
        """The face taken in place of a roll."""
        if self.edge < 0:
            message = "A check with disadvantage cannot be made carefully."
            raise Refusal(message, field="careful", rule=CAREFUL_FACE)
        return (CAREFUL_FACE_WITH_ADVANTAGE if self.edge else CAREFUL_FACE).value

    def chance(self, dc: int) -> Fraction:
        """The chance to meet a DC. Rerolling only while failing makes each reroll one more die."""
        misses = min(max(dc - self.bonus - 1, 0), len(D20))
        if self.edge < 0:
            return Fraction(len(D20) - misses, len(D20)) ** 2
        return 1 - Fraction(misses, len(D20)) ** (1 + self.edge + self.rerolls)

    def roll(self, dice: Dice, passes: Passes) -> tuple[int, list[Step]]:
        """The face that counts. While it fails, the lower die is rerolled, and then the other."""
        faces = sorted(dice.die(20, "check") for _ in range(1 + abs(self.edge)))
        if not self.edge:
            return faces[0], []
        kind = "Advantage" if self.edge > 0 else "Disadvantage"
        steps = [Step(f"{kind}: {faces[0]} and {faces[1]}", REROLLS)]
        for at in range(self.rerolls):
            if not passes(max(faces)):
                old, faces[at] = faces[at], dice.die(20, "reroll")
                steps.append(Step(f"That fails, so reroll the {old}: {faces[at]}", REROLLS))
        return (max if self.edge > 0 else min)(faces), steps

    def face_odds(self, passes: Passes) -> dict[int, Fraction]:
        """The chance of each face being the one that `roll` ends on."""
        if not self.edge:
            return dict.fromkeys(D20, Fraction(1, len(D20)))
        keep = max if self.edge > 0 else min
        # A state is the die that the next reroll would keep, and the face that counts now.
        states = Counter((keep(a, b),) * 2 for a in D20 for b in D20)
        for _ in range(self.rerolls):
            before, states = states, Counter()
            failing: Counter[int] = Counter()
            for (kept, face), ways in before.items():
                if passes(face):
                    states[face, face] += ways * len(D20)
                else:
                    failing[kept] += ways
            for (kept, ways), new in product(failing.items(), D20):
                states[new, max(kept, new)] += ways
        faces: Counter[int] = Counter()
        for (_, face), ways in states.items():
            faces[face] += ways
        return {face: Fraction(faces[face], states.total()) for face in D20}

    def best_average(self) -> Fraction:
        """The average face with no DC known, rerolling whenever that raises the average."""
        if self.edge <= 0 or not self.rerolls:
            return mean(self.face_odds(bool))
        sides = len(D20)
        # In twentieths: what holding a face is worth if the other die is rolled again.
        gamble = {
            held: sum(max(held, new) for new in D20) if self.rerolls > 1 else 0 for held in D20
        }
        total = sum(
            (2 * high - 1) * max(sides * max(high, new), gamble[new]) for high in D20 for new in D20
        )
        return Fraction(total, sides**4)

    def against(self, face: int, dc: int) -> Step:
        """The sum that settles it."""
        added = f"{'−' if self.bonus < 0 else '+'} {abs(self.bonus)}"
        return Step(f"{face} {added} = {show(face + self.bonus)} against DC {dc}")

    def working(self) -> list[Step]:
        """Where the bonus and the dice come from."""
        added = tier_bonus(self.tier, self.proficiency)
        steps = [
            Step(
                f"{self.tier.label} with a proficiency bonus of {signed(self.proficiency)} adds "
                f"{signed(added)}; with other modifiers, {signed(self.bonus)}",
                TIERS,
            )
        ]
        if self.disadvantage and not self.edge:
            steps.append(Step("Advantage and disadvantage cancel: one die, no rerolls", REROLLS))
        return steps
