"""Routes, rankings and the star map in the browser, on a real galaxy and one ten times its size.

    python -m benchmarks.galaxy FOLDER [--seed N]

The folder holds a fan's `worlds.csv` and `lanes.json`. Every answer is from another world, so that
no search is remembered, and is timed from the change of input to the laid-out page.
"""

import csv
import secrets
import statistics
import tempfile
from cmath import rect
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click
from playwright.sync_api import Page

from benchmarks.player import (
    ASK,
    FOLLOW_LINK,
    at_calculator,
)
from benchmarks.terminal import command_ms, print_table
from site_build.data.files import Findings
from site_build.galaxy.reading import read_galaxy

TIMES_LARGER = 10
ASKS = 9
TARGETS = {"Route": 100, "Ranking": 500}
FLY_OVER = """async () => {
  const canvas = document.querySelector(".star-map canvas");
  const fit = document.querySelector("[data-zoom=fit]");
  canvas.scrollIntoView();
  fit.click();
  fit.click();
  const { left, top } = canvas.getBoundingClientRect();
  const frames = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 120; frame++) {  // from the whole galaxy to one square, and back
    const wheel = { deltaY: frame < 60 ? -15 : 15, clientX: left + 200, clientY: top + 150 };
    canvas.dispatchEvent(new WheelEvent("wheel", { ...wheel, ctrlKey: true }));
    frames.push(-last + (last = await new Promise(requestAnimationFrame)));
  }
  return frames;
}"""


def generate(data: Path, worlds: int, lanes: int, random: Random) -> None:
    """A disc of worlds, thickest in the middle, each with all that trade needs."""
    places = [rect(11_000 * random.random() ** 0.7, random.uniform(0, 6.28)) for _ in range(worlds)]
    with (data / "worlds.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["name", "x", "y", "population", "spaceport", "trade code"])
        for number, place in enumerate(places):
            code = "-".join(str(random.randint(20, 80)) for _ in range(3))
            people, port = int(10 ** random.uniform(2, 11)), random.choice("ABCDEX")
            table.writerow(
                [f"World {number}", int(place.real), int(place.imag), people, port, code]
            )
    with (data / "lanes.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["name", "quality", "worlds"])
        for number in range(lanes):
            start, heading = random.choice(places), rect(1, random.uniform(0, 6.28))
            ahead = ((n, (place - start) / heading) for n, place in enumerate(places))
            stops = sorted((p.real, n) for n, p in ahead if 0 <= p.real < 4000 and abs(p.imag) < 25)
            quality = random.choice(["super-hyperroute", *["major", "minor"] * 5])
            table.writerow([f"Lane {number}", quality, ";".join(f"World {n}" for _, n in stops)])


def measure(page: Page, root: str, names: list[str], random: Random) -> Iterator[list[float]]:
    """The times of routes, of the map's frames, of voyages and of rankings."""

    def asked(*ends: str, **more: str) -> list[float]:
        draws = (dict(zip(ends, random.sample(names, 2), strict=False)) for _ in range(ASKS))
        return [page.evaluate(ASK, worlds | more) for worlds in draws]

    # A vast tank and a population for all, so that no world is left out or asked about.
    able = {"tank": "1e6", "origin_population": "1e6"}
    yield asked("origin", "destination")
    yield page.evaluate(FLY_OVER)
    page.evaluate(FOLLOW_LINK, f"{root}voyage/")
    yield asked("origin", "destination", **able, destination_population="1e6")
    page.evaluate(FOLLOW_LINK, f"{root}destinations/")
    yield asked("origin", **able, assumed_population="1e6")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", type=int, help="Draw the same galaxy and worlds as an earlier run.")
def main(folder: Path, seed: int | None) -> None:
    """Print a Markdown table, in milliseconds."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    random, folder = Random(seed), folder.resolve()
    rows: dict[str, list[float]] = {"Route": [], "Map frame": [], "Voyage": [], "Ranking": []}
    with tempfile.TemporaryDirectory() as scratch:
        campaign, site = Path(scratch, "campaign"), Path(scratch, "site")
        command_ms(["new", campaign])
        lists: list[str | Path] = [folder / "worlds.csv", "--lanes", folder / "lanes.json"]
        command_ms(["import-galaxy", *lists, "--campaign", campaign])
        for larger in (False, True):
            galaxy = read_galaxy(campaign, (), Findings())
            if larger:
                worlds, lanes = (len(galaxy[part]) * TIMES_LARGER for part in ("worlds", "lanes"))
                generate(campaign / "data", worlds, lanes, random)
                galaxy = read_galaxy(campaign, (), Findings())
            click.echo(
                f"Seed {seed}: {len(galaxy['worlds']):,} worlds, {len(galaxy['lanes'])} lanes"
            )
            command_ms(["build", campaign, "--out", site])
            with at_calculator(site, "route") as (page, root):
                names = [world[0] for world in galaxy["worlds"]]
                measured = measure(page, root, names, random)
                for row, times in zip(rows.values(), measured, strict=True):
                    row += [statistics.median(times), max(times)]
    print_table(
        ("", "Real, median", "Slowest", "Ten times, median", "Slowest"),
        {f"{k} (under {TARGETS[k]})" if k in TARGETS else k: row for k, row in rows.items()},
    )


if __name__ == "__main__":
    main()
