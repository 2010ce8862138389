"""What some offenses would cost, as a result shows it."""

from rules_py import Table
from rules_py.saga.ships.law import Locale, Offense, sentence_for


def by_locale(found: list[Offense], here: Locale | None = None) -> Table:
    """The sentence under each kind of law."""
    rows = [(where.label, sentence_for(found, where).label) for where in Locale]
    marked = [list(Locale).index(here)] if here else []
    return Table("Region by region", ("Law", "If caught"), rows, marked)
