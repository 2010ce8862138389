"""Which structures have their staff and power, and what an average month costs."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules_py.strongholds import calendar, land, personnel, resources
from rules_py.strongholds.averages import mean_gathered, mean_harvest
from rules_py.strongholds.base import Base, Building, Crew
from rules_py.strongholds.kinds import Duty, Resource, Terms
from rules_py.strongholds.stations import Roster
from rules_py.strongholds.structures.catalogue import structure_of
from rules_py.strongholds.structures.structure import Structure

WRECKED, UNPAID, UNSTAFFED, UNPOWERED = "wrecked", "unpaid", "no staff", "no power"
SALES = "Sales"


class Room(NamedTuple):
    """A building with its stat block."""

    building: Building
    structure: Structure


def rooms_of(base: Base) -> list[Room]:
    """Every building, in the order that scarce money and power go: generators, then producers."""
    rooms = [Room(each, structure_of(each.structure)) for each in base.buildings]
    return sorted(rooms, key=lambda room: (not room.structure.generates, not room.structure.crates))


class Operation:
    """A stronghold's staff and power, shared out among its structures."""

    def __init__(self, base: Base, unpaid: Sequence[int] = ()) -> None:
        self.base = base
        self.rooms = rooms_of(base)
        self.stopped: dict[int, str] = dict.fromkeys(unpaid, UNPAID)
        """Why a building does nothing, by its number."""
        for building, structure in self.rooms:
            lost = building.structural_lost
            if lost and lost >= structure.hardness(base.tier, building.level).structural:
                self.stopped[building.number] = WRECKED
        self.spare = self._station()
        """The units of each crew that have no post."""
        self.supply = sum(s.generates_at(building.level) for building, s in self.working())
        self.demand = sum(s.power_at(building.level) for building, s in self.rooms)
        self.grid = self._power()
        """The units of power bought."""

    def working(self) -> Iterator[Room]:
        """The structures that do their job."""
        return (room for room in self.rooms if room.building.number not in self.stopped)

    def _station(self) -> list[int]:
        """Fill the hardest posts first."""
        roster = Roster(self.base.crews)
        posts = [room for room in self.working() if room.structure.has_posts]
        for building, structure in sorted(posts, key=lambda room: -room.structure.rank.step):
            if not roster.fill(structure, structure.staff_at(building.level)):
                self.stopped[building.number] = UNSTAFFED
        return roster.spare

    def _power(self) -> int:
        left = self.supply
        for building, structure in list(self.working()):
            needed = structure.power_at(building.level)
            if needed <= left or self.base.settled:
                left -= needed
            else:
                self.stopped[building.number] = UNPOWERED
        return max(-left, 0)

    def on_duty(self, duty: Duty) -> Iterator[tuple[Crew, int]]:
        """The crews of workers with spare units on a duty, and how many units."""
        for crew, units in zip(self.base.crews, self.spare, strict=True):
            if units and crew.duty is duty and not crew.rank.is_guard:
                yield crew, units

    @property
    def builders(self) -> list[int]:
        """The workdays in a week of each unit that is free to build."""
        return [
            calendar.workdays(employees=crew.terms is Terms.EMPLOYEES)
            for crew, units in self.on_duty(Duty.BUILD)
            for _ in range(units)
        ]

    @property
    def storage(self) -> int:
        """The crates that can be kept."""
        return resources.OPEN_STORAGE.value + sum(s.storage for _, s in self.working())

    def mean_produce(self) -> dict[Resource, Fraction]:
        """The crates that an average month brings in."""
        crates: dict[Resource, Fraction] = {}
        for building, structure in self.working():
            if kind := structure.produces:
                crates[kind] = crates.get(kind, 0) + mean_harvest(structure.crates, building.level)
        for duty in (Duty.FOOD, Duty.MATERIALS):
            for crew, units in self.on_duty(duty):
                weekly = mean_gathered(personnel.gathering_modifier(crew)) * units
                kind = Resource(duty)
                crates[kind] = crates.get(kind, 0) + weekly * calendar.MONTH_WEEKS.value
        return crates

    def budget(self) -> dict[str, Fraction]:
        """An average month's credits by heading, with costs negative and spare produce sold."""
        base, crates = self.base, self.mean_produce()
        eaten = Fraction(monthly_pounds(base.crews), resources.CRATE_POUNDS.value)
        used = [(s.uses, Fraction(s.uses_crates)) for _, s in self.working() if s.uses]
        for kind, number in ((Resource.FOOD, eaten), *used):
            crates[kind] = crates.get(kind, 0) - number
        costs = {
            "Upkeep": sum(s.upkeep_at(building.level) for building, s in self.rooms),
            "Wages": sum(map(personnel.mean_wages, base.crews)),
            "Grid power": self.grid and self.grid * land.GRID_PRICE.value,
            **{k.label: -n * resources.PRICE.value[k] for k, n in crates.items() if n < 0},
        }
        lines = {
            SALES: sum(n * resources.resale(kind) for kind, n in crates.items() if n > 0),
            **{heading: -cost for heading, cost in costs.items()},
            "Benefactor": Fraction(sum(costs.values()) * base.upkeep_share, 100),
            "Land": -min(base.land_payment, base.land_owed),
        }
        return {heading: Fraction(amount) for heading, amount in lines.items() if amount}


def residents(crews: Sequence[Crew]) -> int:
    """The people who live in."""
    return sum(crew.units * crew.people for crew in crews if crew.lives_in)


def monthly_pounds(crews: Sequence[Crew]) -> int:
    """The food that some crews eat in a month."""
    return residents(crews) * resources.DAILY_POUNDS.value * calendar.month_days()
