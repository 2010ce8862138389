"""The fight on the combat board, as the records keep it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules_py import Choice, Step, counted
from rules_py.core.errors import RulesError
from rules_py.core.records import Section
from rules_py.saga.combat.maneuvers import Maneuver
from rules_py.saga.combat.vessel import FASTEST, Vessel
from rules_py.saga.ships.faults import Fault

MOST_SHIPS = 40
LONGEST_LOG = 1000


class Phase(Choice):
    """Where the fight stands."""

    SETUP = "setup", "Setting up"
    MANEUVER = "maneuver"
    ACTION = "action"
    OVER = "over"


@dataclass(frozen=True)
class Plan:
    """A pilot's choice, held until everyone who moves at the same moment has chosen."""

    ship: int
    maneuver: Maneuver
    speed: int
    take_ten: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.speed <= 2 * FASTEST:
            raise RulesError("No ship flies at that speed.")


@dataclass(frozen=True)
class Ours:
    """Which ship is the party's own, and how it came in, so that only new damage is written."""

    ship: int
    number: int
    """As the hangar counts the party's ships."""
    hp: int
    faults: tuple[Fault, ...] = ()


@dataclass(frozen=True)
class Fight:
    """A ship is known by its place in `ships`, which it keeps once the fight has begun."""

    ships: tuple[Vessel, ...] = ()
    ours: Ours | None = None
    round: int = 0
    phase: Phase = Phase.SETUP
    plans: tuple[Plan, ...] = ()
    just_moved: tuple[int, ...] = ()
    """Those who may still choose to fly defensively, and turn their turrets."""
    reroll: bool = True
    """Whether system damage that cannot apply is rolled again, or costs a lasting step."""
    log: tuple[str, ...] = ()
    fresh: int = 0
    """How many of the log's last lines the latest change wrote."""

    def __post_init__(self) -> None:
        named = [*self.just_moved, *(p.ship for p in (*self.plans, self.ours) if p)]
        if len(self.ships) > MOST_SHIPS or not all(0 <= at < len(self.ships) for at in named):
            raise RulesError(f"The board holds up to {MOST_SHIPS} ships.")

    def present(self) -> Iterator[tuple[int, Vessel]]:
        """The ships still in the fight."""
        return ((at, ship) for at, ship in enumerate(self.ships) if ship.present)

    def with_ship(self, at: int, ship: Vessel) -> "Fight":
        """With one ship changed."""
        return replace(self, ships=(*self.ships[:at], ship, *self.ships[at + 1 :]))

    def noting(self, *lines: str | Step) -> "Fight":
        """With more in the log, and the oldest lines dropped if it is full."""
        texts = (line if isinstance(line, str) else line.text for line in lines)
        return replace(self, log=(*self.log, *texts)[-LONGEST_LOG:], fresh=self.fresh + len(lines))


def _summary(fight: Fight) -> str:
    stage = f"round {fight.round}" if fight.phase in (Phase.MANEUVER, Phase.ACTION) else ""
    return f"{counted(len(fight.ships), 'ship')}, {stage or fight.phase.label.lower()}"


FIGHT = Section("saga.combat.fight", "Fight", Fight(), calculator="combat-board", summary=_summary)
