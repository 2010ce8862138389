"""Sorts all that was read into secret and public, for `check` and for the leak scan."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from macros.markup import as_read
from macros.notation import links_in
from macros.yaml_values import strings_in
from site_build.notes.entries import Attachment, Entry, Note
from site_build.notes.index import Index
from site_build.notes.leaks import LeakScan, own_wording
from site_build.notes.model import Hidden, Passage
from site_build.notes.runs import (
    Run,
    made_of,
    page_text,
    running_text,
    secret_runs,
    strike_out,
    words_in,
)


def hidden_things(entries: Iterable[Entry], used: set[str]) -> Iterator[Hidden]:
    for entry in entries:
        if entry.secret:
            yield Hidden(entry.file, 0, entry.secret)
        elif isinstance(entry, Note):
            yield from (Hidden(entry.file, cut.line, cut.kind) for cut in entry.reading.cuts)
        elif entry.path not in used:
            yield Hidden(entry.file, 0, "no public passage uses it", marked=False)


@dataclass(frozen=True)
class Material:
    """All that a site was made from."""

    entries: list[Entry]
    index: Index
    used: set[str]
    """The paths of the attachments that were published."""
    macros: list[str]
    """The HTML of the calculators, rules and queries' answers that pages show."""
    secret_data: list[Passage]
    public_data: list[str]

    def leak_scan(self) -> LeakScan:
        notes = [entry for entry in self.entries if isinstance(entry, Note)]
        properties = (Passage(note.file, 1, _properties(note)) for note in notes if note.secret)
        data = secret_runs(chain(self.secret_data, properties))
        prose = secret_runs(passage for note in notes for passage in _secret_prose(note))
        written = [note for note in notes if not note.secret and note.kind != "generated"]
        shown = [Path(file.disk) for file in self._attachments() if file.path in self.used]

        def excuse(runs: set[Run]) -> None:
            facts = [*self.public_data, *map(_properties, written)] if runs else []
            strike_out(runs, chain(facts, _public_prose(written), own_wording(shown)))
            # Generated pages, calculators and queries are made from data, and never see prose.
            # So they excuse a secret of the data only with words that public data has too.
            from_prose = runs - data.keys()
            runs -= from_prose
            strike_out(from_prose, self._generated(notes))
            known = {word for text in facts for word in words_in(text)} if runs else set()
            strike_out(runs, (made_of(text, known) for text in self._generated(notes)))
            runs |= from_prose

        return LeakScan(prose | data, excuse, self._secret_files(notes), shown)

    def _attachments(self) -> Iterator[Attachment]:
        return (entry for entry in self.entries if isinstance(entry, Attachment))

    def _generated(self, notes: list[Note]) -> Iterator[str]:
        for note in notes:
            if note.kind == "generated":
                yield from (_properties(note), as_read(note.reading.text), _as_shown(note))
        for markup in self.macros:
            yield from (running_text(markup), page_text(markup))

    def _secret_files(self, notes: list[Note]) -> dict[str, Path]:
        """Those in secret folders, and those that only secrets use."""
        files = [file for file in self._attachments() if file.secret]
        for note in notes:
            texts = [passage.text for passage in _secret_prose(note)]
            for target, wiki in links_in(
                "\n".join([*texts, _properties(note) * bool(note.secret)])
            ):
                found = self.index.resolve(target, note, wiki=wiki).entry
                if isinstance(found, Attachment) and found.path not in self.used:
                    files.append(found)
        return {file.file: Path(file.disk) for file in files}


def _secret_prose(note: Note) -> Iterator[Passage]:
    yield from (Passage(note.file, cut.line, cut.text) for cut in note.reading.cuts)
    if note.secret:
        yield Passage(note.file, note.reading.first_line, note.reading.text)


def _properties(note: Note) -> str:
    place = note.name if note.secret else note.path
    return "\n".join([place, *strings_in(dict(note.reading.properties)), *note.reading.tags])


def _as_shown(note: Note) -> str:
    return running_text("".join(part for part in note.reading.draft.parts if isinstance(part, str)))


def _public_prose(notes: list[Note]) -> Iterator[str]:
    """The cheapest forms first, as the scan stops asking once every run is explained."""
    yield from (note.reading.text for note in notes)
    for note in notes:
        typed = f"{note.reading.text}\n{_properties(note)}"
        yield (read := as_read(typed))
        # A stat block's words are not shown in the order typed. Only typed words count, so
        # that a fault in the renderer cannot excuse itself.
        yield made_of(_as_shown(note), set(words_in(f"{typed} {read}")))
