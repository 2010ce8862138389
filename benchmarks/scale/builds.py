"""Times one tool's clean build of a vault."""

import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

COMPENDIUM = sys.executable, "-m", "site_build"
_SAMPLE_SECONDS = 0.25
_PEER_CONFIG = """\
site_name: Benchmark
site_url: https://example.org/campaign/
theme: {name: material, font: false, features: [navigation.prune]}
"""


class Build(NamedTuple):
    """What a build cost, and what it made."""

    seconds: float
    processor_seconds: float
    memory: int
    """The most bytes resident at once, summed over all its processes."""
    site: Path
    size: int
    page_size: int
    """The median page's bytes."""


def prepare(tool: str, vault: Path, folder: Path) -> list[str]:
    """Set a tool up with its own copy of a vault, and give the command that builds it."""
    shutil.copytree(vault, folder / "docs")
    if tool == "ours":
        subprocess.run([*COMPENDIUM, "new", folder], check=True, capture_output=True)
        return [*COMPENDIUM, "build"]
    (folder / "mkdocs.yml").write_text(_PEER_CONFIG, encoding="utf-8")
    if not any((folder / "docs" / name).exists() for name in ("index.md", "README.md")):
        (folder / "docs" / "index.md").write_text("# Home\n", encoding="utf-8")
    return [sys.executable, "-m", "mkdocs", "build", "-q"] if tool == "stock" else [tool, "build"]


def clean_build(command: list[str], folder: Path, limit: float) -> Build | None:
    """Build with no earlier site or page cache. None if it takes longer than `limit` seconds."""
    for left in ("site", ".cache"):
        shutil.rmtree(folder / left, ignore_errors=True)
    log = folder / "log.txt"
    with log.open("wb") as output:
        began, used = time.perf_counter(), _children_seconds()
        process = psutil.Popen(command, cwd=folder, stdout=output, stderr=output)
        memory = 0
        while process.poll() is None:
            family = _family(process)
            memory = max(memory, sum(map(_resident, family)))
            if time.perf_counter() - began > limit:
                for member in family:
                    member.kill()
                process.wait()
                return None
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(_SAMPLE_SECONDS)
        seconds = time.perf_counter() - began
    if process.returncode:
        ending = log.read_text(encoding="utf-8", errors="replace")[-2000:]
        raise SystemExit(f"{json.dumps(command)} failed:\n{ending}")
    site = folder / "site"
    sizes = {file: file.stat().st_size for file in site.rglob("*") if file.is_file()}
    page = statistics.median_low(size for file, size in sizes.items() if file.suffix == ".html")
    return Build(seconds, _children_seconds() - used, memory, site, sum(sizes.values()), page)


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _family(process: psutil.Process) -> list[psutil.Process]:
    try:
        return [process, *process.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def _resident(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.NoSuchProcess:
        return 0
