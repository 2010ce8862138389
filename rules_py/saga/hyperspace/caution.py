"""Whether the cautious route pays for itself."""

from dataclasses import replace
from fractions import Fraction

from rules_py import Block, Note, Table, Value, percent, show
from rules_py.saga.hyperspace.astrogation import Plot
from rules_py.saga.hyperspace.mishaps import risk_of
from rules_py.saga.hyperspace.travel import CAUTION_FACTOR, Jump
from rules_py.saga.ships.prices import HULL_REPAIR_PRICE, SYSTEM_REPAIR_PRICE
from rules_py.saga.ships.sizes import COST_MODIFIER


def average_repairs(jump: Jump, plot: Plot, max_hp: int, drive_price: Fraction) -> Fraction:
    """The average bill for the hull and the drive. The mishap table's extras are left out."""
    risk = risk_of(plot, max_hp)
    mending = SYSTEM_REPAIR_PRICE.value * COST_MODIFIER.value[jump.size]
    return (
        risk.hull * HULL_REPAIR_PRICE.value + risk.disabled * mending + risk.destroyed * drive_price
    )


def weigh_caution(jump: Jump, plot: Plot, max_hp: int, drive_price: Fraction) -> list[Block]:
    """Both routes side by side, and a verdict."""
    columns, bills, hours = [], [], []
    for cautious in (False, True):
        trip, attempt = replace(jump, cautious=cautious), replace(plot, cautious=cautious)
        risk = risk_of(attempt, max_hp)
        repairs = average_repairs(trip, attempt, max_hp, drive_price)
        bills.append(trip.fuel_cost + repairs)
        hours.append(trip.hours)
        columns.append(
            {
                "Hours": show(trip.hours),
                "DC": show(attempt.dc),
                "Risk of a mishap, in all": percent(attempt.overall_risk),
                "Drive disabled": percent(risk.disabled),
                "Drive destroyed": percent(risk.destroyed),
                "Fuel, cr": show(trip.fuel_cost, 0),
                "Average repairs, cr": show(repairs, 0),
            }
        )
    saving, delay = bills[0] - bills[1], hours[1] - hours[0]
    if saving <= 0:
        verdict = f"Caution does not pay: on average it costs {show(-saving, 0)} credits more."
    else:
        verdict = f"Caution saves {show(saving, 0)} credits on average"
        verdict += (
            f" and takes {show(delay)} hours longer. It is worth it unless an hour is worth over "
            f"{show(saving / delay, 0)} credits to you."
            if delay
            else "."
        )
    return [
        Note(verdict, "good" if saving > 0 else "plain", CAUTION_FACTOR),
        Table(
            "", ("", "Direct", "Cautious"), [(k, v, columns[1][k]) for k, v in columns[0].items()]
        ),
        Value("caution_saving", "Average saved by caution", saving, "cr"),
    ]
