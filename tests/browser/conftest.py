"""A browser, and built sites served as GitHub Pages serves them: static, under a sub-path."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.pages_server import PagesServer

REPOSITORY = Path(__file__).parents[2]
PATIENCE_SECONDS = 30

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="session")
def host():
    """`host(campaign=folder)` serves it at `/campaign/` of a new origin, and returns the origin."""
    with ExitStack() as servers:

        def start(**sites):
            paths = {f"/{name}/": folder for name, folder in sites.items()}
            return servers.enter_context(PagesServer(paths)).origin

        yield start


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The sample, built. Under xdist one worker builds it while the others wait."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    site, log = shared / "sample" / "site", shared / "sample" / "log"
    try:
        site.parent.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 20 * PATIENCE_SECONDS
        while not log.exists() and time.monotonic() < deadline:
            time.sleep(0.1)
    else:
        command = [sys.executable, "-m", "site_build", "build", "--out", site]
        command += ["--site-url", "https://example.github.io/campaign/"]
        log.write_bytes(
            subprocess.run(command, cwd=REPOSITORY, capture_output=True, check=False).stderr
        )
    assert site.exists(), log.read_text(encoding="utf-8", errors="replace")
    return site


@pytest.fixture(scope="session")
def site_url(host, site_folder):
    """The sample's address, ending in `/campaign/`."""
    return f"{host(campaign=site_folder)}/campaign/"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def new_page(browser):
    """Opens a page as a new visitor, given Playwright's options for a context.

    Service workers are blocked unless asked for. An uncaught error in a script fails the test.
    """
    contexts, errors = [], []

    def visit(**options):
        context = browser.new_context(**{"service_workers": "block", **options})
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.on(
            "weberror", lambda event: errors.append(event.error.stack or event.error.message)
        )
        contexts.append(context)
        return context.new_page()

    yield visit
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
