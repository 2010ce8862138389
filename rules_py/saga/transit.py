"""How people spend the days of a trip, and how long they can stand it."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules_py import Choice, Input, Origin, Refusal, Rule
from rules_py.saga.calendar import WORKDAY_HOURS


class Activity(Choice):
    """One person's role for a day."""

    PILOTING = "piloting"
    PASSENGERS = "passengers", "Looking after passengers"
    MEDICAL = "medical", "Medical work"
    MECHANICAL = "mechanical", "Mechanical work"
    CRAFTING = "crafting"
    STUDYING = "studying"
    ART = "art", "Art or writing"
    RELAXING = "relaxing"


@dataclass(frozen=True)
class Role:
    """Whether a job goes on through cabin fever, and whether a droid can do it."""

    duty: bool
    droids: bool


ROLES = Rule(
    "saga.transit.roles",
    {
        Activity.PILOTING: Role(duty=True, droids=True),
        Activity.PASSENGERS: Role(duty=True, droids=True),
        Activity.MEDICAL: Role(duty=False, droids=True),
        Activity.MECHANICAL: Role(duty=False, droids=True),
        Activity.CRAFTING: Role(duty=False, droids=True),
        Activity.STUDYING: Role(duty=False, droids=False),
        Activity.ART: Role(duty=False, droids=False),
        Activity.RELAXING: Role(duty=False, droids=True),
    },
    "Activities in transit",
    "saga/transit#activities",
    by="Activity",
    headings={"duty": "Cannot be dropped", "droids": "Open to droids"},
    origin=Origin.PROJECT_DEFAULT,
)
FEVER_STEPS = Rule(
    "saga.transit.fever_steps",
    1,
    "Steps down for working through cabin fever",
    "saga/transit#cabin-fever",
)
_MAY_BE_URGENT = (Activity.MEDICAL, Activity.MECHANICAL)


@dataclass(frozen=True)
class Traveler:
    """Someone aboard, and their plan."""

    name: str = ""
    activity: Activity = Activity.STUDYING
    will: Annotated[int, Input("Will Defense", least=0, most=100)] = 12
    cooped_up: Annotated[int, Input("Days worked aboard already", least=0, most=1000)] = 0
    days_off: Annotated[int, Input("Days relaxing", least=0, most=1000)] = 0
    droid: bool = False
    urgent: Annotated[
        bool, Input("The work is urgent", when=lambda row: row["activity"] in _MAY_BE_URGENT)
    ] = False


class Stint(NamedTuple):
    """How one traveler's trip goes."""

    worked: int
    fever_day: int | None
    """The first day of the trip on which cabin fever stops them or hurts them."""
    steps_down: int
    """On arrival."""
    cooped_up: int
    """Their count on arrival."""

    @property
    def hours(self) -> int:
        """Hours of work done."""
        return self.worked * WORKDAY_HOURS.value


def stint(traveler: Traveler, days: int, stops: frozenset[int] = frozenset()) -> Stint:
    """A trip, day by day. A day ashore follows each of `stops`, and days off come last."""
    role = ROLES.value[traveler.activity]
    if traveler.droid and not role.droids:
        message = f"{traveler.activity.label} is not open to droids."
        raise Refusal(message, field="travelers", rule=ROLES)
    wanted = 0 if traveler.activity is Activity.RELAXING else days - traveler.days_off
    count, worked, fever_day, steps = traveler.cooped_up, 0, None, 0
    for day in range(1, days + 1):
        if worked < wanted:
            feverish = count >= traveler.will and not traveler.droid
            if feverish and (role.duty or traveler.urgent):
                steps = FEVER_STEPS.value
            if not feverish or role.duty or traveler.urgent:
                count, worked = count + 1, worked + 1
            if feverish and fever_day is None:
                fever_day = day
        if day in stops:
            count, steps = 0, 0
    return Stint(worked, fever_day, steps, 0 if traveler.droid else count)
