"""Sorts all that was read into secret and public, for `check` and for the leak scan."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from macros.notation import links_in
from macros.yaml_values import strings_in
from site_build.notes.entries import Attachment, Entry, Note
from site_build.notes.index import Index
from site_build.notes.leaks import as_rendered
from site_build.notes.model import Hidden, Passage


def hidden_things(entries: Iterable[Entry], used: set[str]) -> Iterator[Hidden]:
    for entry in entries:
        if entry.secret:
            yield Hidden(entry.file, 0, entry.secret)
        elif isinstance(entry, Note):
            yield from (Hidden(entry.file, cut.line, cut.kind) for cut in entry.reading.cuts)
        elif entry.path not in used:
            yield Hidden(entry.file, 0, "no public passage uses it", marked=False)


def secret_passages(note: Note) -> Iterator[Passage]:
    reading = note.reading
    yield from (Passage(note.file, cut.line, cut.text) for cut in reading.cuts)
    if note.secret:
        yield Passage(note.file, reading.first_line, reading.text)
        yield Passage(note.file, 1, "\n".join([note.name, *strings_in(reading.properties)]))


def public_texts(notes: list[Note]) -> Iterator[str]:
    """The cheapest first, as the scan stops asking once every suspect run is explained."""
    public = [(note.path, note.reading) for note in notes if not note.secret]
    for path, reading in public:
        yield reading.text
        yield "\n".join([path, *strings_in(reading.properties), *reading.tags])
    for _, reading in public:
        markup = "".join(part for part in reading.draft.parts if isinstance(part, str))
        yield as_rendered(markup, reading.text)


def secret_files(entries: Iterable[Entry], index: Index, used: set[str]) -> dict[str, Path]:
    """Files in secret folders, and those that only secrets use, by their names in messages."""
    files: list[Attachment] = []
    for entry in entries:
        if isinstance(entry, Attachment):
            files += [entry] * bool(entry.secret)
            continue
        for passage in secret_passages(entry):
            for target, wiki in links_in(passage.text):
                found = index.resolve(target, entry, wiki=wiki).entry
                if isinstance(found, Attachment) and found.path not in used:
                    files.append(found)
    return {file.file: Path(file.disk) for file in files}
