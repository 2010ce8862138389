"""The errors that the rules raise on purpose. Each message is written for the table."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rules_py.core.rule import Rule


class RulesError(Exception):
    """A mistake in what a player or GM gave us."""


class Refusal(RulesError):
    """An input or move that the rules forbid, with the input to blame and the rule to read."""

    def __init__(
        self, message: str, *, field: str = "", rule: "Rule[Any] | str" = "", remedy: str = ""
    ) -> None:
        super().__init__(message)
        self.field = field
        self.rule = rule
        self.remedy = remedy
        """The calculator to go to first, when it is a button that is refused."""


def nearest(name: str, names: Iterable[str], *, always: bool = False) -> str:
    """A sentence that suggests the closest name, or nothing if none is close."""
    from difflib import get_close_matches  # only mistakes pay for this import

    by_case = {known.casefold(): known for known in names}
    close = get_close_matches(name[:100].casefold(), by_case, n=1, cutoff=0 if always else 0.6)
    return f" Did you mean {by_case[close[0]]}?" if close else ""
