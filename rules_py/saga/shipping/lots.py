"""Freight lots, and the set of them that pays best."""

from collections.abc import Mapping, Sequence
from math import lcm
from typing import NamedTuple

from rules_py import Refusal, Roll, Rule
from rules_py.core.numbers import Number

LOT_TONS = Rule("saga.shipping.lot_tons", Roll("1d6*1d6"), "Tons in a lot", "saga/freight#lots")
_MOST_PACKING = 3_000_000


class Lot(NamedTuple):
    """A load that goes whole or not at all."""

    day: int
    tons: int
    pay: Number
    """In any unit, so long as every lot has the same."""


def best_load(lots: Sequence[Lot], hold: int) -> set[int]:
    """The positions of the lots that pay most while fitting the hold."""
    if sum(lot.tons for lot in lots) <= hold:
        return set(range(len(lots)))
    scale = lcm(*{lot.pay.denominator for lot in lots}) * lcm(*{lot.tons for lot in lots})
    tons = [lot.tons for lot in lots]
    rates = [lot.pay.numerator * scale // (lot.pay.denominator * lot.tons) for lot in lots]

    # Load the best rates first, and note the rate at which the hold runs out.
    greedy, room, edge = set(), hold, 0
    for at in sorted(range(len(lots)), key=lambda at: (rates[at], tons[at]), reverse=True):
        if tons[at] <= room:
            greedy.add(at)
            room -= tons[at]
        else:
            edge = max(edge, rates[at])

    # No load beats all the better lots topped up at that rate. So a lot that gains or loses more
    # against it than the greedy load falls short by is settled, and few are left to weigh.
    merits = [(rate - edge) * size for rate, size in zip(rates, tons, strict=True)]
    ceiling = edge * hold + sum(merit for merit in merits if merit > 0)
    if not (short := ceiling - sum(rates[at] * tons[at] for at in greedy)):
        return greedy
    sure = {at for at, merit in enumerate(merits) if merit > short}
    doubtful = {
        at: (tons[at], rates[at] * tons[at]) for at, m in enumerate(merits) if abs(m) <= short
    }
    return sure | _packed(doubtful, hold - sum(tons[at] for at in sure))


def _packed(lots: Mapping[int, tuple[int, int]], hold: int) -> set[int]:
    """The best of some lots, each its tons and pay, by trying every amount of room."""
    if len(lots) * hold > _MOST_PACKING:
        raise Refusal("That is too many lots to pack at once. Look for fewer days.", field="days")
    # best[n][room] is the most that the first n lots can pay in that much room.
    best = [[0] * (hold + 1)]
    for tons, pay in lots.values():
        last = best[-1]
        shifted = zip(last[tons:], last, strict=False)
        best.append(last[:tons] + [max(skip, take + pay) for skip, take in shifted])
    chosen = set()
    for n, (at, (tons, _)) in reversed(list(enumerate(lots.items()))):
        if best[n + 1][hold] != best[n][hold]:
            chosen.add(at)
            hold -= tons
    return chosen
