"""A ship's size, and the modifiers that follow from it."""

from rules_py import Choice, Origin, Rule


class Size(Choice):
    """Anything smaller than Huge costs as Huge does."""

    HUGE = "huge", "Huge or smaller"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"
    FRIGATE = "frigate", "Colossal (frigate)"
    CRUISER = "cruiser", "Colossal (cruiser)"
    STATION = "station", "Colossal (station)"


COST_MODIFIER = Rule(
    "saga.ships.cost_modifier",
    {
        Size.HUGE: 1,
        Size.GARGANTUAN: 2,
        Size.COLOSSAL: 5,
        Size.FRIGATE: 50,
        Size.CRUISER: 500,
        Size.STATION: 5000,
    },
    "Cost modifier by size",
    "saga/hyperspace#fuel",
    by="Size",
    unit="cost modifier",
    positive=True,
)
SIZE_MODIFIER = Rule(
    "saga.ships.size_modifier",
    dict(zip(Size, (-2, -5, -10, -10, -10, -10), strict=True)),
    "Size modifier to Reflex, Pilot and Initiative",
    "saga/stock-ships#size",
    by="Size",
    unit="modifier",
    origin=Origin.BASE_GAME,
)
THRESHOLD_BONUS = Rule(
    "saga.ships.threshold_bonus",
    dict(zip(Size, (10, 20, 50, 100, 200, 500), strict=True)),
    "Size bonus to the damage threshold",
    "saga/stock-ships#size",
    by="Size",
    unit="bonus",
    origin=Origin.BASE_GAME,
)
