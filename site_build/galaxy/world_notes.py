"""Notes that define a world, add to one, or make one secret."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rules_py.core.errors import RulesError
from rules_py.core.words import slug
from site_build.data.files import Findings
from site_build.galaxy.cells import WORLD_COLUMNS, read_world, text_of
from site_build.galaxy.entries import WorldEntry

if TYPE_CHECKING:
    from site_build.notes.model import FrontMatter

_KINDS = ("world", "planet", "moon")
_TELLING = {"spaceport", "trade_code", "grid"}
"""Any note may have a population or a region, but only a world has one of these."""


def apply_notes(
    worlds: dict[str, WorldEntry], notes: "Sequence[FrontMatter]", findings: Findings, *, gm: bool
) -> None:
    """Bring the notes' say into the table's worlds. A note's value beats its row's."""
    public = {key for note in notes if not note.secret for key in map(slug, _names(note))}
    hidden: set[str] = set()
    for note in notes:
        names = list(_names(note))
        keys = [slug(name) for name in names]
        values, faults = read_world(_cells(note))
        declared = _is_world(note, values)
        known = next((key for key in keys if key in worlds), "")
        if note.secret:
            # Beside a public note of the same name, any other is only the GM's part of it.
            called = (*keys, *map(slug, _texts(note, "aliases", "alias")))
            hidden.update(key for key in called if declared or key not in public)
            if not gm:
                findings.secret_worlds += names[:1] * (declared and not known)
                continue
        if not (known or (declared and names)):
            continue
        entry = worlds.setdefault(known or keys[0], WorldEntry(names[0], {}))
        if "grid" in values and "x" not in values and values["grid"] != entry.values.get("grid"):
            entry.values = {k: v for k, v in entry.values.items() if k not in ("x", "y")}
        entry.values = entry.values | values
        entry.note = entry.note or note.path
        for fault in faults:
            findings.fault(note.file, 1, f"This world's {fault}", "warning")
        if entry.secret and not note.secret:
            message = f"{entry.name} is secret in the worlds table, but this note is published."
            findings.fault(note.file, 1, message, "warning")
    for key in hidden & worlds.keys():
        worlds[key].secret = True


def _property(note: "FrontMatter", *keys: str) -> Iterator[Any]:
    return (value for key, value in note.properties.items() if key.lower() in keys)


def _texts(note: "FrontMatter", *keys: str) -> Iterator[str]:
    for value in _property(note, *keys):
        for item in value if isinstance(value, list) else [value]:
            try:
                yield text_of(item or "")
            except RulesError:
                continue


def _names(note: "FrontMatter") -> Iterator[str]:
    """What the world could be called, the likeliest first."""
    folder = note.path.rpartition("/")[0].rpartition("/")[2]
    own = folder if note.name.lower() == "index" else note.name
    bare = re.sub(r"(?i)\s*\((planet|world|moon)\)$", "", own)
    return filter(slug, (*_texts(note, "name"), *_texts(note, "title"), bare, own))


def _cells(note: "FrontMatter") -> dict[str, Any]:
    nested = (value for value in _property(note, "world") if isinstance(value, dict))
    properties = {**note.properties, **next(nested, {})}
    return {
        field: value
        for key, value in properties.items()
        if (field := WORLD_COLUMNS.field_of(str(key))) and value not in (None, "", [])
    }


def _is_world(note: "FrontMatter", values: dict[str, Any]) -> bool:
    marks = list(_property(note, "world"))
    kinds = {slug(kind) for kind in _texts(note, "type", "kind")}
    if any(mark is True or isinstance(mark, dict) for mark in marks) or kinds.intersection(_KINDS):
        return True
    if kinds or marks:  # a city or a person may give the square of the world that it is on
        return False
    return bool(_TELLING & values.keys()) or {"x", "population"} <= values.keys()
