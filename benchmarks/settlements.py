"""Times communities and a large stronghold in the page, beside their targets.

python -m benchmarks.settlements [--site BUILT_SITE]
"""

import statistics
from pathlib import Path
from urllib.parse import urlencode

import click
from playwright.sync_api import Page

from benchmarks.player import (
    ASK,
    FOLLOW_LINK,
    PRESS,
    at_calculator,
)
from benchmarks.terminal import print_table, sample_site, site_option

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
    with at_calculator(site, "community") as (page, root):
        asking(page, "seed")  # or the first size would pay for the engine's warming up
        rows = {f"A {s}": [asking(page, "seed", size=s), 50] for s in ("thorp", "megalopolis")}
        page.evaluate(FOLLOW_LINK, f"{root}stronghold/?{plan()}")
        rows["A plan of 50 structures"] = [asking(page, "name"), 50]
        page.evaluate(PRESS, ["found"])
        page.evaluate(FOLLOW_LINK, f"{root}stronghold-month/")
        first, *later = (page.evaluate(PRESS, ["year"])[1] for _ in range(ROUNDS + 1))
        if page.locator('[data-value="structures"]').get_attribute("value") != "50":
            raise click.ClickException("The stronghold was not finished.")
        rows["The year that builds them"] = [first, 200]
        rows["A later year"] = [statistics.median(later), 200]
        return rows


@click.command()
@site_option
def main(site: Path | None) -> None:
    """Print a Markdown table, in milliseconds."""
    with sample_site(site) as built:
        print_table(("In the page", "Time", "Target"), measure(built))


if __name__ == "__main__":
    main()
