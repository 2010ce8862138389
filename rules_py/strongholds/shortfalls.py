"""What a stronghold lacks."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules_py import Note, counted, show
from rules_py.core.words import listed
from rules_py.strongholds import personnel, resources, tiers
from rules_py.strongholds.construction import floor_of
from rules_py.strongholds.kinds import Rank, Resource, Terms, Terrain
from rules_py.strongholds.operation import UNSTAFFED, Operation, monthly_pounds, residents
from rules_py.strongholds.structures.catalogue import find
from rules_py.strongholds.structures.structure import Group, Service

_BOARD = "strongholds/personnel#room-and-board"
_FITTINGS = "strongholds/building#room-modifications"
_LEVELS = "strongholds/building#levels"
_PLACES = "strongholds/founding#hard-places"


class Shortfall(NamedTuple):
    """One thing that is missing."""

    what: str
    text: str
    rule: str
    forbidden: bool = False
    """Whether the rules forbid such a stronghold, and do not merely make it suffer."""

    @property
    def note(self) -> Note:
        """As a warning."""
        return Note(f"{self.what.capitalize()}: {self.text}", "warning", self.rule)


def shortfalls(operation: Operation) -> list[Shortfall]:
    """Everything that is missing, with what the rules forbid first."""
    checks = (_tier, _limits, _fittings, _staff_and_power, _board, _surroundings)
    return list(dict.fromkeys(each for check in checks for each in check(operation)))


def _tier(operation: Operation) -> Iterator[Shortfall]:
    for building, structure in operation.rooms:
        if building.level and not structure.upgrades and find(structure.name):
            yield Shortfall("levels", f"{structure.name} has none. Build another.", _LEVELS, True)
        elif (needed := max(structure.tier, building.level)) > operation.base.tier:
            rule = _LEVELS if building.level > structure.tier else "strongholds/tiers"
            yield Shortfall("tier", f"{building} needs tier {needed}.", rule, True)


def _limits(operation: Operation) -> Iterator[Shortfall]:
    base, settled = operation.base, "strongholds/founding#in-a-settled-area"
    unique = Counter(structure.name for _, structure in operation.rooms if structure.unique)
    for name in (name for name, count in unique.items() if count > 1):
        rule = "strongholds/building#kinds-of-structure"
        yield Shortfall("only one", f"a stronghold may have just one {name}.", rule, True)
    if base.settled and (ground := floor_of(base, ground_only=True)) > base.land:
        text = f"the structures cover {show(ground)} squares, and you own {show(base.land)}."
        yield Shortfall("land", text, settled, True)
    if not base.settled and any(crew.terms is Terms.EMPLOYEES for crew in base.crews):
        yield Shortfall("employees", "nobody lives near enough to commute.", settled, True)


def _fittings(operation: Operation) -> Iterator[Shortfall]:
    hosts = Counter(s.name for _, s in operation.rooms if not s.is_fitting)
    fitted = Counter((each.host, s.group) for each, s in operation.rooms if s.is_fitting)
    for (host, group), count in fitted.items():
        each = 1 if group is Group.ROOM_UPGRADE else operation.base.tier
        if not hosts[host]:
            text = (
                f"a {group.label.lower()} needs {f'a {host}' if host else 'a structure'} to go in."
            )
            yield Shortfall("room", text, _FITTINGS, True)
        elif count > each * hosts[host]:
            text = f"each {host} takes {counted(each, group.label.lower())} at this tier."
            yield Shortfall("room", text, _FITTINGS, True)


def _staff_and_power(operation: Operation) -> Iterator[Shortfall]:
    base, vacant = operation.base, Counter[tuple[str, str]]()
    for building, structure in operation.rooms:
        if operation.stopped.get(building.number) == UNSTAFFED:
            skilled = structure.specialty and structure.rank in (Rank.SKILLED, Rank.EXPERT)
            who = structure.rank.label.lower() + (f" ({structure.specialty})" if skilled else "")
            vacant[structure.name, who] += structure.staff_at(building.level)
    for (name, who), units in vacant.items():
        text = f"{name} needs {counted(units, 'unit')} of {who}."
        yield Shortfall("staff", text, "strongholds/personnel#stations")
    if operation.demand > operation.supply and not base.settled:
        text = f"it needs {operation.demand} and makes {operation.supply}."
        yield Shortfall("power", text, "strongholds/building#power")


def _board(operation: Operation) -> Iterator[Shortfall]:
    base, working = operation.base, [structure for _, structure in operation.working()]
    people = residents(base.crews)
    if (beds := sum(structure.beds for structure in working)) < people:
        text = f"{people} people live here, and working structures sleep {beds}."
        yield Shortfall("beds", text, _BOARD)
    needed = refreshers_needed(operation)
    if (refreshers := sum(structure.refreshers for structure in working)) < needed:
        yield Shortfall("refreshers", f"it needs {needed} and has {refreshers}.", _BOARD)
    if (seats := sum(structure.diners for structure in working)) < people:
        text = f"{people} people live here, and working structures serve meals to {seats}."
        yield Shortfall("food", text, _BOARD)
    grown = operation.mean_produce().get(Resource.FOOD, 0) * resources.CRATE_POUNDS.value
    if not base.settled and grown < (eaten := monthly_pounds(base.crews)):
        text = f"they eat {show(eaten)} lb a month and bring in {show(grown, 0)}. Buy in the rest."
        yield Shortfall("food", text, "strongholds/resources#food")


def refreshers_needed(operation: Operation) -> int:
    """One for every few units, leaving out droids and those who fit in living quarters."""
    private = sum(s.beds for _, s in operation.working() if s.own_refreshers)
    units = 0
    for crew in sorted(operation.base.crews, key=lambda crew: crew.people):
        housed = min(crew.units, private // max(crew.people, 1)) if crew.lives_in else 0
        private -= housed * crew.people
        units += 0 if crew.terms is Terms.DROIDS else crew.units - housed
    return -(-units // personnel.UNITS_A_REFRESHER.value)


def _surroundings(operation: Operation) -> Iterator[Shortfall]:
    base = operation.base
    levels = {s.service: building.level for building, s in operation.working() if s.service}
    if base.terrain is Terrain.AIRLESS and Service.AIR not in levels:
        yield Shortfall("air", "it needs working Life Support.", _PLACES)
    if base.terrain is Terrain.HARSH:
        sizes, size = list(tiers.SIZES.value), tiers.size_of(floor_of(base))
        needed = max(sizes.index(size) - sizes.index(tiers.LARGE), 0)
        if levels.get(Service.CLIMATE, -1) < needed:
            level = f" +{needed}" if needed else ""
            text = f"at {size} size it needs working Temperature Control{level}."
            yield Shortfall("climate", text, _PLACES)
    spare = zip(base.crews, operation.spare, strict=True)
    idle = sum(units for crew, units in spare if crew.rank.is_guard)
    defenses = any(structure.group is Group.SECURITY for _, structure in operation.rooms)
    if idle and not defenses and Service.COMMAND not in levels:
        text = "with no Command Center, guards can be posted only to security structures."
        yield Shortfall("guard posts", text, "strongholds/personnel#stations")
    if gone := [s.name for _, s in operation.rooms if not find(s.name)]:
        text = f"the GM no longer lists {listed(dict.fromkeys(gone))}."
        yield Shortfall("stat blocks", text, "strongholds/building#kinds-of-structure")
