"""The site's scripts and styles, published under a hash of their content."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from site_build.site.scripts import joined_scripts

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
_STATIC_IMPORT = re.compile(r"^import .*'\./([\w.-]+)';$", re.MULTILINE)  # as Rollup writes it


@dataclass(frozen=True)
class Assets:
    """The files, by name, of one folder of the site."""

    folder: str
    files: Mapping[str, bytes]

    def imports(self, script: str) -> list[str]:
        """All that a script imports, so that a page can ask for them along with it."""
        return _STATIC_IMPORT.findall(self.files[script].decode())


def gather_assets(stylesheets: tuple[Path, ...]) -> Assets:
    """Our web folder, with its styles joined to Material's in `site.css`."""
    sheets = [*stylesheets, *sorted(WEB.glob("*.css"))]
    css = "\n".join([_NOTICE, *(sheet.read_text(encoding="utf-8") for sheet in sheets)])
    files = {"site.css": re.sub(r"/\*# sourceMappingURL=.*?\*/", "", css).encode()}
    files |= {name: script.encode() for name, script in joined_scripts(WEB).items()}
    files |= {picture.name: picture.read_bytes() for picture in sorted(WEB.glob("*.svg"))}
    digest = hashlib.sha256(b"\0".join(name.encode() + data for name, data in files.items()))
    return Assets(f"assets/{digest.hexdigest()[:10]}/", files)
