"""Which of our modules and the GM's a site carries, and what each of them imports."""

import importlib.util
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import rules_py
from site_build.runtime.bytecode import Source
from site_build.runtime.imports import imports_of

ENTRY = "rules_py.browser"
_WHOLE = ("rules_py.core", "rules_py.html")
"""Nearly every answer needs nearly all of these."""


def read_package(folder: Path) -> dict[str, Source]:
    """The modules of a package by name. A folder with no `__init__.py` is given an empty one."""
    texts = {}
    for file in sorted(folder.rglob("*.py")):
        path = file.relative_to(folder.parent)
        if not any("." in part for part in path.with_suffix("").parts):
            with suppress(SyntaxError, UnicodeError):  # loading the campaign has reported it
                texts[path.as_posix()] = importlib.util.decode_source(file.read_bytes())
            for package in path.parents[:-1]:
                texts.setdefault(f"{package.as_posix()}/__init__.py", "")
    sources = [Source(path, text) for path, text in texts.items()]
    return {source.name: source for source in sources}


def our_sources() -> dict[str, Source]:
    return read_package(Path(rules_py.__file__).parent)


def reachable(roots: Iterable[str], sources: Mapping[str, Source]) -> dict[str, Source]:
    """These modules and all that they may import, now or later."""
    found: dict[str, Source] = {}
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name in sources and name not in found:
            found[name] = sources[name]
            waiting.append(name.rpartition(".")[0])
            waiting += [each for entry in imports_of(sources[name]) for each in entry.names()]
    return dict(sorted(found.items()))


def in_play(rulesets: Iterable[str], sources: Mapping[str, Source]) -> list[str]:
    """The modules that the catalogue may import by name, which no reading of imports finds."""
    packages = (*_WHOLE, "rules_py.general", *(f"rules_py.{name}" for name in rulesets))
    return [ENTRY, *(name for name in sources if _within(name, packages))]


def is_core(module: str) -> bool:
    return module == ENTRY or _within(module, _WHOLE)


def imported_at_once(roots: Iterable[str], sources: Mapping[str, Source]) -> set[str]:
    """What importing these modules will import, and so is worth fetching along with them."""
    found = set(roots)
    waiting = list(found & sources.keys())
    while waiting:
        new = _named_at_once(sources[waiting.pop()]) - found
        found |= new
        waiting += new & sources.keys()
    return found


@cache
def _named_at_once(source: Source) -> set[str]:
    names = {source.name.rpartition(".")[0]}
    return names.union(*(entry.names() for entry in imports_of(source) if entry.at_once))


def _within(module: str, packages: Iterable[str]) -> bool:
    return any(f"{module}.".startswith(f"{name}.") for name in packages)
