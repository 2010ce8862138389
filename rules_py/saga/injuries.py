"""Losing a limb instead of dying, and living with a prosthesis."""

from collections.abc import Collection

from rules_py import Choice, Origin, Rule


class Limb(Choice):
    """What can be lost, in the order of the die's faces."""

    LEFT_EYE = "left-eye"
    RIGHT_EYE = "right-eye"
    LEFT_HAND = "left-hand"
    RIGHT_HAND = "right-hand"
    LEFT_ARM = "left-arm"
    RIGHT_ARM = "right-arm"
    LEFT_FOOT = "left-foot"
    RIGHT_FOOT = "right-foot"
    LEFT_LEG = "left-leg"
    RIGHT_LEG = "right-leg"
    LEFT_EXTRA = "left-extra", "Left extra limb"
    RIGHT_EXTRA = "right-extra", "Right extra limb"

    @property
    def part(self) -> str:
        """What it is, on either side."""
        return self.partition("-")[2]


class Shape(Choice):
    """A species' body plan."""

    USUAL = "usual", "Four limbs"
    LEGLESS = "legless", "No legs"
    EXTRA = "extra", "Extra limbs"


_LIMBS, _PROSTHESES = "saga/injuries#losing-a-limb", "saga/injuries#prostheses"
_ZERO = "saga/injuries#at-zero-hit-points"
WAKING_DC = Rule(
    "saga.injuries.waking_dc", 10, "Constitution DC to come round", _ZERO, origin=Origin.BASE_GAME
)
FATAL_MARGIN = Rule("saga.injuries.fatal_margin", 5, "Failure that is fatal", _ZERO, positive=True)
LIMB_DIE = Rule(
    "saga.injuries.limb_die",
    {Shape.USUAL: 10, Shape.LEGLESS: 6, Shape.EXTRA: 12},
    "The die for limb loss",
    _LIMBS,
    by="Body",
    unit="sides",
    positive=True,
    most=12,
)
LIMBS = Rule(
    "saga.injuries.limbs",
    dict(enumerate(Limb, 1)),
    "Limb loss",
    _LIMBS,
    by="Roll",
    unit="lost",
    origins=dict.fromkeys(("11", "12"), Origin.PROJECT_DEFAULT),
)
DRAWBACKS = Rule(
    "saga.injuries.drawbacks",
    {
        "eye": "−2 to ranged attacks and to Perception by sight. With no eyes, you are blind.",
        "hand": "That hand holds nothing, and tasks that need both are at −5.",
        "arm": "As for a hand, and −5 to Athletics and grappling.",
        "foot": "Speed is 2 squares less, and Acrobatics and Athletics are at −2.",
        "leg": "Half speed, no running or charging, and −5 to Acrobatics and Athletics.",
        "extra": "You lose what the limb gave, such as flight.",
    },
    "Doing without a limb",
    _PROSTHESES,
    by="Lost",
    unit="drawback",
    origin=Origin.PROJECT_DEFAULT,
)
FORCE_PENALTY = Rule(
    "saga.injuries.force_penalty", 1, "Use the Force penalty for each prosthesis", _PROSTHESES
)
MOST_FORCE_PENALTY = Rule(
    "saga.injuries.most_force_penalty", 5, "Largest penalty from prostheses", _PROSTHESES
)

_GOES_WITH = {"hand": "arm", "foot": "leg"}


def at_risk(shape: Shape, missing: Collection[Limb]) -> dict[int, Limb]:
    """The faces that name something still there. A missing arm took its hand with it."""
    return {
        face: limb
        for face, limb in LIMBS.value.items()
        if face <= LIMB_DIE.value[shape]
        and limb not in missing
        and limb.replace(limb.part, _GOES_WITH.get(limb.part, limb.part)) not in missing
    }


def force_penalty(prostheses: int) -> int:
    """What full prostheses take off Use the Force."""
    return min(prostheses * FORCE_PENALTY.value, MOST_FORCE_PENALTY.value)
