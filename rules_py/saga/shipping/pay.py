"""What passengers and freight pay, and how arriving early or late changes it."""

from fractions import Fraction

from rules_py import Rule, Step, show
from rules_py.saga.shipping.demand import Run
from rules_py.saga.ships.prices import UPKEEP

_FARES = "saga/passengers#fares"
_COMFORT = "saga/passengers#steerage-and-luxury"
_CLOCK = "saga/passengers#early-and-late"
_RATES = "saga/freight#rates"
FARE_PER_HOUR = Rule("saga.shipping.fare_per_hour", Fraction(5), "Fare for each base hour", _FARES)
LEAST_FARE = Rule("saga.shipping.least_fare", Fraction(50), "Lowest fare", _FARES)
LUXURY_FACTOR = Rule("saga.shipping.luxury_factor", Fraction(4), "Luxury fare multiple", _COMFORT)
LUXURY_UPKEEP = Rule("saga.shipping.luxury_upkeep", Fraction(20), "Daily luxury upkeep", _COMFORT)
RATE_PER_HOUR = Rule(
    "saga.shipping.rate_per_hour", Fraction(1, 2), "Freight rate a ton for each base hour", _RATES
)
LEAST_RATE = Rule("saga.shipping.least_rate", Fraction(5), "Lowest freight rate a ton", _RATES)
TIME_ALLOWED = Rule(
    "saga.shipping.time_allowed",
    Fraction(5),
    "Base times allowed between stars",
    _CLOCK,
    positive=True,
)
LEAST_PAY = Rule(
    "saga.shipping.least_pay", Fraction(10), "Lowest pay when late", _CLOCK, unit="%", most=100
)


def fare(run: Run, luxury: bool = False) -> Fraction:
    """One passenger's fare, before arriving early or late."""
    steerage = max(LEAST_FARE.value, FARE_PER_HOUR.value * run.base_hours)
    return steerage * LUXURY_FACTOR.value if luxury else steerage


def daily_upkeep(luxury: bool = False) -> Fraction:
    """What one passenger costs to keep for a day."""
    return (LUXURY_UPKEEP if luxury else UPKEEP).value


def freight_rate(run: Run) -> Fraction:
    """Credits a ton, before arriving early or late."""
    return max(LEAST_RATE.value, RATE_PER_HOUR.value * run.base_hours)


def expected_hours(run: Run) -> Fraction:
    """The time that the customer allows."""
    return run.base_hours if run.same_system else run.base_hours * TIME_ALLOWED.value


def hours_under_way(run: Run, hyperdrive: Fraction, sublight: int) -> Fraction:
    """The ship's time. Between stars, the hops to and from the jump are not counted."""
    return run.base_hours / sublight if run.same_system else run.base_hours * hyperdrive


def pay_factor(run: Run, hours: Fraction) -> Fraction:
    """The share of the price that is paid on arriving after some hours."""
    return max(LEAST_PAY.value / 100, 2 - hours / expected_hours(run))


def clock_step(run: Run, hours: Fraction) -> Step:
    """The working for `pay_factor`."""
    allowed = expected_hours(run)
    off = f"{show(abs(1 - hours / allowed) * 100)}% {'early' if hours <= allowed else 'late'}"
    pay = show(pay_factor(run, hours) * 100)
    return Step(
        f"{show(hours)} hours of the {show(allowed)} allowed is {off}: {pay}% pay", LEAST_PAY
    )
