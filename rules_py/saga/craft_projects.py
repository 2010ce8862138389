"""The items that the party is building in stages."""

from dataclasses import dataclass

from rules_py import Records, counted
from rules_py.core.records import Section
from rules_py.core.words import slug


@dataclass(frozen=True)
class Project:
    """One item or component, and all that has gone into it."""

    item: str
    price: int
    progress: int = 0
    parts: int = 0
    minutes: int = 0

    @property
    def left(self) -> int:
        """The credits' worth still to build."""
        return max(0, self.price - self.progress)


@dataclass(frozen=True)
class Workbench:
    """The projects, oldest first."""

    projects: tuple[Project, ...] = ()

    def find(self, item: str) -> Project | None:
        """The project of a name, whatever its letter case."""
        return next((each for each in self.projects if slug(each.item) == slug(item)), None)


WORKBENCH = Section(
    "saga.craft_projects",
    "Craft projects",
    Workbench(),
    calculator="craft",
    summary=lambda bench: counted(len(bench.projects), "project"),
)


def swap(records: Records, old: Project | None, new: Project | None) -> Records:
    """Add, replace or remove a project."""
    kept = records[WORKBENCH].projects
    projects = [new if each is old else each for each in kept] if old else [*kept, new]
    return records.with_(WORKBENCH, Workbench(tuple(filter(None, projects))))
