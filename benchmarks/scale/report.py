"""The figures as Markdown tables: what was measured, and how it compares with the targets."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from benchmarks.scale.builds import Build
from benchmarks.scale.reading import Search

REAL = 0
"""The size that stands for the real vault."""
_LARGE = 5000
_COLUMNS = (
    "Vault", "Tool", "Build", "Processor", "Memory", "Site", "Median page",
    "First search", "Its bytes", "Save to seeing",
)  # fmt: skip


class Figures(NamedTuple):
    """One tool on one vault."""

    build: Build
    search: Search | None = None
    save: float | None = None


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def heading(*columns: str) -> str:
    columns = columns or _COLUMNS
    return f"\n{_row(*columns)}\n|{'---|' * len(columns)}"


def figures_row(vault: str, tool: str, figures: Figures | None, limit: int) -> str:
    """With no figures, the build ran past the limit."""
    cells = [f"over {limit} s"]
    if figures:
        build, search, save = figures
        cells = [
            *(f"{seconds:.1f} s" for seconds in (build.seconds, build.processor_seconds)),
            *(f"{size / 1e6:,.0f} MB" for size in (build.memory, build.size)),
            f"{build.page_size / 1e3:,.1f} kB",
            *([f"{search.seconds:.2f} s", f"{search.size / 1e3:,.0f} kB"] if search else []),
            *([f"{save:.2f} s"] if save else []),
        ]
    return _row(vault, tool, *cells, *[""] * (len(_COLUMNS) - 2 - len(cells)))


def target_rows(measured: Mapping[tuple[int, str], Figures]) -> Iterator[str]:
    """A row for each target that these figures, by size and tool, bear on."""
    for name, value, least, most in _targets(measured):
        bound = f"at least {least:g}" if least else f"at most {most:g}"
        met = value >= least if least else value <= most
        yield _row(name, f"{value:.2f}", bound, "met" if met else "MISSED")


def _targets(
    measured: Mapping[tuple[int, str], Figures],
) -> Iterator[tuple[str, float, float, float]]:
    if (real := measured.get((REAL, "ours"))) and (stock := measured.get((REAL, "stock"))):
        yield "Real vault: times faster to build", stock.build.seconds / real.build.seconds, 1, 0
    if not (ours := measured.get((_LARGE, "ours"))):
        return
    yield "5,000 pages: GB of memory", ours.build.memory / 1e9, 0, 1.5
    if ours.save:
        yield "5,000 pages: seconds from saving to seeing", ours.save, 0, 1
    if huge := measured.get((10 * _LARGE, "ours")):
        yield "50,000 pages: times as long to build", huge.build.seconds / ours.build.seconds, 0, 12
    if not (stock := measured.get((_LARGE, "stock"))):
        return
    yield "5,000 pages: times faster to build", stock.build.seconds / ours.build.seconds, 2, 0
    yield "5,000 pages: times smaller", stock.build.size / ours.build.size, 3, 0
    if ours.search and stock.search:
        yield "First search: times faster", stock.search.seconds / ours.search.seconds, 5, 0
        yield "First search: times fewer bytes", stock.search.size / ours.search.size, 10, 0
