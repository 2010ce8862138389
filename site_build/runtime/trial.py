"""Trying a bundle in Pyodide with no browser, to catch at build time what would fail in one."""

import json
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from site_build.problems import Problem
from site_build.runtime.bytecode import Source
from site_build.runtime.cache import cached, digest
from site_build.runtime.imports import imports_of
from site_build.runtime.library import prepared_library
from site_build.runtime.own_calculators import PACKAGE, placed
from site_build.runtime.pyodide import run_in_pyodide

SECONDS_ALLOWED = 60
_USELESS = ("multiprocessing", "socket", "subprocess", "threading")
"""Pyodide has these, for other modules to import, but a browser cannot do what they are for."""


def ask_pyodide(
    site: Path, manifest: str, requests: Sequence[Mapping[str, Any]], timeout: float | None = None
) -> list[dict[str, Any]]:
    """The reply to each request from a built site's own files, with one start of Pyodide.

    One that raised is `{"raised": MESSAGE, "frames": [[FILE, LINE], ...]}`.
    """
    library = prepared_library()
    job = {"manifest": (site / manifest).read_text(encoding="utf-8"), "requests": requests}
    replies: list[dict[str, Any]] = run_in_pyodide(
        "trial",
        job,
        engine=library.published,
        library=library.start_zip,
        folder=site,
        timeout=timeout,
    )
    return replies


def missing_imports(shipped: Mapping[str, Source]) -> Iterator[Problem]:
    """Each import in a GM's code of a module that cannot work in the browser."""
    modules = prepared_library().modules
    available = {name for name in modules if name.partition(".")[0] not in _USELESS}
    for source in shipped.values():
        for entry in imports_of(source) if source.path.startswith(f"{PACKAGE}/") else ():
            if entry.optional or entry.module in shipped or entry.module in available:
                continue
            message = (
                f"“{entry.module}” is not available in the browser. A calculator can import most "
                f"of the standard library, icepool, rules_py and other files in {PACKAGE}/."
            )
            yield Problem(source.path, entry.line, message, "error")


def failed_defaults(site: Path, manifest: str, own: Mapping[str, str]) -> list[Problem]:
    """Work each of a GM's calculators, given with its module, as a browser would."""
    requests = [{"calculator": name} for name in own]

    def try_them(path: Path) -> None:
        replies = ask_pyodide(site, manifest, requests, SECONDS_ALLOWED)
        path.write_text(json.dumps([(r.get("raised"), r.get("frames")) for r in replies]), "utf-8")

    try:
        outcomes = json.loads(cached(f"trial-{digest(manifest)}", try_them).read_bytes())
    except subprocess.TimeoutExpired:
        message = f"The default answers took over {SECONDS_ALLOWED} s in the browser's Python."
        return [Problem(PACKAGE, 1, message, "error")]
    problems = {
        placed(f"In the browser: {raised}", frames, module.replace(".", "/") + ".py")
        for module, (raised, frames) in zip(own.values(), outcomes, strict=True)
        if raised
    }
    return sorted(problems)
