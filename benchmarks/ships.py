"""Times the ship calculators and the combat board in the browser, beside their targets.

    python -m benchmarks.ships [--site BUILT_SITE]

Each time runs from the input or the press to the new answer, laid out. A press includes saving.
"""

import statistics
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import click
from playwright.sync_api import BrowserContext, Page

from benchmarks.player import (
    ASK,
    FOLLOW_LINK,
    PRESS,
    READING_MS,
    at_calculator,
    visit,
)
from benchmarks.terminal import print_table, sample_site, site_option

REPEATS = 7
PRESSES = 55
PAUSE_MS = 150
SWEEPS = {
    "shipyard": ("base_price", {"condition": "junker", "add": "1,2,3,4"}),
    "ship": ("liters", {}),
    "workshop": ("mechanics", {}),
    "running-costs": ("people", {}),
    "financing": ("price", {}),
    "repair": ("mechanics", {}),
    "salvage": ("price", {}),
    "starship-attack": ("reduction", {}),
}
"""For each calculator, the input that is varied so that no answer is remembered, and the rest."""
LARGEST = {"damage": "13d10x5", "weapon": "turbolaser", "target": "CR90 corvette", "hexes": "30"}
"""A heavy turbolaser with every option that adds dice."""
FLEETS = (("X-wing", 7, "party"), ("TIE interceptor", 8, "enemy"), ("CR90 corvette", 2, "party"))
"""With the three that the board starts with, twenty ships."""

Timed = Iterator[tuple[str, float]]


def paused(page: Page, script: str, argument: object) -> Any:
    """Run a step a moment after the last, as a quick player would."""
    page.wait_for_timeout(PAUSE_MS)
    return page.evaluate(script, argument)


def answers(page: Page, root: str) -> Timed:
    """Each calculator with a saved junker, and then the odds of the largest weapon."""
    for name, (varied, fixed) in SWEEPS.items():
        page.evaluate(FOLLOW_LINK, f"{root}{name}/")
        for number in range(1, REPEATS + 1):
            yield f"{name} (under 50)", paused(page, ASK, {**fixed, varied: str(number)})
        if name == "shipyard":
            page.evaluate(PRESS, ["buy"])
    for shields in range(REPEATS):
        took = paused(page, ASK, {**LARGEST, "shields": str(100 + shields)})
        yield "Odds of the largest weapon (under 200)", took


def fight(page: Page, root: str) -> Timed:
    """A round and more with twenty ships, each flying straight and firing if it can."""
    page.set_viewport_size({"width": 1180, "height": 820})
    page.evaluate(FOLLOW_LINK, f"{root}combat-board/")
    for hull, number, side in FLEETS:
        page.evaluate(ASK, {"hull": hull, "number": str(number), "side": side})
        page.evaluate(PRESS, ["add"])
    page.evaluate(PRESS, ["begin"])
    for number in range(REPEATS):
        yield "20 ships: a tap (under 50)", paused(page, ASK, {"speed": str(2 + number % 2)})
    page.evaluate(ASK, {"speed": ""})
    for _ in range(PRESSES):
        can_fire = page.locator('.main[data-action="fire"]').count()
        key, took = paused(page, PRESS, ["fly", "open-actions", *["fire"][:can_fire], "end-turn"])
        if key != "open-actions":
            yield f"20 ships: {key} (under 100)", took


def returning(context: BrowserContext, root: str, saved: str) -> Timed:
    """The first answer on the hyperspace page in a new tab, for someone who has been before."""
    for _ in range(REPEATS):
        page, took = visit(context, f"{root}hyperspace/")
        page.wait_for_timeout(READING_MS)
        page.close()
        yield f"Hyperspace on a repeat visit, {saved}", took


@click.command()
@site_option
def main(site: Path | None) -> None:
    """Print a Markdown table, in milliseconds."""
    times: dict[str, list[float]] = defaultdict(list)
    with sample_site(site) as built, at_calculator(built, "hyperspace") as (page, root):
        for name, took in chain(
            returning(page.context, root, "no records"),
            answers(page, root),
            fight(page, root),
            returning(page.context, root, "ship and fight saved"),
        ):
            times[name].append(took)
    rows = {name: [statistics.median(ms), max(ms)] for name, ms in times.items()}
    print_table(("In the page (target)", "Median", "Slowest"), rows)


if __name__ == "__main__":
    main()
