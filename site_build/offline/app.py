"""Writes the app's manifest, the list of the site's files and the service worker."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

_HERE = Path(__file__).parent
_WORKER = "service-worker.js"
_LISTING = "offline.json"
_SCRIPT_OR_STYLE = re.compile(r"assets/[0-9a-f]+/[^/]+\.(js|css)")
_ICON_SIZES = (192, 512)
_COLOUR = "#0b1129"


def offline_head(root: str) -> str:
    """For the head of each page of a site that gets `write_offline`. It turns offline.js on."""
    return (
        f'<link rel="manifest" href="{root}app.webmanifest">'
        f'<link rel="apple-touch-icon" href="{root}icon-{_ICON_SIZES[0]}.png">'
    )


def write_offline(out: Path, name: str) -> None:
    """Call this last, on the finished site. A GM's own icons or manifest are left as they are."""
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
    defaults = {icon.name: icon.read_bytes() for icon in _HERE.glob("icon-*.png")}
    for file, content in (defaults | {"app.webmanifest": _json(manifest)}).items():
        if not (out / file).exists():
            (out / file).write_bytes(content)

    files = {}
    size = 0
    for path, file in sorted(_files(str(out))):
        if path not in (_WORKER, _LISTING, "CNAME"):
            content = Path(file).read_bytes()
            files[re.sub(r"(^|/)index\.html$", r"\1", path)] = _hash(content)
            size += len(content)
    listing = _json(files)
    (out / _LISTING).write_bytes(listing)
    # A browser looks for a new worker on every visit, so this is how it learns of a redeploy.
    shell = [path for path in files if not path or _SCRIPT_OR_STYLE.fullmatch(path)]
    top = sorted({path.partition("/")[0] for path in files})
    site = _json({"version": _hash(listing), "bytes": size, "shell": shell, "top": top})
    (out / _WORKER).write_bytes((_HERE / _WORKER).read_bytes().replace(b"{/* site */}", site))


def _files(folder: str, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each file's address and path. GitHub's upload action leaves dotfiles out, so we do."""
    for entry in list(os.scandir(folder)):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _files(entry.path, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.path


def _hash(content: bytes) -> str:
    """The service worker works this out in the same way."""
    return hashlib.sha256(content).hexdigest()[:12]


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
