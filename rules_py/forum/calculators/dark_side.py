"""The Dark Side tracker."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from rules_py import (
    Action,
    Block,
    Dice,
    Input,
    Note,
    Part,
    Records,
    Refusal,
    Result,
    Step,
    Table,
    Value,
    calculator,
    counted,
    show,
)
from rules_py.forum import dark_side as rules
from rules_py.forum import variants
from rules_py.forum.sensing import taint_of
from rules_py.forum.tracker import TRACKER, Soul, forget, keep

Deed = Callable[[Dice], Soul]
Button = Callable[[str, str, Deed], Block]

_SHEET = "Set up or correct the character"
_MORE = "Which power, Force dice and days"


def _as_kept(label: str) -> Input:
    return Input(label, least=0, most=1000, blank="as it is", group=_SHEET)


_WISDOM = Input("Wisdom", least=1, most=1000, blank="as it is", topic="saga.character.wisdom")


@calculator("Dark Side tracker", page="forum/dark-side")
def dark_side(
    dice: Dice,
    records: Records,
    name: Annotated[str, Input("Character", longest=60, blank="A name")] = "",
    wisdom: Annotated[int | None, _WISDOM] = None,
    score: Annotated[int | None, _as_kept("Dark Side Score")] = None,
    force_points: Annotated[int | None, _as_kept("Force Points")] = None,
    atoned: Annotated[int | None, _as_kept("Points ever removed")] = None,
    sensitive: Annotated[bool | None, _as_kept("Force-sensitive")] = None,
    heroic: Annotated[bool | None, _as_kept("Heroic")] = None,
    dark_talent: Annotated[bool | None, _as_kept("Power of the Dark Side")] = None,
    power: Annotated[
        str, Input(options=lambda _: rules.POWERS.value, blank="Not noted", group=_MORE)
    ] = "",
    force_dice: Annotated[int, Input("Usual Force dice", least=1, most=10, group=_MORE)] = 1,
    days: Annotated[
        int | None, Input("Days to reflect", least=1, most=1000, blank="all left", group=_MORE)
    ] = None,
) -> Result:
    """Each character's Dark Side Score, with transgressions, dark bargains and atonement."""
    tracker = records[TRACKER]
    saved = tracker.find(name) if name else next(iter(tracker.souls), None)
    typed: dict[str, Any] = {
        "wisdom": wisdom,
        "score": score,
        "force_points": force_points,
        "atoned": atoned,
        "sensitive": sensitive,
        "heroic": heroic,
        "dark_talent": dark_talent,
    }
    changes = {key: value for key, value in typed.items() if value is not None}
    soul = replace(saved or Soul(name or Soul.name), **changes)
    # Once saved, a correction must not be applied again over later changes.
    cleared = dict.fromkeys(typed, "")

    def button(key: str, label: str, deed: Deed) -> Block:
        try:
            deed(Dice(0))
        except Refusal as refusal:
            return Note(str(refusal), rule=refusal.rule)
        return Action(key, label, lambda: keep(records, deed(dice)), cleared)

    blocks: list[Block] = [
        Value("score", soul.name, soul.score, f"of {soul.wisdom}", lead=True),
        Value("taint", "Feels", taint_of(soul.score, soul.wisdom), lead=True),
        Value("force_points", "Force Points", soul.force_points, lead=True),
        *(Note(line) for line in soul.history[-1:]),
    ]
    if soul.fallen:
        fall = f"{soul.name} has fallen, and is the GM’s unless you agree on a road back."
        blocks.append(Note(fall, "warning", "forum/dark-side#falling"))
    if soul != saved:
        label = "Save the corrections" if saved else f"Start tracking {soul.name}"
        blocks.append(button("save", label, lambda _: soul))
    blocks += [
        Part("Transgressions", list(_transgressions(soul, button))),
        Part("Call on the dark side", list(_calls(soul, button, power, force_dice))),
        Part("Atone", list(_atonement(soul, button, days))),
    ]
    if soul.history:
        blocks.append(Part("History", [Step(line) for line in soul.history], folded=True))
    if tracker.souls:
        blocks.append(_everyone(records, saved, cleared))
    return Result(blocks)


def _transgressions(soul: Soul, button: Button) -> Iterator[Block]:
    for deed in rules.Transgression:
        label = f"{deed.label}: {rules.gain_for(deed)}"
        yield button(deed.value, label, partial(rules.transgress, soul, deed))


def _calls(soul: Soul, button: Button, power: str, usual: int) -> Iterator[Block]:
    if not any(offer.value for offer in variants.OFFERS):
        yield Note("It makes no offers in this campaign.", rule="forum/switches")
    if variants.DARK_POWERS.value:
        label = f"Borrow {power or 'a power'}: +{rules.POWER_COST.value}"
        yield button("power", label, lambda _: rules.borrow_power(soul, power or "a power"))
    if variants.DARK_FORCE_POINT.value:
        label = f"Borrow a Force Point: {rules.gain_for(rules.Transgression.MAJOR)}"
        yield button("force-point", label, partial(rules.borrow_force_point, soul))
    if variants.DARK_DIE.value:
        extra = rules.dark_dice(soul)
        label = f"Borrow {'a die' if extra == 1 else f'{extra} dice'} on a Force Point"
        cost = extra * rules.DIE_COST.value
        yield button("die", f"{label}: +{cost}", partial(rules.borrow_die, soul, usual))
        yield Value("mean_die", "Usual average", rules.mean_best(usual))
        yield Value("mean_dark_die", "Dark average", rules.mean_best(usual + extra))


def _atonement(soul: Soul, button: Button, days: int | None) -> Iterator[Block]:
    if soul.score <= 0 and not soul.atoning:
        yield Note("There is nothing to atone for.", "good")
        return
    yield Value("next_cost", "The next point", rules.atonement_cost(soul), "FP")
    yield Value("full_cost", "All of them", rules.atonement_cost(soul, soul.score), "FP")
    if left := soul.days_to_reflect:
        spent = min(days or left, left)
        label = f"Reflect for {show(spent)} of the {counted(left, 'day')} left"
        yield button("reflect", label, lambda _: rules.reflect(soul, spent))
    elif soul.atoning:
        label = "The adventure is over" if soul.on_quest else "Pay, and remove a point"
        yield button("finish", label, lambda _: rules.finish_atoning(soul))
    else:
        label = f"Begin {rules.REFLECTION.value} days of reflection"
        yield button("begin", label, partial(rules.begin_reflection, soul))
        yield button("quest", "Pay now, and atone by adventure", lambda _: rules.begin_quest(soul))


def _everyone(records: Records, shown: Soul | None, cleared: dict[str, str]) -> Part:
    souls = records[TRACKER].souls
    rows = [
        (Action("", s.name, sets={"name": s.name, **cleared}), f"{s.score} of {s.wisdom}")
        for s in souls
    ]
    marked = [at for at, soul in enumerate(souls) if soul is shown]
    blocks: list[Block] = [Table("Type a new name to add someone", ("Who", "Score"), rows, marked)]
    if shown:
        drop = partial(forget, records, shown.name)
        blocks.append(
            Action("forget", f"Stop tracking {shown.name}", drop, {"name": "", **cleared})
        )
    return Part("Everyone", blocks)
