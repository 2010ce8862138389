"""Times communities and a large stronghold in the page, beside their targets.

python -m benchmarks.sw5e [--site BUILT_SITE]
"""

import statistics
import tempfile
from pathlib import Path
from urllib.parse import urlencode

import click
from playwright.sync_api import Page, sync_playwright

from benchmarks.everything import ASK, command_ms, print_table
from benchmarks.first_answer import FOLLOW_LINK, READING_MS, new_visitor, visit
from benchmarks.pages_server import PagesServer

ROUNDS = 11
STRUCTURES = {
    "Power Generator": 10, "Barracks": 6, "Mess Hall": 6, "Refresher": 4, "Food Farm": 6,
    "Quarry": 4, "Exotic Mine": 4, "Turret": 4, "Wall": 4, "Storehouse": 2,
}  # fmt: skip
CREWS = (
    {"rank": "untrained", "units": 12},
    {"rank": "trained", "units": 4},
    {"rank": "guard", "units": 4, "terms": "droids"},
    {"rank": "untrained", "units": 2, "duty": "food"},
)
PRESS = """async (action) => {
  const [start, end] = [performance.now(), answered()];
  document.querySelector(`[data-action="${action}"]`).click();
  await end;
  document.body.offsetHeight;  // the answer is laid out, too
  return performance.now() - start;
}"""


def plan() -> str:
    """The planner's query for 50 structures, all still to be built."""
    lists = {
        "structures": [{"structure": name, "count": count} for name, count in STRUCTURES.items()],
        "crews": list(CREWS),
    }
    cells = {
        f"{name}.{number}.{column}": value
        for name, rows in lists.items()
        for number, row in enumerate(rows, 1)
        for column, value in row.items()
    }
    return urlencode({"tier": 3, "building_share": 100, "upkeep_share": 100, **cells})


def asking(page: Page, varied: str, **inputs: str) -> float:
    """The median of asking again with one input counting up."""
    times = (page.evaluate(ASK, {**inputs, varied: str(n)}) for n in range(1, ROUNDS + 1))
    return float(statistics.median(times))


def measure(site: Path) -> dict[str, list[float]]:
    """Each time, and its target."""
    with (
        PagesServer({"/campaign/": site}) as server,
        sync_playwright() as playwright,
        new_visitor(playwright.chromium) as context,
    ):
        root = f"{server.origin}/campaign/calculators/"
        page, _ = visit(context, f"{root}community/")
        page.wait_for_timeout(READING_MS)
        asking(page, "seed")  # or the first size would pay for the engine's warming up
        rows = {f"A {s}": [asking(page, "seed", size=s), 50] for s in ("thorp", "megalopolis")}
        page.evaluate(FOLLOW_LINK, f"{root}stronghold/?{plan()}")
        rows["A plan of 50 structures"] = [asking(page, "name"), 50]
        page.evaluate(PRESS, "found")
        page.evaluate(FOLLOW_LINK, f"{root}stronghold-month/")
        first, *later = (page.evaluate(PRESS, "year") for _ in range(ROUNDS + 1))
        if page.locator('[data-value="structures"]').get_attribute("value") != "50":
            raise click.ClickException("The stronghold was not finished.")
        rows["The year that builds them"] = [first, 200]
        rows["A later year"] = [statistics.median(later), 200]
        return rows


@click.command()
@click.option("--site", type=click.Path(exists=True, path_type=Path), help="The sample, built.")
def main(site: Path | None) -> None:
    """Print a Markdown table, in milliseconds."""
    with tempfile.TemporaryDirectory() as scratch:
        if site is None:
            command_ms(["build", "--out", site := Path(scratch, "site")], 1)
        print_table(("In the page", "Time", "Target"), measure(site))


if __name__ == "__main__":
    main()
