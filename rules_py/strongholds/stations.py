"""Posting units to the structures that need them."""

from collections import Counter
from collections.abc import Sequence

from rules_py.core.words import slug
from rules_py.strongholds import personnel
from rules_py.strongholds.base import Crew
from rules_py.strongholds.kinds import Rank
from rules_py.strongholds.structures.structure import Structure


def can_staff(crew: Crew, structure: Structure) -> bool:
    """Whether a crew is qualified for a structure's posts."""
    wanted = structure.rank
    knows = bool(structure.specialty) and slug(structure.specialty) in map(slug, crew.specialties)
    if crew.rank.is_guard != wanted.is_guard:
        return wanted.is_guard and knows
    specialised = structure.specialty and wanted in (Rank.SKILLED, Rank.EXPERT)
    return crew.rank.step >= wanted.step and (knows or not specialised)


class Roster:
    """Units being posted, cheapest first. A posted unit moves if another can take its place."""

    def __init__(self, crews: Sequence[Crew]) -> None:
        self.spare = [crew.units for crew in crews]
        """The units of each crew that have no post."""
        self._cheapest = sorted(enumerate(crews), key=lambda pair: personnel.wage(pair[1]))
        self._qualified: dict[str, list[int]] = {}
        self._posted: Counter[tuple[int, str]] = Counter()

    def fill(self, structure: Structure, units: int) -> bool:
        """Post all the units that a structure needs, or none."""
        name = structure.name
        if name not in self._qualified:
            self._qualified[name] = [at for at, c in self._cheapest if can_staff(c, structure)]
        taken: list[int] = []
        while len(taken) < units and (at := self._free(name, set())) is not None:
            self.spare[at] -= 1
            taken.append(at)
        for at in taken:
            if len(taken) == units:
                self._posted[at, name] += 1
            else:
                self.spare[at] += 1
        return len(taken) == units

    def _free(self, name: str, tried: set[str]) -> int | None:
        """A crew with a spare unit for a kind of structure, after any swaps that it takes."""
        qualified = self._qualified[name]
        for at in qualified:
            if self.spare[at]:
                return at
        tried.add(name)
        for (at, post), units in self._posted.items():
            movable = units and at in qualified and post not in tried
            if movable and (relief := self._free(post, tried)) is not None:
                self.spare[relief] -= 1
                self._posted[relief, post] += 1
                self._posted[at, post] -= 1
                self.spare[at] += 1
                return at
        return None
