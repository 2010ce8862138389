"""Finding a campaign's data files, and keeping what reading them turns up."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from rules_py.core.words import slug
from site_build.problems import Problem

LARGEST_FILE = 20_000_000
TABLES = (".csv", ".tsv", ".txt", ".yml", ".yaml", ".json")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_MOST_PROBLEMS = 100


class File(NamedTuple):
    """A file's text, and what messages call it."""

    text: str
    name: str


@dataclass
class Findings:
    """What is wrong in the data, and the text that the leak scan needs."""

    problems: list[Problem] = field(default_factory=list)
    secrets: list[tuple[str, int, str]] = field(default_factory=list)
    """The file, line and cells of each secret row, a cell to a line."""
    public: list[str] = field(default_factory=list)
    secret_worlds: list[str] = field(default_factory=list)
    """The names of those that were left out."""

    def fault(
        self, file: str, line: int, message: str, level: Literal["error", "warning"] = "error"
    ) -> None:
        """Note a problem. Past the first hundred of a level, more would not help."""
        if sum(problem.level == level for problem in self.problems) < _MOST_PROBLEMS:
            self.problems.append(Problem(file, line, message, level))

    @property
    def errors(self) -> list[Problem]:
        """The problems that stop a build."""
        return [problem for problem in self.problems if problem.level == "error"]


def data_paths(folder: Path, name: str, suffixes: tuple[str, ...] = TABLES) -> list[Path]:
    """The data files of a name, however it is cased or spaced."""
    return sorted(
        path
        for path in (folder / "data").glob("*")
        if slug(path.stem) == name and path.suffix.lower() in suffixes and path.name[0] != "."
    )


def data_file(
    folder: Path, name: str, findings: Findings, suffixes: tuple[str, ...] = TABLES
) -> File | None:
    """The one data file of a name, if the campaign has it."""
    paths = data_paths(folder, name, suffixes)
    if not paths:
        for path in data_paths(folder, name, _WORKBOOKS):
            findings.fault(f"data/{path.name}", 1, "Save it as CSV: a workbook is not read.")
        return None
    if len(paths) > 1:
        findings.fault(f"data/{paths[0].name}", 1, f"{paths[1].name} is here too. Keep only one.")
    return read_file(paths[0], f"data/{paths[0].name}", findings)


def read_file(path: Path, name: str, findings: Findings) -> File | None:
    """A file as text, unless it is too large."""
    from site_build.notes.text import decode  # slow to import, and most campaigns have few files

    if path.stat().st_size > LARGEST_FILE:
        findings.fault(name, 1, f"It is over {LARGEST_FILE // 10**6} MB.")
        return None
    return File(decode(path.read_bytes()), name)
