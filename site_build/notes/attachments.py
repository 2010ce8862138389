"""Files that are not published even when a public passage uses them."""

import re
from pathlib import Path

from macros.secrets import markers
from macros.secrets.scan import EXACT_REGION
from site_build.notes.entries import Attachment
from site_build.notes.reading import Mode, read_note
from site_build.notes.text import decode

_OBSIDIAN_ONLY = {
    "base": "only Obsidian can show it",
    "canvas": "only Obsidian can show it, so export it as an image",
    "excalidraw": "only Obsidian can show it, so turn on Excalidraw's auto-export to SVG",
}
_DATA = ("csv", "json", "tsv", "yaml", "yml")
_MARKUP = ("htm", "html", "svg")
"""Programs write comments and hidden elements into these, so only our own markers count."""
_PROSE = ("bak", "log", "mdx", "org", "orig", "qmd", "rmd", "rst", "text", "txt")
_SECRET_COLUMN = re.compile(
    r"""(?:^|[,;\t{|-])[ "']*+(?:(?:is.?)?secrets?|hidden|private|[gd]m.?(?:only|notes?))"""
    r"""[ "'?]*+(?:[,;\t:|]|\r?$)""",
    re.IGNORECASE | re.MULTILINE,
)


def refusal(file: Attachment) -> str:
    """Why the file must stay out of the players' site, or nothing."""
    ending = file.path.rpartition(".")[2].lower()
    if ending in _OBSIDIAN_ONLY:
        return _OBSIDIAN_ONLY[ending]
    try:
        with Path(file.disk).open("rb") as stream:
            data = stream.read() if ending in _DATA + _MARKUP + _PROSE else b""
    except OSError as error:
        return f"it cannot be read ({error.strerror})"
    if not data:
        return ""
    text = decode(data)
    if ending in _DATA:
        return "it has a secret column" if _SECRET_COLUMN.search(text) else ""
    marked = bool(EXACT_REGION.search(text)) or any(map(markers.holds_callout, text.splitlines()))
    if ending in _PROSE and not marked:
        reading = read_note(data, Mode())
        if reading.secret:
            return reading.secret
        marked = bool(reading.cuts)
    return "it has a secret passage, and only a note can be published in part" if marked else ""
