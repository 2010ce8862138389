"""A player's browser, and scripts that time what the player does in it."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import BrowserContext, BrowserType, Page, sync_playwright

from benchmarks.pages_server import PagesServer
from benchmarks.slowdown import slowed

READING_MS = 3000
"""How long a player stays, in which a browser finishes storing what it has loaded."""

WATCH = """
window.answered = () => new Promise((resolve, reject) => {
  const observer = new MutationObserver((changes) => {
    if (!changes.some(({ target }) => target.dataset.state === "ready")) return;
    observer.disconnect();
    resolve(performance.now());
    clearTimeout(limit);
  });
  const limit = setTimeout(() => reject(new Error("No answer came in a minute.")), 60_000);
  observer.observe(document, { subtree: true, attributeFilter: ["data-state"] });
});
window.firstAnswer = answered();
firstAnswer.catch(() => {});  // some pages have no calculator
"""
FOLLOW_LINK = """async (href) => {
  const link = Object.assign(document.createElement("a"), { href });
  document.querySelector("article").append(link);
  const [start, end] = [performance.now(), answered()];
  link.click();
  await end;
  document.body.offsetHeight;  // the answer is laid out, too
  return performance.now() - start;
}"""
ASK = """async (inputs) => {
  const [start, end] = [performance.now(), answered()];
  const form = document.querySelector("form[data-calculator]");
  form.dispatchEvent(new CustomEvent("calc-set", { detail: inputs }));
  await end;
  document.body.offsetHeight;  // the answer is laid out, too
  return performance.now() - start;
}"""
PRESS = """async (keys) => {
  const button = keys.map((key) => document.querySelector(`[data-action="${key}"]`)).find(Boolean);
  const [key, start, end] = [button.dataset.action, performance.now(), answered()];
  button.click();
  await end;
  document.body.offsetHeight;
  return [key, performance.now() - start];
}"""


@contextmanager
def new_visitor(chromium: BrowserType, slower: int = 1) -> Iterator[BrowserContext]:
    """A profile on disk: a private window's cache is too small to hold the engine."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        context = chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            viewport={"width": 390, "height": 844},
        )
        context.add_init_script(WATCH)
        with context:
            group = [-os.getpgid(processes(context, "browser")[0])] if slower > 1 else []
            with slowed(group, slower):
                yield context


def processes(context: BrowserContext, kind: str) -> list[int]:
    """The ids of the browser's processes of one kind."""
    assert context.browser is not None
    running = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return [process["id"] for process in running["processInfo"] if process["type"] == kind]


def visit(context: BrowserContext, url: str) -> tuple[Page, float]:
    """Open a page in a new tab. The time is from the start of navigation to Python's answer."""
    page = context.new_page()
    page.wait_for_timeout(1000)  # for the browser's own work of opening
    page.goto(url, wait_until="commit")
    return page, page.evaluate("firstAnswer")


@contextmanager
def at_calculator(site: Path, name: str, slower: int = 1) -> Iterator[tuple[Page, str]]:
    """A new visitor who has settled on a calculator's page, and the address of the calculators."""
    with (
        PagesServer({"/campaign/": site}) as server,
        sync_playwright() as playwright,
        new_visitor(playwright.chromium, slower) as context,
    ):
        root = f"{server.origin}/campaign/calculators/"
        page, _ = visit(context, f"{root}{name}/")
        page.wait_for_timeout(READING_MS * slower)
        yield page, root
