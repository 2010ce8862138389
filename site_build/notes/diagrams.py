"""Mermaid, which draws diagrams in the page. Only a site that has one carries it."""

from functools import cache
from pathlib import Path

import click

from site_build.runtime.npm import npm_package

FOLDER = "assets/mermaid/"
_VERSION = "12.4.0"
_PINNED = {
    "dist/mermaid.tiny.js": "a8dfc9308a24d5615530800936a4837391746c9c0d9271a4f6e9fc6e45f7eb6f",
    "LICENSE": "ec9fb67dcb25eccc416ed56e1aab819222c805a2a4bfe4cb19e7556bf2ffde80",
    "THIRD_PARTY_NOTICES": "f02144da250c3edd48ec98363e65b5504d9d3470f6d18e830b20800b33f9b6d6",
}


@cache
def mermaid_files() -> dict[str, Path]:
    """By address. Empty if it cannot be downloaded, which a preview then tries only once."""
    try:
        package = npm_package("@mermaid-js/tiny", _VERSION, _PINNED)
    except click.ClickException:
        return {}
    return {FOLDER + Path(path).name: package / path for path in _PINNED}
