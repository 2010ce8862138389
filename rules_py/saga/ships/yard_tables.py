"""The shipyard's tables, whose buttons change the order."""

import re
from collections.abc import Sequence

from rules_py import Action, Table
from rules_py.core.campaign import per_campaign
from rules_py.core.result import Cell
from rules_py.saga.ships.buying import Condition, price_of
from rules_py.saga.ships.fittings import Fitting
from rules_py.saga.ships.order import Fitted
from rules_py.saga.ships.stock import hulls


def aboard(order: Fitted) -> Table:
    """Each emplacement, kept, added or left out."""

    def toggle(label: str, fittings: Sequence[Fitting]) -> Action:
        names = (re.sub("[,;]", "", fitting.name) for fitting in fittings)
        return Action("", label, sets={"without": ", ".join(names)})

    def row(fitting: Fitting, last: Cell) -> Sequence[Cell]:
        return f"{fitting.name}, {fitting.points}\N{NO-BREAK SPACE}EP", fitting.price, last

    out = order.left_out
    kept = order.ship.fittings[: len(order.ship.fittings) - len(order.added)]
    rows = [
        *(row(f, toggle("Drop", [*out, f])) for f in kept),
        *(row(f, "Added") for f in order.added),
        *(row(f, "Traded in") for f in order.displaced),
        *(row(f, toggle("Keep", [other for other in out if other is not f])) for f in out),
    ]
    added = range(len(kept), len(order.ship.fittings))
    return Table("", ("Emplacement", "Price", ""), rows, added)


@per_campaign
def affordable(budget: int) -> Table:
    """Each hull that a budget will buy, in the best condition that it stretches to."""
    rows: list[Sequence[Cell]] = []
    for hull in sorted((h for h in hulls().values() if h.price), key=lambda h: h.price or 0):
        prices = {each: price_of(hull.price or 0, 0, 0, each) for each in Condition}
        if best := next((each for each in Condition if prices[each] <= budget), None):
            inputs = {"hull": hull.name, "condition": best.value, "base_price": "", "without": ""}
            rows.append((Action("", hull.name, sets=inputs), best, prices[best]))
    return Table("Before papers and repairs", ("Hull", "At best", "Price"), rows)
