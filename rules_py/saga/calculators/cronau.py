"""Following a ship by the radiation of its jump."""

from fractions import Fraction
from typing import Annotated

from rules_py import Chart, Dice, Input, Part, Result, Step, Value, calculator, percent, signed
from rules_py.core.odds import check_chance
from rules_py.saga.realspace import CRONAU_DC, CRONAU_FADE
from rules_py.saga.skill_inputs import bonus_in

_HOURS_CHARTED = range(7)


def _dc(full_hours: int) -> int:
    return CRONAU_DC.value + CRONAU_FADE.value * full_hours


@calculator("Cronau tracking", page="saga/realspace")
def cronau(
    dice: Dice,
    hours: Annotated[
        Fraction, Input("Since the jump", unit="hours", least=0, most=1000)
    ] = Fraction(1),
    use_computer: Annotated[int, bonus_in("Use Computer")] = 8,
) -> Result:
    """The odds of spotting a jump's trail and working out where it leads."""
    full_hours = int(hours)
    dc = _dc(full_hours)
    chance = check_chance(use_computer, dc)
    log, outcome = [], "Nothing found"
    for purpose, gain in (("Detect", "Detected, not traced"), ("Trace", "Traced")):
        face = dice.die(20, purpose.lower())
        total = face + use_computer
        log.append(
            Step(f"{purpose}: {face} {signed(use_computer)} = {total} against {dc}", CRONAU_DC)
        )
        if total < dc:
            break
        outcome = gain
    fading = [check_chance(use_computer, _dc(hour)) for hour in _HOURS_CHARTED]
    return Result(
        [
            Value("dc", "DC", dc, lead=True),
            Value("detect_chance", "Detect", chance, "chance", lead=True),
            Value("trace_chance", "Detect and trace", chance**2, "chance", lead=True),
            Part("The search, rolled", [*log, Value("outcome", "Outcome", outcome)]),
            Chart(
                "The trail fades",
                "Full hours since the jump",
                [str(hour) for hour in _HOURS_CHARTED],
                {"Detect": fading, "Detect and trace": [share**2 for share in fading]},
                chances=True,
            ),
        ],
        working=[
            Step(
                f"DC {CRONAU_DC.value} + {CRONAU_FADE.value} × {full_hours} = DC {dc}", CRONAU_FADE
            ),
            Step(
                f"Both checks: {percent(chance)} × {percent(chance)} = {percent(chance**2)}",
                CRONAU_DC,
            ),
        ],
    )
