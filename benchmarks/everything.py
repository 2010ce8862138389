"""Times every calculator, in the page and on the command line, and every command.

    python -m benchmarks.everything [--seed N] [--slower 4] [--pages 1000]

A calculator's small input is its default. Its large one is the slowest that it accepts of 30 drawn
from its types, extremes included, with a new seed each run so that nobody can tune to them.
"""

import json
import os
import secrets
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

import click
from playwright.sync_api import Page

from benchmarks.generated_inputs import some_inputs
from benchmarks.player import (
    ASK,
    FOLLOW_LINK,
    at_calculator,
)
from benchmarks.scale.vault import Vault
from benchmarks.terminal import SAMPLE, command_ms, print_table, sample_site
from rules_py.browser import reply
from rules_py.core.catalogue import calculators
from site_build.data.campaign import read_campaign

DRAWS = 30

Inputs = Mapping[str, str]


def large_inputs(seed: int) -> dict[str, Inputs]:
    """For each calculator, the accepted draw that takes longest."""
    found: dict[str, Inputs] = {}
    with read_campaign(SAMPLE)[0].in_play():
        for calculator in calculators():
            random, slowest = Random(f"{seed} {calculator.name}"), 0.0
            found[calculator.name] = {}
            reply({"calculator": calculator.name})
            for _ in range(DRAWS):
                inputs, start = some_inputs(calculator, random), time.process_time()
                accepted = reply({"calculator": calculator.name, "inputs": inputs}).get("ok")
                if accepted and (took := time.process_time() - start) > slowest:
                    found[calculator.name], slowest = inputs, took
    return found


def page_ms(page: Page, address: str, large: Inputs) -> list[float]:
    """Arriving from another calculator, asking again with new dice, then the large input."""
    arrival = page.evaluate(FOLLOW_LINK, address)
    small = statistics.median(page.evaluate(ASK, {"seed": str(seed)}) for seed in range(3))
    return [arrival, small, page.evaluate(ASK, {**large, "seed": "1"})]


def calculator_rows(site: Path, large: Mapping[str, Inputs], times: int) -> dict[str, list[float]]:
    """Each calculator's times in one tab, and then on the command line."""
    # This one is timed last, so that arriving at it is a change of page too.
    with at_calculator(site, list(large)[-1], times) as (page, root):
        rows = {name: page_ms(page, f"{root}{name}/", large[name]) for name in large}
    for name, row in rows.items():
        for inputs in ({}, large[name]):
            pairs = [f"{key}={text}" for key, text in inputs.items()]
            row.append(command_ms(["calc", name, "--seed", "1", "--json", *pairs], times))
    return rows


def command_times(work: Path, pages: int, times: int) -> Iterator[tuple[str, float]]:
    """Each command on a generated vault and galaxy of this many notes and worlds."""
    vault, campaign, remote = work / "vault", work / "campaign", work / "remote.git"
    Vault(pages).write(vault)
    random = Random(pages)
    worlds = [
        {"name": f"World {n}", "x": random.uniform(0, 21e3), "y": random.uniform(0, 21e3)}
        for n in range(pages)
    ]
    (work / "worlds.json").write_text(json.dumps(worlds), encoding="utf-8")
    subprocess.run(["git", "init", "--quiet", "--bare", remote], check=True)
    yield "new", command_ms(["new", campaign, "--from", vault], times)
    yield "check", command_ms(["check", campaign], times)
    shutil.rmtree(campaign / ".cache", ignore_errors=True)
    yield "build, clean", command_ms(["build", campaign], times)
    if hasattr(os, "sync"):
        os.sync()  # a GM's last site has reached the disk, and is then slower to delete
    yield "build, again", command_ms(["build", campaign], times)
    yield "serve, to its address", command_ms(["serve", campaign, "--port", "0"], times, "http://")
    yield "deploy", command_ms(["deploy", campaign, "--remote", remote], times)
    importing: list[str | Path] = ["import-galaxy", work / "worlds.json", "--campaign", campaign]
    yield "import-galaxy", command_ms(importing, times)


@click.command()
@click.option("--seed", type=int, help="Draw the same large inputs as an earlier run.")
@click.option("--slower", default=4, show_default=True, help="The second pass. 1 leaves it out.")
@click.option("--pages", default=1000, show_default=True, help="The large vault. 0: no commands.")
def main(seed: int | None, slower: int, pages: int) -> None:
    """Print Markdown tables, in milliseconds, with the slowest calculators first."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    click.echo(f"Seed {seed}, {os.cpu_count()} cores")
    large = large_inputs(seed)
    with tempfile.TemporaryDirectory() as scratch, sample_site(None) as site:
        for times in dict.fromkeys((1, slower)):
            rows = calculator_rows(site, large, times)
            columns = list(zip(*rows.values(), strict=True))
            summary = {
                "Median": [statistics.median(column) for column in columns],
                "Slowest": [max(column) for column in columns],
            }
            ranked = dict(sorted(rows.items(), key=lambda row: -row[1][2]))
            headings = ("Arrival", "Page, small", "Page, large", "Command, small", "Command, large")
            print_table((f"Processor ÷ {times}", *headings), summary | ranked)
            commands: dict[str, list[float]] = {}
            for size in (20, pages) if pages else ():
                for name, ms in command_times(Path(scratch, f"{times}-{size}"), size, times):
                    commands.setdefault(name, []).append(ms)
            if commands:
                print_table((f"Processor ÷ {times}", "20 notes", f"{pages:,} notes"), commands)


if __name__ == "__main__":
    main()
