"""The condition track, which people, droids and ships all slide down."""

from rules_py import Origin, Rule

TRACK_STEPS = 5
"""Steps down the track that knock a creature out or disable a machine."""
HALF_SPEED_STEP = TRACK_STEPS - 1

PENALTY = Rule(
    "saga.condition.penalty",
    {1: -1, 2: -2, 3: -5, 4: -10},
    "The condition track",
    "saga/condition-track#penalties",
    by="Steps down",
    unit="to defenses, attacks and checks",
    origin=Origin.BASE_GAME,
    most=0,
)


def penalty(steps: int) -> int:
    """Zero or less, added to defenses, threshold, attacks and checks. The last one lingers."""
    return PENALTY.value[min(steps, TRACK_STEPS - 1)] if steps > 0 else 0
