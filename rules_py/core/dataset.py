"""Tables that a GM keeps in the campaign's `data` folder, as typed rows."""

from collections.abc import Callable
from typing import Generic, TypeVar

from rules_py.core.campaign import in_play, per_campaign
from rules_py.core.plain import reader

T = TypeVar("T")


class Dataset(Generic[T]):
    """`Dataset(__name__, "ships", Ship)` is `data/ships.csv`, `.yml` or `.json`.

    The row is a frozen dataclass whose fields are the columns. The first names the row, and one
    with a default may be left blank. A row may check itself by raising a `RulesError`.
    """

    def __init__(
        self,
        module: str,
        file: str,
        row: type[T],
        also: dict[str, str] | None = None,
        check: Callable[[T], object] | None = None,
    ) -> None:
        self.name = f"{module}.{file}"
        self.file = file
        self.row = row
        self.also = also or {}
        """Other headings that people use, and the field that each means."""
        self.check = check
        """Run on each row as its file is read. It may use the datasets that have no check."""

    @property
    def rows(self) -> tuple[T, ...]:
        """The rows that this reader may see. In the browser, asking is what downloads them."""
        return _rows(self)


@per_campaign
def _rows(dataset: Dataset[T]) -> tuple[T, ...]:
    return tuple(map(reader(dataset.row), in_play().data.get(dataset.name) or ()))
