"""The inputs that the passenger and freight calculators share."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from rules_py import Input, Refusal
from rules_py.general.world_input import a_world
from rules_py.saga.shipping.demand import Run
from rules_py.saga.ships.topics import Hyperdrive, Sublight
from rules_py.saga.skill_inputs import bonus_in, total_of

_PEOPLE = Input(least=0, most=10**18, help="Spacefaring people only.", blank="the world's")
_MORE = "Helpers and the real arrival time"

Start = Annotated[str, a_world("From", blank="any world")]
End = Annotated[str, a_world("To", blank="any world")]
Gather = Annotated[int, bonus_in("Gather Information")]
Check = Annotated[int | None, total_of("Gather Information")]
PeopleHere = Annotated[int | None, replace(_PEOPLE, label="Population here", given_by="origin")]
PeopleThere = Annotated[
    int | None, replace(_PEOPLE, label="Population there", given_by="destination")
]
BaseHours = Annotated[
    Fraction | None,
    Input(
        "Base time",
        unit="hours",
        least=Fraction(1, 100),
        most=10**6,
        blank="by the map",
        given_by="destination",
    ),
]
SameSystem = Annotated[
    bool, Input("In the same system", when=lambda inputs: not inputs["destination"])
]
Days = Annotated[int, Input("Days of looking", least=1, most=30)]
Helpers = Annotated[int, Input("Helpers who succeed", least=0, most=10, group=_MORE)]
ActualHours = Annotated[
    Fraction | None,
    Input("Real time taken", unit="hours", least=0, blank="as planned", group=_MORE),
]
BetweenStars = Annotated[Hyperdrive, Input(when=lambda inputs: not inputs["same_system"])]
InSystem = Annotated[
    Sublight, Input(when=lambda inputs: inputs["same_system"] or _in_one_system(inputs))
]


def _in_one_system(inputs: Mapping[str, Any]) -> bool:
    if not (inputs["origin"] and inputs["destination"]):
        return False
    from rules_py.general.worlds import galaxy

    return galaxy().world(inputs["origin"]).is_beside(galaxy().world(inputs["destination"]))


def run_of(
    origin: str,
    destination: str,
    here: int | None,
    there: int | None,
    base_hours: Fraction | None,
    same_system: bool = False,
) -> Run:
    """The run that the inputs describe. A number that is typed beats the galaxy's."""
    if origin or destination:
        from rules_py.saga.shipping import between

        if origin and here is None:
            here = between.people_of(origin, "origin_population")
        if destination and there is None:
            there = between.people_of(destination, "destination_population")
        if origin and destination:
            direct, same_system = between.direct_time(origin, destination)
            base_hours = base_hours or direct
    if here is None or there is None:
        field = "origin_population" if here is None else "destination_population"
        raise Refusal("Give the population, or name the world.", field=field)
    if base_hours is None:
        raise Refusal("Give the base time, or name both worlds.", field="base_hours")
    return Run(here, there, base_hours, same_system)
