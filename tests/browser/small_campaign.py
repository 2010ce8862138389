"""A small campaign in two editions, on a server whose connection a test can cut."""

import shutil
import time

import pytest

from benchmarks.pages_server import PagesServer
from site_build.plugin import load_settings
from site_build.runtime.own_calculators import load_own_calculators
from site_build.site.build import build_site

SNAPSHOT = "caches.open('compendium:/rim/:snapshot')"
SNAPSHOT_SAVED = f"{SNAPSHOT}.then(async (cache) => (await cache.keys()).length === 2)"
MAP = "assets/map 20270102112233.svg"
"""A GM's file whose name looks as if it had a content hash."""
FILES = {
    "mkdocs.yml": "site_name: Rim\ntheme: material\ndocs_dir: public\n"
    "plugins:\n- compendium: {rulesets: [saga]}\n",
    f"public/{MAP}": "Drawn",
    "docs/Fuel.md": "Fuel is `rule: saga.ships.fuel_price`.\n\n```calculator\nname: odd\n```\n",
    "docs/Orin.md": "Orin flies the Kestrel.",
    "docs/Épée & co.md": "A blade.",
    "docs/Armoury.md": "It holds a zweihander and an [[Épée & co]].",
    "calculators/odd.py": """
import random
from rules_py import calculator
from rules_py.saga.ships.prices import FUEL_PRICE

@calculator("Odd")
def odd(mode: str = "", divisor: int = 1):
    while mode == "spin":
        pass
    if mode == "calendar":
        import calendar
        return {"other": calendar.weekday(2000, 1, 2)}
    if mode == "random":
        return {"other": random.getrandbits(30)}
    return {"price": int(FUEL_PRICE.value) * 10 // divisor}
""",
}
CHANGES = {
    f"public/{MAP}": "Redrawn",
    "data/house-rules.yml": "saga.ships.fuel_price: 7\n",
    "docs/Orin.md": "---\nsecret: true\n---\nOrin flies the Kestrel.",
}


@pytest.fixture(scope="session")
def editions(tmp_path_factory):
    """The site, and the site after a house rule is changed and a page is withdrawn."""
    top = tmp_path_factory.getbasetemp() / "editions"
    if (top / "second").exists():  # another test module has built them
        return top / "first", top / "second"
    for name, files in (("first", FILES), ("second", CHANGES)):
        for path, text in files.items():
            (top / "campaign" / path).parent.mkdir(parents=True, exist_ok=True)
            (top / "campaign" / path).write_text(text, encoding="utf-8")
        build_site(load_settings(top / "campaign", site_url="https://a.example/rim/"), top / name)
    shutil.rmtree(top / "campaign")
    load_own_calculators(top / "campaign")
    return top / "first", top / "second"


@pytest.fixture
def server(editions):
    with PagesServer({"/rim/": editions[0], "/rim-2/": editions[0]}) as serving:
        yield serving


def until(page, expression):
    """Playwright's own waiting takes any promise for true."""
    for _ in range(600):
        if page.evaluate(expression):
            return
        time.sleep(0.1)
    raise AssertionError(f"Never true: {expression}")
