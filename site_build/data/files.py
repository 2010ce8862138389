"""Finding a campaign's data files, and keeping what reading them turns up."""

import re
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


def data_file(
    folder: Path, name: str, findings: Findings, suffixes: tuple[str, ...] = TABLES
) -> File | None:
    """The one data file of a name, however it is cased or spaced, if the campaign has it."""
    files = [path for path in sorted((folder / "data").glob("*")) if path.name[0] not in ".~"]
    named = [path for path in files if slug(path.stem) == name]
    paths = [path for path in named if path.suffix.lower() in suffixes]
    for path in files:
        if path not in paths and _is_meant_as(path, name):
            message = f"This file is not read. To use it, save it as {name}{suffixes[0]}."
            findings.fault(f"data/{path.name}", 1, message, "warning")
    if len(paths) > 1:
        findings.fault(f"data/{paths[0].name}", 1, f"{paths[1].name} is here too. Keep only one.")
    paths += [path for path in named if path.suffix.lower() in _WORKBOOKS]
    return read_file(paths[0], f"data/{paths[0].name}", findings) if paths else None


def _is_meant_as(path: Path, name: str) -> bool:
    """As a download or an editor may name it: `Worlds - Sheet1.csv`, `houserules.yml.txt`."""
    spelling = name.replace("-", r"[\W_]?") + r"(?: - .*| ?\(\d+\)|\.\w+)?"
    return path.suffix.lower() in TABLES and bool(re.fullmatch(spelling, path.stem.lower()))


def read_file(path: Path, name: str, findings: Findings) -> File | None:
    """A file as text, unless it is a workbook or too large."""
    from site_build.notes.text import decode  # slow to import, and most campaigns have few files

    if path.suffix.lower() in _WORKBOOKS:
        findings.fault(name, 1, "Save it as CSV: a workbook is not read.")
        return None
    if path.stat().st_size > LARGEST_FILE:
        findings.fault(name, 1, f"It is over {LARGEST_FILE // 10**6} MB.")
        return None
    return File(decode(path.read_bytes()), name)
