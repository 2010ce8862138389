"""Gaining dark side points, and getting rid of them."""

from dataclasses import replace
from fractions import Fraction

from rules_py import Choice, Dice, Origin, Refusal, Roll, Rule, counted
from rules_py.forum import variants
from rules_py.forum.tracker import Soul


class Transgression(Choice):
    """How bad a deed was."""

    MAJOR = "major"
    MODERATE = "moderate"
    MINOR = "minor"


_DEEDS = "forum/dark-side#transgressions"
_CALLING = "forum/dark-side#calling-on-the-dark-side"
_ATONING = "forum/dark-side#atonement"
FORCE_DIE = 6

GAIN = Rule(
    "forum.dark_side.gain",
    {
        Transgression.MAJOR: Roll("1d3"),
        Transgression.MODERATE: Roll("1d3-1"),
        Transgression.MINOR: Roll("1d3-2"),
    },
    "Dark side points for a transgression",
    _DEEDS,
    by="Transgression",
    unit="points",
    origins={"minor": Origin.PROJECT_DEFAULT},
)
WRITTEN_MINOR = Rule(
    "forum.dark_side.written_minor", Roll("1d2"), "A minor transgression, as written", _DEEDS
)
FLAT_GAIN = Rule(
    "forum.dark_side.flat_gain", 1, "Points when not rolled", _DEEDS, origin=Origin.BASE_GAME
)
POWERS: Rule[tuple[str, ...]] = Rule(
    "forum.dark_side.powers",
    ("Battle strike", "Dark rage", "Force grip", "Force lightning", "Force slam", "Force thrust"),
    "Powers that the dark side lends",
    _CALLING,
)
POWER_COST = Rule("forum.dark_side.power_cost", 1, "Points for a borrowed power", _CALLING)
DIE_COST = Rule("forum.dark_side.die_cost", 1, "Points for each extra die", _CALLING)
REFLECTION = Rule("forum.dark_side.reflection", Roll("1d20"), "Days of reflection", _ATONING)
ATONEMENT_STEP = Rule(
    "forum.dark_side.atonement_step", 1, "Rise in Force Points for each atonement", _ATONING
)


def gain_for(deed: Transgression) -> Roll:
    """What a deed adds, in this campaign. A total under zero adds nothing."""
    if not variants.RANDOM_EVIL.value:
        return Roll(str(FLAT_GAIN.value))
    if deed is Transgression.MINOR and variants.MINOR_AS_WRITTEN.value:
        return WRITTEN_MINOR.value
    return GAIN.value[deed]


def transgress(soul: Soul, deed: Transgression, dice: Dice, why: str = "") -> Soul:
    """After a wrong."""
    roll = gain_for(deed)
    rolled = dice.roll(roll, "dark side points")
    shown = f", rolling {rolled.working}" if variants.RANDOM_EVIL.value else ""
    return _darker(soul, max(0, rolled.total), f"{why or f'{deed.label} transgression'}{shown}")


def borrow_power(soul: Soul, power: str) -> Soul:
    """After one use of a power from outside their suite."""
    _switched_on(variants.DARK_POWERS)
    if not soul.sensitive:
        raise Refusal("Only the Force-sensitive can borrow a power.", rule=POWERS)
    return _darker(soul, POWER_COST.value, f"Borrowed {power}")


def dark_dice(soul: Soul) -> int:
    """The extra dice that calling on the dark side gives them."""
    return 1 + soul.dark_talent


def borrow_die(soul: Soul, usual_dice: int, dice: Dice) -> Soul:
    """After spending a Force Point with the dark side's help. The history shows the best die."""
    _switched_on(variants.DARK_DIE)
    if 2 * soul.score >= soul.wisdom:
        raise Refusal("An extra die takes a score under half of Wisdom.", rule=DIE_COST)
    if soul.force_points < 1:
        raise Refusal("An extra die takes a Force Point to spend.", rule=DIE_COST)
    rolled = dice.roll(Roll(f"{usual_dice + dark_dice(soul)}d{FORCE_DIE}kh1"), "Force Point")
    spent = replace(soul, force_points=soul.force_points - 1)
    what = f"A dark Force Point {rolled.working} adds {rolled.total}"
    return _darker(spent, dark_dice(soul) * DIE_COST.value, what)


