"""The campaign in play: its rulesets, house rules and data, which every rule reads from."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

if TYPE_CHECKING:
    from rules_py.core.rule import Rule

P = ParamSpec("P")
T = TypeVar("T")

RULESETS = {
    "saga": "Saga house rules",
    "forum": "Saga forum rules",
    "hives": "Wretched Hives",
    "strongholds": "Galactic Strongholds",
    "communities": "Communities",
}
_MOST_REMEMBERED = 2048


@dataclass(frozen=True, eq=False)
class Campaign:
    """What a GM has chosen, already checked, as plain JSON."""

    rulesets: tuple[str, ...] = tuple(RULESETS)
    house_rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By rule name, then by the dotted path of a cell, which is empty for a single value."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """By dataset name. Read it with `.get`: in the browser, that is what fetches a dataset."""
    records: Mapping[str, Any] = field(default_factory=dict)
    """The party's starting records, by section."""
    own_calculators: tuple[str, ...] = ()
    """The modules that hold the GM's own calculators."""

    @contextmanager
    def in_play(self) -> Iterator[None]:
        """Make this the campaign that the rules read from."""
        token = _playing.set((self, _remembered.setdefault(self, defaultdict(dict))))
        try:
            yield
        finally:
            _playing.reset(token)


_Memory = defaultdict[object, dict[Any, Any]]
"""What each function has given in one campaign, by its arguments."""
_AS_WRITTEN: tuple[Campaign, _Memory] = Campaign(), defaultdict(dict)
_playing = ContextVar("playing", default=_AS_WRITTEN)
_consulted: ContextVar["dict[Rule[Any], None] | None"] = ContextVar("consulted", default=None)
_remembered: WeakKeyDictionary[Campaign, _Memory] = WeakKeyDictionary()


def in_play() -> Campaign:
    """The campaign in play. With none, the rules stand as written."""
    return _playing.get()[0]


@contextmanager
def consulting() -> "Iterator[dict[Rule[Any], None]]":
    """Collect the rules read inside, in order, so a result can name its house rules."""
    rules: dict[Rule[Any], None] = {}
    token = _consulted.set(rules)
    try:
        yield rules
    finally:
        _consulted.reset(token)


def consult(rule: "Rule[Any]") -> None:
    """Note that a rule was read."""
    if (rules := _consulted.get()) is not None:
        rules[rule] = None


def per_campaign(function: Callable[P, T]) -> Callable[P, T]:
    """Cache work that reads rules or data. `functools.cache` would outlive a house rule."""

    @wraps(function)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
        memory = _playing.get()[1][function]
        key = (args, *kwargs.items())
        if (known := memory.get(key)) is None:
            if len(memory) >= _MOST_REMEMBERED:
                memory.clear()
            with consulting() as rules:
                known = memory[key] = function(*args, **kwargs), rules
        value: T
        value, rules = known
        if rules and (consulted := _consulted.get()) is not None:
            consulted.update(rules)
        return value

    return remembering
