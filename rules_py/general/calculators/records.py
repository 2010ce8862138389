"""An overview of all that the party has saved."""

from functools import partial

from rules_py import Action, Note, Records, Result, Table, calculator, calculator_link


@calculator("The party's records")
def records(saved: Records) -> Result:
    """Everything saved on this device, with undo, export and import."""
    rows = [
        (
            calculator_link(section.label, section.calculator),
            section.summary(saved[section]),
            Action(section.name, f"Clear {section.label.lower()}", partial(saved.without, section)),
        )
        for section in saved.known()
    ]
    if not rows:
        return Result([Note("Nothing is saved yet. Calculators offer to save what they work out.")])
    return Result([Table("", ("Record", "Holds", ""), rows)])
