"""Whether an engineer's modifications are within the limits."""

from typing import Annotated

from rules_py import Block, Input, Note, Result, Step, Table, Value, calculator, show, signed
from rules_py.hives.crafting import Rarity
from rules_py.hives.engineers import (
    ATTUNEMENTS,
    AUGMENT_CAP,
    BONUS_CAP,
    Mod,
    augment_cap,
    bonus_cap,
    bonuses,
    breaches,
)
from rules_py.hives.tiers import Level, OwnProficiency, proficiency_bonus

_EXAMPLE = (
    Mod("Targeting scope", Rarity.ARTIFACT, "attack rolls"),
    Mod("Reflex augment", augment=True),
)


@calculator("Engineer's modifications", page="hives/engineers")
def engineer_mods(
    level: Level = 4,
    proficiency: OwnProficiency = None,
    slots: Annotated[
        int | None, Input("Modifications allowed", least=0, most=30, blank="no limit")
    ] = None,
    mods: Annotated[tuple[Mod, ...], Input("Fitted to the chassis", longest=30)] = _EXAMPLE,
) -> Result:
    """Check the modifications in an engineer's chassis against the limits for their level."""
    bonus = proficiency_bonus(level, proficiency)
    cap, augments = bonus_cap(bonus), augment_cap(bonus)
    faults = list(breaches(mods, bonus, slots))
    blocks: list[Block] = [
        Value("legal", "Legal", not faults, lead=True),
        Value("bonus_cap", "Bonus cap", cap, "bonus", lead=True),
        Value("augment_cap", "Augment cap", augments, lead=True),
        *(faults or [Note("Every modification is within the limits.", "good")]),
        Value("modifications", "Modifications", len(mods)),
        Value("attunements", "Attunements used", ATTUNEMENTS.value),
    ]
    if totals := bonuses(mods):
        rows = [(name, signed(total), signed(cap)) for name, total in totals.items()]
        over = [at for at, total in enumerate(totals.values()) if total > cap]
        blocks.append(Table("", ("Bonus to", "Total", "Cap"), rows, over))
    return Result(
        blocks,
        working=[
            Step(f"{what}: {signed(bonus)} × {show(rule.value)}, rounded up, is {most}", rule)
            for what, rule, most in (
                ("Cap on each bonus", BONUS_CAP, cap),
                ("Augments", AUGMENT_CAP, augments),
            )
        ],
    )
