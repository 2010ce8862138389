"""What an import tells the GM."""

from dataclasses import dataclass, field


@dataclass
class Report:
    """Some sentences, and lists of names under headings."""

    lines: list[str] = field(default_factory=list)
    lists: dict[str, list[str]] = field(default_factory=dict)

    def add(self, heading: str, item: str) -> None:
        """Put something in the list under a heading."""
        self.lists.setdefault(heading, []).append(item)

    def text(self) -> str:
        """All of it, with the first few of each list."""
        lists = (
            f"{heading} ({len(items):,}): {', '.join(items[:8])}{', …' * (len(items) > 8)}"
            for heading, items in self.lists.items()
        )
        return "\n".join([*self.lines, *lists])
