"""Files that are not published even when a public passage uses them."""

import re
from pathlib import Path

from site_build.notes.entries import Attachment
from site_build.notes.text import decode

_OBSIDIAN_ONLY = ("base", "canvas", "excalidraw")
_DATA = ("csv", "json", "tsv", "yaml", "yml")
_SECRET_COLUMN = re.compile(
    r"""(?:^|[,;\t{|-])[ "']*secret[ "']*(?:[,;\t:|]|\r?$)""", re.IGNORECASE | re.MULTILINE
)


def refusal(file: Attachment) -> str:
    """Why the file must stay out of the players' site, or nothing."""
    ending = file.path.rpartition(".")[2].lower()
    if ending in _OBSIDIAN_ONLY:
        return "only Obsidian can show it"
    try:
        with Path(file.disk).open("rb") as stream:
            data = stream.read() if ending in _DATA else b""
    except OSError as error:
        return f"it cannot be read ({error.strerror})"
    return "it has a secret column" if data and _SECRET_COLUMN.search(decode(data)) else ""
