"""Builds vaults with our tool, with stock MkDocs and Material, and with Zensical."""

import os
import platform
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import click

from benchmarks.scale.builds import COMPENDIUM, Build, clean_build, prepare
from benchmarks.scale.reading import first_search, save_to_seeing
from benchmarks.scale.vault import Vault

_COLUMNS = (
    "Vault", "Tool", "Build", "Processor", "Memory", "Site", "Median page",
    "First search", "Its bytes", "Save to seeing",
)  # fmt: skip


@click.command()
@click.option("--sizes", default="100,5000,50000", show_default=True, help="Pages to generate.")
@click.option("--vault", type=click.Path(exists=True, path_type=Path), help="A real vault.")
@click.option("--stock/--no-stock", default=True, help="Run stock MkDocs and Material.")
@click.option("--zensical", default=shutil.which("zensical"), help="Its path. [default: on PATH]")
@click.option("--peers-up-to", default=5000, show_default=True, help="Above it, only our build.")
@click.option("--limit", default=600, show_default=True, help="Seconds before a build is given up.")
@click.option("--runs", default=1, show_default=True, help="Report the median of this many.")
@click.option("--browser/--no-browser", default=True, help="Also time search and saving.")
def main(
    sizes: str,
    vault: Path | None,
    stock: bool,
    zensical: str | None,
    peers_up_to: int,
    limit: int,
    runs: int,
    browser: bool,
) -> None:
    """Print a Markdown table, a row at a time. Our site has every ruleset and its calculators."""
    peers = ["stock"] * stock + ([zensical] if zensical else [])
    click.echo(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    click.echo(f"\n| {' | '.join(_COLUMNS)} |\n|{'---|' * len(_COLUMNS)}")
    with tempfile.TemporaryDirectory() as scratch:
        _fetch_the_runtime(Path(scratch, "first"))
        for size in [None] * bool(vault) + [int(size) for size in sizes.split(",") if size]:
            notes = vault if vault and size is None else Path(scratch, f"vault-{size}")
            if size:
                Vault(size).write(notes)
            name = f"{size:,} generated" if size else f"{len(list(notes.rglob('*.md'))):,} real"
            compared = (size or 0) <= peers_up_to
            for tool in ["ours", *(peers if compared else [])]:
                with tempfile.TemporaryDirectory(dir=scratch) as folder:
                    cells = _measure(tool, notes, Path(folder), limit, runs, browser and compared)
                cells += [""] * (len(_COLUMNS) - 2 - len(cells))
                click.echo(f"| {' | '.join([name, Path(tool).stem, *cells])} |")


def _fetch_the_runtime(folder: Path) -> None:
    """A clean build has no page cache, but may have the runtime."""
    for step in ("new", "build"):
        subprocess.run([*COMPENDIUM, step, folder], check=True, capture_output=True)


def _measure(
    tool: str, notes: Path, folder: Path, limit: int, runs: int, browser: bool
) -> list[str]:
    command = prepare(tool, notes, folder)
    builds: list[Build] = []
    for _ in range(runs):
        if not (build := clean_build(command, folder, limit)):
            return [f"over {limit} s"]
        builds.append(build)
    build = sorted(builds)[runs // 2]
    cells = [
        *(f"{seconds:.1f} s" for seconds in (build.seconds, build.processor_seconds)),
        *(f"{size / 1e6:,.0f} MB" for size in (build.memory, build.size)),
        f"{build.page_size / 1e3:,.1f} kB",
    ]
    files = sorted((folder / "docs").rglob("*.md"))
    if browser and tool in ("ours", "stock"):
        search = first_search(build.site, _ordinary_word(files), runs)
        cells += [f"{search.seconds:.2f} s", f"{search.size / 1e3:,.0f} kB"]
    if browser and tool == "ours":
        cells.append(f"{save_to_seeing(folder):.2f} s")
    return cells


def _ordinary_word(files: list[Path]) -> str:
    """A word that is neither rare nor everywhere: the 200th commonest of the long ones."""
    text = " ".join(file.read_text(encoding="utf-8", errors="replace") for file in files[:300])
    words: list[str] = re.findall(r"\b[a-z]{6,}\b", text)
    return Counter(words).most_common(200)[-1][0]


if __name__ == "__main__":
    main()
