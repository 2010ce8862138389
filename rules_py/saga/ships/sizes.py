"""A ship's size, and the cost modifier that follows from it."""

from rules_py import Choice, Rule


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
