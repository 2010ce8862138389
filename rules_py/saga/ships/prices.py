"""The prices that any trip runs into: fuel, food and mending."""

from fractions import Fraction

from rules_py import Rule

FUEL_PRICE = Rule(
    "saga.ships.fuel_price",
    Fraction(5),
    "Price of fuel",
    "saga/hyperspace#fuel",
    unit="credits a liter",
)
UPKEEP = Rule(
    "saga.ships.upkeep",
    Fraction(5),
    "Upkeep",
    "saga/running-costs#upkeep",
    unit="credits a day for each organic aboard",
)
HULL_REPAIR_PRICE = Rule(
    "saga.ships.hull_repair_price",
    Fraction(100),
    "Hull repairs",
    "saga/workshop#repairs",
    unit="credits a hit point",
)
SYSTEM_REPAIR_PRICE = Rule(
    "saga.ships.system_repair_price",
    Fraction(500),
    "Repairing a system",
    "saga/workshop#repairs",
    unit="credits × cost modifier",
)
