"""What two worlds mean to their trade. Only a calculator that is given a world loads this."""

from fractions import Fraction

from rules_py import Refusal
from rules_py.general.worlds import galaxy
from rules_py.saga.galaxy.course import plot_course
from rules_py.saga.realspace import BASE_HOURS, Hop
from rules_py.saga.shipping.demand import LEAST_POPULATION


def people_of(name: str, field: str) -> int:
    """A world's spacefaring people. If the GM has not said, the input `field` asks for them."""
    people = galaxy().world(name).population
    if people is None:
        message = f"The population of {name} is not known. How many spacefarers live there?"
        raise Refusal(message, field=field, rule=LEAST_POPULATION)
    return people


def direct_time(origin: str, destination: str) -> tuple[Fraction, bool]:
    """The base hours of the most direct course, and whether it stays in one system."""
    if origin == destination:
        raise Refusal("Choose two different worlds.", field="destination")
    course = plot_course(origin, destination)
    return (course.base_hours, False) if course.passages else (BASE_HOURS.value[Hop.PLANET], True)
