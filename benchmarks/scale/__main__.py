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
from benchmarks.scale.report import REAL, Figures, figures_row, heading, target_rows
from benchmarks.scale.vault import Vault


@click.command()
@click.option("--sizes", default="100,5000,50000", show_default=True, help="Pages to generate.")
@click.option("--vault", type=click.Path(exists=True, path_type=Path), help="A real vault.")
@click.option("--stock/--no-stock", default=True, help="Run stock MkDocs and Material.")
@click.option("--zensical", default=shutil.which("zensical"), help="Its path. [default: on PATH]")
@click.option("--peers-up-to", default=5000, show_default=True, help="Above it, only our build.")
@click.option("--limit", default=600, show_default=True, help="Seconds before a build is given up.")
@click.option("--runs", default=1, show_default=True, help="Builds to take the median of.")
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
    """Print Markdown tables, a row at a time. Our site has every ruleset and its calculators."""
    peers = ["stock"] * stock + ([zensical] if zensical else [])
    click.echo(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    click.echo(heading())
    measured: dict[tuple[int, str], Figures] = {}
    with tempfile.TemporaryDirectory() as scratch:
        _fetch_the_runtime(Path(scratch, "first"))
        for size in [REAL] * bool(vault) + [int(size) for size in sizes.split(",") if size]:
            if vault and size == REAL:
                notes, name = vault, f"{len(list(vault.rglob('*.md'))):,} real"
            else:
                notes, name = Path(scratch, f"vault-{size}"), f"{size:,} generated"
                Vault(size).write(notes)
            compared = size <= peers_up_to
            for tool in ["ours", *(peers if compared else [])]:
                with tempfile.TemporaryDirectory(dir=scratch) as folder:
                    figures = _measure(tool, notes, Path(folder), limit, runs, browser and compared)
                click.echo(figures_row(name, Path(tool).stem, figures, limit))
                if figures:
                    measured[size, tool] = figures
    click.echo(heading("Against stock, where compared", "Measured", "Target", ""))
    click.echo("\n".join(target_rows(measured)))


def _fetch_the_runtime(folder: Path) -> None:
    """A clean build has no page cache, but may have the runtime."""
    for step in ("new", "build"):
        subprocess.run([*COMPENDIUM, step, folder], check=True, capture_output=True)


def _measure(
    tool: str, notes: Path, folder: Path, limit: int, runs: int, browser: bool
) -> Figures | None:
    command = prepare(tool, notes, folder)
    builds: list[Build] = []
    for _ in range(runs):
        if not (build := clean_build(command, folder, limit)):
            return None
        builds.append(build)
    build = sorted(builds)[runs // 2]
    if not browser or tool not in ("ours", "stock"):
        return Figures(build)
    search = first_search(build.site, _ordinary_word(sorted((folder / "docs").rglob("*.md"))))
    return Figures(build, search, save_to_seeing(folder) if tool == "ours" else None)


def _ordinary_word(files: list[Path]) -> str:
    """A word that is neither rare nor everywhere: the 200th commonest of the long ones."""
    text = " ".join(file.read_text(encoding="utf-8", errors="replace") for file in files[:300])
    words: list[str] = re.findall(r"\b[a-z]{6,}\b", text)
    return Counter(words).most_common(200)[-1][0]


if __name__ == "__main__":
    main()
