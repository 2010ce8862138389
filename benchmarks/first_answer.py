"""How soon a player has an answer, against the same page starting stock Pyodide.

    python -m benchmarks.first_answer [--rounds 5] [--slower 4] [--site BUILT_SITE]

Both sites are the sample, behind a server that gzips and caches as GitHub Pages does. The other
differs only in its worker, which loads stock Pyodide and the same rules as source. Each first visit
has a new browser profile, and the repeat visit is a new tab in it. Figures are medians.
"""

import json
import shutil
import statistics
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlopen

import click
from playwright.sync_api import BrowserContext, BrowserType, Page, sync_playwright

from benchmarks.pages_server import PagesServer
from benchmarks.player import (
    FOLLOW_LINK,
    READING_MS,
    new_visitor,
    processes,
    visit,
)
from benchmarks.terminal import sample_site, site_option
from site_build.runtime.pyodide import stock_pyodide

HERE = Path(__file__).parent
PAGE = "calculators/hyperspace/"
NEXT_PAGES = ("calculators/passengers/", "calculators/freight/")
KEYSTROKES = 60

AWAIT_KEY = """() => {
  window.keyAnswered = new Promise((resolve) => addEventListener("keydown", async (key) => {
    await answered();
    document.body.offsetHeight;  // the answer is laid out, too
    resolve(performance.now() - key.timeStamp);
  }, { once: true, capture: true }));
}"""

Figures = dict[str, list[float]]


def stock_site(site: Path, copy: Path) -> None:
    """The same pages and scripts, with stock Pyodide behind them."""
    shutil.copytree(site, copy)
    shutil.copyfile(HERE / "stock_worker.js", next(copy.glob("assets/*/worker.js")))
    stock = shutil.copytree(stock_pyodide(), copy / "assets" / "0123456789")
    # The real lock file lists hundreds of packages; leaving them out favours stock.
    lock = {"info": {"abi_version": "2026_0"}, "packages": {}}
    (stock / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    manifest = json.loads(next(site.glob("assets/rules/manifest.*")).read_bytes())
    with zipfile.ZipFile(stock / "rules.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("rules_py", "icepool"):
            spec = find_spec(name)
            assert spec is not None
            folder = Path(str(spec.origin)).parent
            for file in folder.rglob("*.py"):
                archive.write(file, file.relative_to(folder.parent))
        for name in manifest["chunks"]:
            if name.startswith("calculators."):
                path = f"{name.replace('.', '/')}.py"
                archive.write(HERE.parent / path, path)


def type_distances(page: Page) -> Iterator[float]:
    """Type and delete digits, so that each key asks about a different distance."""
    page.locator('[name="parsecs"]').fill("1")
    page.wait_for_timeout(200)
    for count in range(KEYSTROKES):
        page.evaluate(AWAIT_KEY)
        page.keyboard.press("Backspace" if count % 6 > 2 else str(count * 7 % 9 + 1))
        yield page.evaluate("keyAnswered")
        page.wait_for_timeout(30)


def tab_megabytes(context: BrowserContext) -> float:
    """The private memory of the browser's renderers. Only Linux tells it."""
    files = [Path(f"/proc/{number}/status") for number in processes(context, "renderer")]
    lines = [
        line for file in files if file.exists() for line in file.read_text("utf-8").split("\n")
    ]
    return sum(int(line.split()[1]) for line in lines if line.startswith("RssAnon")) * 1024 / 1e6


def worker_megabytes(context: BrowserContext, page: Page) -> float:
    """What the tab gives back when its worker ends: Python's memory, the engine and its code."""
    before = tab_megabytes(context)
    page.workers[0].evaluate("setTimeout(close)")
    page.wait_for_timeout(1500)
    return before - tab_megabytes(context)


def one_round(
    chromium: BrowserType, server: PagesServer, name: str, slower: int, figures: Figures
) -> None:
    site = f"{server.origin}/{name}/"
    server.latency, server.bits_per_second = 0, None
    with new_visitor(chromium, slower) as context:
        page, first = visit(context, site + PAGE)
        page.wait_for_timeout(READING_MS * slower)
        page.close()
        page, repeat = visit(context, site + PAGE)
        figures["first"].append(first)
        figures["repeat"].append(repeat)
        if name == "ours":
            page.wait_for_timeout(1500)
            figures["key"] += type_distances(page)
            for path in NEXT_PAGES:
                figures["next"].append(page.evaluate(FOLLOW_LINK, site + path))
                page.wait_for_timeout(300)
            figures["memory"].append(worker_megabytes(context, page))

    server.latency, server.bits_per_second, server.bytes_sent = 0.060, 10e6, 0
    with new_visitor(chromium, slower) as context:
        figures["slow"].append(visit(context, site + PAGE)[1])
        figures["bytes"].append(server.bytes_sent / 1e6)


def report(ours: Figures, stock: Figures) -> None:
    def line(what: str, mine: float, unit: str, theirs: str, target: str, met: bool) -> None:
        figure = f"{mine:,.2f} MB" if unit == "MB" else f"{mine:,.0f} ms"
        click.echo(f"| {what} | {figure} | {theirs} | {target} | {'yes' if met else 'NO'} |")

    median = statistics.median
    click.echo("| | Ours | Stock Pyodide | Target | Met |\n|---|---|---|---|---|")
    for key, what, target in (
        ("first", "First visit, to the first answer", 2.5),
        ("slow", "The same at 10 Mbit/s and 60 ms", 1.6),
        ("repeat", "Repeat visit", 4),
    ):
        mine, theirs = median(ours[key]), median(stock[key])
        beside = f"{theirs:,.0f} ms ({theirs / mine:.2f}x)"
        line(what, mine, "ms", beside, f"{target}x", theirs / mine >= target)
    sent, beside = median(ours["bytes"]), f"{median(stock['bytes']):.2f} MB"
    line("Transferred by then, on a first visit", sent, "MB", beside, "5.0 MB", sent <= 5)
    onward, keys = median(ours["next"]), statistics.quantiles(ours["key"], n=20)[-1]
    line("On to another calculator page", onward, "ms", "", "100 ms", onward < 100)
    line("Keystroke to answer, 95th percentile", keys, "ms", "", "50 ms", keys < 50)
    if memory := median(ours["memory"]):
        line("Worker memory", memory, "MB", "", "100 MB", memory < 100)


@click.command()
@click.option("--rounds", default=5, show_default=True, help="Each takes about 35 seconds.")
@click.option("--slower", default=1, help="Run the browser this many times slower. Not on Windows.")
@site_option
def main(rounds: int, slower: int, site: Path | None) -> None:
    """Time the first answer, and print a Markdown table."""
    with tempfile.TemporaryDirectory() as work, sample_site(site) as built:
        sites = {"ours": built, "stock": Path(work, "stock")}
        stock_site(built, sites["stock"])
        figures: dict[str, Figures] = {name: defaultdict(list) for name in sites}
        served = {f"/{name}/": folder for name, folder in sites.items()}
        with PagesServer(served) as server, sync_playwright() as playwright:
            for name, folder in sites.items():
                for file in folder.glob("assets/**/pyodide.*"):  # compressed before any timing
                    urlopen(f"{server.origin}/{name}/{file.relative_to(folder).as_posix()}").read()
            for count in range(rounds):
                for name in sites:
                    one_round(playwright.chromium, server, name, slower, figures[name])
                    times = {k: round(figures[name][k][-1]) for k in ("first", "slow", "repeat")}
                    click.echo(f"Round {count + 1}, {name}: {times}", err=True)
    report(figures["ours"], figures["stock"])


if __name__ == "__main__":
    main()
