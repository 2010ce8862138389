"""Filling in a calculator's inputs from text: a form, a link, a fence or a command line.

All four use the same flat names. A cell of a list of rows is `legs.2.route`, and `legs` itself
holds the rows' numbers in order.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rules_py.core.errors import Refusal, RulesError, nearest
from rules_py.core.inputs import Field
from rules_py.core.records import Offer, Records


class Entry(NamedTuple):
    """One control as it stands."""

    field: Field
    name: str
    text: str
    rows: "Mapping[str, Sequence[Entry]] | None" = None
    offers: Sequence[Offer] = ()
    from_records: bool = False


class Filling:
    """The inputs that some text gives, with every fault in it."""

    def __init__(self, fields: Sequence[Field], given: Mapping[str, str], records: Records) -> None:
        self._given = given
        self._records = records
        self._known: set[str] = set()
        self.refusals: list[Refusal] = []
        self.link: dict[str, str] = {}
        """The least text that gives the same inputs to anyone, whatever their records."""
        self.entries, self.values = self._fill(fields, "", None)
        lists = tuple(f"{field.name}." for field in fields if field.columns)
        columns = {column.name for field in fields for column in field.columns}
        for name in given:
            # The cells of a row that was removed are not a mistake.
            left_over = name.startswith(lists) and name.split(".", 2)[-1] in columns
            if name not in self._known and not (left_over and name.split(".")[1].isdecimal()):
                hint = nearest(name, self._known)
                self.refusals.append(Refusal(f"There is no input “{name}”.{hint}", field=name))

    def _fill(
        self, fields: Sequence[Field], prefix: str, start: Any
    ) -> tuple[list[Entry], dict[str, Any]]:
        entries = []
        values: dict[str, Any] = {}
        for field in fields:
            name = prefix + field.name
            self._known.add(name)
            default = getattr(start, field.name) if start else field.default
            if field.about.when and not field.about.when(values):
                values[field.name] = field.default
                continue
            if values.get(field.about.given_by):
                default = None
            fill = self._rows if field.columns else self._one
            entry, values[field.name] = fill(field, name, default)
            entries.append(entry)
        return entries, values

    def _one(self, field: Field, name: str, default: Any) -> tuple[Entry, Any]:
        topic = field.about.topic
        offers = self._records.offered(topic)
        recorded = [field.spell(offer.value) for offer in offers if not offer.whose]
        usual = field.spell(default)
        text = self._given.get(name, recorded[0] if recorded else usual)
        if topic or text != usual:
            self.link[name] = text
        try:
            value = default if text == usual else field.read(text, self._records)
        except RulesError as error:
            self.refusals.append(Refusal(str(error), field=name))
            value = default
        buttons = [offer for offer in offers if offer.whose]
        return Entry(field, name, text, offers=buttons, from_records=text in recorded), value

    def _rows(self, field: Field, name: str, default: Any) -> tuple[Entry, Any]:
        starts = {str(at): row for at, row in enumerate(default, 1)}
        cells = [key.split(".")[1] for key in self._given if key.startswith(f"{name}.")]
        mentioned = sorted({int(cell) for cell in cells if cell.isdecimal() and len(cell) < 7})
        if name in self._given:
            numbers = list(dict.fromkeys(self._given[name].replace(",", " ").split()))
        elif mentioned:
            numbers, starts = [str(number) for number in mentioned], {}
        else:
            numbers = list(starts)
        if len(numbers) > field.about.longest or not all(
            number.isdecimal() and len(number) < 7 for number in numbers
        ):
            example = f"{name}.1.{field.columns[0].name}"
            message = f"{field.label} takes up to {field.about.longest} rows, set as {example}."
            self.refusals.append(Refusal(message, field=name))
            numbers = []
        rows, values = {}, []
        for number in numbers:
            rows[number], row = self._fill(field.columns, f"{name}.{number}.", starts.get(number))
            values.append(self._row(field, name, row))
            if default and not starts:  # the link must not fall back on the default rows
                self.link.update({entry.name: entry.text for entry in rows[number]})
        if name in self._given or mentioned:
            self.link[name] = ",".join(numbers)
        unused = max([len(default), *mentioned, *map(int, numbers)]) + 1
        # A list's own text is the number that its next row will take.
        return Entry(field, name, str(unused), rows), tuple(values)

    def _row(self, field: Field, name: str, cells: Mapping[str, Any]) -> Any:
        try:
            return field.kind(**cells)
        except RulesError as error:
            self.refusals.append(Refusal(str(error), field=name))
            return field.kind()
