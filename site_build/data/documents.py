"""JSON and YAML files as plain data, with every scalar as the GM typed it."""

import json
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, Any

from site_build.data.files import File

if TYPE_CHECKING:
    import yaml

MOST_VALUES = 1_000_000
DEEPEST = 12


class Unreadable(Exception):
    """A file that gives no rows at all, and the line to blame."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class Entries(dict[str, Any]):
    """Names with values, and the line where they start."""

    line = 1


def is_document(file: File) -> bool:
    """Whether a file is JSON or YAML, as against a spreadsheet's rows."""
    return file.name.lower().endswith(("json", ".yml", ".yaml"))


def read_document(file: File) -> Any:
    """A file's data."""
    try:
        return _json(file.text) if file.name.lower().endswith("json") else _yaml(file.text)
    except RecursionError:
        raise Unreadable("It is nested too deeply.") from None


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Unreadable(f"This is not JSON that we can read: {error.msg}.", error.lineno) from None
    except ValueError:
        raise Unreadable("It holds a number that is too long.") from None


def yaml_nodes(text: str) -> "list[yaml.Node]":
    """Each document as nodes, which keep lines and text: YAML would read `010` as eight."""
    import yaml  # slow to import

    try:
        # YAML takes neither a tab nor the no-break space of pasted text for a space.
        return list(yaml.compose_all(text.replace("\xa0", " ").expandtabs(4), yaml.SafeLoader))
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        message = f"This is not YAML that we can read: {getattr(error, 'problem', error)}."
        raise Unreadable(message, mark.line + 1 if mark else 1) from None


def _yaml(text: str) -> Any:
    values = count()
    documents = [data for top in yaml_nodes(text) if (data := _plain(top, 0, values)) is not None]
    return documents[0] if len(documents) == 1 else documents


def _plain(node: "yaml.Node", depth: int, values: Iterator[int]) -> Any:
    line = node.start_mark.line + 1
    if depth > DEEPEST or next(values) > MOST_VALUES:
        raise Unreadable(f"It has over {MOST_VALUES:,} values or {DEEPEST} levels.", line)
    if isinstance(node.value, str):
        return None if node.tag.endswith(":null") else node.value
    if type(node).__name__ == "SequenceNode":
        return [_plain(item, depth + 1, values) for item in node.value]
    entries, inherited = Entries(), Entries()
    entries.line = line
    for key, item in node.value:
        value = _plain(item, depth + 1, values)
        if key.tag.endswith(":merge"):
            for parent in value if isinstance(value, list) else [value]:
                inherited.update(parent | inherited if isinstance(parent, dict) else {})
        elif entries.setdefault(str(key.value), value) != value:
            raise Unreadable(f"{key.value} is given twice.", key.start_mark.line + 1)
    entries.update({key: value for key, value in inherited.items() if key not in entries})
    return entries
