"""Each character's standing with the dark side, in the party's records."""

from dataclasses import dataclass, replace

from rules_py import Records, Refusal
from rules_py.core.records import Section
from rules_py.core.words import slug

MOST_SOULS = 100
LINES_KEPT = 50


@dataclass(frozen=True)
class Soul:
    """One character, as the dark side sees them."""

    name: str = "Our hero"
    wisdom: int = 12
    score: int = 0
    force_points: int = 5
    atoned: int = 0
    """Every point ever removed, which sets the price of the next."""
    sensitive: bool = True
    heroic: bool = True
    dark_talent: bool = False
    """Whether they have Power of the Dark Side."""
    days_to_reflect: int | None = None
    """What is left of a period of reflection, if one has begun."""
    on_quest: bool = False
    """Whether they have paid to atone through an adventure."""
    history: tuple[str, ...] = ()

    @property
    def fallen(self) -> bool:
        """Whether the dark side has them."""
        return self.score >= self.wisdom

    @property
    def atoning(self) -> bool:
        """Whether an atonement is under way."""
        return self.on_quest or self.days_to_reflect is not None

    def noting(self, line: str) -> "Soul":
        """With one more line of history."""
        return replace(self, history=(*self.history, line)[-LINES_KEPT:])


@dataclass(frozen=True)
class Tracker:
    """Everyone who is tracked."""

    souls: tuple[Soul, ...] = ()

    def find(self, name: str) -> Soul | None:
        """The character of a name, whatever its letter case."""
        return next((soul for soul in self.souls if slug(soul.name) == slug(name)), None)


TRACKER = Section(
    "forum.tracker",
    "Dark Side Scores",
    Tracker(),
    calculator="dark-side",
    summary=lambda kept: ", ".join(f"{s.name} {s.score}" for s in kept.souls[:8]) or "Nobody",
)


def keep(records: Records, soul: Soul) -> Records:
    """The records with a character added, or brought up to date."""
    kept = records[TRACKER]
    if old := kept.find(soul.name):
        return records.with_(TRACKER, Tracker(tuple(soul if s is old else s for s in kept.souls)))
    if len(kept.souls) >= MOST_SOULS:
        raise Refusal(f"The tracker has room for {MOST_SOULS} characters.")
    return records.with_(TRACKER, Tracker((*kept.souls, soul)))


def forget(records: Records, name: str) -> Records:
    """The records without a character."""
    old = records[TRACKER].find(name)
    return records.with_(TRACKER, Tracker(tuple(s for s in records[TRACKER].souls if s is not old)))
