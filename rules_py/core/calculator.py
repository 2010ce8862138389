"""A calculator is a typed function. Its form, command line and link all come from its types."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, ParamSpec, get_type_hints

from rules_py.core.dice import Dice
from rules_py.core.inputs import Field, Input, fields_of
from rules_py.core.plain import field_types
from rules_py.core.records import Records
from rules_py.core.result import Result, Scalar, Value
from rules_py.core.words import titled

P = ParamSpec("P")
Outcome = Result | Mapping[str, Scalar]

_OWN_DICE = Input(
    "Your own dice",
    help="Type the faces that you rolled, in the order of the list of dice. We roll the rest.",
    least=1,
    most=1_000_000,
    longest=1000,
    group="Roll real dice",
)


@dataclass(frozen=True, eq=False)
class Calculator(Generic[P]):
    """A function with what a site needs to know about it. Calling it calls the function."""

    function: Callable[P, Outcome]
    name: str
    title: str
    page: str
    """The rulebook page that explains it, such as `saga/hyperspace`."""

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Result:
        outcome = self.function(*args, **kwargs)
        if isinstance(outcome, Result):
            return outcome
        return Result([Value(key, titled(key), value) for key, value in outcome.items()])

    @property
    def summary(self) -> str:
        """The first paragraph of its docstring."""
        return " ".join((self.function.__doc__ or "").split("\n\n")[0].split())

    @property
    def module(self) -> str:
        """The module that defines it."""
        return self.function.__module__

    @property
    def ruleset(self) -> str:
        """Its ruleset, `general` if it suits any game, or `campaign` if a GM wrote it."""
        package, _, rest = self.module.partition(".")
        return rest.partition(".")[0] if package == "rules_py" else "campaign"

    @cached_property
    def _types(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    def parameter_for(self, kind: type) -> str:
        """The name under which it takes the `Dice` or the `Records`, if it does."""
        return next((name for name, wanted in self._types.items() if wanted is kind), "")

    @cached_property
    def _shared(self) -> dict[str, Any]:
        """The parameters whose type is a dataclass of inputs."""
        return {
            name: kind
            for name, kind in self._types.items()
            if is_dataclass(kind) and kind is not Records and name != "return"
        }

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        """Its inputs, in order. One with no type or no default is a `TypeError`."""
        fields: list[Field] = []
        for name, parameter in inspect.signature(self.function).parameters.items():
            if name in self._shared:
                fields += fields_of(self._shared[name])
            elif self._types.get(name) not in (Dice, Records):
                fields.append(Field.of(name, self._types.get(name), parameter.default))
        taken = {"seed", "rolls"} if self.parameter_for(Dice) else {"seed"}
        for field in fields:
            if field.name in taken:
                raise TypeError(f"The name {field.name} is taken, by the dice or another input.")
            taken.add(field.name)
        if self.parameter_for(Dice):
            fields.append(Field.of("rolls", Annotated[tuple[int, ...], _OWN_DICE], ()))
        return tuple(fields)

    def arguments(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Values by input as values by parameter: those of a dataclass are gathered into it."""
        rest = dict(values)
        shared = {
            name: kind(**{key: rest.pop(key) for key in field_types(kind)})
            for name, kind in self._shared.items()
        }
        return rest | shared


def calculator(
    title: str, *, page: str = "", name: str = ""
) -> Callable[[Callable[P, Outcome]], Calculator[P]]:
    """Make a function a calculator, named as it is, with hyphens for underscores.

    Every parameter is an input with a type and a default, except that one typed `Dice` gets the
    seeded dice, one typed `Records` gets the party's records, and one typed as a dataclass makes
    an input of each of its fields. It returns a `Result`, or just a dict of values.
    """
    return lambda function: Calculator(
        function, name or function.__name__.replace("_", "-"), title, page
    )
