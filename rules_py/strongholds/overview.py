"""The blocks that describe a stronghold, planned or standing."""

from collections.abc import Iterator
from fractions import Fraction

from rules_py import Block, Note, Part, Table, Value, show
from rules_py.core.numbers import half_up
from rules_py.strongholds import tiers
from rules_py.strongholds.construction import floor_of
from rules_py.strongholds.operation import Operation, residents
from rules_py.strongholds.shortfalls import shortfalls


def missing(operation: Operation) -> list[Block]:
    """What it lacks."""
    found = shortfalls(operation)
    names = ", ".join(dict.fromkeys(each.what for each in found))
    return [
        *(each.note for each in found),
        Value("missing", "Missing", names or "Nothing", lead=True),
    ]


def figures(operation: Operation) -> Iterator[Value]:
    """Its size, people and power."""
    base = operation.base
    floor = floor_of(base)
    yield Value("size", "Size", tiers.size_of(floor).capitalize())
    yield Value("squares", "Floor", floor, "squares")
    yield Value("residents", "Living in", residents(base.crews))
    yield Value("power_needed", "Power needed", operation.demand)
    yield Value("power_made", "Power made", operation.supply)
    yield Value("toughness", "Toughness", tiers.toughness(base.tier))


def budget(operation: Operation) -> tuple[Value, Part]:
    """An average month's balance, and what makes it up."""
    lines = operation.budget()
    balance = half_up(sum(lines.values(), Fraction(0)))
    rows = [
        *((heading, half_up(amount)) for heading, amount in lines.items()),
        ("Balance", balance),
    ]
    table = Table("", ("", "Credits"), rows, marked=[len(lines)])
    return Value("balance", "Per month", balance, "cr", lead=True), Part(
        "An average month", [table]
    )


def structures(operation: Operation) -> Part:
    """Each building, with its state."""
    rows = []
    for building, structure in sorted(operation.rooms, key=lambda room: room.building.number):
        full = structure.hardness(operation.base.tier, building.level)
        pools = (
            f"{show(max(most - lost, 0))}/{show(most)}" if lost else show(most)
            for most, lost in (
                (full.superficial, building.superficial_lost),
                (full.structural, building.structural_lost),
            )
        )
        state = f" ({why})" if (why := operation.stopped.get(building.number)) else ""
        rows.append((f"{building.number}. {building}{state}", full.armor_class, " + ".join(pools)))
    table = Table("", ("Structure", "AC", "Superficial + structural HP"), rows)
    return Part("Structures", [table], folded=True)


def holdings(operation: Operation) -> Part:
    """Its staff, stores and land."""
    base = operation.base
    staff = [(str(c), c.units, spare) for c, spare in zip(base.crews, operation.spare, strict=True)]
    blocks: list[Block] = [
        Table("", ("Staff", "Units", "Spare"), staff) if staff else Note("Nobody works here."),
        *(Value(f"stored_{k}", k.label, n, "crates") for k, n in base.stores.items() if n),
        Value("storage", "Room for", operation.storage, "crates"),
    ]
    if base.settled:
        blocks.append(Value("land", "Land", base.land, "squares"))
        blocks.append(Value("land_owed", "Owed on it", base.land_owed, "cr"))
    return Part("Staff and stores", blocks, folded=True)
