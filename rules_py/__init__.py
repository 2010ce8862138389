"""The rules: pure, typed and exact, and the same code on CPython and Pyodide.

Values are immutable and operations return new ones. The one exception is `Dice`, which is passed
in. The names here are all that a calculator needs, ours or a GM's.
"""

from rules_py.core.calculator import calculator
from rules_py.core.dice import Dice, Roll
from rules_py.core.errors import Refusal
from rules_py.core.inputs import Input
from rules_py.core.numbers import counted, percent, show, signed
from rules_py.core.records import Records
from rules_py.core.result import (
    Action,
    Block,
    Chart,
    Export,
    Figure,
    Link,
    Note,
    Part,
    Result,
    Step,
    Table,
    Value,
    calculator_link,
    odds_chart,
)
from rules_py.core.rule import Origin, Rule
from rules_py.core.words import Choice

__all__ = [
    "Action", "Block", "Chart", "Choice", "Dice", "Export", "Figure", "Input", "Link", "Note",
    "Origin", "Part", "Records", "Refusal", "Result", "Roll", "Rule", "Step", "Table", "Value",
    "calculator", "calculator_link", "counted", "odds_chart", "percent", "show", "signed",
]  # fmt: skip
