"""Stock Pyodide: fetching the pinned release, and running a script in it under Deno."""

import json
from pathlib import Path
from typing import Any

import click

from site_build.runtime.npm import npm_package, run_script

VERSION = "314.0.8"
ENGINE = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
}
"""The files that a site carries unchanged, with their SHA-256."""
PINNED = ENGINE | {
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
INSIDE = Path(__file__).parent / "inside"


class PyodideError(click.ClickException):
    """Pyodide could not do what the build asked of it."""


def stock_pyodide() -> Path:
    """The folder of the pinned release. Only a user's first call needs the network."""
    return npm_package("pyodide", VERSION, PINNED)


def run_in_pyodide(
    script: str,
    job: object,
    *,
    engine: Path,
    library: Path,
    folder: Path,
    timeout: float | None = None,
) -> Any:
    """Run `inside/<script>.py` and return what its `main(job)` returns; both are JSON.

    The script has no network. `js.download(path)` reads a file and `js.save(path, data)` writes
    one, both relative to `folder`.
    """
    order = {
        "engine": engine.absolute().as_uri() + "/",
        "library": str(library.absolute()),
        "script": (INSIDE / f"{script}.py").read_text(encoding="utf-8"),
        "job": json.dumps(job),
    }
    driver = ["--allow-read", "--allow-write=.", "--allow-env", str(INSIDE / "driver.js")]
    return json.loads(run_script("Pyodide", driver, folder, json.dumps(order), timeout))
