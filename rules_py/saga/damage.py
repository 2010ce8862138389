"""Damage types, and what one hit does to a creature, droid or vehicle."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from rules_py import Choice, Origin, Rule, Step, show


class DamageType(Choice):
    """What a hit is made of."""

    ENERGY = "energy"
    ION = "ion"
    STUN = "stun"
    BLUDGEONING = "bludgeoning"
    PIERCING = "piercing"
    SLASHING = "slashing"
    ACID = "acid"
    COLD = "cold"
    FIRE = "fire"
    POISON = "poison"
    RADIATION = "radiation"
    SONIC = "sonic"
    FALLING = "falling"


class Body(Choice):
    """What is being hit."""

    ORGANIC = "organic"
    CYBORG = "cyborg", "Organic, with a full prosthesis"
    DROID = "droid"
    VEHICLE = "vehicle"

    @property
    def is_machine(self) -> bool:
        """Whether ion disables it, as stun does the living."""
        return self in (Body.DROID, Body.VEHICLE)


def _types(names: str) -> tuple[DamageType, ...]:
    return tuple(map(DamageType, names.split()))


_TYPES, _RESISTING = "saga/damage#damage-types", "saga/damage#resistance"
_STUNNING, _SHIELDS = "saga/damage#ion-and-stun", "saga/damage#shields"
_TRACK = "saga/damage#the-condition-track"
AGAINST_FORTITUDE = Rule(
    "saga.damage.against_fortitude",
    _types("acid bludgeoning cold fire poison radiation sonic stun"),
    "Types that attack Fortitude as an area or hazard",
    _TYPES,
)
VULNERABLE = Rule("saga.damage.vulnerable", Fraction(2), "Multiple when vulnerable", _RESISTING)
RESISTANT = Rule("saga.damage.resistant", Fraction(1, 2), "Multiple when resistant", _RESISTING)
MACHINE_IMMUNITIES = Rule(
    "saga.damage.machine_immunities",
    _types("cold poison radiation stun"),
    "Types that cannot hurt a droid or vehicle",
    _RESISTING,
)
ORGANIC_RESISTANCES = Rule(
    "saga.damage.organic_resistances", _types("ion"), "Types that the living resist", _RESISTING
)
SHIELDED = Rule(
    "saga.damage.shielded",
    _types("energy fire ion radiation stun"),
    "Types that shields stop",
    _SHIELDS,
)
HIT_STEPS = Rule(
    "saga.damage.hit_steps",
    1,
    "Steps for a hit over the threshold",
    _TRACK,
    origin=Origin.BASE_GAME,
)
STUN_STEPS = Rule("saga.damage.stun_steps", 2, "Steps for ion or stun over it", _STUNNING)


class Target(NamedTuple):
    """What stands between a hit and the hit points, besides the body's own nature."""

    body: Body = Body.ORGANIC
    shields: int = 0
    reduction: int = 0
    resistant: Sequence[DamageType] = ()
    vulnerable: Sequence[DamageType] = ()
    immune: Sequence[DamageType] = ()

    def multiple(self, kind: DamageType) -> Fraction:
        """How much of a type gets through. Resistance and vulnerability cancel."""
        if kind in self.immune or (self.body.is_machine and kind in MACHINE_IMMUNITIES.value):
            return Fraction(0)
        resists = kind in self.resistant or (
            self.body is Body.ORGANIC and kind in ORGANIC_RESISTANCES.value
        )
        if resists == (kind in self.vulnerable):
            return Fraction(1)
        return RESISTANT.value if resists else VULNERABLE.value


class Hit(NamedTuple):
    """The damage that got through."""

    lasting: int
    temporary: int
    """Ion on a machine or stun on the living, which leaves no injury."""
    beat_shields: bool
    working: Sequence[Step]

    @property
    def total(self) -> int:
        """Both kinds together."""
        return self.lasting + self.temporary

    def steps(self, threshold: int) -> int:
        """How far it moves the target down the condition track."""
        if self.temporary > max(threshold, 0):
            return STUN_STEPS.value
        return HIT_STEPS.value if self.total > max(threshold, 0) else 0

    def is_fatal(self, body: Body, hit_points: int, threshold: int) -> bool:
        """Whether it kills. A vehicle is destroyed by any hit that takes its last hit point."""
        if not self.lasting or self.lasting < hit_points:
            return False
        return body is Body.VEHICLE or not hit_points or self.lasting > threshold


def strike(amount: int, kinds: Sequence[DamageType], target: Target) -> Hit:
    """Split a hit among its types, take off shields and DR once, then multiply."""
    share, odd = divmod(amount, len(kinds))
    disabling = DamageType.ION if target.body.is_machine else DamageType.STUN
    shields, reduction = target.shields, target.reduction
    lasting = temporary = against_shields = 0
    working = []
    for at, kind in enumerate(kinds):
        left = share + (at < odd)
        text = f"{left} {kind}"
        if target.shields and kind in SHIELDED.value:
            against_shields += left
            stopped = min(left, shields)
            left, shields = left - stopped, shields - stopped
            text += f" − {stopped} (shields)"
        elif target.shields:
            text += " (past the shields)"
        if stopped := min(left, reduction):
            left, reduction = left - stopped, reduction - stopped
            text += f" − {stopped} (DR)"
        if (multiple := target.multiple(kind)) != 1:
            why = "vulnerable" if multiple > 1 else "resistant" if multiple else "immune"
            text += f", then × {show(multiple)} ({why})"
        taken = floor(left * multiple)
        if kind is disabling:
            temporary += taken
        else:
            lasting += taken
        working.append(Step(f"{text}: {taken} taken", "saga/damage#working-out-a-hit"))
    return Hit(lasting, temporary, against_shields > target.shields > 0, working)