def mean_best(number: int) -> Fraction:
    """The average of the best of some Force dice."""
    return sum((1 - Fraction(below, FORCE_DIE) ** number for below in range(FORCE_DIE)), Fraction())


def borrow_force_point(soul: Soul, dice: Dice) -> Soul:
    """After taking a Force Point that lasts one encounter, and so is not kept here."""
    _switched_on(variants.DARK_FORCE_POINT)
    if not soul.heroic:
        raise Refusal("Only a heroic character can borrow a Force Point.", rule=_CALLING)
    if soul.fallen:
        raise Refusal("Borrowing a Force Point takes a score under Wisdom.", rule=_CALLING)
    return transgress(soul, Transgression.MAJOR, dice, "Borrowed a Force Point")


def atonement_cost(soul: Soul, points: int = 1) -> int:
    """The Force Points to remove the next few points."""
    earlier = points * soul.atoned + points * (points - 1) // 2
    return points + earlier * ATONEMENT_STEP.value


def begin_reflection(soul: Soul, dice: Dice) -> Soul:
    """With the days rolled. They pay at the end."""
    _may_begin(soul)
    days = max(0, dice.roll(REFLECTION.value, "days of reflection").total)
    return replace(soul, days_to_reflect=days).noting(f"Began {counted(days, 'day')} of reflection")


def reflect(soul: Soul, days: int) -> Soul:
    """After some of the days, which need not be in a row."""
    if not soul.days_to_reflect:
        raise Refusal("There are no days of reflection left.", rule=REFLECTION)
    spent = min(days, soul.days_to_reflect)
    left = replace(soul, days_to_reflect=soul.days_to_reflect - spent)
    return left.noting(f"Reflected for {counted(spent, 'day')}")


def begin_quest(soul: Soul) -> Soul:
    """Having paid to atone through an adventure."""
    _may_begin(soul)
    line = f"Paid {counted(atonement_cost(soul), 'Force Point')} to atone through an adventure"
    return replace(_paid(soul), on_quest=True).noting(line)


def finish_atoning(soul: Soul) -> Soul:
    """With one point removed."""
    if not soul.atoning or soul.days_to_reflect:
        raise Refusal("The time of atonement is not over.", rule=REFLECTION)
    paid = soul if soul.on_quest else _paid(soul)
    score = max(0, soul.score - 1)
    done = replace(paid, score=score, atoned=soul.atoned + 1, days_to_reflect=None, on_quest=False)
    return done.noting(f"Atoned: −1, making {score}")


def _darker(soul: Soul, points: int, what: str) -> Soul:
    score = soul.score + points
    return replace(soul, score=score).noting(f"{what}: +{points}, making {score}")


def _switched_on(switch: Rule[bool]) -> None:
    if not switch.value:
        raise Refusal(f"This campaign has switched off “{switch.label}”.", rule=switch)


def _may_begin(soul: Soul) -> None:
    if soul.atoning:
        raise Refusal("One atonement must end before the next begins.", rule=REFLECTION)
    if soul.score <= 0:
        raise Refusal("There is nothing to atone for.", rule=REFLECTION)


def _paid(soul: Soul) -> Soul:
    if (cost := atonement_cost(soul)) > soul.force_points:
        has = f"{soul.name} has {soul.force_points}"
        raise Refusal(
            f"This atonement costs {counted(cost, 'Force Point')}, and {has}.", rule=ATONEMENT_STEP
        )
    return replace(soul, force_points=soul.force_points - cost)
