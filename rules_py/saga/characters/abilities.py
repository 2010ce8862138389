"""The six ability scores, and the ways of choosing them."""

from rules_py import Choice, Origin, Roll, Rule


class Ability(Choice):
    """One of the six scores."""

    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    CHARISMA = "charisma"

    @property
    def short(self) -> str:
        """As a sheet abbreviates it: `DEX`."""
        return self.name[:3]


class Method(Choice):
    """How the scores were chosen."""

    POINTS = "points", "Point buy"
    ARRAY = "array", "Fixed array"
    ROLLED = "rolled"


_PAGE = "saga/characters#abilities"
_BOOK = Origin.BASE_GAME
POINT_COSTS = Rule(
    "saga.characters.point_costs",
    {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 6, 15: 8, 16: 10, 17: 13, 18: 16},
    "Cost of an ability score",
    _PAGE,
    by="Score",
    unit="points",
    origin=_BOOK,
)
POINTS = Rule("saga.characters.points", 25, "Points to spend on abilities", _PAGE, origin=_BOOK)
DROID_POINTS = Rule(
    "saga.characters.droid_points", 21, "Points for a droid's abilities", _PAGE, origin=_BOOK
)
ARRAY = Rule(
    "saga.characters.array", (15, 14, 13, 12, 10, 8), "The fixed array", _PAGE, origin=_BOOK
)
SCORE_ROLL = Rule(
    "saga.characters.score_roll", Roll("4d6kh3"), "Roll for one ability", _PAGE, origin=_BOOK
)


def modifier(score: int) -> int:
    """What a score adds to a roll."""
    return (score - 10) // 2
