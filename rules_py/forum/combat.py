"""Being knocked down, being blown across a room, and talking during a fight."""

from typing import NamedTuple

from rules_py import Choice, Dice, Origin, Roll, Rule


class Compass(Choice):
    """A direction on the grid, in the order of a d8."""

    NORTH = "north"
    NORTHEAST = "northeast"
    EAST = "east"
    SOUTHEAST = "southeast"
    SOUTH = "south"
    SOUTHWEST = "southwest"
    WEST = "west"
    NORTHWEST = "northwest"

    @property
    def step(self) -> tuple[int, int]:
        """One square that way: east, then south."""
        return ("east" in self) - ("west" in self), ("south" in self) - ("north" in self)


_KNOCKDOWN = "forum/combat#knockdown"
PUSH = Rule("forum.combat.push", 1, "Push from an unarmed hit", _KNOCKDOWN, unit="squares", most=50)
TUMBLE = Rule("forum.combat.tumble", 1, "Step after keeping your feet", _KNOCKDOWN, unit="squares")
MARTIAL_PUSH = Rule(
    "forum.combat.martial_push", Roll("1d3"), "Push from a martial artist", _KNOCKDOWN
)
ITEM_SCATTER = Rule(
    "forum.combat.item_scatter", Roll("1d3"), "How far a dropped item flies", _KNOCKDOWN
)
BLAST = Rule(
    "forum.combat.blast", Roll("1d6"), "How far an explosion throws", "forum/combat#explosions"
)
SCATTER = Rule(
    "forum.combat.scatter",
    dict(enumerate(Compass, 1)),
    "Scatter",
    "forum/combat#scatter",
    by="d8",
    unit="direction",
    origin=Origin.PROJECT_DEFAULT,
)
FREE_ACTIONS = Rule(
    "forum.combat.free_actions", 1, "Free actions, at the least", "forum/combat#free-actions"
)


class Flight(NamedTuple):
    """Someone or something that moved in a straight line."""

    what: str
    way: Compass
    squares: int
    start: tuple[int, int] = (0, 0)

    @property
    def end(self) -> tuple[int, int]:
        """Where it lands, in squares east and south."""
        east, south = self.way.step
        return self.start[0] + east * self.squares, self.start[1] + south * self.squares


def scattered(what: str, distance: Roll, dice: Dice, start: tuple[int, int] = (0, 0)) -> Flight:
    """Roll how far, and then which way."""
    squares = max(0, dice.roll(distance, f"{what}: squares").total)
    way = SCATTER.value[dice.die(len(SCATTER.value), f"{what}: direction")]
    return Flight(what, way, squares, start)


def knocked_back(away: Compass, martial: bool, items: int, dice: Dice) -> list[Flight]:
    """A target who goes down, and then each thing that a martial artist makes them drop."""
    if not martial:
        return [Flight("Target", away, PUSH.value)]
    target = Flight("Target", away, max(0, dice.roll(MARTIAL_PUSH.value, "push").total))
    dropped = (f"Item {number}" for number in range(1, items + 1))
    return [target, *(scattered(item, ITEM_SCATTER.value, dice, target.end) for item in dropped)]


def free_actions_for(charisma: int, intelligence: int) -> int:
    """From the two modifiers."""
    return FREE_ACTIONS.value + max(0, charisma, intelligence)
