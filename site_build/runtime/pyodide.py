"""Stock Pyodide: fetching the pinned release, and running a script in it under Deno."""

import hashlib
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import click
from deno import find_deno_bin  # type: ignore[import-untyped]

from site_build.runtime.cache import cached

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
    """Pyodide could not be fetched, or could not do what the build asked of it."""


def stock_pyodide() -> Path:
    """The folder of the pinned release. Only a user's first call needs the network."""
    return cached(f"pyodide-{VERSION}", _download)


def _download(folder: Path) -> None:
    click.echo(f"Downloading Pyodide {VERSION} (first build only)...", err=True)
    with tempfile.TemporaryDirectory() as work:
        fetched = _deno(["cache", f"npm:pyodide@{VERSION}"], Path(work), DENO_DIR=work)
        if fetched.returncode:
            raise PyodideError(
                "Could not download Pyodide, the Python that runs the calculators. "
                f"The first build needs an internet connection.\n{fetched.stderr.strip()}"
            )
        copy_pinned(next(Path(work).rglob("pyodide.asm.wasm")).parent, folder)


def copy_pinned(package: Path, folder: Path) -> None:
    """Take the files that we use from the package, unless one is not what we pinned."""
    folder.mkdir()
    for name, expected in PINNED.items():
        content = (package / name).read_bytes()
        if hashlib.sha256(content).hexdigest() != expected:
            raise PyodideError(f"The downloaded {name} is not that of Pyodide {VERSION}.")
        (folder / name).write_bytes(content)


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
    driver = ["run", "--allow-read", "--allow-write=.", "--allow-env", str(INSIDE / "driver.js")]
    ran = _deno(driver, folder, json.dumps(order), timeout)
    if ran.returncode:
        raise PyodideError(f"Pyodide failed under Deno:\n{ran.stderr.strip()[-2000:]}")
    return json.loads(ran.stdout)


def _deno(
    arguments: list[str],
    folder: Path,
    given: str = "",
    timeout: float | None = None,
    **environment: str,
) -> subprocess.CompletedProcess[str]:
    command, *rest = arguments
    return subprocess.run(
        [find_deno_bin(), command, "--quiet", "--no-config", "--no-lock", *rest],
        input=given,
        cwd=folder,
        env=os.environ | {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        check=False,
    )
