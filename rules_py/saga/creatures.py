"""Taming, training and handling creatures with the Ride skill."""

from rules_py import Choice, Rule


class Task(Choice):
    """What the handler is trying."""

    DOMESTICATE = "domesticate"
    TEACH = "teach", "Teach a trick"
    HANDLE = "handle", "Handle"
    PUSH = "push", "Push"


class Age(Choice):
    """How old a wild creature is when the work begins."""

    INFANT = "infant"
    JUVENILE = "juvenile"
    ADULT = "adult"


_TAMING, _TRICKS = "saga/creatures#domesticating", "saga/creatures#teaching-tricks"
_HANDLING = "saga/creatures#handling-and-pushing"
DC = Rule(
    "saga.creatures.dc",
    {Task.DOMESTICATE: 10, Task.TEACH: 15, Task.HANDLE: 10, Task.PUSH: 25},
    "Ride DCs for creatures",
    "saga/creatures#the-checks",
    by="Task",
    unit="DC",
)
AGE_DC = Rule(
    "saga.creatures.age_dc",
    {Age.INFANT: 0, Age.JUVENILE: 5, Age.ADULT: 10},
    "DC for a wild creature's age",
    _TAMING,
    by="Age",
    unit="added to the DC",
)
TAMING_DAYS = Rule("saga.creatures.taming_days", 30, "Days to tame a grown creature", _TAMING)
TRICK_DAYS = Rule("saga.creatures.trick_days", 5, "Days to teach a trick", _TRICKS)
HARD_TRICK_DC = Rule("saga.creatures.hard_trick_dc", 5, "DC for a hard trick", _TRICKS)
HARD_TRICKS = Rule(
    "saga.creatures.hard_tricks",
    ("Attack", "Combat Riding", "Defend", "Guard", "Track"),
    "The hard tricks",
    _TRICKS,
)
MOST_TRICKS = Rule(
    "saga.creatures.most_tricks",
    {1: 3, 2: 6},
    "Tricks that a creature can learn",
    _TRICKS,
    by="Intelligence",
    unit="tricks",
)
INJURED_DC = Rule("saga.creatures.injured_dc", 2, "DC for an injured creature", _HANDLING)


def dc_parts(task: Task, level: int, age: Age, *, hard: bool, injured: bool) -> dict[str, int]:
    """What makes up a task's DC, by reason."""
    parts = {task.value: DC.value[task]}
    if task is Task.DOMESTICATE:
        parts |= {"an adult's level": level, age.value: AGE_DC.value[age]}
    elif task is Task.TEACH:
        parts |= {"a hard trick": HARD_TRICK_DC.value} if hard else {}
    elif injured:
        parts["injured"] = INJURED_DC.value
    return parts


def days_for(task: Task, age: Age) -> int | None:
    """The days of work before the check, where the task is counted in days."""
    if task is Task.TEACH:
        return TRICK_DAYS.value
    return TAMING_DAYS.value if task is Task.DOMESTICATE and age is not Age.INFANT else None
