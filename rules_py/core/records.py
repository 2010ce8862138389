"""The party's records: sections of typed data that calculators start from and write back to."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from rules_py.core.errors import RulesError
from rules_py.core.plain import Misfit, from_plain, to_plain

T = TypeVar("T")

FORMAT = 1
LARGEST_FILE = 20_000_000


class UnreadableRecords(RulesError):
    """Records that are damaged or newer than this site. They must be left as they are."""


class Offer(NamedTuple):
    """A value from the records, for every input that names the same topic."""

    topic: str
    """Dotted. It starts with the ruleset of the section that offers it."""
    value: Any
    whose: str = ""
    """With a name, such as a character's, it is offered as a button. Without, it is filled in."""


@dataclass(frozen=True, eq=False)
class Section(Generic[T]):
    """One part of the records. A field added to its dataclass later must have a default."""

    name: str
    """The module that defines it, without `rules_py.`. Stored records hold it: never move it."""
    label: str
    blank: T
    """A frozen dataclass: what the section holds until something is saved."""
    calculator: str
    """The calculator that shows it."""
    summary: Callable[[T], str]
    offers: Callable[[T], Iterable[Offer]] = lambda _: ()
    before_clearing: "Callable[[Records], Records]" = lambda records: records
    """Takes out of other sections whatever cannot outlast this one."""


@dataclass(frozen=True, eq=False)
class Records:
    """Every section, as plain data. One that this campaign does not use is carried along."""

    sections: Mapping[str, Any] = field(default_factory=dict)
    _read: dict[str, Any] = field(default_factory=dict, repr=False)
    _by_stem: dict[str, "Records"] = field(default_factory=dict, repr=False)

    def __contains__(self, section: Section[Any]) -> bool:
        return section.name in self.sections

    def __getitem__(self, section: Section[T]) -> T:
        if section not in self:
            return section.blank
        if section.name not in self._read:
            try:
                plain = self.sections[section.name]
                self._read[section.name] = from_plain(type(section.blank), plain)
            except Misfit as misfit:
                raise UnreadableRecords(
                    f"The record “{section.label}” is damaged or from a newer site ({misfit})"
                ) from None
        value: T = self._read[section.name]
        return value

    def with_(self, section: Section[T], value: T) -> "Records":
        """These records with one section replaced."""
        self[section]  # what we cannot read, we must not overwrite
        kept = {name: read for name, read in self._read.items() if name != section.name}
        changed = Records({**self.sections, section.name: to_plain(value)}, kept)
        try:
            changed[section]  # nor store what we could not read back
        except UnreadableRecords:
            raise RulesError(f"That is too large to keep in “{section.label}”.") from None
        return changed

    def without(self, section: Section[Any]) -> "Records":
        """These records with one section cleared."""
        sections = section.before_clearing(self).sections
        return Records({name: kept for name, kept in sections.items() if name != section.name})

    def known(self) -> list[Section[Any]]:
        """The saved sections that this campaign's rulesets can read."""
        from rules_py.core.catalogue import find_section  # the catalogue imports this module

        return [section for name in self.sections if (section := find_section(name))]

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        """What the saved sections offer to inputs."""
        return tuple(offer for section in self.known() for offer in section.offers(self[section]))

    def checked(self) -> "Records":
        """These records, or `UnreadableRecords` if any section that we know is damaged."""
        for section in self.known():
            self[section]
        return self

    def offered(self, topic: str) -> list[Offer]:
        """The offers on a topic, from the sections whose names start as it does.

        `saga.ship.size` asks `saga.ships.record`. No other is read, so none is downloaded.
        """
        if not topic:
            return []
        stem = ".".join(topic.split(".")[:2])
        if stem not in self._by_stem:
            own = {name: kept for name, kept in self.sections.items() if name.startswith(stem)}
            self._by_stem[stem] = Records(own, self._read)
        return [offer for offer in self._by_stem[stem].offers if offer.topic == topic]

    def to_json(self) -> str:
        """The text that the browser stores and exports."""
        return json.dumps({"format": FORMAT, "sections": self.sections}, separators=(",", ":"))


def read_records(text: str) -> Records:
    """Records from their stored text. Each section is checked when it is first read."""
    if len(text) > LARGEST_FILE:
        raise UnreadableRecords(f"Records may be at most {LARGEST_FILE // 10**6} MB.")
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise UnreadableRecords(f"These records are damaged: the JSON breaks at {where}.") from None
    except (ValueError, RecursionError):
        document = None
    match document:
        case {"format": int(version)} if version > FORMAT:
            raise UnreadableRecords(
                "These records come from a newer site. Ask the GM to upgrade and publish again."
            )
        case {"format": int(), "sections": dict(sections)}:
            return Records(sections)
    raise UnreadableRecords("These are not a party's records, or they are damaged.")
