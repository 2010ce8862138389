"""Lists the files in a folder of notes, with what each one's place says about its secrecy."""

import json
import os
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from macros.markup import fold, printable
from macros.secrets import markers
from site_build.notes.text import decode

NOTE_ENDINGS = (".md", ".markdown")
_TEMPLATE_SETTINGS = {
    "templates.json": "folder",
    "plugins/templater-obsidian/data.json": "templates_folder",
}


class Found(NamedTuple):
    disk: str
    secret: str
    stamp: tuple[int, int, int]
    """Size, and the times of its last change in nanoseconds."""


@dataclass
class Listing:
    files: dict[str, Found] = field(default_factory=dict)
    """By path from the notes folder, with `/` and composed accents."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Why, by path on disk."""
    warnings: list[tuple[str, str]] = field(default_factory=list)


class Vault(NamedTuple):
    """Obsidian's settings for the vault that the notes are, or are a folder of."""

    prefix: str = ""
    templates: frozenset[str] = frozenset({"templates", "_templates"})
    strict_line_breaks: bool = False


def read_vault(notes: Path) -> Vault:
    notes = notes.resolve()
    root = next((f for f in (notes, *notes.parents) if (f / ".obsidian").is_dir()), None)
    if root is None:
        return Vault()
    prefix = "".join(fold(part) + "/" for part in notes.relative_to(root).parts)
    templates = frozenset(folder.removeprefix(prefix) for folder in _template_folders(root))
    return Vault(prefix, templates, _setting(root, "app.json", "strictLineBreaks") is True)


def _template_folders(root: Path) -> frozenset[str]:
    named = (_setting(root, file, key) for file, key in _TEMPLATE_SETTINGS.items())
    return frozenset(fold(str(name)).strip("/") for name in named if name) or Vault().templates


def _setting(root: Path, file: str, key: str) -> Any:
    with suppress(OSError, ValueError, AttributeError):
        return json.loads(decode((root / ".obsidian" / file).read_bytes())).get(key)
    return None


def list_folder(root: Path, exclude: set[Path], templates: frozenset[str] = frozenset()) -> Listing:
    root = root.resolve()
    listing, excluded = Listing(), {str(folder.resolve()) for folder in exclude}
    pending = [(str(root), "", "")]
    while pending:
        disk, prefix, secret = pending.pop()
        try:
            entries = sorted(os.scandir(disk), key=lambda entry: entry.name)
        except OSError as error:
            listing.warnings.append((disk, f"This folder cannot be read: {error.strerror}."))
            continue
        if prefix and any(entry.name == ".obsidian" for entry in entries):  # a vault of its own
            templates |= {fold(prefix) + folder for folder in _template_folders(Path(disk))}
        own_pages = {f"{e.name}.md" for e in entries if _is_folder(e) and markers.folder(e.name)}
        for entry in entries:
            if entry.name.startswith(".") or entry.path in excluded:
                continue
            path = prefix + _name(entry.name)
            if not _is_folder(entry):
                why = secret or "it is a secret folder's own page" * (entry.name in own_pages)
                _add_file(listing, entry, path, why, root, templates)
            elif os.path.realpath(entry) != entry.path:  # a link, or a junction on Windows
                listing.warnings.append((entry.path, "Not published: a link to another folder."))
            elif fold(path) in templates:
                listing.skipped[entry.path] = "it is Obsidian's template folder"
            else:
                pending.append((entry.path, path + "/", secret or _judge_folder(listing, entry)))
    return listing


def _name(name: str) -> str:
    if name.isascii() and name.isprintable():
        return name
    return printable(unicodedata.normalize("NFC", name)) or "_"


def _judge_folder(listing: Listing, entry: os.DirEntry[str]) -> str:
    match = markers.folder(entry.name)
    if match is markers.Match.NEAR:
        listing.warnings.append((entry.path, "Not published: this looks like a secret folder."))
    return f"it is in the folder {entry.name}" if match else ""


def _add_file(
    listing: Listing,
    entry: os.DirEntry[str],
    path: str,
    secret: str,
    root: Path,
    templates: frozenset[str],
) -> None:
    if entry.is_symlink():
        real = Path(os.path.realpath(entry))
        if not real.is_relative_to(root) or not real.is_file():
            listing.warnings.append((entry.path, "Not published: a link that leaves the notes."))
            return
        parts = real.relative_to(root).parts
        folders = {fold("/".join(parts[:depth])) for depth in range(len(parts))}
        if folders & templates or any(p.startswith(".") or markers.folder(p) for p in parts):
            secret = secret or "it is a link to a secret file"
    try:
        status = entry.stat()
    except OSError:
        return  # deleted since the folder was listed
    if not entry.is_file():
        return
    stem, _, ending = entry.name.rpartition(".")
    if path.lower().endswith(".excalidraw.md"):  # a drawing, and no note
        path = path[:-3]
    if not secret and markers.heading(stem):
        secret = "it is named as the GM's notes"
        listing.warnings.append((entry.path, "Not published: its name looks like GM Notes."))
    while path in listing.files:  # the same name with its accents stored in two ways
        path = f"{path.rpartition('.')[0]} 2.{ending}"
    stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
    listing.files[path] = Found(entry.path, secret, stamp)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads back to itself
        return False
