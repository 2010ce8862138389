"""What a jump may come to, and the charts that make it safer."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules_py.core.campaign import per_campaign
from rules_py.core.odds import check_chance
from rules_py.general.worlds import World
from rules_py.saga.hyperspace.astrogation import DATA_ON_SALE, DataAge, Plot
from rules_py.saga.hyperspace.flight import Aboard
from rules_py.saga.hyperspace.mishaps import MISHAPS, Drive, Mishap, drive_after, hull_lost
from rules_py.saga.hyperspace.travel import Route
from rules_py.saga.ships.prices import HULL_REPAIR_PRICE, SYSTEM_REPAIR_PRICE
from rules_py.saga.voyage.spread import TRIES, totals_of

AGES = tuple(DataAge)
NOT_ON_SALE = len(AGES)
_INNER = ("core", "colonies", "inner-rim", "expansion-region", "mid-rim")


class Fate(NamedTuple):
    """One way for a jump to end. A stranded ship has no detour: it never arrives."""

    detour: float | None
    bills: list[tuple[float, float]]
    """The repair bills that come with it, each with its chance."""
    chance: float
    repairs: float
    """The bills, each times its chance."""


@per_campaign
def fates(plot: Plot, aboard: Aboard, cost_modifier: int, drive_price: Fraction) -> list[Fate]:
    """How a plot ends, starting over after each caught mistake."""
    mending, a_point = (
        float(SYSTEM_REPAIR_PRICE.value * cost_modifier),
        float(HULL_REPAIR_PRICE.value),
    )
    drives = {Drive.WORKING: 0, Drive.DISABLED: mending, Drive.DESTROYED: float(drive_price)}
    risk, faces = float(plot.overall_risk), plot.failing_faces
    odds: dict[float | None, dict[float, float]] = {1: {0: 1 - risk}}
    troubles = list(_troubles(aboard, mending, a_point)) if faces else []
    for face in faces:
        missed_by = plot.dc - plot.bonus - face
        drive, lost = drive_after(missed_by, face), hull_lost(missed_by, aboard.max_hp)
        arrives = drive is Drive.WORKING and lost < aboard.hp
        for detour, extra, share in troubles:
            bills = odds.setdefault(detour if arrives else None, {})
            bill = lost * a_point + drives[drive] + extra
            bills[bill] = bills.get(bill, 0) + risk * share / len(faces)
    return [
        Fate(detour, list(bills.items()), sum(bills.values()), sum(b * p for b, p in bills.items()))
        for detour, bills in odds.items()
    ]


def _troubles(
    aboard: Aboard, mending: float, a_point: float
) -> Iterator[tuple[float, float, float]]:
    """The mishap table's detours and average bills, with their chances. It is rolled once."""
    table = {mishap: row for mishap, row in MISHAPS.value.items() if mishap is not Mishap.TWICE}
    if not (faces := sum(row.faces for row in table.values())):
        yield 1, 0, 1
        return
    for mishap, row in table.items():
        bill = mending if mishap in (Mishap.GRAZE, Mishap.STRAIN) else 0
        if row.damage is not None and row.attack is None:
            hits = (max(0, total - aboard.damage_reduction) for total in totals_of(row.damage))
            dodged = 0 if row.dc is None else float(check_chance(aboard.pilot, row.dc))
            bill = sum(hits) / TRIES * (1 - dodged) * a_point
        yield float(row.time or 1), bill, row.faces / faces


def data_on_sale(route: Route, one: World, other: World) -> int:
    """The age of the data that a port sells for one stretch, as a place in `AGES`."""
    if route in (Route.OBSCURE, Route.UNCHARTED):
        return NOT_ON_SALE
    regions = {one.region, other.region}
    if route is not Route.MINOR:
        where = "Major hyperlanes"
    elif regions.issubset(_INNER):
        where = "Core to Mid Rim"
    elif regions.issubset((*_INNER, "outer-rim", "hutt-space")):
        where = "Outer Rim"
    else:
        return NOT_ON_SALE
    return AGES.index(DATA_ON_SALE.value[where])
