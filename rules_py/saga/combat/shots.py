"""One shot from start to finish, rolled or as exact odds."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from rules_py import Dice, Refusal, Roll, Step, show, signed
from rules_py.core.campaign import per_campaign
from rules_py.core.odds import D20
from rules_py.core.roll_odds import die_of
from rules_py.saga.combat.breakage import break_systems
from rules_py.saga.combat.gunnery import ATTACK, CRITICAL
from rules_py.saga.combat.harm import DAMAGE, after_hit, hit_on, suffer
from rules_py.saga.combat.vessel import Vessel
from rules_py.saga.damage import DamageType

MOST_TOTALS = 2000


class Odds(NamedTuple):
    """The chance of each thing that a shot can do, misses included."""

    taken: dict[int, Fraction]
    shields_drop: Fraction
    steps_down: Fraction
    system_damage: Fraction
    disabled: Fraction
    destroyed: Fraction
    expected: Fraction


class Fired(NamedTuple):
    """How a shot went."""

    target: Vessel
    outcome: str
    taken: int
    told: list[Step]


class Shot(NamedTuple):
    """A weapon aimed at a ship."""

    bonus: int
    damage: Roll
    ion: bool
    target: Vessel
    power: Fraction = Fraction(1)
    """The share of its damage that the weapon still deals."""

    def hits(self, face: int, reflex: int) -> bool:
        """A natural 20 always hits, and a natural 1 never does."""
        return face == D20[-1] or (face != D20[0] and face + self.bonus >= reflex)

    @property
    def chance(self) -> Fraction:
        """To hit."""
        reflex = self.target.reflex
        return Fraction(sum(self.hits(face, reflex) for face in D20), len(D20))

    def amount(self, rolled: int, critical: bool) -> int:
        """The damage that reaches the shields."""
        dealt = rolled * self.power.numerator // self.power.denominator
        return dealt * (CRITICAL.value if critical else 1)

    @property
    def kind(self) -> DamageType:
        """The type of its damage."""
        return DamageType.ION if self.ion else DamageType.ENERGY

    def fire(self, dice: Dice, *, reroll: bool = True) -> Fired:
        """Roll the attack, the damage and any system damage."""
        face, reflex = dice.die(20, "attack"), self.target.reflex
        critical = face == D20[-1]
        outcome = "Critical hit" if critical else "Hit" if self.hits(face, reflex) else "Miss"
        sum_ = f"{face} {signed(self.bonus)} = {show(face + self.bonus)}"
        told = [Step(f"{outcome}: {sum_} against Reflex {show(reflex)}", ATTACK)]
        if outcome == "Miss":
            return Fired(self.target, outcome, 0, told)
        rolled, working = dice.roll(self.damage, "damage")
        amount = self.amount(rolled, critical)
        working += f" × {show(self.power)} (damaged)" if self.power != 1 else ""
        working += f" × {CRITICAL.value} (critical)" if critical else ""
        hit = hit_on(self.target, amount, self.kind)
        target, harm = suffer(self.target, hit)
        told += [Step(f"Damage {working} = {show(amount)}", DAMAGE), *harm]
        if critical and hit.total and not target.destroyed:
            target, broke = break_systems(target, dice, ion=self.ion, reroll=reroll)
            told += broke
        return Fired(target, outcome, hit.total, told)

    def odds(self) -> Odds:
        """Every total of the damage dice, followed through. System damage is left unrolled."""
        ship, hitting = self.target, int(self.chance * len(D20))
        # Only these bear on what a hit does, so shots from anywhere at like ships share the work.
        state = Vessel(
            "", ship.build, ship.hp, shields_lost=ship.shields_lost, ion=ship.ion,
            steps=ship.steps, ion_steps=ship.ion_steps, faults=ship.faults,
        )  # fmt: skip
        alike = self._replace(bonus=0, target=state)
        taken: Counter[int] = Counter()
        results: Counter[str] = Counter()
        for critical, faces in ((False, hitting - 1), (True, 1)):
            if faces:
                amounts, outcomes = _landing(alike, critical)
                taken.update({amount: faces * ways for amount, ways in amounts.items()})
                results.update({result: faces * ways for result, ways in outcomes.items()})
        taken[0] += (len(D20) - hitting) * taken.total() // hitting
        every = taken.total()
        return Odds(
            taken={amount: Fraction(ways, every) for amount, ways in sorted(taken.items())},
            expected=Fraction(sum(amount * ways for amount, ways in taken.items()), every),
            **{result: Fraction(ways, every) for result, ways in results.items()},
        )


@per_campaign
def _landing(shot: Shot, critical: bool) -> tuple[Counter[int], Counter[str]]:
    """For a hit, the ways that its dice can give each amount of damage, and each result."""
    die, target = die_of(shot.damage), shot.target
    if len(die) > MOST_TOTALS:
        message = f"We work out odds for rolls with up to {MOST_TOTALS:,} different totals."
        raise Refusal(message, field="damage")
    taken: Counter[int] = Counter()
    results: Counter[str] = Counter()
    condition, disabled = target.condition, target.disabled
    for rolled, ways in die.items():
        hit = hit_on(target, shot.amount(rolled, critical), shot.kind)
        after = after_hit(target, hit)
        taken[hit.total] += ways
        results["shields_drop"] += ways * hit.beat_shields
        results["steps_down"] += ways * (after.condition > condition)
        results["system_damage"] += ways * (critical and hit.total > 0 and not after.destroyed)
        results["disabled"] += ways * (after.disabled and not (after.destroyed or disabled))
        results["destroyed"] += ways * after.destroyed
    return taken, results
