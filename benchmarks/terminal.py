"""Running our commands, and printing figures."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from benchmarks.slowdown import slowed

SAMPLE = Path(__file__).parents[1]
site_option = click.option(
    "--site", type=click.Path(exists=True, path_type=Path), help="The sample, if it is built."
)


def command_ms(arguments: Sequence[str | Path], times: int = 1, until: str = "") -> float:
    """A whole process, from its start to its end or to a line that it prints."""
    command = [sys.executable, "-m", "site_build", *map(str, arguments)]
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=SAMPLE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, process_group=0
    ) as process:
        assert process.stdout is not None
        with slowed([-process.pid], times):
            reached = any(until and until.encode() in line for line in process.stdout)
            took = time.perf_counter() - start
        if reached:
            process.terminate()
    if process.returncode and not reached:
        raise click.ClickException(f"This failed: {' '.join(command)}")
    return took * 1000


@contextmanager
def sample_site(built: Path | None) -> Iterator[Path]:
    """The sample's site: the one given, or else a new build."""
    with tempfile.TemporaryDirectory() as scratch:
        if built is None:
            command_ms(["build", "--out", built := Path(scratch, "site")])
        yield built


def print_table(headings: Sequence[str], rows: Mapping[str, Sequence[float]]) -> None:
    click.echo(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for name, row in rows.items():
        click.echo(f"| {name} | {' | '.join(f'{ms:,.0f}' for ms in row)} |")
