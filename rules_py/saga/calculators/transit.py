"""The days of a trip, for everyone aboard."""

from typing import Annotated

from rules_py import Block, Input, Note, Result, Step, Table, Value, calculator, counted
from rules_py.saga.calendar import WORKDAY_HOURS
from rules_py.saga.transit import FEVER_STEPS, ROLES, Activity, Stint, Traveler, stint

_CREW = (Traveler("Pilot", Activity.PILOTING), Traveler("Mechanic", Activity.CRAFTING, will=11))


@calculator("Days in transit", page="saga/transit")
def transit(
    days: Annotated[int, Input("Days under way", least=1, most=1000)] = 14,
    stops: Annotated[
        tuple[int, ...], Input("A day ashore after days", least=1, most=1000, blank="no stops")
    ] = (),
    travelers: Annotated[tuple[Traveler, ...], Input("Aboard", longest=20)] = _CREW,
) -> Result:
    """What everyone gets done on a long trip, and who comes down with cabin fever."""
    ashore = frozenset(stop for stop in stops if stop < days)
    stints = [stint(traveler, days, ashore) for traveler in travelers]
    names = [traveler.name or f"Traveler {at}" for at, traveler in enumerate(travelers, 1)]
    fevers = [each.fever_day for each in stints if each.fever_day]
    rows = [
        (
            name,
            f"{traveler.activity.label}, {counted(each.worked, 'day')}"
            if each.worked
            else "Relaxing",
            each.hours,
            _state(each),
        )
        for name, traveler, each in zip(names, travelers, stints, strict=True)
    ]
    blocks: list[Block] = [
        Value("days", "Days in all", days + len(ashore), lead=True),
        Value("work_hours", "Work done", sum(each.hours for each in stints), "h", lead=True),
        Value("feverish", "Cabin fever", len(fevers), lead=True),
        Table("", ("Who", "Does", "Hours", "Cabin fever"), rows),
    ]
    if fevers:
        first = min(fevers)
        advice = f"after day {first - 1}" if first > 1 else "before leaving"
        blocks.append(
            Note(
                f"Cabin fever sets in on day {first}. Spend a day ashore {advice}.",
                "warning",
                FEVER_STEPS,
            )
        )
    if not any(traveler.activity is Activity.PILOTING for traveler in travelers):
        blocks.append(Note("Nobody is piloting.", rule=ROLES))
    working = [
        Step(
            f"{name}: {counted(each.worked, 'day')} × {WORKDAY_HOURS.value} hours, "
            + (
                "and droids are immune"
                if traveler.droid
                else f"arriving at a count of {each.cooped_up} against Will {traveler.will}"
            ),
            FEVER_STEPS,
        )
        for name, traveler, each in zip(names, travelers, stints, strict=True)
    ]
    return Result(blocks, working=working)


def _state(each: Stint) -> str:
    if each.fever_day is None:
        return "No"
    harm = f", {counted(each.steps_down, 'step')} down" if each.steps_down else ""
    return f"Day {each.fever_day}{harm}"
