"""The site's scripts and styles, published under a hash of their content."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

WEB = Path(__file__).resolve().parents[1] / "web"

MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
"""Browsers insist on these, and Python's table, which Windows lets programs change, can differ."""

_NOTICE = "/*! Includes Material for MkDocs, (c) Martin Donath, under the MIT licence. */"
_STATIC_IMPORT = re.compile(r'^(?:import|}).* "\./([\w.-]+)";$', re.MULTILINE)


@dataclass(frozen=True)
class Assets:
    """The files, by name, of one folder of the site."""

    folder: str
    files: Mapping[str, bytes]

    def modules(self, *entries: str) -> list[str]:
        """Some modules and all that they import, so that a page can ask for them all at once."""
        found = [name for name in entries if name in self.files]
        for name in found:
            imported = _STATIC_IMPORT.findall(self.files[name].decode())
            found.extend(each for each in imported if each not in found)
        return found


def gather_assets(stylesheets: tuple[Path, ...]) -> Assets:
    """Our web folder, with its styles joined to Material's in `site.css`."""
    sheets = [*stylesheets, *sorted(WEB.glob("*.css"))]
    css = "\n".join([_NOTICE, *(sheet.read_text(encoding="utf-8") for sheet in sheets)])
    files = {"site.css": re.sub(r"/\*# sourceMappingURL=.*?\*/", "", css).encode()}
    for file in sorted(WEB.rglob("*")):
        if file.is_file() and file not in sheets:
            files[file.relative_to(WEB).as_posix()] = file.read_bytes()
    digest = hashlib.sha256(b"\0".join(name.encode() + data for name, data in files.items()))
    return Assets(f"assets/{digest.hexdigest()[:10]}/", files)
