"""What is wrong in a GM's files, collected so that all of it can be reported at once."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, order=True)
class Problem:
    """One fault and its place. An error stops a build; a warning stops only a strict one."""

    file: str
    line: int
    message: str
    level: Literal["error", "warning"] = "warning"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.level}: {self.message}"
