"""Freight lots, and the set of them that pays best."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from rules_py import Refusal, Roll, Rule

LOT_TONS = Rule("saga.shipping.lot_tons", Roll("1d6*1d6"), "Tons in a lot", "saga/freight#lots")
_MOST_PACKING = 3_000_000


class Lot(NamedTuple):
    """A load that goes whole or not at all."""

    day: int
    tons: int
    pay: Fraction


def best_load(lots: Sequence[Lot], hold: int) -> set[int]:
    """The positions of the lots that pay most while fitting the hold."""
    if sum(lot.tons for lot in lots) <= hold:
        return set(range(len(lots)))
    if len(lots) * hold > _MOST_PACKING:
        raise Refusal("That is too many lots to pack at once. Look for fewer days.", field="days")
    scale = lcm(*(lot.pay.denominator for lot in lots))
    # best[n][room] is the most that the first n lots can pay in that much room.
    best = [[0] * (hold + 1)]
    for lot in lots:
        last, pay = best[-1], int(lot.pay * scale)
        shifted = zip(last[lot.tons :], last, strict=False)
        best.append(last[: lot.tons] + [max(skip, take + pay) for skip, take in shifted])
    chosen = set()
    for at in reversed(range(len(lots))):
        if best[at + 1][hold] != best[at][hold]:
            chosen.add(at)
            hold -= lots[at].tons
    return chosen
