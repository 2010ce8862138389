"""A day at the tables, and the exact risk of a run of them."""

from collections import Counter
from fractions import Fraction
from operator import add
from typing import NamedTuple

from rules_py import Origin, Refusal, Rule, show
from rules_py.core.odds import D20

_PAGE = "saga/gambling#a-day-at-the-tables"
BREAK_EVEN = Rule("saga.gambling.break_even", 20, "Check that breaks even", _PAGE, most=100)
NATURAL_20 = Rule("saga.gambling.natural_20", 30, "What a natural 20 counts as", _PAGE, most=100)
NATURAL_1_ANTES = Rule(
    "saga.gambling.natural_1_antes", 2, "Antes lost on a natural 1", _PAGE, most=10
)
TABLE_LIMIT: Rule[int | None] = Rule(
    "saga.gambling.table_limit",
    None,
    "Highest ante that a house takes",
    "saga/gambling#table-limits",
    unit="credits",
    origin=Origin.PROJECT_DEFAULT,
    positive=True,
)


def check_ante(ante: int, table_limit: int | None = None) -> None:
    """Refuse an ante over this table's limit or, if it has none, the campaign's."""
    limit = TABLE_LIMIT.value if table_limit is None else table_limit
    if limit is not None and ante > limit:
        message = f"The house takes no ante over {show(limit)} credits."
        raise Refusal(message, field="ante", rule=TABLE_LIMIT)


def counts_as(face: int) -> int:
    """What the die adds to the check."""
    return NATURAL_20.value if face == max(D20) else face


def antes_for(total: int) -> int:
    """The profit, in antes, of a check that was not a natural 1."""
    return max(total - BREAK_EVEN.value, -1)


def antes_won(face: int, bonus: int) -> int:
    """The day's profit, in antes."""
    return -NATURAL_1_ANTES.value if face == 1 else antes_for(counts_as(face) + bonus)


def mean_antes(bonus: int) -> Fraction:
    """An average day's profit, in antes."""
    return Fraction(sum(antes_won(face, bonus) for face in D20), len(D20))


class Run(NamedTuple):
    """Gambling daily until the purse no longer covers the ante."""

    ruin: Fraction
    """The chance of being forced to stop."""
    profit: list[Fraction]
    """The average profit by each day from day 0, in credits."""
    debt: Fraction
    """The chance of ending up owing money."""


def run_of(bonus: int, ante: int, purse: int, days: int) -> Run:
    """The exact odds of a run, counted in whole antes and in the ways that the dice can fall."""
    outcomes = Counter(antes_won(face, bonus) for face in D20).items()
    worst, daily = max(NATURAL_1_ANTES.value, 1), sum(won * n for won, n in outcomes) * ante
    held = purse // ante
    # The ways of holding one ante, two and so on. A purse that would outlast the worst luck on
    # every remaining day is safe, and needs no more counting.
    playing = [0] * (held - 1) + [1] if 0 < held <= worst * days else []
    every, ruined, indebted, gained, profit = 1, int(not held), 0, 0, [Fraction(0)]
    for day in range(1, days + 1):
        ways = [0] * (worst + worst * (days - day))  # starts with those of holding zero or less
        for won, faces in outcomes:
            span = slice(worst + won, worst + won + len(playing))
            counts = playing if faces == 1 else [count * faces for count in playing]
            ways[span] = map(add, ways[span], counts)
        broke, playing = ways[:worst], ways[worst:]
        gained = gained * len(D20) + daily * (every - ruined)
        ruined = ruined * len(D20) + sum(broke)
        indebted = indebted * len(D20) + sum(broke[:-1])
        every *= len(D20)
        profit.append(Fraction(gained, every))
    return Run(Fraction(ruined, every), profit, Fraction(indebted, every))
