"""Asking calculators the way a page does, from text."""

from rules_py import Records, Refusal
from rules_py.core.answer import answer
from rules_py.core.catalogue import find_calculator


def ask(name, /, records=None, seed=1, **inputs):
    """A calculator's result, or its first refusal raised. Pass `rolls="20 3"` to fix the dice."""
    given = {key: str(value) for key, value in inputs.items()}
    worked = answer(find_calculator(name), given, seed, records)
    if worked.result is None:
        raise worked.refusals[0]
    return worked.result


def press(name, action, /, records=None, **inputs) -> Records:
    """The records after pressing one of a calculator's buttons."""
    actions = ask(name, records, **inputs).actions
    if action not in actions:
        raise Refusal(f"{action} is not among the buttons: {', '.join(actions)}")
    return actions[action].change()
