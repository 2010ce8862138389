"""A ship's crew: where each one sits, and the actions that they have to spend."""

from dataclasses import dataclass, replace

from rules_py import Choice


class Role(Choice):
    """A crew member's station, and a kind of action that it allows."""

    PILOT = "pilot"
    COPILOT = "copilot"
    OPERATOR = "operator", "Systems operator"
    ENGINEER = "engineer"
    GUNNER = "gunner"


class Cost(Choice):
    """Cheapest first. A dearer action can be spent as a cheaper one."""

    SWIFT = "swift"
    MOVE = "move"
    STANDARD = "standard"
    FULL_ROUND = "full-round"


WHOLE_TURN = (Cost.SWIFT, Cost.MOVE, Cost.STANDARD)


@dataclass(frozen=True)
class Hand:
    """One member of the crew."""

    name: str
    role: Role
    attack: int = 0
    pilot: int = 0
    mechanics: int | None = None
    """None if untrained."""
    initiative: int = 0
    trained_pilot: bool = True
    goes_outside: bool = False
    count: int = 0
    """The initiative rolled."""
    left: tuple[Cost, ...] = ()
    """The actions not yet spent this round, cheapest first."""
    done: bool = False
    task: str = ""
    """An order that takes several actions, of which `progress` have been spent."""
    progress: int = 0

    def can_pay(self, cost: Cost) -> bool:
        """Whether there is such an action left."""
        return bool(self._payment(cost))

    def paying(self, cost: Cost) -> "Hand":
        """After spending the cheapest action that will do."""
        spent = self._payment(cost)
        return replace(self, left=tuple(action for action in self.left if action not in spent))

    def _payment(self, cost: Cost) -> tuple[Cost, ...]:
        if cost is Cost.FULL_ROUND:
            return WHOLE_TURN if self.left == WHOLE_TURN else ()
        enough = WHOLE_TURN[WHOLE_TURN.index(cost) :]
        return tuple(action for action in self.left if action in enough)[:1]


def roles_of(hand: Hand, crew: tuple[Hand, ...]) -> tuple[Role, ...]:
    """All that someone can do from their station, their own role first."""
    if len(crew) == 1:
        return tuple(Role)
    if hand.role not in (Role.PILOT, Role.COPILOT):
        return (hand.role,)
    separate = any(other.role is Role.OPERATOR for other in crew)
    return (hand.role, Role.COPILOT) if separate else (hand.role, Role.COPILOT, Role.OPERATOR)
