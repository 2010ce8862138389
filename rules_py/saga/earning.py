"""A day's pay for honest work."""

from collections.abc import Callable
from fractions import Fraction

from rules_py import Origin, Rule
from rules_py.core.odds import evenly
from rules_py.saga.skills.checks import Manner

_PERFORMING, _WORK = "saga/earning#performing", "saga/earning#professions"
_LABOR = "saga/earning#labor-and-begging"
PERFORM_PAY = Rule(
    "saga.earning.perform_pay",
    {10: 20, 15: 100, 20: 200, 25: 500, 30: 1000},
    "Pay for a day's performing",
    _PERFORMING,
    by="Check of at least",
    unit="credits",
)
FLOP_PAY = Rule("saga.earning.flop_pay", 5, "Pay for a poor show", _PERFORMING, unit="credits")
UNTRAINED_PENALTY = Rule(
    "saga.earning.untrained_penalty", 5, "Penalty for performing untrained", _PERFORMING
)
PROFESSION_RATE = Rule(
    "saga.earning.profession_rate", 10, "Pay for each point of the check", _WORK, unit="credits"
)
PAYING_SKILLS = Rule(
    "saga.earning.paying_skills",
    ("Mechanics", "Pilot", "Treat Injury", "Use Computer"),
    "Other skills that pay like a profession",
    _WORK,
    origin=Origin.PROJECT_DEFAULT,
)
LABOR_PAY = Rule("saga.earning.labor_pay", 20, "Pay for a day's labor", _LABOR, unit="credits")
BEGGING_PAY = Rule("saga.earning.begging_pay", 10, "A day's begging", _LABOR, unit="credits")


def performance_pay(check: int) -> int:
    """The pay of the highest step that the check reaches."""
    reached = [step for step in PERFORM_PAY.value if step <= check]
    return PERFORM_PAY.value[max(reached)] if reached else FLOP_PAY.value


def profession_pay(check: int) -> int:
    """A day's wage, which a bad check cannot make negative."""
    return max(0, check) * PROFESSION_RATE.value


def daily_odds(pay: Callable[[int], int], bonus: int, manner: Manner) -> dict[int, Fraction]:
    """The chance of each day's pay."""
    return evenly(pay(face + bonus) for face in manner.faces)
