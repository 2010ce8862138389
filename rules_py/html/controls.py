"""A calculator's inputs as form controls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules_py.core.answer import Answer
from rules_py.core.errors import RulesError
from rules_py.core.filling import Entry
from rules_py.core.result import Action, text_of
from rules_py.core.words import slug
from rules_py.html.blocks import button_html, rule_link
from rules_py.html.markup import Child, Html, join, tag


@dataclass(frozen=True)
class Controls:
    """Draws the inputs of one form."""

    answer: Answer
    form_id: str
    root: str

    def html(self) -> Iterator[Html]:
        """The main inputs, then each folded group."""
        groups: dict[str, list[Entry]] = {"": []}
        for entry in self.answer.entries:
            groups.setdefault(entry.field.about.group, []).append(entry)
        faulty = {refusal.field.partition(".")[0] for refusal in self.answer.refusals}
        actions = self.answer.result.actions.values() if self.answer.result else ()
        for title, entries in groups.items():
            fields = self._fields(entries)
            if title:
                insist = any(entry.name in faulty for entry in entries)
                summary = tag("summary", title)
                buttons = [button_html(action) for action in actions if action.group == title]
                yield tag(
                    "details",
                    summary,
                    fields,
                    buttons and tag("p", buttons, class_="calc-buttons"),
                    class_="calc-group",
                    data_key=title,
                    data_insist=insist,
                )
            elif entries:
                yield fields

    def _fields(self, entries: Sequence[Entry], *more: Child) -> Html:
        return tag("div", map(self._entry, entries), more, class_="calc-fields")

    def _entry(self, entry: Entry) -> Html:
        field, about = entry.field, entry.field.about
        if about.hidden:
            return tag(
                "input", type="hidden", name=entry.name, value=entry.text, data_key=entry.name
            )
        own_id = f"{self.form_id}-{entry.name}"
        faults = [
            tag("span", str(refusal), rule_link(refusal.rule, self.root), class_="calc-fault")
            for refusal in self.answer.refusals
            if refusal.field == entry.name
        ]
        hints = [about.help, "From your records." if entry.from_records else ""]
        notes = tag("small", faults or " ".join(filter(None, hints)), id=f"{own_id}-notes")
        ticked = field.many and (field.choices or (about.options and not about.search))
        if ticked or entry.rows is not None:
            items = list(self._ticks(entry) if entry.rows is None else self._rows(entry))
            inside: Child = (tag("legend", field.label), items, notes)
            idle = not (items or faults)
            return tag("fieldset", inside, class_="calc-list", data_key=entry.name, hidden=idle)
        control = self._control(
            entry,
            id=own_id,
            name=entry.name,
            aria_describedby=f"{own_id}-notes",
            aria_invalid="true" if faults else None,
        )
        label = tag("label", field.label, about.unit and tag("i", f" {about.unit}"), for_=own_id)
        offers = [
            button_html(
                Action(
                    "", f"{o.whose}: {text_of(o.value)}", sets={entry.name: field.spell(o.value)}
                )
            )
            for o in entry.offers
        ]
        below = (notes, offers and tag("span", offers, class_="calc-offers"))
        if field.kind is bool and not field.optional:
            tick = tag("label", control, field.label, class_="calc-tick")
            return tag("div", tick, below, class_="calc-field flag", data_key=entry.name)
        inside = (label, tag("div", control, below))
        return tag("div", inside, class_="calc-field", data_key=entry.name)

    def _value(self, entry: Entry) -> object:
        """What the text means, so that `Major` selects `major`."""
        try:
            return entry.field.read(entry.text, self.answer.records)
        except RulesError:
            return entry.text

    def _control(self, entry: Entry, **attributes: str | None) -> Child:
        field, about = entry.field, entry.field.about
        if field.kind is bool and not field.optional:
            return tag("input", type="checkbox", checked=self._value(entry) is True, **attributes)
        choices = {"true": "Yes", "false": "No"} if field.kind is bool else field.choices
        listing = about.options and not (about.search or field.many)
        if about.options and listing:
            choices = {name: name for name in about.options(self.answer.records)}
        if choices or listing:
            if field.optional or field.default == "":
                choices = {"": about.blank or "—"} | choices
            chosen = field.spell(self._value(entry))
            shown = choices if chosen in choices else {chosen: chosen} | choices
            return tag("select", _options(tuple(shown.items()), chosen), **attributes)
        list_id = f"{attributes['id']}-options" if about.options else None
        completions = field.completions(entry.text, self.answer.records)
        # A phone's decimal keypad has no minus sign, and no letters for `2 billion`.
        keypad = field.is_number and not field.many and about.least >= 0 and about.most <= 10**9
        return (
            tag(
                "input",
                type="text",
                value=entry.text,
                placeholder=about.blank or None,
                inputmode="decimal" if keypad else None,
                spellcheck="false",
                list=list_id,
                **attributes,
            ),
            list_id and tag("datalist", (tag("option", value=c) for c in completions), id=list_id),
        )

    def _ticks(self, entry: Entry) -> Iterator[Html]:
        options = entry.field.about.options
        # A name may hold the comma that a list is split at, and its slug cannot.
        named = {slug(name): name for name in options(self.answer.records)} if options else {}
        value = self._value(entry)
        items = value if isinstance(value, tuple) else entry.text.split(",")
        ticked = {slug(item) if options else entry.field.spell(item) for item in items}
        for name, label in (entry.field.choices or named).items():
            box = tag("input", type="checkbox", name=entry.name, value=name, checked=name in ticked)
            yield tag("label", box, label, class_="calc-tick")

    def _rows(self, entry: Entry) -> Iterator[Html]:
        rows = entry.rows or {}

        def keep(label: str, numbers: Sequence[str]) -> Html:
            return button_html(Action("", label, sets={entry.name: ",".join(numbers)}))

        yield tag("input", type="hidden", name=entry.name, value=",".join(rows))
        for number, cells in rows.items():
            remove = keep("Remove", [other for other in rows if other != number])
            yield tag("div", self._fields(cells, remove), class_="calc-row", data_key=number)
        if len(rows) < entry.field.about.longest:
            yield keep("Add", [*rows, entry.text])


@lru_cache(maxsize=256)
def _options(choices: tuple[tuple[str, str], ...], chosen: str) -> Html:
    """A list's options, which are most of a large form and seldom change between answers."""
    return join(tag("option", text, value=name, selected=name == chosen) for name, text in choices)
