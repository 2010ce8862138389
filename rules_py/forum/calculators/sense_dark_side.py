"""Using the Force to feel out the dark side."""

from typing import Annotated

from rules_py import Choice, Dice, Input, Note, Result, Step, Value, calculator, signed
from rules_py.forum.sensing import SHROUD, USUAL_DC, senses, sensing_chance, taint_of
from rules_py.saga.skill_inputs import bonus_in
from rules_py.saga.skills.checks import make_check


class Aim(Choice):
    """What the seeker is after."""

    READ = "read", "Read a person"
    SEEK = "seek", "Seek the dark"
    SITH = "sith", "Seek the Sith"


def _for(label: str, *aims: Aim, least: int = 0, blank: str = "") -> Input:
    return Input(
        label, least=least, most=60, blank=blank, when=lambda inputs: inputs["aim"] in aims
    )


@calculator("Sensing the dark side", page="forum/the-force")
def sense_dark_side(
    dice: Dice,
    aim: Annotated[Aim, Input("Trying to")] = Aim.READ,
    use_the_force: Annotated[int, bonus_in("Use the Force")] = 8,
    dc: Annotated[int | None, _for("DC", Aim.READ, Aim.SEEK, blank="the usual")] = None,
    hiding: Annotated[
        int | None, _for("Their bonus to hide", Aim.READ, least=-20, blank="not hiding")
    ] = None,
    score: Annotated[int, _for("Their Dark Side Score", Aim.READ)] = 4,
    wisdom: Annotated[int, _for("Their Wisdom", Aim.READ, least=1)] = 14,
    dark_lord: Annotated[int, _for("The Dark Lord’s bonus", Aim.SITH, least=-20)] = 20,
    imperial_era: Annotated[bool, _for("The Sith hold power", Aim.SEEK)] = True,
) -> Result:
    """The chance to feel the taint in someone, or to find a dark sider through the shroud."""
    shroud = SHROUD.value if imperial_era and aim is not Aim.READ else 0
    bonus = use_the_force - shroud
    against = dark_lord if aim is Aim.SITH else hiding
    needed = None if aim is Aim.SITH else USUAL_DC.value if dc is None else dc
    ours = make_check(dice, "Use the Force", bonus)
    theirs = None if against is None else make_check(dice, "Their check", against)
    found = senses(ours.total, needed, theirs.total if theirs else None)
    if not found:
        outcome = "Nothing"
    elif aim is Aim.READ:
        outcome = taint_of(score, wisdom).label
    else:
        outcome = "A vague sign" if aim is Aim.SITH else "Found"
    shrouded = Step(f"{signed(use_the_force)} − {shroud} for the shroud = {signed(bonus)}", SHROUD)
    vague = Note("The answer is clear only if the Sith want it to be.", rule=SHROUD)
    target = "" if needed is None else f", against DC {needed}"
    return Result(
        [
            Value("chance", "Chance", sensing_chance(bonus, needed, against), "chance", lead=True),
            Value("outcome", "Rolled", outcome, lead=True),
            *([vague] if aim is Aim.SITH else []),
        ],
        working=[
            *([shrouded] if shroud else []),
            Step(ours.step.text + target, USUAL_DC.page),
            *([theirs.step] if theirs else []),
        ],
    )
