"""Writes the app's manifest, the list of the site's files and the service worker."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

_HERE = Path(__file__).parent
_WORKER = "service-worker.js"
_LISTING = "offline.json"
_SCRIPT_OR_STYLE = re.compile(r"assets/[0-9a-f]+/[^/]+\.(js|css)")
_ICON_SIZES = (192, 512)
_COLOUR = "#0b1129"


class Listed(NamedTuple):
    """What the service worker knows of a file before it fetches it."""

    hash: str
    size: int


def offline_head(root: str) -> str:
    """For the head of each page of a site that gets `write_offline`. It turns offline.js on."""
    return (
        f'<link rel="manifest" href="{root}app.webmanifest">'
        f'<link rel="apple-touch-icon" href="{root}icon-{_ICON_SIZES[0]}.png">'
    )


def app_files(name: str) -> dict[str, bytes]:
    """The manifest and icons, by address."""
    manifest = {
        "name": name,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _COLOUR,
        "theme_color": _COLOUR,
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
            for size in _ICON_SIZES
        ],
    }
    icons = {icon.name: icon.read_bytes() for icon in _HERE.glob("icon-*.png")}
    return icons | {"app.webmanifest": _json(manifest)}


def list_files(out: Path, wanted: Callable[[str], bool]) -> dict[str, Listed]:
    """Those of a site's files whose first folder, or name, is wanted."""
    entries = [entry for entry in os.scandir(out) if wanted(entry.name)]
    files = {}
    for path, file in _files(entries):
        if path not in (_WORKER, _LISTING, "CNAME"):
            content = Path(file).read_bytes()
            files[re.sub(r"(^|/)index\.html$", r"\1", path)] = Listed(_hash(content), len(content))
    return files


def write_offline(out: Path, listed: Mapping[str, Listed]) -> None:
    """Call this last, with all the files of the finished site."""
    files = {address: listed[address].hash for address in sorted(listed)}
    size = sum(file.size for file in listed.values())
    listing = _json(files)
    (out / _LISTING).write_bytes(listing)
    # A browser looks for a new worker on every visit, so this is how it learns of a redeploy.
    shell = [path for path in files if not path or _SCRIPT_OR_STYLE.fullmatch(path)]
    top = sorted({path.partition("/")[0] for path in files})
    site = _json({"version": _hash(listing), "bytes": size, "shell": shell, "top": top})
    (out / _WORKER).write_bytes((_HERE / _WORKER).read_bytes().replace(b"{/* site */}", site))


def _files(entries: list[os.DirEntry[str]], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each file's address and path. GitHub's upload action leaves dotfiles out, so we do."""
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _files(list(os.scandir(entry)), f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.path


def _hash(content: bytes) -> str:
    """The service worker works this out in the same way."""
    return hashlib.sha256(content).hexdigest()[:12]


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
