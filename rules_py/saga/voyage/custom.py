"""The odds of what a day in port turns up: passengers, tons of freight and prices."""

from collections import Counter
from random import Random

from rules_py.core.campaign import per_campaign
from rules_py.core.odds import D20
from rules_py.saga.shipping.demand import trade_face
from rules_py.saga.shipping.lots import LOT_TONS
from rules_py.saga.trade.prices import SWING_DIE, edge_of
from rules_py.saga.voyage.spread import TRIES, Spread, totals_of

_MOST_LOTS = 150
_MOST_TONS = 10**5


@per_campaign
def finds(bonus: int) -> list[int]:
    """The passengers or lots found on each face of the die. The bonus has the run's modifier."""
    return [max(0, trade_face(face) + bonus) for face in D20]


def passenger_odds(bonus: int, berths: int | None) -> Spread:
    """The passengers who come aboard."""
    counts = Counter(found if berths is None else min(found, berths) for found in finds(bonus))
    return [(count, faces / len(D20)) for count, faces in counts.items()]


def freight_odds(bonus: int, hold: int) -> Spread:
    """The tons in the best load."""
    odds: dict[float, float] = {}
    for lots, faces in _lots_found(bonus).items():
        for tons, days in _loads(lots, hold)[0].items():
            odds[tons] = odds.get(tons, 0) + days * faces / (TRIES * len(D20))
    return list(odds.items())


def mean_freight(bonus: int, hold: int) -> float:
    """The average of `freight_odds`, which ranking many worlds needs far more often."""
    found = _lots_found(bonus).items()
    return sum([_tons_over_all_days(lots, hold) * n for lots, n in found]) / (TRIES * len(D20))


def _lots_found(bonus: int) -> Counter[int]:
    return Counter([min(found, _MOST_LOTS) for found in finds(bonus)])


@per_campaign
def _tons_over_all_days(lots: int, hold: int) -> int:
    return sum([tons * days for tons, days in _loads(lots, hold)[0].items()])


@per_campaign
def _lot_sizes(number: int) -> list[int]:
    """The size of the nth lot on each trial day. Each size comes up as often as it should."""
    shuffling = Random(number)
    return sorted(_sizes(), key=lambda _: shuffling.random())


@per_campaign
def _sizes() -> list[int]:
    return [min(max(1, tons), _MOST_TONS) for tons in totals_of(LOT_TONS.value)]


@per_campaign
def _loads(lots: int, hold: int) -> tuple[Counter[int], list[int]]:
    """The best loads on the trial days, and for each day the loads possible, as bits.

    Whole lots cannot be averaged exactly: the ways to pack a hold are too many to count.
    """
    if not lots:
        return Counter({0: TRIES}), [1] * TRIES
    loads, possible = _loads(lots - 1, hold)
    if loads[hold] == TRIES:
        return loads, possible
    sizes = _lot_sizes(lots)
    fits = (2 << min(hold, max(sizes) * lots, _MOST_TONS)) - 1
    possible = [(bits | bits << tons) & fits for bits, tons in zip(possible, sizes, strict=True)]
    return Counter([bits.bit_length() - 1 for bits in possible]), possible


@per_campaign
def luck_odds(bonus: int) -> list[tuple[int, float]]:
    """The trader's edge plus the market's swing, which adds to a selling percentage.

    The swing is as likely either way, so the same odds come off a buying percentage.
    """
    faces, totals = [trade_face(face) for face in D20], Counter({bonus: 1})
    for _ in range(3):
        totals = _summed(totals, Counter(faces))
    edges: Counter[int] = Counter()
    for total, ways in totals.items():
        edges[edge_of(total)] += ways
    sides = SWING_DIE.value
    luck = _summed(edges, Counter({swing: sides - abs(swing) for swing in range(1 - sides, sides)}))
    every = luck.total()
    return [(points, ways / every) for points, ways in sorted(luck.items())]


def _summed(first: Counter[int], second: Counter[int]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for one, ways in first.items():
        for other, more in second.items():
            sums[one + other] += ways * more
    return sums
