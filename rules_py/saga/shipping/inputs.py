"""The inputs that the passenger and freight calculators share."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from rules_py import Input, Refusal
from rules_py.general.world_input import a_world
from rules_py.saga.shipping.demand import AID_BONUS, Run
from rules_py.saga.shipping.pay import hours_under_way
from rules_py.saga.ships.topics import Hyperdrive, Sublight
from rules_py.saga.skill_inputs import bonus_in, total_of

_MORE = "Helpers and the real arrival time"
_People = Annotated[
    int | None, Input(least=0, most=10**18, help="Spacefaring people only.", blank="the world's")
]
_Hours = Annotated[
    Fraction | None, Input(unit="hours", least=Fraction(1, 100), most=10**6, blank="by the map")
]


def _in_one_system(inputs: Mapping[str, Any]) -> bool:
    if not (inputs["origin"] and inputs["destination"]):
        return bool(inputs["same_system"])
    from rules_py.general.worlds import galaxy

    return galaxy().world(inputs["origin"]).is_beside(galaxy().world(inputs["destination"]))


@dataclass(frozen=True)
class Search:
    """Where the ship is bound, and how the crew looks for custom."""

    origin: Annotated[str, a_world("From", blank="any world")] = ""
    destination: Annotated[str, a_world("To", blank="any world")] = ""
    origin_population: Annotated[_People, Input("Population here", given_by="origin")] = 10**9
    destination_population: Annotated[
        _People, Input("Population there", given_by="destination")
    ] = 10**6
    base_hours: Annotated[_Hours, Input("Base time", given_by="destination")] = Fraction(24)
    same_system: Annotated[
        bool, Input("In the same system", when=lambda inputs: not inputs["destination"])
    ] = False
    hyperdrive: Annotated[Hyperdrive, Input(when=lambda inputs: not inputs["same_system"])] = (
        Fraction(2)
    )
    sublight: Annotated[Sublight, Input(when=_in_one_system)] = 2
    gather_information: Annotated[int, bonus_in("Gather Information")] = 8
    check: Annotated[int | None, total_of("Gather Information")] = None
    days: Annotated[int, Input("Days of looking", least=1, most=30)] = 1
    helpers: Annotated[int, Input("Helpers who succeed", least=0, most=10, group=_MORE)] = 0
    actual_hours: Annotated[
        Fraction | None,
        Input("Real time taken", unit="hours", least=0, blank="as planned", group=_MORE),
    ] = None

    @property
    def bonus(self) -> int:
        """To Gather Information, with the helpers' aid."""
        return self.gather_information + self.helpers * AID_BONUS.value

    def hours(self, run: Run) -> Fraction:
        """How long the delivery takes."""
        if self.actual_hours is None:
            return hours_under_way(run, self.hyperdrive, self.sublight)
        return self.actual_hours

    def run(self) -> Run:
        """The run that the inputs describe. A number that is typed beats the galaxy's."""
        here, there = self.origin_population, self.destination_population
        base_hours, same_system = self.base_hours, self.same_system
        if self.origin or self.destination:
            from rules_py.saga.shipping import between

            if self.origin and here is None:
                here = between.people_of(self.origin, "origin_population")
            if self.destination and there is None:
                there = between.people_of(self.destination, "destination_population")
            if self.origin and self.destination:
                direct, same_system = between.direct_time(self.origin, self.destination)
                base_hours = base_hours or direct
        if here is None or there is None:
            field = "origin_population" if here is None else "destination_population"
            raise Refusal("Give the population, or name the world.", field=field)
        if base_hours is None:
            raise Refusal("Give the base time, or name both worlds.", field="base_hours")
        return Run(here, there, base_hours, same_system)
