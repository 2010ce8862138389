"""The party's stronghold, as the records keep it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from rules_py import Input, Refusal, counted
from rules_py.core.records import Section
from rules_py.strongholds.kinds import Duty, Rank, Resource, Task, Terms, Terrain

MOST_BUILDINGS = 500
MOST_UNITS = 200
_HIGHEST = 5
_RANKS = "strongholds/personnel#workers"


def _within(most: int, **numbers: int) -> None:
    for name, number in numbers.items():
        if not 0 <= number <= most:
            raise Refusal(f"A stronghold's {name.replace('_', ' ')} must be from 0 to {most:,}.")


RankInput = Annotated[Rank, Input("Who")]
Units = Annotated[int, Input("Units", least=1, most=50)]
People = Annotated[
    int,
    Input(
        "People in each",
        least=1,
        most=50,
        when=lambda crew: crew["terms"] in (Terms.RESIDENTS, Terms.SLAVES),
    ),
]
Specialties = Annotated[
    tuple[str, ...],
    Input(
        "Specialty",
        blank="Mining tools",
        longest=2,
        when=lambda crew: crew["rank"] in (Rank.SKILLED, Rank.EXPERT),
    ),
]
SpareDuty = Annotated[Duty, Input("When spare", when=lambda crew: not crew["rank"].is_guard)]


@dataclass(frozen=True)
class Crew:
    """Units of one kind."""

    rank: RankInput = Rank.UNTRAINED
    units: Units = 1
    terms: Terms = Terms.RESIDENTS
    people: People = 10
    specialties: Specialties = ()
    duty: SpareDuty = Duty.BUILD

    def __post_init__(self) -> None:
        _within(MOST_UNITS, units=self.units, people=self.people)
        if self.terms is Terms.SLAVES and self.rank is not Rank.UNTRAINED:
            message = "Slaves can only be untrained workers."
            raise Refusal(message, rule="strongholds/personnel#slaves")
        if len(self.specialties) > 1 and self.rank is not Rank.EXPERT:
            raise Refusal("Only experts have a second specialty.", rule=_RANKS)

    @property
    def lives_in(self) -> bool:
        """Whether they need beds, food and refreshers."""
        return self.terms in (Terms.RESIDENTS, Terms.SLAVES)

    def __str__(self) -> str:
        gathering = [f"gathering {self.duty}"] * (self.duty is not Duty.BUILD)
        about = ", ".join((*self.specialties, self.terms, *gathering))
        return f"{self.rank.label} ({about})"


@dataclass(frozen=True)
class Building:
    """One structure. Its number tells it from others of its kind."""

    number: int
    structure: str
    level: int = 0
    upstairs: bool = False
    """Whether it is above or below another, and so takes no land."""
    host: str = ""
    """For a room modification, the kind of structure that it is in."""
    superficial_lost: int = 0
    structural_lost: int = 0

    def __post_init__(self) -> None:
        _within(_HIGHEST, level=self.level)
        _within(10**15, damage=self.superficial_lost, structural_damage=self.structural_lost)

    def __str__(self) -> str:
        return f"{self.structure} +{self.level}" if self.level else self.structure


@dataclass(frozen=True)
class Job:
    """Building work that has been ordered. It is priced and paid for when it starts."""

    task: Task
    building: Building | None = None
    """What it makes, or raises by a level. Raising the tier has none."""
    work_left: int | None = None
    """None until it has been paid for."""

    def __post_init__(self) -> None:
        _within(10**18, work_left=self.work_left or 0)
        if (self.building is None) != (self.task is Task.TIER):
            raise Refusal("A job needs a structure, unless it raises the tier.")

    def __str__(self) -> str:
        if self.building is None:
            return "The next tier"
        return self.building.structure + (", a level" if self.task is Task.LEVEL else "")


@dataclass(frozen=True)
class Report:
    """What happened in one month."""

    month: int
    income: int
    spent: int
    events: tuple[str, ...] = ()


@dataclass(frozen=True)
class Base:
    """A stronghold. With no name, the party has none."""

    name: str = ""
    tier: int = 0
    terrain: Terrain = Terrain.OPEN
    settled: bool = True
    """Whether land is for sale here, with a power grid and people to employ."""
    land: int = 0
    land_owed: int = 0
    land_payment: int = 0
    building_share: int = 0
    """The percentage of land, building and hiring that a benefactor pays."""
    upkeep_share: int = 0
    buildings: tuple[Building, ...] = ()
    crews: tuple[Crew, ...] = ()
    jobs: tuple[Job, ...] = ()
    stores: Mapping[Resource, int] = field(default_factory=dict)
    pounds: int = 0
    """What is left in the open crate of food."""
    months: int = 0
    day: int = 1
    """The day in the party's books that it has been run up to."""
    reports: tuple[Report, ...] = ()

    def __post_init__(self) -> None:
        _within(_HIGHEST, tier=self.tier)
        _within(100, building_share=self.building_share, upkeep_share=self.upkeep_share)
        _within(MOST_BUILDINGS, number_of_structures=len(self.buildings))
        _within(MOST_UNITS, number_of_units=sum(crew.units for crew in self.crews))
        _within(10**18, debt=self.land_owed, payment=self.land_payment, food=self.pounds)
        _within(10**9, **{f"crates_of_{kind}": crates for kind, crates in self.stores.items()})


def _summary(base: Base) -> str:
    built = counted(len(base.buildings), "structure")
    return f"{base.name}: tier {base.tier}, {built}" if base.name else "None"


BASE = Section("strongholds.base", "Stronghold", Base(), "stronghold-month", _summary)
