"""The price of a ship in each condition."""

from typing import Annotated

from rules_py import Input, Result, Table, Value, calculator
from rules_py.saga.ships.buying import WEAR, Condition, price_of, price_step

Credits = Annotated[int, Input(unit="credits", least=0, most=10**12)]


@calculator("Ship price", page="saga/buying-a-ship")
def ship_price(
    base_price: Annotated[Credits, Input("Used price")] = 25_000,
    added: Annotated[Credits, Input("Emplacements added")] = 0,
    removed: Annotated[Credits, Input("Emplacements left out")] = 0,
    condition: Condition = Condition.HEAVILY_USED,
) -> Result:
    """What a ship costs new, used, heavily used or as a junker, with its emplacements changed."""
    wear = WEAR.value[condition]
    rows = [
        (each.label, price_of(base_price, added, removed, each), f"{row.hp}%", row.damaged_systems)
        for each, row in WEAR.value.items()
    ]
    return Result(
        [
            Value("price", "Price", price_of(base_price, added, removed, condition), "cr", True),
            Value("hp_percent", "Hit points", wear.hp, "%", lead=True),
            Value("damaged_systems", "Damaged systems", wear.damaged_systems, lead=True),
            Table(
                "In each condition",
                ("Condition", "Price", "Hit points", "Damaged systems"),
                rows,
                marked=[list(WEAR.value).index(condition)],
            ),
        ],
        working=[price_step(base_price, added, removed, condition)],
    )
