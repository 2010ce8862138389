"""Joins our modules into the few scripts that a page asks for, with Rollup.

One request for each module made a first answer take a tenth longer.
"""

import json
from pathlib import Path

from site_build.runtime.cache import cached, digest
from site_build.runtime.npm import npm_package, run_script

_ENTRIES = ("main.js", "worker.js", "combat-board.js", "star-map.js")
"""Those that a page or a figure names."""
_DRIVER = Path(__file__).with_name("rollup.js")
_VERSION = "4.68.8"
_ROLLUP = "dist/es/rollup.browser.js"
_PINNED = {
    _ROLLUP: "6b6d3aff1271dd4e7f3028de53410e46bb8e3951d6e37ce6d6ef5507cc57975a",
    "dist/es/bindings_wasm_bg.wasm": (
        "7519fcc6322fef3c66c881d452c8ad72b3e6a82c714e0291c5a6de3ff40c2626"
    ),
}


def joined_scripts(folder: Path) -> dict[str, str]:
    """The scripts by name. Rollup runs only when a module in the folder has changed."""
    modules = {file.name: file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.js"))}
    order = json.dumps({"entries": _ENTRIES, "modules": modules})

    def join(file: Path) -> None:
        rollup = npm_package("@rollup/browser", _VERSION, _PINNED) / _ROLLUP
        driver = ["--allow-read", str(_DRIVER), rollup.as_uri()]
        file.write_text(run_script("Rollup", driver, file.parent, order), encoding="utf-8")

    name = f"scripts-{digest(_VERSION, _DRIVER.read_bytes(), order)}"
    scripts: dict[str, str] = json.loads(cached(name, join).read_bytes())
    return scripts
