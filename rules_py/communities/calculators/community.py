"""A whole settlement from one seed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from rules_py import (
    Action,
    Block,
    Dice,
    Input,
    Note,
    Part,
    Result,
    Step,
    Value,
    calculator,
    show,
)
from rules_py.communities import guard, note, report, residents, species, wealth, worlds
from rules_py.communities.eras import ERAS, Era
from rules_py.communities.names import roll_name
from rules_py.communities.power import roll_centers, roll_conflicts
from rules_py.communities.sizes import Population, Size, count_heads, roll_size
from rules_py.general.world_input import a_world

if TYPE_CHECKING:
    from rules_py.general.worlds import World

_PEOPLE, _CLASSES = "Name and species", "Classes and the guard"
_PARTS = ("name", "size", "power", "classes", "captain")
"""Each has its own dice. Pages fix their towns by seed, so a new part goes at the end."""

_TRADING = Input(when=lambda inputs: inputs["price"] is not None)
Names = Annotated[tuple[str, ...], Input(longest=20, blank="none", group=_PEOPLE)]
Again = Annotated[int, Input(least=0, hidden=True)]


@calculator("Community generator", page="communities/size")
def community(
    dice: Dice,
    size: Annotated[Size | None, Input(blank="Any")] = None,
    adults: Annotated[int | None, Input(least=1, most=10**15, blank="roll")] = None,
    era: Era = Era.OLD_REPUBLIC,
    world: Annotated[str, a_world("World", blank="anywhere")] = "",
    empire: Annotated[
        bool, Input("Under the Empire", when=lambda inputs: ERAS.value[inputs["era"]].empire)
    ] = True,
    chief_port: Annotated[
        bool, Input("Its chief port", when=lambda inputs: bool(inputs["world"]))
    ] = True,
    price: Annotated[
        int | None, Input("Buy or sell at", unit="cr", least=1, most=10**15, blank="a price")
    ] = None,
    quantity: Annotated[int, Input("How many", least=1), _TRADING] = 1,
    sell_percent: Annotated[
        int | None, Input("Locals pay", unit="%", least=1, most=1000, blank="the usual"), _TRADING
    ] = None,
    ignore_limit: Annotated[bool, Input("Ignore the credit limit"), _TRADING] = False,
    called: Annotated[str, Input("Name", longest=60, blank="roll", group=_PEOPLE)] = "",
    nonadult_percent: Annotated[
        int | None, Input("Children", unit="%", least=0, most=1000, blank="roll", group=_PEOPLE)
    ] = None,
    mix: Annotated[species.Mix | None, Input(blank="The usual", group=_PEOPLE)] = None,
    dominant: Annotated[str, Input("Dominant species", blank="Human", group=_PEOPLE)] = "",
    minorities: Annotated[Names, Input("Large minorities")] = (),
    absent: Annotated[Names, Input("Absent species")] = (),
    captain: Annotated[guard.Candidate | None, Input(blank="Roll", group=_CLASSES)] = None,
    adept_levels: Annotated[
        int | None,
        Input("Force adepts' modifier", least=-50, most=20, blank="by era", group=_CLASSES),
    ] = None,
    common: Annotated[tuple[residents.Heroic, ...], Input("Common here", group=_CLASSES)] = (),
    reroll_name: Again = 0,
    reroll_size: Again = 0,
    reroll_power: Again = 0,
    reroll_classes: Again = 0,
    reroll_captain: Again = 0,
) -> Result:
    """A whole settlement: its wealth, rulers, guard, classes and species, and what it trades."""
    inputs = dict(locals())

    def dice_of(part: str) -> Dice:
        dice.branch(_PARTS.index(part), inputs[f"reroll_{part}"])
        return dice

    def reroll(part: str) -> Action:
        again = {f"reroll_{part}": str(inputs[f"reroll_{part}"] + 1)}
        return Action(f"reroll-{part}", f"Reroll the {part}", sets=again)

    planet = _world(world)
    times = ERAS.value[era]
    if adept_levels is not None:
        times = replace(times, adept_levels=adept_levels)
    empire = empire and times.empire

    dice_of("size")
    working = []
    if not (size or adults) and planet:
        size, why = _size_on(planet, dice, chief_port)
        working.append(Step(why, worlds.CHIEF_PORT_PERCENT))
    people = count_heads(dice, size, adults, nonadult_percent)
    centers = roll_centers(dice_of("power"), people.size, empire=empire)
    conflicts = roll_conflicts(dice, centers)
    everyone = residents.roll_residents(dice_of("classes"), people, times, common)
    forces = guard.muster(dice_of("captain"), people, everyone, captain)
    name = called or roll_name(dice_of("name"))
    if not mix:
        mix, why = worlds.usual_mix(planet, empire=empire)
        working.append(Step(f"The species mix is {mix}, {why}", worlds.MIX_BY_PORT))
    census = species.census(people.total, mix, species.ranked(dominant, minorities), absent)

    where = f", on {world}" if world else ""
    town: list[Block] = [
        Note(f"The {people.size.label.lower()} of {name}{where}, in the {era.label} era."),
        Value("name", "Name", name),
        *_figures(people),
        Action("another", "Another town", sets={"seed": str((dice.seed + 1) % 2**53), "rolls": ""}),
        *([] if called else [reroll("name")]),
        *([] if adults else [reroll("size")]),
        Part("Wealth", list(_wealth(people))),
        Part("Power", [*report.power(centers, conflicts), reroll("power")]),
        Part("The guard", [*report.guard(forces), *([] if captain else [reroll("captain")])]),
        Part(
            "Classes",
            [*report.classes(everyone, times), reroll("classes"), report.levels(everyone)],
        ),
        Part("Species", [Value("mix", "Mix", mix), report.species(census)]),
    ]
    trade = [*report.market(people, price, quantity, sell_percent, ignore_limit)] if price else []
    return Result(
        [
            *trade,
            *town,
            Part("Keep it", [note.vault_note(name, town), note.fence(_changed(inputs, dice))]),
            Part("Working", [*working, *_sums(people), *everyone.working], folded=True),
        ]
    )


def _world(name: str) -> "World | None":
    if not name:
        return None
    from rules_py.general.worlds import galaxy

    return galaxy().world(name, field="world")


def _size_on(world: "World", dice: Dice, chief_port: bool) -> tuple[Size | None, str]:
    """The size of a community on a world, or None if it could be any, and why."""
    if not (largest := worlds.largest_size(world)):
        return None, f"The population of {world.name} is not known, so the size is rolled"
    why = f"{world.name} has {show(world.population or 0)} spacefarers"
    why += f", so its chief port is a {largest.label.lower()}"
    return (largest, why) if chief_port else (roll_size(dice, largest), f"{why}. None is larger")


def _figures(people: Population) -> Iterator[Value]:
    yield Value("size", "Size", people.size, lead=True)
    yield Value("population", "People", people.total, lead=True)
    yield Value("adults", "Adults", people.adults)
    yield Value("nonadults", "Children", people.nonadults)


def _wealth(people: Population) -> Iterator[Value]:
    yield Value("credit_limit", "Credit limit", wealth.credit_limit(people.size), "cr", lead=True)
    yield Value("ready_cash", "Ready cash", wealth.ready_cash(people), "cr")


def _sums(people: Population) -> Iterator[Step]:
    adults, total = show(people.adults), show(people.total)
    limit = f"{show(wealth.credit_limit(people.size))} × {show(wealth.LIMIT_SHARE.value)}"
    heads = f"{adults} × {show(wealth.ADULT_SHARE.value)}"
    yield Step(
        f"People: {adults} adults + {people.nonadult_percent}% = {total}",
        "communities/size#adults-and-children",
    )
    yield Step(
        f"Ready cash: {limit} × {heads} = {show(wealth.ready_cash(people))}", wealth.LIMIT_SHARE
    )
    for force, rule in (("Guards", guard.PEOPLE_PER_GUARD), ("Militia", guard.PEOPLE_PER_MILITIA)):
        yield Step(f"{force}: {total} ÷ {rule.value} = {show(people.total // rule.value)}", rule)


def _changed(inputs: Mapping[str, Any], dice: Dice) -> dict[str, str]:
    """The seed, and the inputs that are not at their defaults."""
    given = {**inputs, "rolls": tuple(dice.typed)}
    fields = (field for field in community.fields if given[field.name] != field.default)
    return {"seed": str(dice.seed)} | {f.name: f.spell(given[f.name]) for f in fields}
