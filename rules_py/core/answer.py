"""Asking a calculator: the one path that the build, the browser and the command line share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules_py.core.calculator import Calculator
from rules_py.core.campaign import consulting, in_play
from rules_py.core.dice import Dice, Throw
from rules_py.core.errors import Refusal, RulesError
from rules_py.core.filling import Entry, Filling
from rules_py.core.inputs import Field, Input
from rules_py.core.records import Records, UnreadableRecords
from rules_py.core.result import Result
from rules_py.core.rule import Rule

_SEED = Field("seed", int, 1, Input(least=0, most=2**53), optional=False, many=False)


@dataclass(frozen=True)
class Answer:
    """A filled-in form with its result or, if there is none, the refusals."""

    calculator: Calculator[...]
    entries: Sequence[Entry]
    records: Records
    link: Mapping[str, str]
    refusals: Sequence[Refusal] = ()
    result: Result | None = None
    throws: Sequence[Throw] = ()
    consulted: Sequence[Rule[Any]] = ()


def answer(
    calculator: Calculator[...],
    given: Mapping[str, str],
    seed: int = 1,
    records: Records | None = None,
) -> Answer:
    """Work a calculator from text. A `seed` among the inputs wins over the one passed in."""
    if records is None:
        records = Records(in_play().records)
    inputs = {name: text for name, text in given.items() if name != "seed"}
    filling = Filling(calculator.fields, inputs, records)
    refusals, link, values = filling.refusals, filling.link, filling.values
    try:
        seed = _SEED.read(given.get("seed", str(seed)), records)
    except RulesError as error:
        refusals.append(Refusal(str(error), field="seed"))
    if refusals:
        return Answer(calculator, filling.entries, records, link, refusals)

    dice = Dice(seed)
    if name := calculator.parameter_for(Dice):
        values[name] = dice = Dice(seed, values.pop("rolls"))
        link["seed"] = str(seed)
    if name := calculator.parameter_for(Records):
        values[name] = records
    try:
        with consulting() as rules:
            result = calculator(**calculator.arguments(values))
    except UnreadableRecords:
        raise
    except RulesError as error:
        return Answer(calculator, filling.entries, records, link, [as_refusal(error)])
    return Answer(
        calculator, filling.entries, records, link, (), result, tuple(dice.throws), tuple(rules)
    )


def as_refusal(error: RulesError) -> Refusal:
    """Any of the rules' errors as a refusal, which may name a field and a rule."""
    return error if isinstance(error, Refusal) else Refusal(str(error))
