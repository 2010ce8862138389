"""An overview of all that the party has saved."""

from functools import partial

from rules_py import Action, Note, Part, Records, Result, Table, calculator, calculator_link


@calculator("The party's records")
def records(saved: Records) -> Result:
    """Everything saved on this device, with undo, export and import."""
    if not (sections := saved.known()):
        return Result([Note("Nothing is saved yet. Calculators offer to save what they work out.")])
    rows = [(calculator_link(s.label, s.calculator), s.summary(saved[s])) for s in sections]
    clear = [
        Action(s.name, f"Clear {s.label.lower()}", partial(saved.without, s)) for s in sections
    ]
    return Result([Table("", ("Record", "Holds"), rows), Part("Clear one", clear, folded=True)])
