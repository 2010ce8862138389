"""Crafting an item."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Chart,
    Dice,
    Input,
    Note,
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
from rules_py.core.words import slug
from rules_py.saga import craft as rules
from rules_py.saga.craft_projects import WORKBENCH, Project, swap
from rules_py.saga.skill_inputs import bonus_in, total_of
from rules_py.saga.skills.checks import Manner, make_check, totals
from rules_py.saga.skills.names import FORCE_CRAFTS

_NEEDS, _STAGES = "saga/craft#what-you-need", "saga/craft#in-stages"
_CONDITIONS = "Training, tools and stress"
_STAGED = Input(when=lambda inputs: inputs["staged"])
_Amount = Annotated[int, Input(least=0, most=10**9), _STAGED]


def _flag(label: str) -> Input:
    return Input(label, group=_CONDITIONS)


@calculator("Craft", page="saga/craft")
def craft(
    dice: Dice,
    records: Records,
    price: Annotated[int, Input("Item's price", unit="credits", least=1, most=10**9)] = 500,
    bonus: Annotated[int, bonus_in("Craft")] = 8,
    check: Annotated[int | None, total_of("Craft")] = None,
    take_10: Annotated[bool, Input("Take 10")] = False,
    staged: Annotated[bool, Input("Build in stages")] = False,
    item: Annotated[str, Input("Project", longest=80), _STAGED] = "Blaster pistol",
    minutes: Annotated[_Amount, Input("Time today", unit="minutes")] = 120,
    parts: Annotated[_Amount, Input("Parts at hand")] = 1000,
    trained: Annotated[bool, _flag("Trained in its subskill")] = True,
    tools: Annotated[bool, _flag("Tools and room")] = True,
    stressed: Annotated[bool, _flag("Hurried or under stress")] = False,
    raw_material: Annotated[bool, _flag("It is a raw material")] = False,
    force_item: Annotated[bool, _flag("A lightsaber or holocron")] = False,
    force_training: Annotated[
        bool, _flag("Trained in the Force"), Input(when=lambda inputs: inputs["force_item"])
    ] = False,
) -> Result:
    """The parts and time to build an item, in one go or in stages with saved progress."""
    barred = {
        "trained": (not trained, "Crafting needs training in the item's own subskill."),
        "tools": (not tools, "Crafting needs the right tools, and room for anything large."),
        "raw_material": (raw_material, "Raw materials, such as bacta, cannot be crafted."),
        "force_training": (force_item and not force_training, "That needs training in the Force."),
        "take_10": (take_10 and stressed, "You cannot take 10 under stress."),
    }
    for field, (forbidden, why) in barred.items():
        if forbidden:
            raise Refusal(why, field=field, rule=FORCE_CRAFTS if "force" in field else _NEEDS)
    manner = Manner.TAKE_10 if take_10 else Manner.ROLL
    total, step = make_check(dice, "Craft", bonus, check, manner)
    if staged:
        blocks, how = _stage(records, Project(item, price), total, minutes, parts)
    else:
        blocks, how = _whole(price, total, bonus)
    return Result(
        [Value("check", "Check", total, lead=True), *blocks, *_workbench(records)],
        working=[step, how],
    )


def _whole(price: int, total: int, bonus: int) -> tuple[list[Block], Step]:
    blocks: list[Block] = []
    if total > 0:
        work = rules.in_one_go(price, total)
        blocks += [
            Value("parts", "Parts", work.parts, lead=True),
            Value("minutes", "Time", work.minutes, "min", lead=True),
            Value("hours", "Time, in hours", Fraction(work.minutes, 60), "h"),
        ]
        how = (
            f"{show(price)} credits ÷ {total} a block × {rules.BLOCK_PARTS.value}, rounded up = "
            f"{counted(work.parts, 'part')}, in {counted(work.minutes, 'minute')}"
        )
    else:
        blocks.append(Note("A check of zero or less builds nothing.", "warning", rules.BLOCK_PARTS))
        how = "No progress"
    if needs := {each: rules.in_one_go(price, each).parts for each in totals(bonus) if each > 0}:
        average = Fraction(sum(needs.values()), len(needs))
        blocks.append(Value("mean_parts", "Parts, on average", average))
        if (steady := bonus + Manner.TAKE_10.faces[0]) in needs:
            blocks.append(Value("take_10_parts", "Parts, taking 10", needs[steady]))
        marked = list(needs).index(total) if total in needs else None
        labels, series = list(map(str, needs)), {"Parts": list(needs.values())}
        blocks.append(Chart("Parts for each check", "Check", labels, series, marked=marked))
    return blocks, Step(how, rules.BLOCK_PARTS)


def _stage(
    records: Records, fresh: Project, total: int, minutes: int, parts: int
) -> tuple[list[Block], Step]:
    if not slug(fresh.item):
        raise Refusal("Name the project, so that its progress can be kept.", field="item")
    saved = records[WORKBENCH].find(fresh.item)
    project = replace(saved, price=fresh.price) if saved else fresh
    work = rules.one_stage(project.left, total, minutes, parts)
    after = replace(
        project,
        progress=project.progress + work.progress,
        parts=project.parts + work.parts,
        minutes=project.minutes + work.minutes,
    )
    blocks: list[Block] = [
        Value("progress", "Progress", work.progress, "cr", lead=True),
        Value("left", "Then left", after.left, "cr", lead=True),
        Value("parts", "Parts used", work.parts),
        Value("minutes", "Time used", work.minutes, "min"),
    ]
    if saved and saved.price != fresh.price:
        changed = f"{saved.item} was saved at {show(saved.price)} credits. This changes its price."
        blocks.append(Note(changed, "warning"))
    if not project.left:
        blocks.append(Note(f"{project.item} is finished.", "good", rules.MAKER_BONUS))
    elif work.minutes:
        label = "Record this sitting" if after.left else f"Finish {project.item}"
        blocks.append(Action("work", label, partial(swap, records, saved, after), {"check": ""}))
    blocks_worked = counted(work.parts // rules.BLOCK_PARTS.value, "block")
    how = f"{blocks_worked} of work × {total}, up to the {show(project.left)} left"
    return blocks, Step(f"{how} = {show(work.progress)} credits of progress", _STAGES)


def _workbench(records: Records) -> Iterator[Table]:
    rows = [
        (
            Action(
                f"open-{at}",
                each.item or "Open",
                sets={"staged": "true", "item": each.item, "price": str(each.price)},
            ),
            f"{show(each.progress)} of {show(each.price)}" if each.left else "Finished",
            f"{counted(each.parts, 'part')}, {show(each.minutes)} min",
            Action(f"remove-{at}", "Remove", partial(swap, records, each, None)),
        )
        for at, each in enumerate(records[WORKBENCH].projects, 1)
    ]
    if rows:
        yield Table("Your projects", ("Project", "Built", "Spent", ""), rows)
